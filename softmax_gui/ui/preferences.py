"""What the window remembers between launches, such as its theme and text size."""

from PySide6.QtCore import QObject, QSettings, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ..core import support
from .theme import apply_theme, style_sheet


def preferences() -> QSettings:
    return QSettings(str(support.home() / "preferences.ini"), QSettings.Format.IniFormat)


def remembered_text(key: str, default: str = "") -> str:
    value = preferences().value(key)
    return value if isinstance(value, str) else default


class Appearance(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._theme, self._is_large = remembered_text("theme"), remembered_text("text") == "large"
        self._apply()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def set_theme(self, choice: str) -> None:
        self._theme = choice
        preferences().setValue("theme", choice)
        self._apply()

    def toggle_large_text(self) -> None:
        self._is_large = not self._is_large
        preferences().setValue("text", "large" if self._is_large else "usual")
        self._apply()

    def _apply(self) -> None:
        window = self._window
        apply_theme(self._theme, self._is_large)
        # On the window, because Qt takes several times as long to restyle the application.
        if (sheet := style_sheet()) != window.styleSheet():
            window.setStyleSheet(sheet)
            # Restyling and repainting are both slow, so input gets a turn in between.
            window.setUpdatesEnabled(not window.isVisible())
            QTimer.singleShot(10, self._repaint)

    def _repaint(self) -> None:
        self._window.setUpdatesEnabled(True)
        # Qt has dropped the update that was waiting, and asks for no other until it has painted.
        self._window.repaint()
