"""The headline figures above the plots."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ..control.controller import Controller
from ..core import RECENT_BATCHES
from .panel import Panel
from .theme import GAP
from .widgets import Line, column, percent, row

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


def loss_text(loss: float) -> str:
    return f"{loss:.3f}" if loss < 1000 else f"{loss:.2e}"


class Scores(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.figures = [Figure() for _ in range(5)]
        self.setLayout(row(*((figure, 1) for figure in self.figures)))

    def refresh(self) -> None:
        run = self.controller.run
        rows = run.data.scored_on if run else "Test"
        entries = dict.fromkeys([f"{rows} accuracy", f"{rows} loss", "Batch loss", "Batches"], "–")
        if run and run.batches:
            recent = float(run.history["loss"][-RECENT_BATCHES:].mean())
            values = (
                percent(run.score.accuracy),
                loss_text(run.score.loss),
                loss_text(recent),
                f"{run.batches:,}",
            )
            entries = dict(zip(entries, values, strict=True))
            if run.data.is_uneven:  # where accuracy alone would flatter
                first, second, _, last = entries.items()
                balanced = "Balanced", percent(run.score.balanced_accuracy)
                baseline = "Commonest", percent(run.data.commonest_class_accuracy)
                entries = dict([first, balanced, baseline, second, last])
        for figure, entry in zip(self.figures, entries.items(), strict=False):
            figure.display(*entry)
        # The last ones give way, rather than all being cut short.
        needed = 1.75 * self.fontMetrics().horizontalAdvance("100.0 %") + GAP
        for place, figure in enumerate(self.figures):
            figure.setVisible(place < min(len(entries), max(1, (self.width() + GAP) // needed)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()
