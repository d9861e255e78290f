"""Good default settings for any data."""

import math

from ..data.dataset import Dataset
from ..features.kinds import KINDS
from ..support.errors import UserError
from ..support.progress import Progress, quietly
from ..support.translation import tr
from .prepare import TrainingData, prepare, usual_shaping
from .rows import Rows
from .settings import SPECS, Settings
from .spec import Value

FEWEST_BATCHES, MOST_BATCHES, MOST_EPOCHS = 4000, 60_000, 1000
FEWEST_LARGE_BATCHES = 300
SHARE_OF_NEEDED = 0.5  # the last sparse columns to be learnt are the rarest, and hardly matter
BATCH_SIZES = {500: 16, 5000: 32, 200_000: 64, math.inf: 256}  # for fewer than so many rows
LEAST_RATE = SPECS["learning_rate"].limits[0]


def applies(setting: str, dataset: Dataset, value: Value | None = None) -> bool:
    """Whether a setting, or this value of it, means anything for this data."""
    return SPECS[setting].applies(dataset, value)


def check_features(method: Value, dataset: Dataset) -> None:
    if method not in (methods := KINDS[dataset.kind].feature_map.methods):
        raise UserError(
            "{name} cannot have the features “{kind}”. Choose from {kinds}.",
            name=dataset.name,
            kind=method,
            kinds=", ".join(methods),
        )


def check_chosen(chosen: dict[str, Value]) -> None:
    """Refuses what no data could make valid."""
    Settings().changed({"learning_rate": LEAST_RATE, "l2": 0} | chosen)


def set_up(
    dataset: Dataset, chosen: dict[str, Value], progress: Progress = quietly
) -> tuple[TrainingData, Settings]:
    """Prepares the data, and fills in each setting that was not chosen from its training rows."""
    chosen = {name: value for name, value in chosen.items() if applies(name, dataset, value)}
    chosen = usual_shaping(dataset) | chosen
    shaping = Settings().changed({name: chosen[name] for name in chosen if SPECS[name].shapes_data})
    check_features(shaping.features, dataset)
    data = prepare(dataset, shaping, progress)
    return data, complete_settings(data, chosen)


def complete_settings(data: TrainingData, chosen: dict[str, Value]) -> Settings:
    usual: dict[str, Value] = {"l2": max(1 / len(data.train), data.feature_map.least_l2)}
    own = KINDS[data.dataset.kind].defaults
    usual |= {name: own[name] for name in own if not SPECS[name].shapes_data}
    return settings_for_rows(data.train, data.settings, usual | chosen)


def settings_for_rows(rows: Rows, base: Settings, chosen: dict[str, Value]) -> Settings:
    """A step visits every weight however empty its batch is, so sparse rows get few, long steps."""
    usual = _usual_settings(rows, base, chosen)
    size = min(rows.width // rows.cells_a_row, len(rows))
    if size <= usual.batch_size or "batch_size" in chosen:
        return usual
    # A short last batch would be too noisy for the rate.
    per_epoch = len(rows) // size
    chosen = chosen | {"batch_size": math.ceil(len(rows) / per_epoch)}
    if "learning_rate" not in chosen:  # a chosen rate was meant for SGD
        chosen.setdefault("optimizer", "momentum")
    settings = _usual_settings(rows, base, chosen)
    if "epochs" in chosen:
        return settings
    needed = SHARE_OF_NEEDED * rows.curvature.batches_needed(settings)
    batches = min(max(needed, FEWEST_LARGE_BATCHES), FEWEST_BATCHES)
    return settings.changed({"epochs": min(math.ceil(batches / per_epoch), MOST_EPOCHS)})


def _usual_settings(rows: Rows, base: Settings, chosen: dict[str, Value]) -> Settings:
    # An L2 of 1 / rows is scikit-learn's default, alpha = 1.
    usual: dict[str, Value] = {"l2": 1 / len(rows), "batch_size": _batch_size(rows)}
    usual["learning_rate"] = LEAST_RATE  # a stand-in that is valid with any L2
    # A chosen rate was meant for SGD, so the optimizer must not change under it.
    is_free = not chosen.keys() & {"optimizer", "learning_rate"}
    if is_free and _is_too_slow(rows, base.changed(usual)):
        usual["optimizer"] = "momentum"
    settings = base.changed(usual | chosen)
    settings = settings.changed({"batch_size": min(settings.batch_size, len(rows))})
    if "epochs" not in chosen:
        settings = settings.changed({"epochs": _epochs(rows, settings)})
    if "learning_rate" not in chosen:
        settings = settings.changed({"learning_rate": rows.curvature.suggested_rate(settings)})
    return settings


def batch_size_note(rows: int) -> str:
    return tr("Batch size is {rows:,}, because there are no more training rows.", rows=rows)


def _batch_size(rows: Rows) -> int:
    return next(size for below, size in BATCH_SIZES.items() if len(rows) < below)


def _is_too_slow(rows: Rows, settings: Settings) -> bool:
    affordable = min(MOST_BATCHES, MOST_EPOCHS * len(rows) / _batch_size(rows))
    return rows.curvature.batches_needed(settings) > affordable


def _epochs(rows: Rows, settings: Settings) -> int:
    """A round number that gives enough batches."""
    batches = min(max(rows.curvature.batches_needed(settings), FEWEST_BATCHES), MOST_BATCHES)
    per_epoch = math.ceil(len(rows) / _batch_size(rows))
    return min(MOST_EPOCHS, 10 * math.ceil(batches / per_epoch / 10))


def values_to_try(name: str, data: TrainingData, settings: Settings) -> list[Value]:
    """A sensible range of one setting, for a sweep."""
    rows, spec = len(data.train), SPECS[name]

    def around(middle: float, *factors: float) -> list[Value]:
        return [float(f"{middle * factor:.1g}") for factor in factors]

    epochs = max(settings.epochs, 10)
    ranges: dict[str, list[Value]] = {
        "learning_rate": around(data.curvature.suggested_rate(settings), 0.03, 0.1, 0.3, 1, 3),
        "l2": around(max(1 / rows, 1e-4), 0.01, 0.1, 1, 10, 100),
        "l1": [0.0, *around(0.1 / math.sqrt(rows), 0.03, 0.1, 0.3, 1, 3, 10, 30)],
        "features": list(data.feature_map.methods),
        "batch_size": [n for n in (4, 16, 64, 256, 1024) if rows // 5000 < n <= max(rows, 4)],
        "epochs": [round(epochs * share) for share in (0.1, 0.3, 1, 2)],
        "threshold": [0.1, 0.3, 0.5, 0.7, 0.9],
        "momentum": [0.0, 0.5, 0.9, 0.99],
        "most_rows": [max(2, rows // part) for part in (64, 16, 4, 1)],
    }
    return ranges.get(name) or list(spec.choices or (False, True))
