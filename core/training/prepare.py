"""Splits a data set and fits its feature map, on the training rows alone."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..data.dataset import Dataset
from ..data.sources import FileSource
from ..data.splits import hold_out_groups, random_subsample
from ..features.feature_map import FeatureMap, Recipe
from ..features.kinds import KINDS
from ..readers.preview import Preview, preview_table
from ..support.errors import UserError
from ..support.progress import Progress, quietly
from ..support.translation import tr
from .curvature import Curvature
from .familiarity import Familiarity
from .rows import Rows, SparseRows
from .settings import SPECS, Settings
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
        return self.dataset.inputs.nbytes + self.train.nbytes

    @property
    def curvature(self) -> Curvature:
        return self.train.curvature

    @cached_property
    def familiarity(self) -> Familiarity | None:
        is_wanted = self.feature_map.learns_familiarity
        return Familiarity.of(self.train, self.feature_map) if is_wanted else None


def split_rows(dataset: Dataset, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    index = np.arange(len(dataset.labels))
    if dataset.test_start is not None:
        train, test = index[: dataset.test_start], index[dataset.test_start :]
    else:
        train, test = hold_out_groups(index, dataset, settings.test_share, settings.split_seed)
    if settings.most_rows:
        train = random_subsample(train, dataset.labels, settings.most_rows, settings.split_seed)
    return train, test


def usual_shaping(dataset: Dataset) -> dict[str, Value]:
    """This data's defaults for the settings that its rows are prepared with."""
    kind = KINDS[dataset.kind]
    return {
        "features": kind.feature_map.usual_method(dataset),
        "scaling": kind.feature_map.usual_scaling,
        **{name: value for name, value in kind.defaults.items() if SPECS[name].shapes_data},
    }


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
    recipe = Recipe(settings.features, settings.scaling, settings.terms, settings.styles)
    if feature_map:
        matrix = feature_map.matrix(dataset, recipe, progress)
    else:
        feature_map, matrix = KINDS[dataset.kind].feature_map.fit(dataset, train, recipe, progress)
    features, labels, scaler = matrix
    train = np.append(train, np.arange(len(dataset.labels), len(labels)))  # the generated rows
    rows_type = Rows if isinstance(features, np.ndarray) else SparseRows
    rows = rows_type(features, labels, train, len(dataset.classes), scaler)
    tested = replace(rows, index=test, groups=dataset.groups)
    return TrainingData(dataset, settings, feature_map, rows, tested)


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
