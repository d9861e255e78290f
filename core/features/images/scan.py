"""Finds the drawing in a picture, and lays it out as MNIST's digits are."""

import numpy as np
from PIL import Image
from scipy import ndimage

from ...data.ink_layout import BOX, SIDE
from ...support.errors import UserError
from ...support.translation import tr

LEAST_CONTRAST = 14  # grey levels between ink and paper
SPECK_SHARE = 0.06  # marks smaller than this share of the largest are dirt
DETAIL = 120  # the drawing's size while its strokes are thinned or thickened


def scan(picture: Image.Image, name: str, pen_width: float) -> np.ndarray:
    ink = _ink(_most_telling_channel(picture))
    if ink is None:
        raise UserError(
            tr("{name} is blank: nothing in it stands out from the background.", name=name)
        )
    return _framed(_with_pen(_cropped(ink), pen_width / BOX))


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
    around = max(pixels.shape[:2]) * 2 // 3
    detail = pixels - ndimage.uniform_filter(pixels, (around, around, 1))
    skew = np.einsum("ijk,ijk->k", detail, np.square(np.square(detail)))
    channel = np.abs(skew).argmax()
    return pixels[..., channel] * np.sign(skew[channel])


def _is_flat(colours: np.ndarray) -> bool:
    return bool(np.ptp(colours, axis=0).max() < LEAST_CONTRAST)


def _ink(channel: np.ndarray) -> np.ndarray | None:
    """From 0 on the paper to 1 on the ink, or None if there is no ink."""
    longest = max(channel.shape)
    if longest > 100:
        channel = ndimage.gaussian_filter(channel, 0.8)
    # Whatever is too broad to be a stroke is paper, shadow or table.
    reach = longest // 5
    padded = np.pad(channel, reach, "edge" if longest > 100 else "minimum")
    inner = tuple(slice(reach, reach + size) for size in channel.shape)
    ink = ndimage.white_tophat(padded, 2 * reach + 1)[inner]
    lowest, paper = np.percentile(ink, [5, 35])
    ink -= paper
    if ink.max() < max(LEAST_CONTRAST, 6 * (paper - lowest)):
        return None
    ink /= ink.max()
    marks, _ = ndimage.label(ink > 0.33, np.ones((3, 3)))
    sizes = np.bincount(marks[ink > 0.5], minlength=marks.max() + 1)
    kept = ndimage.binary_dilation((sizes > SPECK_SHARE * sizes.max())[marks])
    ink = np.where(kept & (ink > 0.1), ink, 0)
    return np.minimum(ink / np.percentile(ink[ink > 0.33], 75), 1).astype(np.float32)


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
