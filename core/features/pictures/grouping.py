"""Sorts pieces of ink into digits and lines, by their shapes and places alone.

A piece is a pen stroke, or a connected mark in a picture. A box is left, top, right, bottom.
"""

from collections.abc import Sequence

import numpy as np

POINTS = 48  # each piece is reduced to this many points
FLAT = 0.5  # a piece no taller than this share of its width is a bar
SMALL = 0.4  # a piece no larger than this share of another's height is a scrap of it
REACH = 0.4  # how far a bar or scrap may lie from its digit, in the digit's heights
WIDEST = 0.7  # width over height, beyond which two pieces look more and more like two digits
SURE = 0.27  # an affinity above which two pieces join even if either has a better match

Lines = list[list[list[int]]]


def group_strokes(strokes: Sequence[np.ndarray]) -> Lines:
    """Lines from the top, their digits from the left, and each digit's strokes as drawn."""
    return group_pieces([_evenly_spaced(stroke) for stroke in strokes], in_drawn_order=True)


def group_pieces(pieces: Sequence[np.ndarray], in_drawn_order: bool = False) -> Lines:
    """As `group_strokes`, for pieces that are each `POINTS` × (x, y)."""
    if len(pieces) < 2:
        return [[[0]]] if len(pieces) else []
    points = np.array(pieces, float)
    points -= points.min(axis=(0, 1))
    points /= points.max() or 1
    boxes = np.hstack([points.min(axis=1), points.max(axis=1) + 1e-6])  # so no size is zero
    gaps = _gaps(points, boxes)
    hosts = _hosts(points, boxes, gaps, in_drawn_order)
    # A bar may fly over the next digit, so it counts towards its digit's height but not its width.
    boxes[:, ::2] = boxes[hosts, ::2]
    digits = [[piece] for piece in range(len(pieces))]
    joins = hosts[:, None] == hosts
    while True:
        sets = _connected(joins)
        digits = [sorted(piece for each in members for piece in digits[each]) for members in sets]
        order, starts = np.concatenate(sets), np.cumsum([0, *map(len, sets[:-1])])
        boxes = np.hstack(
            [
                np.minimum.reduceat(boxes[order, :2], starts),
                np.maximum.reduceat(boxes[order, 2:], starts),
            ]
        )
        for _ in range(2):
            gaps = np.minimum.reduceat(gaps[order], starts).T
        # The surest pairs go first: half a 4 may look like part of its neighbour, a whole one not.
        affinity = _affinity(boxes, gaps)
        joins = (affinity > 0) & (affinity == affinity.max(axis=0))
        joins = (joins & joins.T) | (affinity > SURE) | np.eye(len(digits), dtype=bool)
        if joins.sum() == len(digits):
            return [[digits[each] for each in line] for line in _lines(boxes)]


def _evenly_spaced(stroke: np.ndarray) -> np.ndarray:
    path = np.asarray(stroke) @ np.array([1, 1j])
    distance = np.append(0, np.abs(path[1:] - path[:-1]).cumsum())
    spaced = np.interp(np.arange(POINTS) * (distance[-1] / (POINTS - 1)), distance, path)
    return spaced.view(float).reshape(POINTS, 2)


def _overlaps_and_spans(boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For every two boxes, across and down: what they share, and what they cover together."""
    low, high = boxes.T[:2, :, None], boxes.T[2:, :, None]
    overlaps = np.minimum(high, high.mT) - np.maximum(low, low.mT)
    return overlaps, np.maximum(high, high.mT) - np.minimum(low, low.mT)


def _gaps(points: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The least distance between every two pieces, or infinity if that is too far to matter."""
    overlaps, _ = _overlaps_and_spans(boxes)
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    near = np.triu(-overlaps.min(axis=0) < REACH * np.maximum.outer(sizes, sizes), 1)
    gaps = np.full(near.shape, np.inf)
    x, y = points.astype(np.float32).transpose(2, 0, 1)
    for piece in np.flatnonzero(near.any(axis=1)):
        others = near[piece]
        squares = (x[others, :, None] - x[piece]) ** 2 + (y[others, :, None] - y[piece]) ** 2
        gaps[piece, others] = np.sqrt(squares.min(axis=(1, 2)))
    return np.minimum(gaps, gaps.T)


def _hosts(
    points: np.ndarray, boxes: np.ndarray, gaps: np.ndarray, in_drawn_order: bool
) -> np.ndarray:
    """A bar or a scrap is no digit, so each gets a taller host. Other pieces host themselves."""
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    is_minor = (height < FLAT * width)[:, None] & (height[:, None] < 0.7 * height)
    is_minor |= np.maximum(width, height)[:, None] < SMALL * height
    # Its own digit may be in parts, none of them as tall as the neighbour that shows it is minor.
    in_reach = gaps < REACH * np.maximum(height, width[:, None])
    may_host = (is_minor & in_reach).any(axis=1)[:, None] & in_reach & (height[:, None] < height)
    own = np.arange(len(points))
    # Bars are written from the left, so one belongs more to what lies by its left end.
    left_ends = points[own, points[..., 0].argmin(axis=1)]
    costs = gaps + 0.3 * np.linalg.norm(left_ends[:, None, None] - points, axis=3).min(axis=2)
    if in_drawn_order:  # and to the stroke before it, or else the one after
        costs += 0.1 * height * np.abs(own[:, None] - own - 0.5).clip(max=2.5)
    costs[~may_host] = np.inf
    hosts = np.where(np.isfinite(costs.min(axis=1)), costs.argmin(axis=1), own)
    while (hosts != hosts[hosts]).any():
        hosts = hosts[hosts]
    return hosts


def _affinity(boxes: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """Above 0 for parts of one digit. Neighbouring digits are apart, level and wide together."""
    (across, down), (width, height) = _overlaps_and_spans(boxes)
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    margin = 0.1 * height  # gives an upright line a width to share
    shared = ((across + margin) / (np.minimum.outer(widths, widths) + margin)).clip(0, 1)
    uneven = np.maximum(*(np.abs(ends[:, None] - ends) for ends in boxes.T[1::2])) / height
    too_wide = (width / height - WIDEST).clip(0) * (1 - shared)
    # The gap that one digit may have in it, as a share of its height.
    allowed = 0.9 * (uneven - 0.1).clip(0, 0.3) + 0.08 * shared - 0.3 * too_wide - 0.03
    # One above the other, they are two lines, unless they are squat like the rings of an 8, very
    # unlike in height, or together no taller than a digit beside them.
    is_squat = np.add.outer(heights, heights) < 1.3 * np.add.outer(widths, widths)
    is_half = np.minimum.outer(heights, heights) < 0.6 * np.maximum.outer(heights, heights)
    beside = np.where(down > 0.7 * heights[:, None], heights, 0).max(axis=1)
    is_one_line = height < 1.3 * np.minimum.outer(beside, beside)
    stacked = np.where(is_one_line, np.inf, np.where(is_squat | is_half, 0.1, 0.03))
    allowed = np.where(down < 0.1 * height, np.minimum(allowed, stacked), allowed)
    affinity = allowed - gaps / height
    np.fill_diagonal(affinity, -np.inf)
    return affinity


def _connected(joins: np.ndarray) -> list[list[int]]:
    labels = np.arange(len(joins))
    while ((lowest := np.where(joins, labels, len(joins)).min(axis=1)) != labels).any():
        labels = lowest[lowest]
    sets: dict[int, list[int]] = {}
    for member, label in enumerate(labels.tolist()):
        sets.setdefault(label, []).append(member)
    return list(sets.values())


def _lines(boxes: np.ndarray) -> list[list[int]]:
    """Each digit follows the one that it is most level with, so a line may climb or fall."""
    x, y = (boxes[:, :2] + boxes[:, 2:]).T / 2
    heights = boxes[:, 3] - boxes[:, 1]
    level = 1 - np.abs(y[:, None] - y) / np.maximum.outer(heights, heights)
    lines: list[list[int]] = []
    for digit in np.argsort(x).tolist():
        fits = [level[digit, line[-2:]].max() for line in lines]
        if max(fits, default=0) > 0.25:
            lines[fits.index(max(fits))].append(digit)
        else:
            lines.append([digit])
    longest = max(lines, key=len)
    run, rise = (each[longest[-1]] - each[longest[0]] for each in (x, y))
    slope = np.clip(rise / run, -0.3, 0.3) if run else 0
    return sorted(lines, key=lambda line: (y - slope * x)[line].mean())
