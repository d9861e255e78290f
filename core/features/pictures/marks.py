"""Divides a picture's ink among its digits."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from .grouping import POINTS, SMALL, group_pieces

MOST_PIECES = 600  # more than a page of digits has; the smallest of any more are left out
BROKEN = 1.7  # pieces to a digit, beyond which the pen must have skipped
WIDEST = 1.05  # width over height, beyond which a mark may be two digits that touch


class Patch(NamedTuple):
    """Some of the ink, as the places of its pixels."""

    rows: np.ndarray
    columns: np.ndarray

    @property
    def height(self) -> int:
        return int(np.ptp(self.rows)) + 1

    @property
    def width(self) -> int:
        return int(np.ptp(self.columns)) + 1


def digits_in(ink: np.ndarray) -> list[list[Patch]]:
    """Lines from the top, and their digits from the left."""
    lines, count = _grouped(ink > 0, 1)
    if count > BROKEN * sum(map(len, lines)):
        lines, _ = _grouped(ink > 0, max(ink.shape) // 300 * 2 + 3)
    # Dirt, dashes and scraps of a rule are much lower than the digits, which have most of the ink.
    patches = [patch for line in lines for patch in line]
    heights, weights = [each.height for each in patches], [len(each.rows) for each in patches]
    least = SMALL * np.quantile(heights, 0.5, weights=weights, method="inverted_cdf")
    lines = [
        [part for patch in line if patch.height > least for part in _cut_apart(patch)]
        for line in lines
    ]
    return [line for line in lines if line]


def _grouped(is_ink: np.ndarray, bridge: int) -> tuple[list[list[Patch]], int]:
    """The digits, and how many pieces they are in once gaps narrower than `bridge` are closed."""
    labels = ndimage.label(ndimage.maximum_filter(is_ink, bridge), np.ones((3, 3)))[0] * is_ink
    pieces = [Patch(*each) for each in ndimage.value_indices(labels, ignore_value=0).values()]
    pieces = sorted(pieces, key=lambda piece: -len(piece.rows))[:MOST_PIECES]
    lines = [
        [Patch(*np.hstack([pieces[each] for each in digit])) for digit in line]
        for line in group_pieces([_spread_over(piece) for piece in pieces])
    ]
    return lines, len(pieces)


def _spread_over(piece: Patch) -> np.ndarray:
    """Points of a piece, each as far as can be from those before it."""
    step = 1 + len(piece.rows) // 1500
    places = piece.columns[::step] + 1j * piece.rows[::step]
    chosen, distances = np.empty(POINTS, complex), np.full(len(places), np.inf)
    for number in range(POINTS):
        chosen[number] = places[distances.argmax()]
        np.minimum(distances, np.abs(places - chosen[number]), out=distances)
    return chosen.view(float).reshape(POINTS, 2)


def _cut_apart(patch: Patch) -> list[Patch]:
    """Cuts a wide mark where one thin place joins two parts that are each as tall as a digit."""
    height, width = patch.height, patch.width
    if width < WIDEST * height:
        return [patch]
    rows, columns = patch.rows - patch.rows.min(), patch.columns - patch.columns.min()
    tops, bottoms = np.full(width, height), np.zeros(width, int)
    np.minimum.at(tops, columns, rows)
    np.maximum.at(bottoms, columns, rows)
    before, after = (
        (np.maximum.accumulate(bottoms[::way]) - np.minimum.accumulate(tops[::way]))[::way]
        for way in (1, -1)
    )
    places = np.arange(width)
    room = np.minimum(places, width - places) / height
    thickness = (bottoms - tops).clip(0) / height
    can_cut = (np.minimum(before, after) > 0.75 * height) & (room > 0.3) & (thickness < 0.3)
    if not can_cut.any():
        return [patch]
    cut = np.where(can_cut, thickness - 0.1 * room.clip(max=0.6), np.inf).argmin()
    sides = (
        Patch(patch.rows[side], patch.columns[side]) for side in (columns < cut, columns >= cut)
    )
    return [part for side in sides for part in _cut_apart(side)]
