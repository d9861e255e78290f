"""What a setting is: how it is shown, and which values it may have."""

from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

from ..data.dataset import Dataset
from ..support.errors import UserError
from ..support.translation import tr, tr_later

Value = bool | int | float | str


@dataclass(frozen=True)
class Spec:
    english_label: str
    english_help: str
    default: Value
    limits: tuple[float, float] = (0, 0)
    choices: dict[str, str] = field(default_factory=dict)  # each with its English name
    live: bool = False  # may change in the middle of a run
    shapes_data: bool = False  # the training rows must be prepared anew
    in_objective: bool = False  # it changes where the optimum is
    # Whether it means anything for some data. The value is None unless one is being asked about.
    applies: Callable[[Dataset, Value | None], bool] = lambda dataset, value: True
    is_used: Callable[[Any], bool] = lambda settings: True  # given the other settings

    @property
    def label(self) -> str:
        return tr(self.english_label)

    @property
    def help(self) -> str:
        return tr(self.english_help)

    def described(self, value: Value) -> str:
        """The setting and its value, as the window names them."""
        shown = tr(self.choices[str(value)]) if self.choices else format_value(value)
        return f"{self.label} {shown}"

    def checked(self, value: Any) -> Value:
        """The value as a plain Python one, or an error that gives the allowed range."""
        low, high = self.limits
        if self.choices:
            valid = value in tuple(self.choices)
            refusal = tr_later("{label} must be one of {choices}, not {value!r}.")
        elif isinstance(self.default, str):
            valid = isinstance(value, str)
            refusal = tr_later("{label} must be text, not {value!r}.")
        elif isinstance(self.default, bool):
            valid = value in (True, False)
            refusal = tr_later("{label} must be on or off, not {value!r}.")
        elif isinstance(self.default, int):
            valid = isinstance(value, Integral) and low <= int(value) <= high
            refusal = tr_later(
                "{label} must be a whole number from {low:,} to {high:,}, not {value!r}."
            )
        else:
            valid = isinstance(value, Real) and low <= float(value) <= high
            refusal = tr_later("{label} must be a number from {low:g} to {high:g}, not {value!r}.")
        if not valid:
            allowed = {"choices": ", ".join(self.choices), "low": low, "high": high}
            raise UserError(refusal, label=self.label, value=value, **allowed)
        return type(self.default)(value)

    def parsed(self, text: str) -> Value:
        """Like `checked`, for a value that was typed."""
        kind = type(self.default)
        try:
            value = {"on": True, "off": False}[text] if kind is bool else kind(text.strip())
        except KeyError, ValueError:
            value = text
        return self.checked(value)

    def parsed_list(self, text: str) -> list[Value]:
        return [self.parsed(each) for each in text.replace(",", " ").split()]


def format_value(value: Value) -> str:
    """As it can be typed again."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{float(f'{value:.3g}'):g}" if isinstance(value, float) else str(value)
