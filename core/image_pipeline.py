"""From images to the numbers that the linear layer gets."""

from typing import Any, Self

import msgspec
import numpy as np

from .errors import UserError
from .scaler import Scaler, mean_and_spread

# A pixel that is nearly always blank would be magnified without bound by standardising.
LEAST_SPREAD = 25.0


class ImagePipeline(msgspec.Struct, frozen=True, eq=False, tag="images"):
    shape: tuple[int, ...]
    scaler: Scaler

    @classmethod
    def fit(
        cls, shape: tuple[int, ...], stored: np.ndarray, rows: np.ndarray, scaling: str
    ) -> Self:
        blocks = (stored[part] for part in np.array_split(rows, len(rows) // 128 + 1))
        offset: np.ndarray = np.zeros(stored.shape[1])
        factor: np.ndarray = np.array(1 / 255)
        if scaling == "centre":
            for block in blocks:
                offset += block.sum(axis=0, dtype=np.uint16)  # 128 bytes cannot overflow it
            offset /= len(rows)
        elif scaling == "standardise":
            offset, spread = mean_and_spread(blocks)
            factor = 1 / np.maximum(spread, LEAST_SPREAD)
        return cls(shape, Scaler(offset.astype(np.float32), factor.astype(np.float32)))

    @property
    def width(self) -> int:
        return int(np.prod(self.shape))

    @property
    def is_colour(self) -> bool:
        return len(self.shape) == 3

    def parse(self, inputs: Any) -> np.ndarray:
        """A caller's images, flat or not, as bytes in the data's shape."""
        images = np.asarray(inputs)
        if images.shape[1:] not in (self.shape, (np.prod(self.shape),)):
            raise UserError(f"Expected images of shape {(-1, *self.shape)}, not {images.shape}.")
        if images.dtype != np.uint8:
            if not ((images >= 0) & (images <= 255)).all():
                raise UserError("Pixel values must be from 0 to 255.")
            if (images <= 1).all() and (images % 1).any():
                raise UserError("These pixels go from 0 to 1. Multiply them by 255.")
            images = np.rint(images).astype(np.uint8)
        return images.reshape(-1, *self.shape)

    def transform(self, images: np.ndarray) -> np.ndarray:
        return self.scaler.apply(images.reshape(len(images), -1))
