"""Recently prepared data, so that going back to it is instant. For the loading thread only."""

from ..core import (
    Dataset,
    DataSource,
    Progress,
    Run,
    Settings,
    TrainingData,
    UserError,
    check_source,
    load_dataset,
    prepare,
)

MOST_SPARE_BYTES = 150_000_000


class Shelf:
    def __init__(self) -> None:
        self._kept: list[TrainingData] = []  # newest first

    def dataset(self, source: DataSource, progress: Progress) -> Dataset:
        """Files are read again, since they may have changed."""
        for data in self._kept:
            if data.dataset.source == source and not source.is_path:
                return data.dataset
        return load_dataset(source, progress)

    def prepared(self, dataset: Dataset, settings: Settings, progress: Progress) -> TrainingData:
        for data in self._kept:
            if data.dataset is dataset and data.settings.same_data_as(settings):
                return data
        return self.keep(prepare(dataset, settings, progress))

    def data_of(self, run: Run, source: DataSource, progress: Progress) -> TrainingData:
        """The very data that a run was trained on."""
        known = (data.dataset for data in self._kept)
        dataset = next((each for each in known if each.fingerprint == run.data.fingerprint), None)
        if dataset is None:
            check_source(source, may_download=False)
            dataset = load_dataset(source, progress)
        if dataset.fingerprint != run.data.fingerprint:
            raise UserError(f"{dataset.name} is not the same as when this run was trained.")
        return self.prepared(dataset, run.settings, progress)

    def keep(self, data: TrainingData) -> TrainingData:
        _ = data.curvature, data.dataset.fingerprint  # cached here, off the window's thread
        others = [each for each in self._kept if each.dataset is not data.dataset]
        self._kept = [data, *(each for each in others[:1] if each.nbytes < MOST_SPARE_BYTES)]
        return data
