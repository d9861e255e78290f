"""Tells the ink in a picture from the paper and the dirt on it."""

from typing import Literal

import numpy as np
from PIL import Image
from scipy import ndimage

from .lighting import LEAST_CONTRAST, in_even_light, is_unevenly_lit
from .ruling import without_rules

SPECK_SHARE = 0.06  # marks smaller than this share of the largest are dirt
LEAST_EXTENT = 0.017  # of the picture; if no mark is larger, there is only dirt
SMALL_SIDE = 100  # a picture no larger than this is a cut-out, with no room for shadows or rules
TOUCHING = np.ones((3, 3))


def find_ink(picture: Image.Image) -> np.ndarray | None:
    """From 0 on the paper to 1 on the ink, or None if there is no ink."""
    if max(picture.size) <= SMALL_SIDE:
        return _strokes(_above_paper(_most_telling_channel(picture), "minimum"))
    if is_photograph := is_unevenly_lit(picture):
        ink, sheet = in_even_light(picture)
    else:
        ink = _above_paper(ndimage.gaussian_filter(_most_telling_channel(picture), 0.8), "edge")
        sheet = np.ones(ink.shape, bool)
    if (cleared := without_rules(ink, sheet)) is not None:
        return _strokes(cleared, sheet)
    is_grainy = (ink < 0.01).mean() < 0.1
    return _strokes(ink, sheet if is_photograph or is_grainy else None)


def _most_telling_channel(picture: Image.Image) -> np.ndarray:
    """One channel, signed so that the ink is brighter than the paper."""
    pixels: np.ndarray = np.atleast_3d(np.asarray(picture)).astype(np.float32)
    if picture.mode == "RGBA":
        colour, alpha = pixels[..., :3], pixels[..., 3:] / 255
        shown = colour[alpha[..., 0] > 0.5]
        if alpha.mean() < 0.3 or not len(shown) or (alpha.min() < 0.5 and _is_flat(shown)):
            return pixels[..., 3]  # ink on nothing
        pixels = alpha * colour + (1 - alpha) * np.median(shown, axis=0)
    # Ink stands far out from its surroundings in one direction; noise and shadows go both ways.
    step = 1 + max(pixels.shape[:2]) // 600
    sample = pixels[::step, ::step]
    around = max(sample.shape[:2]) * 2 // 3
    detail = sample - ndimage.uniform_filter(sample, (around, around, 1))
    skew = np.einsum("ijk,ijk->k", detail, np.square(np.square(detail)))
    channel = np.abs(skew).argmax()
    return pixels[..., channel] * (np.sign(skew[channel]) or -1)


def _is_flat(colours: np.ndarray) -> bool:
    return bool(np.ptp(colours, axis=0).max() < LEAST_CONTRAST)


def _above_paper(channel: np.ndarray, beyond_frame: Literal["edge", "minimum"]) -> np.ndarray:
    """Whatever is too broad to be a stroke is paper."""
    reach = max(channel.shape) // 5
    padded = np.pad(channel, reach, beyond_frame)
    inner = tuple(slice(reach, reach + size) for size in channel.shape)
    return ndimage.white_tophat(padded, 2 * reach + 1)[inner]


def _noise(ink: np.ndarray) -> tuple[float, float]:
    """The paper's level, and how far below that it strays."""
    lowest, paper = np.percentile(ink, [5, 35]).tolist()
    return paper, paper - lowest


def _strokes(ink: np.ndarray, sheet: np.ndarray | None = None) -> np.ndarray | None:
    """Ink on a real `sheet` is rough: it may be broken, and fainter than the dirt around it."""
    is_rough = sheet is not None
    if sheet is not None and not sheet.any():
        return None
    paper, noise = _noise(ink if sheet is None else ink[sheet][::7])
    ink = ink - paper
    peak = ink.max()
    if peak < (least := max(LEAST_CONTRAST, 6 * noise)):
        return None
    if is_rough:
        # Even a small digit has more pixels than the specks have.
        darkest = np.sort(ink, axis=None)[-(1 + ink.size // 5000)]
        peak = max(np.percentile(ink[ink >= 0.4 * darkest], 75), least)
    ink /= peak
    solid = ink > 0.33
    marks, count = ndimage.label(ndimage.maximum_filter(solid, 5) if is_rough else solid, TOUCHING)
    sizes = np.bincount(marks[ink > 0.5], minlength=count + 1)
    if is_rough:  # what runs out of the picture is the paper's edge, unless it is most of the ink
        cut_off = np.unique(np.concatenate([marks[0], marks[-1], marks[:, 0], marks[:, -1]]))
        if sizes[cut_off].sum() < 0.6 * sizes.sum():
            sizes[cut_off] = 0
        distinct = marks * ((ink * peak > 0.8 * least) & (sizes > 0)[marks])
        boxes = filter(None, ndimage.find_objects(distinct))
        extent = max((side.stop - side.start for box in boxes for side in box), default=0)
        if extent < LEAST_EXTENT * max(ink.shape):
            return None
    kept = ndimage.binary_dilation((sizes > SPECK_SHARE * sizes.max())[marks] & solid)
    ink = np.where(kept & (ink > 0.1), ink, 0)
    return np.minimum(ink / np.percentile(ink[ink > 0.33], 75), 1).astype(np.float32)
