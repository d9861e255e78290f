"""From images to the numbers that the linear layer gets."""

from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from PIL import Image

from ..errors import UserError
from ..scaler import Scaler, mean_and_spread
from .features import extract, feature_shape
from .ink import draw_strokes
from .layout import InkLayout
from .picture_file import resized

# A pixel that is nearly always blank would be magnified without bound by standardising.
LEAST_SPREAD = 25.0


def fit_scaler(features: np.ndarray, rows: np.ndarray, scaling: str) -> Scaler:
    blocks = (features[part] for part in np.array_split(rows, len(rows) // 128 + 1))
    offset: np.ndarray = np.zeros(features.shape[1])
    factor: np.ndarray = np.array(1 / 255)
    if scaling == "centre":
        for block in blocks:
            offset += block.sum(axis=0, dtype=np.uint16)  # 128 bytes cannot overflow it
        offset /= len(rows)
    elif scaling == "standardise":
        offset, spread = mean_and_spread(blocks)
        factor = 1 / np.maximum(spread, LEAST_SPREAD)
    return Scaler(offset.astype(np.float32), factor.astype(np.float32))


class ImagePipeline(msgspec.Struct, frozen=True, eq=False, tag="images"):
    shape: tuple[int, ...]  # of one image
    ink: InkLayout | None  # None unless the images are line drawings
    features: str
    scaler: Scaler

    @property
    def feature_shape(self) -> tuple[int, ...]:
        return feature_shape(self.features, self.shape)

    @property
    def width(self) -> int:
        return int(np.prod(self.feature_shape))

    @property
    def has_colour_features(self) -> bool:
        return len(self.shape) == 3 and self.features != "directions"

    def from_strokes(self, strokes: Sequence[np.ndarray]) -> np.ndarray:
        assert self.ink
        return self.ink.adapt(draw_strokes(strokes, self.ink.pen_width), self.shape)

    def from_picture(self, picture: Image.Image, name: str) -> np.ndarray:
        """The picture as the data's own images are: tidied up if they were, else only resized."""
        plain = resized(picture, self.shape)
        if not self.ink:
            return plain
        is_blank = not np.ptp(plain)  # at this size; `scan` may find a faint line, or else says so
        if not is_blank and (not self.ink.regular or self.ink.already_fits(plain)):
            return plain

        from .scan import scan  # SciPy is slow to import

        return self.ink.adapt(scan(picture, name, self.ink.pen_width), self.shape)

    def parse(self, inputs: Any) -> np.ndarray:
        """A caller's images, flat or not, as bytes in the data's shape."""
        images = np.asarray(inputs)
        if images.shape[1:] not in (self.shape, (np.prod(self.shape),)):
            raise UserError(f"Expected images of shape {(-1, *self.shape)}, not {images.shape}.")
        darkest, brightest = images.min(initial=0), images.max(initial=0)
        if not 0 <= darkest <= brightest <= 255:
            raise UserError("Pixel values must be from 0 to 255.")
        if 0 < brightest <= 1:
            raise UserError("These pixels go from 0 to 1. Multiply them by 255.")
        if images.dtype != np.uint8:
            images = np.rint(images).astype(np.uint8)
        return images.reshape(-1, *self.shape)

    def extract(self, images: np.ndarray) -> np.ndarray:
        return extract(images, self.features, bool(self.ink and self.ink.dark))

    def transform(self, images: np.ndarray) -> np.ndarray:
        return self.scaler.apply(self.extract(images))
