"""How a data set's drawings sit in their frame, so that a new drawing can be made to match."""

from dataclasses import dataclass
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from ...data.dataset import Dataset

SIDE, BOX = 28, 20  # of an MNIST picture, and of the square that its digit is scaled to fit
MOST_OFF_CENTRE = 0.045
BLOT_SHARE = 0.3  # of the frame's side; a solid square this large is an object, not a stroke


def _off_centre(ink: np.ndarray) -> np.ndarray:
    """How far each image's centre of mass is from its middle, as a share of its side."""
    profiles = ink.sum(axis=2, dtype=float), ink.sum(axis=1, dtype=float)
    shifts = [each @ np.linspace(-0.5, 0.5, each.shape[1]) / each.sum(axis=1) for each in profiles]
    return np.abs(shifts).max(axis=0)


@dataclass(frozen=True)
class InkLayout:
    dark: bool  # dark ink on light paper
    fill: float  # a drawing's longer side, as a share of the frame's
    pen: float  # a stroke's width, as a share of the drawing's longer side
    regular: bool  # the drawings were all scaled and centred, as MNIST's were

    @classmethod
    def of(cls, images: np.ndarray) -> Self | None:
        """None unless these sample images are grey line drawings on a plain ground."""
        if images.ndim != 3 or min(images.shape[1:]) < 8:
            return None
        border = np.hstack([images[:, 0], images[:, -1], images[:, :, 0], images[:, :, -1]])
        paper = float(np.median(border))
        contrast = np.abs(images - np.float32(paper))
        contrast = contrast[contrast.max(axis=(1, 2)) > 30]
        if not len(contrast) or 60 < paper < 195 or (np.abs(border - paper) < 25).mean() < 0.6:
            return None
        ink = contrast > 0.3 * contrast.max(axis=(1, 2), keepdims=True)
        ink = np.pad(ink, ((0, 0), (1, 1), (1, 1)))
        extent = np.maximum(ink.any(axis=1).sum(axis=1), ink.any(axis=2).sum(axis=1))
        outline = sum(np.diff(ink, axis=axis).sum(axis=(1, 2)) for axis in (1, 2)) * np.pi / 4
        pen = float(np.median(2 * ink.sum(axis=(1, 2)) / outline / extent))
        blot = max(4, round(BLOT_SHARE * min(images.shape[1:])))
        solid = contrast > 0.15 * contrast.max(axis=(1, 2), keepdims=True)
        for axis in (1, 2):
            solid = sliding_window_view(solid, blot, axis).all(axis=-1)
        if solid.any(axis=(1, 2)).mean() > 0.4:
            return None
        low, usual, high = np.percentile(extent, [15, 50, 85]) / max(images.shape[1:])
        is_centred = np.percentile(_off_centre(contrast), 85) < MOST_OFF_CENTRE
        return cls(paper > 127, float(usual), pen, bool(high - low < 0.09 and is_centred))

    def already_fits(self, image: np.ndarray) -> bool:
        """Whether an image of the data's size is laid out like the data's own."""
        ink = 255 - image if self.dark else image
        if ink.max() < 200 or np.median(ink) > 10:
            return False
        extent = max(np.ptp(places) + 1 for places in np.nonzero(ink > 75)) / max(ink.shape)
        return abs(extent - self.fill) < 0.08 and _off_centre(ink[None])[0] < MOST_OFF_CENTRE

    @property
    def pen_width(self) -> float:
        """In pixels of MNIST's layout. Soft edges make a stroke measure wider than its pen."""
        return 0.88 * self.pen * BOX

    def adapt(self, picture: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
        """From MNIST's layout to this one."""
        height, width = shape
        zoom = self.fill * max(shape) / BOX
        if (shape, zoom) != ((SIDE, SIDE), 1):
            margin = round(max(shape) / zoom)
            middle = margin + SIDE / 2 + 0.5
            reach_x, reach_y = width / zoom / 2, height / zoom / 2
            box = middle - reach_x, middle - reach_y, middle + reach_x, middle + reach_y
            sheet = Image.fromarray(np.pad(picture, margin))
            picture = np.asarray(sheet.resize((width, height), Image.Resampling.HAMMING, box))
        return 255 - picture if self.dark else picture


DRAWN_ON_THE_PAD = InkLayout(dark=False, fill=BOX / SIDE, pen=0.15, regular=True)


_known = WeakKeyDictionary[Dataset, InkLayout | None]()


def ink_of(dataset: Dataset) -> InkLayout | None:
    if dataset.kind == "symbols":
        return DRAWN_ON_THE_PAD
    if dataset not in _known:
        rows = dataset.inputs[: dataset.test_start]
        _known[dataset] = InkLayout.of(rows[:: len(rows) // 300 + 1])
    return _known[dataset]
