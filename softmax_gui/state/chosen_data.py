"""Which data the user has chosen, and what is kept of the data that they left."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ..core import data, features, readers, runs, support, training

MOST_SPARE_BYTES = 150_000_000


class Bookmark(NamedTuple):
    setup: training.Setup
    run_id: str
    settings: training.Settings


class ChosenData(QObject):
    changed = Signal()
    opened = Signal(object)  # a source that has been read

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setup: training.Setup | None = None  # of the current run
        self.why_missing = ""  # if the current run has no data
        self.bookmarks: dict[object, Bookmark] = {}  # by the key of each setup that was left

    @property
    def own_files(self) -> list[training.Setup]:
        """For the user's files that were left."""
        return [each.setup for each in self.bookmarks.values() if each.setup.source.paths]

    def leave(self, run: runs.Run, settings: training.Settings) -> None:
        if self.setup:
            self.bookmarks[self.setup.key] = Bookmark(self.setup, run.id, settings)

    def enter(self, setup: training.Setup) -> None:
        self.bookmarks.pop(setup.key, None)
        if (setup, "") != (self.setup, self.why_missing):
            self.setup, self.why_missing = setup, ""
            self.changed.emit()

    def set_missing(self, reason: str) -> None:
        self.why_missing = reason
        self.changed.emit()

    def announce(self, source: data.Source) -> None:
        self.opened.emit(source)


class DataCache:
    def __init__(self) -> None:
        self._kept: list[training.TrainingData] = []  # newest first

    def dataset(self, source: data.Source, progress: support.Progress) -> data.Dataset:
        """Files are read again, since they may have changed."""
        for each in self._kept:
            if each.dataset.source == source and not source.paths:
                return each.dataset
        return readers.load_dataset(source, progress)

    def prepared(
        self,
        dataset: data.Dataset,
        settings: training.Settings,
        progress: support.Progress,
        feature_map: features.FeatureMap | None = None,
    ) -> training.TrainingData:
        for each in self._kept:
            is_same = each.dataset is dataset and each.settings.same_data_as(settings)
            if is_same and feature_map in (None, each.feature_map):
                return each
        return self.keep(training.prepare(dataset, settings, progress, feature_map=feature_map))

    def data_of(
        self, run: runs.Run, source: data.Source, progress: support.Progress
    ) -> training.TrainingData:
        """The very data that a run was trained on, with the run's own feature map."""
        known = (each.dataset for each in self._kept)
        dataset = next((each for each in known if each.fingerprint == run.data.fingerprint), None)
        dataset = dataset or runs.dataset_of_run(run, source, progress)
        return self.prepared(dataset, run.settings, progress, run.feature_map)

    def keep(self, prepared: training.TrainingData) -> training.TrainingData:
        # These are cached here, off the window's thread.
        _ = prepared.curvature, prepared.familiarity, prepared.dataset.fingerprint
        others = [each for each in self._kept if each.dataset is not prepared.dataset]
        self._kept = [prepared, *(each for each in others[:1] if each.nbytes < MOST_SPARE_BYTES)]
        return prepared
