"""Finds the drawing in a picture, or each of its digits, laid out as MNIST's digits are."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from ...support.errors import UserError
from .ink_layout import BOX, SIDE
from .marks import Patch, digits_in
from .paper import find_ink

DETAIL = 120  # the drawing's size while its strokes are thinned or thickened


class Mark(NamedTuple):
    picture: np.ndarray  # 28 × 28
    box: tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture


def scan(picture: Image.Image, name: str, pen_width: float) -> np.ndarray:
    """The whole drawing as one."""
    return _laid_out(_ink(picture, name), pen_width)


def scan_lines(picture: Image.Image, name: str, pen_width: float) -> list[list[Mark]]:
    """Lines from the top, and their digits from the left."""
    ink = _ink(picture, name)
    lines = digits_in(ink) if max(ink.shape) > SIDE else []  # else there is room for only one
    if sum(map(len, lines)) < 2:
        return [[_mark(ink, Patch(*np.nonzero(ink)), pen_width)]]
    return [[_mark(ink, patch, pen_width) for patch in line] for line in lines]


def _ink(picture: Image.Image, name: str) -> np.ndarray:
    ink = find_ink(picture)
    if ink is None:
        raise UserError("{name} is blank: nothing in it stands out from the background.", name=name)
    return ink


def _mark(ink: np.ndarray, patch: Patch, pen_width: float) -> Mark:
    rows, columns = patch
    top, bottom = int(rows.min()), int(rows.max()) + 1
    left, right = int(columns.min()), int(columns.max()) + 1
    own = np.zeros((bottom - top, right - left), np.float32)
    own[rows - top, columns - left] = ink[rows, columns]
    # One digit may be fainter than the others.
    own = np.minimum(own / min(1, 1.1 * own.max()), 1)
    height, width = ink.shape
    box = left / width, top / height, right / width, bottom / height
    return Mark(_laid_out(own, pen_width), box)


def _laid_out(ink: np.ndarray, pen_width: float) -> np.ndarray:
    return _framed(_with_pen(_cropped(ink), pen_width / BOX))


def _cropped(ink: np.ndarray) -> np.ndarray:
    (box,) = ndimage.find_objects((ink > 0.15).astype(np.uint8))
    return ink[box]


def _scaled(ink: np.ndarray, longest: int) -> np.ndarray:
    height, width = (max(1, round(size * longest / max(ink.shape))) for size in ink.shape)
    return np.asarray(Image.fromarray(ink).resize((width, height), Image.Resampling.BICUBIC))


def _with_pen(ink: np.ndarray, pen_share: float) -> np.ndarray:
    """Redraws strokes that are much thinner or thicker than the data's."""
    if (shrink := max(ink.shape) // DETAIL) > 1:
        ink = ndimage.maximum_filter(ink, shrink)  # so that a hairline survives the shrinking
    wanted = pen_share * DETAIL
    solid = _scaled(np.pad(ink, 1), DETAIL) > 0.4
    solid = np.pad(solid, round(wanted))
    if not solid.any():
        return ink
    depth = ndimage.distance_transform_edt(solid)
    width = 4 * (depth[solid].mean() - 0.5)  # a stroke's mean depth is a quarter of its width
    if width < 0.65 * wanted:
        solid = ndimage.distance_transform_edt(~solid) <= (1.1 * wanted - width) / 2
    elif width > 1.4 * wanted:
        solid = depth > min((width - wanted) / 2, width / 4)  # any more could break a stroke
    else:
        return ink
    return _cropped(solid.astype(np.float32))


def _framed(ink: np.ndarray) -> np.ndarray:
    small = _scaled(ink, BOX).clip(0, 1)
    sheet = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
    top, left = (SIDE - round(middle) for middle in ndimage.center_of_mass(small))
    height, width = small.shape
    sheet[top : top + height, left : left + width] = np.rint(255 * small / small.max())
    return sheet[SIDE // 2 : -SIDE // 2, SIDE // 2 : -SIDE // 2]
