"""The base of the tabs under the plots."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QStackedLayout

from ..control.controller import Controller
from ..core import Run
from .panel import Panel
from .theme import GAP
from .widgets import Line, column, holder, label


class View(Panel):
    """One sentence on how to read it, above its content or a line on what will fill it."""

    title = ""
    placeholder = ""
    needs_data = True
    needs_training = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.sentence = Line(role="muted")
        self._empty = label(self.placeholder, "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty)

    def set_content(self, content: QLayout) -> None:
        layout = column(self.sentence, (content, 1), spacing=4)
        layout.setContentsMargins(12, GAP, 12, GAP)
        self._pages.addWidget(holder(layout))

    def draw(self, run: Run) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        run = self.controller.run
        lacks_data = bool(run) and self.needs_data and not self.controller.data
        self._empty.setText("This view needs the run’s data." if lacks_data else self.placeholder)
        ready = run and not lacks_data and (run.batches or not self.needs_training)
        self._pages.setCurrentIndex(1 if ready else 0)
        if run and ready:
            self.draw(run)
