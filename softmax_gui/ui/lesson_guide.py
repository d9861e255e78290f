"""Opens the view that a lesson's step names, and points at the part to look at."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from ..state.current_lesson import CurrentLesson
from .panels.settings_panel import SettingsPanel
from .panels.try_it.try_panel import TryPanel
from .panels.views.results.results_view import ResultsView
from .panels.views.tabs import Tabs
from .panels.views.weights_view import WeightsView
from .theme import theme

RESULT_PAGES = ("results", "roc", "precision-recall", "calibration", "threshold", "folds")
QUESTIONS = ("why", "change", "similar")


class Highlight(QWidget):
    """A frame around a widget."""

    def __init__(self, target: QWidget, margin: int) -> None:
        """`margin` makes room in a target whose text reaches its edge."""
        super().__init__(target)
        self._target = target
        target.setContentsMargins(margin, margin, margin, margin)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(target.rect())
        target.installEventFilter(self)
        self.show()

    def remove(self) -> None:
        self._target.setContentsMargins(0, 0, 0, 0)
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme().test), 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)


class LessonGuide:
    def __init__(
        self,
        lesson: CurrentLesson,
        tabs: Tabs,
        settings: SettingsPanel,
        try_panel: TryPanel,
        parts: Mapping[str, QWidget],
    ) -> None:
        """`parts` has the widgets that can be pointed at, apart from the settings."""
        self._lesson, self._tabs, self._settings = lesson, tabs, settings
        self._questions, self._parts = try_panel.questions, parts
        self.highlight: Highlight | None = None
        lesson.stepped.connect(self._clear)
        lesson.arranged.connect(self._arrange)

    def _clear(self) -> None:
        if self.highlight:
            self.highlight.remove()
            self.highlight = None

    def _arrange(self) -> None:
        self._clear()
        if not (step := self._lesson.step):
            return
        self._settings.fold()
        if step.view:
            self._open(step.view)
        if step.point_at:
            target = self._parts.get(step.point_at) or self._settings.reveal(step.point_at)
            has_room = target in (self._tabs, self._parts["input"]) or isinstance(
                target, QPushButton
            )
            self.highlight = Highlight(target, 0 if has_room else 4)

    def _open(self, name: str) -> None:
        if name in QUESTIONS:
            self._questions.tabs.setCurrentIndex(QUESTIONS.index(name))
            return
        view = self._tabs.open(
            "results" if name in RESULT_PAGES else "weights" if name == "softmax" else name
        )
        if isinstance(view, ResultsView):
            view.open_page(view.pages[RESULT_PAGES.index(name)])
        elif isinstance(view, WeightsView):
            view.show_softmax(name == "softmax")
