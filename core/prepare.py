"""Splits a data set and fits its pipeline, on the training rows alone."""

from dataclasses import dataclass, replace

import numpy as np

from .curvature import Curvature
from .data.dataset import Dataset
from .images.cache import features_of
from .images.ink import SIDE
from .images.pipeline import ImagePipeline, fit_scaler
from .images.styles import generate_digits
from .model import Pipeline
from .progress import Progress, quietly
from .rows import Rows
from .settings import Settings
from .split import first_few, hold_out
from .tables.pipeline import TablePipeline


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
    def generated_rows(self) -> int:
        return len(self.train.labels) - len(self.dataset.labels)

    @property
    def nbytes(self) -> int:
        return self.dataset.inputs.nbytes + self.train.features.nbytes

    @property
    def curvature(self) -> Curvature:
        return self.train.curvature


def split_rows(dataset: Dataset, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    index = np.arange(len(dataset.labels))
    if dataset.test_start is not None:
        train, test = index[: dataset.test_start], index[dataset.test_start :]
    else:
        train, test = hold_out(index, dataset.labels, settings.test_share, settings.split_seed)
    if settings.most_rows:
        train = first_few(train, dataset.labels, settings.most_rows, settings.split_seed)
    return train, test


def suits_writing_styles(dataset: Dataset) -> bool:
    is_digits = dataset.classes == tuple("0123456789") and dataset.inputs.shape[1:] == (SIDE, SIDE)
    return is_digits and dataset.ink is not None


def prepare(
    dataset: Dataset,
    settings: Settings,
    progress: Progress = quietly,
    split: tuple[np.ndarray, np.ndarray] | None = None,
) -> TrainingData:
    progress(f"Preparing {dataset.name}", None)
    train, test = split or split_rows(dataset, settings)
    if dataset.is_images:
        pipeline, rows = _prepare_images(dataset, settings, train, progress)
        return TrainingData(dataset, settings, pipeline, rows, replace(rows, index=test))
    fitted = TablePipeline.fit(dataset, train, settings.scaling)
    rows = Rows(fitted.transform(dataset.inputs), dataset.labels, train, len(dataset.classes))
    return TrainingData(dataset, settings, fitted, rows, replace(rows, index=test))


def _prepare_images(
    dataset: Dataset, settings: Settings, train: np.ndarray, progress: Progress
) -> tuple[ImagePipeline, Rows]:
    parts, labels, ink = [dataset.inputs], dataset.labels, dataset.ink
    if settings.styles and ink:
        # Generated digits follow the data's own rows, where no test row can point.
        pictures, digits = generate_digits()
        parts.append(np.array([ink.adapt(each, (SIDE, SIDE)) for each in pictures]))
        train = np.append(train, len(labels) + np.arange(len(digits)))
        labels = np.append(labels, digits)
    dark = bool(ink and ink.dark)
    features = features_of(parts, dataset.fingerprint, settings.features, dark, progress)
    scaler = fit_scaler(features, train, settings.scaling)
    pipeline = ImagePipeline(dataset.inputs.shape[1:], ink, settings.features, scaler)
    return pipeline, Rows(features, labels, train, len(dataset.classes), scaler)
