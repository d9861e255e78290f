"""The base of the tabs under the plots."""

from pathlib import Path

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtWidgets import QBoxLayout, QLayout, QStackedLayout, QWidget

from ....core import runs, tr, training
from ....state.commands.controller import Controller
from ...panel import Panel
from ...theme import GAP
from ...widgets.layout import column, holder, row
from ...widgets.text import Line, label


class View(Panel):
    """One sentence on how to read it, above its content or a line on what will fill it."""

    # These three go through `tr` when they are shown.
    title = ""
    placeholder = ""
    figure_name = ""  # if it can be exported as a picture
    needs_training = True

    def __init__(self, controller: Controller, *signals: SignalInstance) -> None:
        super().__init__(controller, *signals)
        self.sentence = Line(role="muted", least_zoom=0.8)
        self._empty = label(tr(self.placeholder), "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty)

    def set_content(
        self, content: QLayout, *tools: QWidget, above: QWidget | None = None
    ) -> QBoxLayout:
        """Returns the row that holds the sentence and the tools."""
        heading = row((self.sentence, 1), *tools)
        layout = column(*filter(None, [above]), heading, (content, 1), spacing=4)
        layout.setContentsMargins(12, 0 if above else GAP, 12, GAP)
        self._pages.addWidget(holder(layout))
        return heading

    def draw(self, run: runs.Run, data: training.TrainingData) -> None:
        raise NotImplementedError

    def save_figure(self, path: Path) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        run, data = self.state.current.run, self.state.current.data
        if run and data and (run.batches or not self.needs_training):
            self.show_content()
            self.draw(run, data)
        elif run and not data:
            self.show_instead(tr("This view needs the run’s data."))
        else:
            self.show_instead(tr(self.placeholder))

    def show_content(self) -> None:
        self._pages.setCurrentIndex(1)

    def show_instead(self, text: str) -> None:
        self._empty.setText(text)
        self._pages.setCurrentIndex(0)
