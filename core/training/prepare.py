"""Splits a data set and fits its feature map, on the training rows alone."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..data.dataset import Dataset
from ..data.ink_layout import SIDE
from ..data.sources import FileSource
from ..data.splits import first_few, hold_out_groups
from ..features.feature_map import FeatureMap, feature_map_for
from ..features.images.image_features import ImageFeatures
from ..features.images.styles import NEWEST_EDITION, generate_digits
from ..features.recipe import Recipe
from ..readers.tables.read import Preview, preview_table
from ..support.errors import UserError
from ..support.progress import Progress, quietly
from ..support.translation import tr
from .curvature import Curvature
from .familiarity import Familiarity
from .rows import Rows
from .settings import Settings
from .spec import Value


@dataclass(frozen=True, eq=False)
class TrainingData:
    dataset: Dataset
    settings: Settings  # those that it was prepared with
    feature_map: FeatureMap
    train: Rows
    test: Rows

    @property
    def scored(self) -> Rows:
        """The rows that progress is measured on: the test rows, if there are any."""
        return self.test if len(self.test) else self.train

    @property
    def generated_rows(self) -> int:
        return len(self.train.labels) - len(self.dataset.labels)

    @property
    def notes(self) -> tuple[str, ...]:
        """What reading and encoding the data left out or assumed."""
        return (*self.dataset.notes, *self.feature_map.notes)

    def is_own(self, index: np.ndarray) -> np.ndarray:
        """Which of these rows are the data set's, and not generated."""
        return index < len(self.dataset.labels)

    @property
    def nbytes(self) -> int:
        return self.dataset.inputs.nbytes + self.train.matrix.nbytes

    @property
    def curvature(self) -> Curvature:
        return self.train.curvature

    @cached_property
    def familiarity(self) -> Familiarity | None:
        """A table needs none: its columns know their ranges."""
        if isinstance(self.feature_map, ImageFeatures):
            return Familiarity.of(self.train, self.feature_map)
        return None


def split_rows(dataset: Dataset, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    index = np.arange(len(dataset.labels))
    if dataset.test_start is not None:
        train, test = index[: dataset.test_start], index[dataset.test_start :]
    else:
        train, test = hold_out_groups(index, dataset, settings.test_share, settings.split_seed)
    if settings.most_rows:
        train = first_few(train, dataset.labels, settings.most_rows, settings.split_seed)
    return train, test


def suits_writing_styles(dataset: Dataset) -> bool:
    is_digits = dataset.classes == tuple("0123456789") and dataset.inputs.shape[1:] == (SIDE, SIDE)
    return is_digits and dataset.ink is not None


def usual_shaping(dataset: Dataset) -> dict[str, Value]:
    """The features and the scaling that this data gets by default."""
    feature_map = feature_map_for(dataset)
    shaping: dict[str, Value] = {
        "features": feature_map.kinds[0],
        "scaling": feature_map.usual_scaling,
    }
    if dataset.editor == "symbols":  # each of so few examples is needed for training
        return shaping | {"test_share": 0.0}
    is_folder = dataset.origin and any(path.is_dir() for path in dataset.origin.paths)
    are_loose_drawings = is_folder and dataset.ink and not dataset.ink.regular
    return shaping | {"features": "aligned"} if are_loose_drawings else shaping


def prepare(
    dataset: Dataset,
    settings: Settings,
    progress: Progress = quietly,
    split: tuple[np.ndarray, np.ndarray] | None = None,
    feature_map: FeatureMap | None = None,
) -> TrainingData:
    """A stored run brings its own `feature_map`, which is then not fitted again."""
    progress(tr("Preparing {name}", name=dataset.name), None)
    train, test = split or split_rows(dataset, settings)
    edition = NEWEST_EDITION
    if isinstance(feature_map, ImageFeatures):
        edition = feature_map.styles_edition
    generated, digits = _generated(dataset, settings, edition)
    # Generated rows follow the data's own, where no test row can point.
    train = np.append(train, len(dataset.labels) + np.arange(len(digits)))
    if feature_map:
        matrix = feature_map.matrix(dataset, generated, progress)
    else:
        recipe = Recipe(settings.features, settings.scaling, settings.terms)
        feature_map, matrix = feature_map_for(dataset).fit(
            dataset, generated, train, recipe, progress
        )
    labels = np.append(dataset.labels, digits)
    rows = Rows(matrix, labels, train, len(dataset.classes), feature_map.matrix_scaler)
    return TrainingData(dataset, settings, feature_map, rows, replace(rows, index=test))


def preview_with_features(source: FileSource, progress: Progress = quietly) -> Preview:
    """A table's preview, with the notes on how its columns would be encoded."""
    preview = preview_table(source, progress)
    try:
        if preview.dataset:
            whole = np.arange(len(preview.dataset.labels))
            settings = Settings().changed(usual_shaping(preview.dataset))
            encoding = prepare(preview.dataset, settings, progress, (whole, whole[:0])).feature_map
            return replace(preview, notes=(*preview.notes, *encoding.notes))
    except UserError as error:
        return replace(preview, problem=str(error))
    return preview


def _generated(dataset: Dataset, settings: Settings, edition: int) -> tuple[np.ndarray, np.ndarray]:
    """The inputs and labels that join the training rows."""
    if not (settings.styles and (ink := dataset.ink)):
        return dataset.inputs[:0], dataset.labels[:0]
    pictures, digits = generate_digits(edition)
    return np.array([ink.adapt(each, (SIDE, SIDE)) for each in pictures]), digits
