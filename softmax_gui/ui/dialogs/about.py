"""The About box: the version, and the data's credits."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from ...core import support, tr
from ..theme import icon


def show_about(parent: QWidget) -> None:
    from importlib.metadata import version  # slow to import

    credits = (support.RESOURCES / "CREDITS.md").read_text("utf-8")
    box = QMessageBox(parent)
    box.setWindowTitle(tr("About Softmax GUI"))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setIconPixmap(icon("app").pixmap(64))
    box.setTextFormat(Qt.TextFormat.MarkdownText)
    box.setText(f"### Softmax GUI {version('softmax-gui')}\n\n{credits}")
    box.open()
