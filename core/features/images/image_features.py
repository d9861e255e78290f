"""The feature map for pictures."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from PIL import Image

from ...data.dataset import Dataset, FileLayout
from ...data.ink_layout import InkLayout
from ...readers.picture_file import resized
from ...support.errors import UserError
from ...support.progress import Progress
from ...support.speed.blocks import in_blocks
from ...support.translation import tr
from ..recipe import Recipe
from ..scaler import NO_SCALING, Scaler
from .align import align
from .cache import features_of
from .directions import DIRECTIONS, GRID, directions
from .extract import extract
from .grouping import group_strokes
from .strokes import draw_strokes, ink_in_place
from .styles import NEWEST_EDITION
from .written import Written

# A pixel that is nearly always blank would be magnified without bound by standardising.
LEAST_SPREAD = 25.0


@dataclass(frozen=True)
class ImageFeatures:
    input_shape: tuple[int, ...]  # height, width and, for colour, 3
    ink: InkLayout | None  # None unless the images are line drawings
    kind: str  # "pixels", "aligned" or "directions"
    scaler: Scaler
    styles_edition: int = NEWEST_EDITION  # of the generated digits, if there are any

    kinds: ClassVar[tuple[str, ...]] = ("pixels", "aligned", "directions")
    usual_scaling: ClassVar[str] = "centre"
    columns: ClassVar[tuple[()]] = ()
    layout: ClassVar[FileLayout] = FileLayout()
    notes: ClassVar[list[str]] = []
    typical_input: ClassVar[None] = None

    @classmethod
    def fit(
        cls,
        dataset: Dataset,
        generated: np.ndarray,
        train: np.ndarray,
        recipe: Recipe,
        progress: Progress,
    ) -> tuple[Self, np.ndarray]:
        unscaled = cls(dataset.inputs.shape[1:], dataset.ink, recipe.kind, NO_SCALING)
        matrix = unscaled.matrix(dataset, generated, progress)
        blocks = (matrix[rows] for rows in in_blocks(train, unscaled.width))
        scaler = Scaler.fit(blocks, recipe.scaling, unit=255, least_spread=LEAST_SPREAD)
        return replace(unscaled, scaler=scaler.astype(np.dtype(np.float32))), matrix

    def matrix(self, dataset: Dataset, generated: np.ndarray, progress: Progress) -> np.ndarray:
        """Bytes, which take a quarter of the memory. They are scaled just before they are used."""
        stacks = [dataset.inputs, generated]
        return features_of(stacks, dataset.fingerprint, self.kind, self.has_dark_ink, progress)

    @property
    def matrix_scaler(self) -> Scaler:
        return self.scaler

    @property
    def least_l2(self) -> float:
        """Pixels are many and alike, and need a little more L2 than other features."""
        return 0 if self.kind == "directions" else 1e-4

    @property
    def feature_shape(self) -> tuple[int, ...]:
        return (len(DIRECTIONS), GRID, GRID) if self.kind == "directions" else self.input_shape

    @property
    def width(self) -> int:
        return math.prod(self.feature_shape)

    @property
    def feature_names(self) -> list[str]:
        places = itertools.product(*map(range, self.feature_shape))
        if self.kind == "directions":
            return [f"{DIRECTIONS[side]} edge {row} {column}" for side, row, column in places]
        prefix = "pixel" if self.kind == "pixels" else "aligned pixel"
        return [" ".join([prefix, *map(str, place)]) for place in places]

    @property
    def feature_formulas(self) -> list[str]:
        return self.feature_names

    @property
    def sources(self) -> list[tuple[int, ...]]:
        return [()] * self.width

    @property
    def has_colour_features(self) -> bool:
        return len(self.input_shape) == 3 and self.kind != "directions"

    @property
    def has_dark_ink(self) -> bool:
        return bool(self.ink and self.ink.dark)

    def from_strokes(self, strokes: Sequence[np.ndarray]) -> np.ndarray:
        assert self.ink
        return self.ink.adapt(draw_strokes(strokes, self.ink.pen_width), self.input_shape)

    def number_from_strokes(self, strokes: Sequence[np.ndarray]) -> Written:
        def digit(numbers: list[int]) -> tuple[np.ndarray, np.ndarray]:
            points = np.concatenate(own := [strokes[each] for each in numbers])
            return self.from_strokes(own), np.append(points.min(axis=0), points.max(axis=0))

        return Written.of([list(map(digit, line)) for line in group_strokes(strokes)])

    def drawn_over(self, picture: np.ndarray, strokes: Sequence[np.ndarray]) -> np.ndarray:
        """With strokes added where they were drawn. They go from 0 to 1 over the longer side."""
        assert self.ink
        ink = ink_in_place(strokes, picture.shape, self.ink.pen * self.ink.fill)
        return np.minimum(picture, 255 - ink) if self.ink.dark else np.maximum(picture, ink)

    def from_picture(self, picture: Image.Image, name: str) -> np.ndarray:
        """The picture as the data's own images are: tidied up if they were, else only resized."""
        if not self._needs_scanning(plain := resized(picture, self.input_shape)) or not self.ink:
            return plain
        from .scan import scan  # SciPy is slow to import

        return self.ink.adapt(scan(picture, name, self.ink.pen_width), self.input_shape)

    def number_from_picture(self, picture: Image.Image, name: str) -> Written:
        plain, ink = resized(picture, self.input_shape), self.ink
        # A large picture may hold a number even if, once shrunk, it looks like one digit.
        is_small = max(picture.size) <= 2 * max(self.input_shape)
        if not ink or (is_small and not self._needs_scanning(plain)):
            return Written.whole(plain)
        from .scan import scan_lines

        lines = scan_lines(picture, name, ink.pen_width)
        if sum(map(len, lines)) == 1 and not self._needs_scanning(plain):
            return Written.whole(plain)
        return Written.of(
            [[(ink.adapt(each, self.input_shape), box) for each, box in line] for line in lines]
        )

    def _needs_scanning(self, plain: np.ndarray) -> bool:
        if not self.ink:
            return False
        is_blank = not np.ptp(plain)  # at this size; `scan` may find a faint line, or else says so
        return is_blank or (self.ink.regular and not self.ink.already_fits(plain))

    def parse(self, inputs: Any) -> np.ndarray:
        """A caller's images, flat or not, as bytes in the data's shape."""
        images, shape = np.asarray(inputs), self.input_shape
        if images.shape[1:] not in (shape, (math.prod(shape),)):
            raise UserError(
                tr(
                    "Expected images of shape {expected}, not {shape}.",
                    expected=(-1, *shape),
                    shape=images.shape,
                )
            )
        darkest, brightest = images.min(initial=0), images.max(initial=0)
        if not 0 <= darkest <= brightest <= 255:
            raise UserError(tr("Pixel values must be from 0 to 255."))
        if 0 < brightest <= 1:
            raise UserError(tr("These pixels go from 0 to 1. Multiply them by 255."))
        if images.dtype != np.uint8:
            images = np.rint(images).astype(np.uint8)
        return images.reshape(-1, *shape)

    def extract(self, images: np.ndarray) -> np.ndarray:
        return extract(images, self.kind, self.has_dark_ink)

    def as_weights_see(self, images: np.ndarray) -> np.ndarray:
        """Grey drawings, each pixel where the weights for its place lie."""
        kind = "pixels" if self.kind == "pixels" else "aligned"
        return extract(images, kind, self.has_dark_ink).reshape(images.shape)

    def shapes(self, features: np.ndarray) -> np.ndarray:
        """What tells best whether inputs are alike: for drawings, the directions of their edges."""
        if not self.ink or self.kind == "directions":
            return features
        pixels = np.rint(features / self.scaler.factor + self.scaler.offset).clip(0, 255)
        images = pixels.reshape(-1, *self.input_shape)
        if self.kind == "pixels":
            images = align(255 - images if self.ink.dark else images)
        return directions(images).reshape(len(images), -1) / 255

    def transform(self, images: np.ndarray) -> np.ndarray:
        return self.scaler.apply(self.extract(images))
