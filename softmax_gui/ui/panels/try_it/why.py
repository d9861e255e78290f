"""Why the model prefers its answer to another class."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from ....core import analysis, features, tr, tr_later
from ...kinds.attempt import Attempt
from ...kinds.evidence import Evidence
from ...kinds.presenter import Presenter, presenter_for
from ...widgets.controls import menu_tool
from ...widgets.layout import LayoutSlot, OnDemand, column, holder, row
from ...widgets.text import Line, shortened, without_mnemonic


class Why(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._attempt: Attempt | None = None
        self._rival: int | None = None
        self._evidence_of = OnDemand[type[Evidence], Evidence](lambda make: make())
        self.heading = Line(role="heading")
        self.rival = menu_tool(tr("Class to compare with"), tr("Choose the class to compare with"))
        layout = column(row((self.heading, 100), self.rival, None, spacing=0), spacing=2)
        self.body, self._slot = holder(layout), LayoutSlot(layout)
        # Stacked, so that the panel keeps its height and the pad never changes size under the pen.
        self._pages = QStackedLayout(self)
        self._pages.addWidget(QWidget())
        self._pages.addWidget(self.body)
        self.rebuild((), presenter_for(features.FIRST_KIND))

    def rebuild(self, classes: tuple[str, ...], presenter: Presenter) -> None:
        self._rival, self._presenter, menu = None, presenter, self.rival.menu()
        menu.clear()
        menu.addAction(
            tr("The true class, or else the runner-up"), partial(self._compare_with, None)
        )
        for number, name in enumerate(classes):
            menu.addAction(without_mnemonic(name), partial(self._compare_with, number))
        self.evidence = self._evidence_of[presenter.evidence]
        self._slot.display((self.evidence, 1))
        for layout in self.findChildren(QLayout):  # Qt puts this off while the page is hidden
            layout.invalidate()
        self.body.updateGeometry()

    def display(self, attempt: Attempt | None) -> None:
        self._attempt = attempt
        self._pages.setCurrentIndex(attempt is not None)
        if not attempt:
            return
        model, digit = attempt.model, attempt.given.digit
        shown = self._presenter.shown(attempt.encoded, slice(digit, digit + 1))
        why = analysis.explain(
            model, shown.x, attempt.label if self._rival is None else self._rival
        )
        answer, other = model.classes[why.answer], model.classes[why.rival]
        self.heading.setText(tr("Why {name}?", name=answer) if len(answer) <= 4 else tr("Why?"))
        self.heading.setMaximumWidth(self.heading.sizeHint().width() + 2)
        compared = tr("Compared with {name}", name=shortened(other, 10))
        self.rival.setText(without_mnemonic(compared) + " ▾")
        total = (
            tr_later("Near tie: {amount:+.2f}")
            if why.is_near_tie
            else tr_later("Log-odds: {amount:+.2f}")
            if abs(why.log_odds) > 4.5
            else tr_later("Log-odds: {amount:+.2f}, {odds:.2g} to 1")
        )
        self.evidence.total.setText(
            tr(total, amount=why.log_odds, odds=np.exp(min(why.log_odds, 5)))
        )
        self.evidence.display(attempt, shown, why)

    def _compare_with(self, rival: int | None) -> None:
        self._rival = rival
        self.display(self._attempt)
