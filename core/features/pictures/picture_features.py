"""The feature map for pictures."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

import numpy as np
from PIL import Image

from ...data.dataset import Dataset
from ...data.sources import TableOptions
from ...readers.picture_file import read_picture, resized
from ...readers.pixels import as_images
from ...readers.tables.blocks import TableFile
from ...readers.tables.columns import ColumnValues
from ...readers.tables.schema import ColumnSchema, Schema, in_pixel_order, infer_schema
from ...support.errors import UserError
from ...support.matrices import in_blocks
from ...support.progress import Progress
from ..feature_map import Encoded, FeatureMap, FeatureMatrix, Recipe
from ..onnx_builder import Graph
from ..scaler import NO_SCALING, Scaler
from ..written import Written
from .cache import features_of
from .extractors import DIRECTIONS, EXTRACTORS, GRID, Extractor, align, directions
from .ink_layout import SIDE, InkLayout, ink_of
from .styles import NEWEST_EDITION, generate_digits
from .writing import Framing, are_digits

# A pixel that is nearly always blank would be magnified without bound by standardising.
LEAST_SPREAD = 25.0


@dataclass(frozen=True, eq=False)
class EncodedPictures(Encoded):
    placed: np.ndarray  # as `Extractor.place` gives them
    unscaled: np.ndarray  # the features as bytes
    is_drawing: bool


@dataclass(frozen=True)
class PictureFeatures(FeatureMap):
    input_shape: tuple[int, ...]  # height, width and, for colour, 3
    ink: InkLayout | None  # None unless the pictures are line drawings
    method: str
    scaler: Scaler
    styles_edition: Literal[1, 2] = NEWEST_EDITION  # of the generated digits, if there are any
    white: float | None = None  # as in a Dataset

    tag = "images"
    methods: ClassVar = {name: each.label for name, each in EXTRACTORS.items()}
    usual_scaling = "centre"
    lists_weights = False
    learns_familiarity = reads_files = True

    @classmethod
    def usual_method(cls, dataset: Dataset) -> str:
        is_folder = dataset.origin and any(path.is_dir() for path in dataset.origin.paths)
        are_loose_drawings = is_folder and (ink := ink_of(dataset)) and not ink.regular
        return "aligned" if are_loose_drawings else "pixels"

    @classmethod
    def fit(
        cls, dataset: Dataset, train: np.ndarray, recipe: Recipe, progress: Progress
    ) -> tuple[Self, FeatureMatrix]:
        unscaled = cls(dataset.inputs.shape[1:], ink_of(dataset), recipe.features, NO_SCALING)
        features, labels, _ = unscaled.matrix(dataset, recipe, progress)
        train = np.append(train, np.arange(len(dataset.labels), len(labels)))
        blocks = (features[rows] for rows in in_blocks(train, unscaled.width))
        scaler = Scaler.fit(blocks, recipe.scaling, unit=255, least_spread=LEAST_SPREAD)
        scaler = scaler.astype(np.dtype(np.float32))
        return replace(unscaled, scaler=scaler, white=dataset.white), FeatureMatrix(
            features, labels, scaler
        )

    def matrix(self, dataset: Dataset, recipe: Recipe, progress: Progress) -> FeatureMatrix:
        """Bytes, which take a quarter of the memory. They are scaled just before they are used."""
        stacks, labels = [dataset.inputs], dataset.labels
        if recipe.styles and self.ink:
            pictures, digits = generate_digits(self.styles_edition)
            stacks.append(np.array([self.ink.adapt(each, (SIDE, SIDE)) for each in pictures]))
            labels = np.append(labels, digits)
        features = features_of(
            stacks, dataset.fingerprint, self.method, self.has_dark_ink, progress
        )
        return FeatureMatrix(features, labels, self.scaler)

    @property
    def extractor(self) -> Extractor:
        return EXTRACTORS[self.method]

    @property
    def least_l2(self) -> float:
        return self.extractor.least_l2

    @property
    def has_dark_ink(self) -> bool:
        return bool(self.ink and self.ink.dark)

    @property
    def framing(self) -> Framing | None:
        return Framing(self.input_shape, self.ink) if self.ink else None

    def parse(self, inputs: Any) -> np.ndarray:
        """A caller's images, flat or not, as bytes in the data's shape."""
        images, shape = np.asarray(inputs), self.input_shape
        if images.shape[1:] not in (shape, (math.prod(shape),)):
            raise UserError(
                "Expected images of shape {expected}, not {shape}.",
                expected=(-1, *shape),
                shape=images.shape,
            )
        darkest, brightest = images.min(initial=0), images.max(initial=0)
        if not 0 <= darkest <= brightest <= 255:
            raise UserError("Pixel values must be from 0 to 255.")
        if 0 < brightest <= 1:
            raise UserError("These pixels go from 0 to 1. Multiply them by 255.")
        if images.dtype != np.uint8:
            images = np.rint(images).astype(np.uint8)
        return images.reshape(-1, *shape)

    def table_columns(
        self, table: TableFile, options: TableOptions, keep: Sequence[str]
    ) -> tuple[Schema, list[ColumnSchema]]:
        schema = infer_schema(table, options, usual_decimal="point")
        kept = {schema.require(name).number for name in keep}
        return schema, _pixel_columns(math.prod(self.input_shape), schema, kept)

    def table_inputs(self, read: ColumnValues, name: str, options: TableOptions) -> np.ndarray:
        pixels = read.values[:, : math.prod(self.input_shape)]
        return as_images(pixels.reshape(-1, *self.input_shape), name)

    def read_file(self, file: Path, name: str, classes: Sequence[str]) -> Written:
        return self.inputs_in(read_picture(file, name, white=self.white), name, classes)

    def inputs_in(self, picture: Image.Image, name: str, classes: Sequence[str]) -> Written:
        """One input, or the digits of a number."""
        if not (framing := self.framing):
            return Written.whole(resized(picture, self.input_shape))
        if are_digits(classes):
            return framing.number_from_picture(picture, name)
        return Written.whole(framing.from_picture(picture, name))

    def transform(self, inputs: np.ndarray) -> np.ndarray:
        return self.encode(inputs).x

    def encode(self, inputs: np.ndarray) -> EncodedPictures:
        placed = self.extractor.place(inputs, self.has_dark_ink)
        unscaled = self.extractor.describe(placed)
        return EncodedPictures(
            self, inputs, self.scaler.apply(unscaled), placed, unscaled, bool(self.ink)
        )

    def similarity_features(self, x: np.ndarray) -> np.ndarray:
        """For drawings, the directions of their edges."""
        if not self.ink or self.extractor.edges:
            return x
        pixels = np.rint(x / self.scaler.factor + self.scaler.offset).clip(0, 255)
        pictures = pixels.reshape(-1, *self.input_shape)
        if not self.extractor.is_aligned:
            pictures = align(255 - pictures if self.ink.dark else pictures)
        return directions(pictures).reshape(len(pictures), -1) / 255

    @property
    def feature_shape(self) -> tuple[int, ...]:
        return (len(DIRECTIONS), GRID, GRID) if self.extractor.edges else self.input_shape

    @property
    def has_colour_features(self) -> bool:
        return len(self.input_shape) == 3 and not self.extractor.edges

    @property
    def width(self) -> int:
        return math.prod(self.feature_shape)

    @property
    def feature_names(self) -> list[str]:
        places = itertools.product(*map(range, self.feature_shape))
        if self.extractor.edges:
            return [f"{DIRECTIONS[side]} edge {row} {column}" for side, row, column in places]
        return [" ".join([self.extractor.prefix, *map(str, place)]) for place in places]

    def weight_pictures(self, weights: np.ndarray) -> np.ndarray:
        """Colours, or the directions of edges, are added up for each place."""
        pictures = weights.reshape(-1, *self.feature_shape)
        return (
            pictures.sum(axis=1 if self.extractor.edges else 3) if pictures.ndim == 4 else pictures
        )

    def add_onnx_nodes(self, graph: Graph) -> str:
        if self.extractor.is_aligned:
            raise UserError(
                "ONNX export covers tables and raw pixels, and this run uses {kind} features. "
                "Use softmax_gui.core.load_model from Python, or train with the features "
                "“pixels”.",
                kind=self.method,
            )
        flat = graph.add("Flatten", graph.input("input", np.float32, *self.input_shape))
        return graph.scaled(flat, self.scaler.offset, self.scaler.factor, np.float32)


def _pixel_columns(size: int, schema: Schema, kept: set[int]) -> list[ColumnSchema]:
    """All columns. If those are too many, ids and text are left out, and then the label."""
    columns = schema.columns
    if len(columns) > size:
        columns = [each for each in columns if each.kind == "number" and each.number not in kept]
    if len(columns) > size:
        columns.remove(replace(schema, columns=columns).target(None))
    if len(columns) != size:
        raise UserError(
            "{name} has {count:,} columns, and this run needs {size:,} pixels.",
            name=schema.name,
            count=len(schema.columns),
            size=size,
        )
    return [replace(each, kind="number") for each in in_pixel_order(columns)]
