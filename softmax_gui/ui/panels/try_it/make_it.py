"""The smallest change that gives another answer, on a slider."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from ....core import analysis, features, runs, tr, tr_later
from ....state.commands.controller import Controller
from ...theme import colour_limit
from ...widgets.controls import Choice, Slider
from ...widgets.feature_picture import byte_picture, signed_picture
from ...widgets.layout import column, row
from ...widgets.text import Line, label, percent, shortened
from ...widgets.thumbnail import Thumbnail
from .attempt import Attempt
from .question import Question

STEPS, SIDE, MOST_LINES = 40, 56, 4
SHOWN_ON = {
    True: tr_later("The change is to the picture itself."),
    False: tr_later("The change is to the features, and not to the drawing."),
}


class MakeIt(Question):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.change: analysis.Change | None = None
        self._target: int | None = None  # the user's choice
        self.target = Choice(tr("The answer to reach"))
        self.target.chosen.connect(self._choose)
        self.slider = Slider(tr("From the input to the changed one"), STEPS)
        self.slider.setToolTip(self.slider.accessibleName())
        self.slider.setValue(STEPS)
        self.slider.valueChanged.connect(self._show)
        self.picture = Thumbnail(tr("The changed input"), SIDE, grows=True)
        self.difference = Thumbnail(
            tr("The change, magnified: orange adds, blue takes away"), SIDE, grows=True
        )
        self.verdict, self.details = Line(), label(role="caption", wrap=True)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        words = column(self.verdict, (self.details, 1), spacing=0)
        body = row((self.picture, 2), (self.difference, 2), (words, 5), spacing=4)
        controls = row(label(tr("Make it")), (self.target, 1), (self.slider, 1))
        self.setLayout(column(controls, (body, 1), spacing=4))

    def rebuild(self, run: runs.Run) -> None:
        self.change = self._target = None
        self.target.set_options(dict(enumerate(run.data.classes)))
        for each in (self.picture, self.difference):
            each.setVisible(not run.feature_map.columns)

    def ask(self, attempt: Attempt) -> None:
        answer, runner_up = attempt.ranked
        target = runner_up if self._target in (None, answer) else self._target or 0
        self.target.select(target)
        values = attempt.given.values
        assert values is not None
        work = partial(analysis.smallest_change, attempt.model, values, target)
        self.compute(
            (attempt.model.deciding.parameters.tobytes(), values.tobytes(), target),
            work,
            self._take,
        )

    def _choose(self, target: int) -> None:
        self._target = target
        self.follow_now()

    def _take(self, change: analysis.Change | None) -> None:
        self.change = change
        self.slider.setEnabled(bool(change))
        self._show()

    def _show(self) -> None:
        if not (change := self.change):
            self.verdict.setText("")
            self.details.setText(tr("No change within the valid range was found for this answer."))
            for each in (self.picture, self.difference):
                each.display(None)
            return
        share, feature_map = self.slider.value() / STEPS, change.model.feature_map
        shares, values = change.probabilities(share), change.at(share)
        name = change.model.classes[answer := int(change.model.answers(shares))]
        self.verdict.setText(
            tr("Answer: {name}, {chance}", name=name, chance=percent(shares[answer]))
        )
        if isinstance(feature_map, features.ImageFeatures):
            limit = colour_limit(change.after - change.before)
            self.picture.display(byte_picture(feature_map, values))
            self.difference.display(signed_picture(feature_map, values - change.before, limit))
            self.details.setText(tr(SHOWN_ON[feature_map.kind == "pixels"]))
        else:
            self.details.setText("\n".join(_lines(change, values)))


def _lines(change: analysis.Change, values: np.ndarray) -> list[str]:
    columns = change.model.feature_map.columns

    def size(number: int) -> float:
        moved, column = abs(change.after[number] - change.before[number]), columns[number]
        return 1 if column.codes else moved / (column.high - column.low)

    def line(number: int) -> str:
        column = columns[number]
        names = dict(zip(column.codes, column.categories or (), strict=True))
        old, new = (
            names.get(each[number], f"{each[number]:.4g}") for each in (change.before, values)
        )
        return f"{shortened(column.name, 22)}: {shortened(old, 14)} → {shortened(new, 14)}"

    places = sorted(change.places, key=size, reverse=True)
    if len(places) <= MOST_LINES:
        return list(map(line, places))
    rest = tr("{count:,} other columns change by less.", count=len(places) - MOST_LINES + 1)
    return [*map(line, places[: MOST_LINES - 1]), rest]
