"""The headline figures above the plots."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ...control.controller import Controller
from ...core import RECENT_BATCHES, Run
from ..panel import Panel
from ..theme import GAP
from ..widgets.layout import column, row
from ..widgets.text import Line, loss_text, percent

TIPS = {
    "Batch loss": f"The mean loss of the last {RECENT_BATCHES} batches",
    "Balanced": "Balanced accuracy: the share that is found of each class, averaged over classes",
    "Commonest": "The accuracy of always answering the commonest class",
}


class Figure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.value = Line(role="caption"), Line(role="figure")
        self.setLayout(column(self.caption, self.value, spacing=0))

    def display(self, caption: str, value: str) -> None:
        self.caption.setText(caption)
        self.value.setText(value)
        self.setToolTip(TIPS.get(caption, ""))
        self.value.setAccessibleName(f"{caption} {value}")


class Scores(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.figures = [Figure() for _ in range(5)]
        self.setLayout(row(*((figure, 1) for figure in self.figures)))

    def refresh(self) -> None:
        entries = _entries(self.controller.run)
        for figure, entry in zip(self.figures, entries.items(), strict=False):
            figure.display(*entry)
        # The last ones give way, rather than all being cut short.
        needed = 1.75 * self.fontMetrics().horizontalAdvance("100.0 %") + GAP
        for place, figure in enumerate(self.figures):
            figure.setVisible(place < min(len(entries), max(1, (self.width() + GAP) // needed)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()


def _entries(run: Run | None) -> dict[str, str]:
    rows = run.data.scored_on if run else "Test"
    if not run or not run.batches:
        return dict.fromkeys([f"{rows} accuracy", f"{rows} loss", "Batch loss", "Batches"], "–")
    entries = {f"{rows} accuracy": percent(run.score.accuracy)}
    if run.data.is_uneven:  # where accuracy alone would flatter
        entries["Balanced"] = percent(run.score.balanced_accuracy)
        entries["Commonest"] = percent(run.data.commonest_class_accuracy)
    entries[f"{rows} loss"] = loss_text(run.score.loss)
    if not run.data.is_uneven:
        entries["Batch loss"] = loss_text(float(run.history["loss"][-RECENT_BATCHES:].mean()))
    return entries | {"Batches": f"{run.batches:,}"}
