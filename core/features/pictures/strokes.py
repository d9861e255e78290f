"""Turns pen strokes into a picture that is laid out like MNIST's.

MNIST's digits were scaled to fit a 20 × 20 box and placed with their centre of mass in the middle
of 28 × 28. Doing that to the strokes, before any ink is laid, also keeps the pen's width the same
for a small drawing and a large one.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from .ink_layout import BOX, SIDE

PEN_WIDTH = 2.6  # in pixels of the finished picture
FINER = 8  # how many times larger a picture is while lines are drawn on it
DABS = 256  # blobs of ink along the strokes: enough for a long scribble to come out as a line


def draw_strokes(strokes: Sequence[np.ndarray], pen_width: float = PEN_WIDTH) -> np.ndarray:
    """A 28 × 28 picture of strokes, each points × (x, y) with y downwards."""
    points, shares = dabs_along(strokes, DABS)
    return lay_ink(points[None], shares[None], np.array([pen_width]))[0]


def dabs_along(strokes: Sequence[np.ndarray], count: int) -> tuple[np.ndarray, np.ndarray]:
    """About `count` evenly spaced points on the strokes, and the length that each stands for."""
    distances = [np.append(0, np.hypot(*np.diff(each, axis=0).T).cumsum()) for each in strokes]
    extent = np.ptp(np.concatenate(strokes), axis=0).max() or 1.0
    dot = extent / 10  # a tap of the pen leaves as much ink as a stroke this long
    total = sum(max(distance[-1], dot) for distance in distances)
    points, lengths = [], []
    for stroke, distance in zip(strokes, distances, strict=True):
        length = max(distance[-1], dot)
        dabs = max(2, round(count * length / total))
        places = np.linspace(0, distance[-1], dabs)
        points.append(np.column_stack([np.interp(places, distance, axis) for axis in stroke.T]))
        lengths.append(np.full(dabs, length / dabs))
    return np.concatenate(points), np.concatenate(lengths)


def lay_ink(points: np.ndarray, lengths: np.ndarray, pen_widths: np.ndarray) -> np.ndarray:
    """Pictures from points (pictures × dabs × 2), their lengths, and one pen width a picture."""
    extent = np.ptp(points, axis=1).max(axis=1)
    zoom = ((BOX - 0.6 * pen_widths) / np.where(extent > 0, extent, 1))[:, None]
    centre = (points * lengths[..., None]).sum(axis=1) / lengths.sum(axis=1, keepdims=True)
    placed = (points - centre[:, None]) * zoom[..., None] + SIDE / 2
    # Each dab is a Gaussian blob. Blobs are separable, so one matrix product adds them all up.
    sigma = (pen_widths / 2.355)[:, None, None]  # half height at half the pen's width
    offsets = ((np.arange(SIDE) - placed[..., None]) / sigma[..., None]).astype(np.float32)
    blobs = np.exp(-0.5 * np.minimum(offsets**2, 60))  # pictures × dabs × (x, y) × side
    weights = (lengths * zoom)[..., None] / (sigma * np.sqrt(2 * np.pi))
    density = (blobs[:, :, 1] * weights.astype(np.float32)).swapaxes(1, 2) @ blobs[:, :, 0]
    return np.rint(255 * np.clip(2 * density - 0.5, 0, 1)).astype(np.uint8)


def ink_in_place(strokes: Sequence[np.ndarray], shape: tuple[int, ...], pen: float) -> np.ndarray:
    """Strokes left where they are. They and the pen are measured in the picture's longer side."""
    side = FINER * max(shape)
    sheet = Image.new("L", (FINER * shape[1], FINER * shape[0]))
    draw, margin = ImageDraw.Draw(sheet), (side - np.array(sheet.size)) / 2
    for stroke in strokes:
        points = [(x, y) for x, y in stroke * side - margin]
        draw.line(points, 255, round(pen * side), joint="curve")
        for end in (points[0], points[-1]):
            draw.circle(end, pen * side / 2, 255)
    return np.asarray(sheet.reduce(FINER))
