"""Evens out the light in a photograph, and tells the sheet from the table under it."""

import numpy as np
from PIL import Image
from scipy import ndimage

LEAST_CONTRAST = 14  # grey levels between ink and paper
TABLE_SHARE = 0.3  # of the paper's brightness; shadows are lighter than this
TABLE_TINT = 0.08  # a shadow changes the shares of red, green and blue by less than this


def _grey(picture: Image.Image, side: int) -> np.ndarray:
    return np.asarray(picture.convert("L").reduce(-(-max(picture.size) // side)), np.float32)


def is_unevenly_lit(picture: Image.Image) -> bool:
    if picture.mode == "RGBA" and np.asarray(picture)[..., 3].min() < 255:
        return False
    grey = _grey(picture, 128)
    # An even ground is at exactly one level, comes to the frame, and has nothing broad on it.
    counts = np.array(picture.convert("L").histogram())
    is_ground = np.abs(grey - counts.argmax()) < LEAST_CONTRAST
    frame = np.concatenate([is_ground[0], is_ground[-1], is_ground[:, 0], is_ground[:, -1]])
    is_open = ndimage.maximum_filter(is_ground, max(grey.shape) * 2 // 5, mode="constant", cval=1)
    if counts.max() > 0.15 * counts.sum() and frame.mean() > 0.25 and is_open.all():
        return False
    side = max(grey.shape) // 5
    spreads = [np.ptp(ndimage.grey_opening(sign * grey, side, mode="nearest")) for sign in (1, -1)]
    return bool(min(spreads) > LEAST_CONTRAST)


def _has_dark_ink(picture: Image.Image) -> bool:
    """By the finest detail, since paper on a table is itself a light thing on a dark ground."""
    grey = _grey(picture, 256)
    dark, light = (
        sum(
            np.square((ndimage.white_tophat(sign * grey, side) - 6).clip(0)).sum() / side**2
            for side in (3, 7, 15)
        )
        for sign in (-1, 1)
    )
    return bool(2 * dark >= light)  # in doubt, the usual way round


def in_even_light(picture: Image.Image) -> tuple[np.ndarray, np.ndarray]:
    """How far each pixel stands out from the paper beside it, and where the sheet is."""
    is_dark = _has_dark_ink(picture)
    grey = ndimage.gaussian_filter(np.asarray(picture.convert("L"), np.float32), 0.8)
    channel, longest = -grey if is_dark else grey, max(grey.shape)
    paper = ndimage.grey_opening(channel, longest // 80 * 2 + 5, mode="nearest")
    fine = channel - paper
    # That keeps a marker's strokes too. Unlike shadows, they do not come in from the frame.
    step = 1 + longest // 160
    coarse = paper[::step, ::step]
    spread = np.ix_(*(np.arange(size) // step for size in grey.shape))
    outside = _reached_from_frame(coarse)
    is_marker = ndimage.maximum_filter(coarse - outside > 2 * LEAST_CONTRAST, 5)
    if is_marker.any():
        paper = np.where(is_marker[spread], np.minimum(outside[spread], paper), paper)
    if not is_dark:
        return (channel - paper - _texture(fine)).clip(0), np.ones(grey.shape, bool)
    brightest = max(-float(np.percentile(coarse, 5)), 1)
    sheet = ndimage.minimum_filter(-paper > TABLE_SHARE * brightest, 9)
    sheet &= ~_tinted_table(picture, step)[spread]
    # A shadow dims ink and paper by the same factor.
    gain = brightest / np.maximum(-paper, TABLE_SHARE * brightest)
    return ((channel - paper) * gain - _texture(fine * gain)).clip(0) * sheet, sheet


def _tinted_table(picture: Image.Image, step: int) -> np.ndarray:
    """Broad areas by the frame, of another colour than the paper, at every `step`th pixel."""
    colours = np.asarray(picture.convert("RGB").reduce(step), np.float32) + 1
    brightness = colours.sum(axis=2)
    tints = colours / brightness[..., None]
    paper = np.median(tints[brightness >= np.percentile(brightness, 90)], axis=0)
    is_other = ndimage.grey_opening(np.abs(tints - paper).max(axis=2) > TABLE_TINT, 5)
    return ndimage.maximum_filter(_reached_from_frame(is_other), 5)


def _texture(ink: np.ndarray) -> np.ndarray:
    """How much more to ask of the ink where the ground is rough, as on wood or in a shadow."""
    side = max(ink.shape) // 96 * 4
    rows, columns = (size // side for size in ink.shape)
    if min(rows, columns) < 3:
        return np.zeros_like(ink)
    tiles = ink[: rows * side : 4, : columns * side : 4].reshape(rows, side // 4, columns, -1)
    grain = np.percentile(tiles, 30, axis=(1, 3))
    grain = ndimage.maximum_filter(ndimage.minimum_filter(grain, 2), 3)
    excess = (grain - np.percentile(grain, 25)).astype(np.float32)
    spread = Image.fromarray(excess.clip(0)).resize(ink.shape[::-1], Image.Resampling.BILINEAR)
    return 2.5 * np.asarray(spread)


def _reached_from_frame(levels: np.ndarray) -> np.ndarray:
    """The levels, with every hill that stands free of the frame cut off."""
    reached = levels.copy()
    reached[1:-1, 1:-1] = levels.min()
    for turn in range(8):
        rows, limits = np.rot90(reached, turn), np.rot90(levels, turn)
        for row in range(1, len(rows)):
            rows[row] = np.minimum(np.maximum(rows[row], rows[row - 1]), limits[row])
    return reached
