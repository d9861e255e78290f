"""Every setting, declared once. Controls, flags, presets and the run file derive from this."""

from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any, Self

from .errors import UserError

Value = bool | int | float | str


@dataclass(frozen=True)
class Spec:
    """How a setting is shown and what it may be."""

    label: str
    help: str
    default: Value
    limits: tuple[float, float] = (0, 0)
    choices: tuple[str, ...] = ()
    live: bool = False  # may change in the middle of a run
    shapes_data: bool = False  # the training rows must be prepared anew

    def checked(self, value: Any) -> Value:
        """The value as a plain Python one, or an error that gives the allowed range."""
        low, high = self.limits
        if self.choices:
            valid, allowed = value in self.choices, "one of " + ", ".join(self.choices)
        elif isinstance(self.default, bool):
            valid, allowed = value in (True, False), "on or off"
        elif isinstance(self.default, int):
            valid = isinstance(value, Integral) and low <= int(value) <= high
            allowed = f"a whole number from {low:,} to {high:,}"
        else:
            valid = isinstance(value, Real) and low <= float(value) <= high
            allowed = f"a number from {low:g} to {high:g}"
        if not valid:
            raise UserError(f"{self.label} must be {allowed}, not {value!r}.")
        return type(self.default)(value)

    def parsed(self, text: str) -> Value:
        """Like `checked`, for a value that was typed."""
        kind = type(self.default)
        try:
            value = {"on": True, "off": False}[text] if kind is bool else kind(text.strip())
        except (KeyError, ValueError):
            value = text
        return self.checked(value)

    def parsed_list(self, text: str) -> list[Value]:
        return [self.parsed(each) for each in text.replace(",", " ").split()]


def _setting(default: Value, label: str, help: str, **details: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(label, help, default, **details)})


@dataclass(frozen=True)
class Settings:
    features: str = _setting(
        "pixels",
        "Features",
        "What the model gets from a picture: its pixels, its pixels with slant, position and size "
        "evened out, or the directions of its edges.",
        choices=("pixels", "aligned", "directions"),
        shapes_data=True,
    )
    styles: bool = _setting(
        False,
        "Writing styles",
        "Adds generated digits in styles that MNIST lacks, such as a crossed 7, to the "
        "training rows.",
        shapes_data=True,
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
        choices=("sgd", "momentum", "adam"),
        live=True,
    )
    l2: float = _setting(
        1e-4,
        "L2",
        "A penalty on large weights. More gives smoother weights and less overfitting.",
        limits=(0, 1e6),
        live=True,
    )
    momentum: float = _setting(
        0.9,
        "Momentum",
        "The share of the previous step that the momentum optimizer keeps.",
        limits=(0, 0.999),
        live=True,
    )
    schedule: str = _setting(
        "cosine",
        "Schedule",
        "Cosine eases the rate down to zero by the last epoch. Constant keeps it as it is.",
        choices=("cosine", "constant"),
        live=True,
    )
    scaling: str = _setting(
        "centre",
        "Scaling",
        "Centre subtracts each feature's training mean. Standardise also divides by its spread.",
        choices=("none", "centre", "standardise"),
        shapes_data=True,
    )
    balance: bool = _setting(
        False,
        "Balance classes",
        "Makes each class count equally in training, so that rare classes are not ignored.",
        live=True,
    )
    use_drawings: bool = _setting(
        False,
        "Use my drawings",
        "Teaches a new run the drawings that you taught earlier runs on this data.",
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
    )
    split_seed: int = _setting(
        0,
        "Split seed",
        "Decides which rows are held back for testing.",
        limits=(0, 2**31 - 1),
        shapes_data=True,
    )

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            object.__setattr__(self, name, spec.checked(getattr(self, name)))
        if self.learning_rate * self.l2 >= 2:
            raise UserError(
                f"Learning rate × L2 must be below 2, not {self.learning_rate:g} × {self.l2:g}: "
                "the penalty alone would blow up the weights. Lower one of them."
            )

    def changed(self, values: dict[str, Any]) -> Self:
        return replace(self, **values)

    def differences(self, other: "Settings") -> dict[str, Value]:
        """The values here that are not the same in `other`."""
        return {name: value for name, value in vars(self).items() if value != vars(other)[name]}

    def same_data_as(self, other: "Settings") -> bool:
        return not any(SPECS[name].shapes_data for name in self.differences(other))


SPECS: dict[str, Spec] = {each.name: each.metadata["spec"] for each in fields(Settings)}


def format_value(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{float(f'{value:.3g}'):g}" if isinstance(value, float) else str(value)


def describe(values: dict[str, Value]) -> str:
    """Settings in words, such as "Batch size 8, Optimizer adam"."""
    return ", ".join(f"{SPECS[name].label} {format_value(value)}" for name, value in values.items())
