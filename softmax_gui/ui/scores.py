"""The headline figures above the plots."""

from PySide6.QtWidgets import QWidget

from ..control.controller import Controller
from ..core import RECENT_BATCHES
from .panel import Panel
from .widgets import Line, column, percent, row


class Figure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.value = Line(role="caption"), Line(role="figure")
        self.setLayout(column(self.caption, self.value, spacing=0))

    def display(self, caption: str, value: str) -> None:
        self.caption.setText(caption)
        self.value.setText(value)
        self.value.setAccessibleName(f"{caption} {value}")


def loss_text(loss: float) -> str:
    return f"{loss:.3f}" if loss < 1000 else f"{loss:.2e}"


class Scores(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.figures = [Figure() for _ in range(4)]
        self.setLayout(row(*((figure, 1) for figure in self.figures)))

    def refresh(self) -> None:
        run = self.controller.run
        rows = run.data.scored_on if run else "Test"
        captions = [f"{rows} accuracy", f"{rows} loss", "Recent batch loss", "Batches"]
        values = ["–"] * len(captions)
        if run and run.batches:
            recent = float(run.history["loss"][-RECENT_BATCHES:].mean())
            losses = map(loss_text, (run.score.loss, recent))
            values = [percent(run.score.accuracy), *losses, f"{run.batches:,}"]
        for figure, caption, value in zip(self.figures, captions, values, strict=True):
            figure.display(caption, value)
