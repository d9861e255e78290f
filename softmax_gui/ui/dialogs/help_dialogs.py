"""The manual, the glossary and the About box, which all work offline."""

import html
from pathlib import Path

from PySide6.QtCore import QRegularExpression, Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QMessageBox, QTextBrowser, QWidget

from ...core import support, tr, tr_later
from ..theme import GAP, icon
from ..widgets.layout import named, row

PAGES = {
    "tour": tr_later("A five-minute tour"),
    "window": tr_later("The window"),
    "lessons": tr_later("Lessons"),
    "data": tr_later("Your own data"),
    "judging": tr_later("Judging a model"),
    "maths": tr_later("The maths"),
    "commands": tr_later("Command line"),
    "python": tr_later("Python"),
    "run-file": tr_later("The run file"),
    "performance": tr_later("Performance"),
}


class Reader(QDialog):
    def __init__(self, parent: QWidget, title: str, *beside: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(1000 if beside else 620, 580)
        self.page = named(QTextBrowser(openLinks=False), title)
        self.setLayout(row(*beside, (self.page, 1), margin=12))


class Manual(Reader):
    def __init__(self, parent: QWidget) -> None:
        self.contents = named(QListWidget(), tr("Contents"))
        super().__init__(parent, tr("Manual"), self.contents)
        self.contents.addItems(list(map(tr, PAGES.values())))
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 2 * GAP)
        self.contents.currentRowChanged.connect(self._show)
        self.page.anchorClicked.connect(self._follow)
        self.contents.setCurrentRow(0)

    def _show(self, number: int) -> None:
        path = support.MANUAL / f"{list(PAGES)[number]}.md"
        self.page.setSource(QUrl.fromLocalFile(path), QTextDocument.ResourceType.MarkdownResource)

    def _follow(self, link: QUrl) -> None:
        if (name := Path(link.path()).stem) in PAGES:
            self.contents.setCurrentRow(list(PAGES).index(name))
        if heading := link.fragment():
            self.page.moveCursor(QTextCursor.MoveOperation.End)
            flags = QTextDocument.FindFlag.FindBackward
            self.page.find(QRegularExpression(f"^{heading.replace('-', '.')}$"), flags)


class Glossary(Reader):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Glossary"))
        entries = (
            f"<p><b>{html.escape(tr(term))}</b><br>{html.escape(tr(meaning))}</p>"
            for term, meaning in support.read_toml("glossary").items()
        )
        self.page.setHtml("".join(entries))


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
