"""Splits a data set and fits its pipeline, on the training rows alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .curvature import Curvature
from .data.dataset import Dataset
from .errors import Progress, quietly
from .image_pipeline import ImagePipeline
from .model import Pipeline
from .rows import Rows
from .settings import Settings
from .split import hold_out
from .table_pipeline import TablePipeline


@dataclass(frozen=True, eq=False)
class TrainingData:
    dataset: Dataset
    settings: Settings  # those that it was prepared with
    pipeline: Pipeline
    train: Rows
    test: Rows

    @property
    def scored(self) -> Rows:
        """The rows that progress is measured on: the test rows, if there are any."""
        return self.test if len(self.test) else self.train

    @property
    def nbytes(self) -> int:
        return self.dataset.inputs.nbytes + self.train.features.nbytes

    @cached_property
    def curvature(self) -> Curvature:
        return Curvature.of(self.train)


def split_rows(dataset: Dataset, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    index = np.arange(len(dataset.labels))
    if dataset.test_start is not None:
        return index[: dataset.test_start], index[dataset.test_start :]
    return hold_out(index, dataset.labels, settings.test_share, settings.split_seed)


def prepare(dataset: Dataset, settings: Settings, progress: Progress = quietly) -> TrainingData:
    progress(f"Preparing {dataset.name}", None)
    train, test = split_rows(dataset, settings)
    pipeline: Pipeline
    if dataset.is_images:
        features = dataset.inputs.reshape(len(dataset.inputs), -1)
        pipeline = ImagePipeline.fit(dataset.inputs.shape[1:], features, train, settings.scaling)
        scaler = pipeline.scaler
    else:
        pipeline = TablePipeline.fit(dataset, train, settings.scaling)
        features, scaler = pipeline.transform(dataset.inputs), None
    classes = len(dataset.classes)
    parts = (Rows(features, dataset.labels, index, classes, scaler) for index in (train, test))
    return TrainingData(dataset, settings, pipeline, *parts)
