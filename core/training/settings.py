"""Every setting, declared once. Its control and its flag follow from that."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from ..data.dataset import Dataset
from ..features.kinds import KINDS, METHODS, check_terms, ignores_method
from ..maths.optimizers import OPTIMIZERS
from ..support.errors import UserError
from ..support.translation import tr_later
from .spec import Spec, Value


def _setting(default: Value, label: str, help: str, **details: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(label, help, default, **details)})


def _if_the_kind_has(name: str) -> Callable[[Dataset, Value | None], bool]:
    def applies(dataset: Dataset, _: Value | None) -> bool:
        own = KINDS[dataset.kind].own_settings
        return name in own and own[name](dataset)

    return applies


@dataclass(frozen=True)
class Settings:
    features: str = _setting(
        "pixels",
        "Features",
        "What the model gets from a picture: its pixels, its pixels with slant, position and "
        "size evened out, or the directions of its edges. From a table: its columns alone, "
        "or also their products, smooth curves of each, or the nearness to typical rows.",
        choices=METHODS,
        applies=lambda dataset, value: not ignores_method(dataset, value),
        shapes_data=True,
    )
    terms: str = _setting(
        "",
        "Terms",
        "The products that polynomial features add to two columns, x and y, such as xy or "
        "xx,yy,xxy. Without a choice, they are all those of two factors.",
        shapes_data=True,
        applies=_if_the_kind_has("terms"),
    )
    styles: bool = _setting(
        False,
        "Writing styles",
        "Adds generated digits in styles that MNIST lacks, such as a crossed 7, to the "
        "training rows.",
        shapes_data=True,
        applies=_if_the_kind_has("styles"),
    )
    learning_rate: float = _setting(
        0.1,
        "Learning rate",
        "How far each batch moves the weights. Too low crawls; too high jumps about.",
        limits=(1e-30, 1e6),
        live=True,
    )
    batch_size: int = _setting(
        64,
        "Batch size",
        "How many rows each step learns from. Small batches are noisy; large ones are smooth.",
        limits=(1, 10_000_000),
        live=True,
    )
    epochs: int = _setting(
        10,
        "Epochs",
        "How many times to go through the training rows. In the window, 0 runs until stopped.",
        limits=(0, 1_000_000),
        live=True,
    )
    optimizer: str = _setting(
        "sgd",
        "Optimizer",
        "SGD follows the gradient, momentum builds up speed, and Adam sizes each weight's step.",
        choices={name: each.label for name, each in OPTIMIZERS.items()},
        live=True,
    )
    l2: float = _setting(
        1e-4,
        "L2",
        "A penalty on large weights. More gives smoother weights and less overfitting.",
        limits=(0, 1e6),
        in_objective=True,
        live=True,
    )
    l1: float = _setting(
        0.0,
        "L1",
        "A penalty that sets the least useful weights to exactly zero.",
        limits=(0, 1e6),
        in_objective=True,
        live=True,
    )
    momentum: float = _setting(
        0.9,
        "Momentum",
        "The share of the previous step that the momentum optimizer keeps.",
        limits=(0, 0.999),
        live=True,
        is_used=lambda settings: OPTIMIZERS[settings.optimizer].uses_momentum,
    )
    schedule: str = _setting(
        "cosine",
        "Schedule",
        "Cosine eases the rate down to zero by the last epoch. Constant keeps it as it is.",
        choices={"cosine": tr_later("Cosine"), "constant": tr_later("Constant")},
        live=True,
    )
    scaling: str = _setting(
        "centre",
        "Scaling",
        "Centre subtracts each feature's training mean. Standardise also divides by its spread.",
        choices={
            "none": tr_later("None"),
            "centre": tr_later("Centre"),
            "standardise": tr_later("Standardise"),
        },
        shapes_data=True,
    )
    balance: bool = _setting(
        False,
        "Balance classes",
        "Makes each class count equally in training, so that rare classes are not ignored.",
        in_objective=True,
        live=True,
    )
    threshold: float = _setting(
        0.5,
        "Threshold",
        "With two classes, the positive one is the answer if its probability is above this. It "
        "changes answers, and not training.",
        limits=(1e-6, 1 - 1e-6),
        live=True,
        applies=lambda dataset, _: len(dataset.classes) == 2,
    )
    use_drawings: bool = _setting(
        False,
        "Use my drawings",
        "Teaches a new run the drawings that you taught earlier runs on this data.",
        applies=_if_the_kind_has("use_drawings"),
    )
    seed: int = _setting(
        0,
        "Seed",
        "Decides the starting weights and the shuffles. The same seed gives the same run.",
        limits=(0, 2**31 - 1),
    )
    most_rows: int = _setting(
        0,
        "Row limit",
        "Trains on only this many rows, to see what little data does. 0 uses them all.",
        limits=(0, 100_000_000),
        shapes_data=True,
    )
    test_share: float = _setting(
        0.25,
        "Test share",
        "The share of each class that is held back for testing, if the data has no test set.",
        limits=(0, 0.9),
        shapes_data=True,
        applies=lambda dataset, _: dataset.test_start is None,
    )
    split_seed: int = _setting(
        0,
        "Split seed",
        "Decides which rows are held back for testing.",
        limits=(0, 2**31 - 1),
        shapes_data=True,
        applies=lambda dataset, _: dataset.split in ("random", "groups"),
    )

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            object.__setattr__(self, name, spec.checked(getattr(self, name)))
        check_terms(self.terms)
        if self.learning_rate * self.l2 >= 2:
            raise UserError(
                "Learning rate × L2 must be below 2, not {rate:g} × {l2:g}: "
                "the penalty alone would make the weights overflow. Lower one of them.",
                rate=self.learning_rate,
                l2=self.l2,
            )

    def changed(self, values: dict[str, Any]) -> Self:
        return replace(self, **values)

    def differences(self, other: Settings) -> dict[str, Value]:
        """The values here that are not the same in `other`."""
        return {name: value for name, value in vars(self).items() if value != vars(other)[name]}

    @property
    def shaping(self) -> dict[str, Value]:
        """The values that the training rows are prepared with."""
        return {name: value for name, value in vars(self).items() if SPECS[name].shapes_data}

    @property
    def objective(self) -> dict[str, Value]:
        """The values that decide where the optimum is."""
        return {name: value for name, value in vars(self).items() if SPECS[name].in_objective}

    def same_data_as(self, other: Settings) -> bool:
        return self.shaping == other.shaping

    def same_objective_as(self, other: Settings) -> bool:
        return self.objective == other.objective


SPECS: dict[str, Spec] = {each.name: each.metadata["spec"] for each in fields(Settings)}


def describe(values: dict[str, Value]) -> str:
    """Settings in words, such as "Batch size 8, Optimizer Adam"."""
    return ", ".join(SPECS[name].described(value) for name, value in values.items())
