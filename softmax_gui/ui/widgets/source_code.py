"""A function's source, highlighted, and as large as fits."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import cache

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer
from PySide6.QtGui import QColor, QFontDatabase, QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QTextEdit

from ...core import tr
from ..theme import GAP, theme

LEAST_ZOOM, MOST_ZOOM = 0.85, 1.5  # lines that are still too long wrap


@cache
def source_of(function: Callable[..., object]) -> str:
    """Without the annotations and the docstring, which would push the maths out of sight."""
    source = textwrap.dedent(inspect.getsource(function)).rstrip()
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    first, names = definition.body[0], ", ".join(each.arg for each in definition.args.args)
    start = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
    return "\n".join([f"def {definition.name}({names}):", *source.splitlines()[start:]])


@cache
def _highlighted(source: str, style: str) -> list[str]:
    formatter = HtmlFormatter(nowrap=True, noclasses=True, style=style)
    return highlight(source, PythonLexer(), formatter).splitlines()


class SourceCode(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(tr("Source code"))
        self.setObjectName("source")
        self._source, self._html = "", ""

    def display(self, function: Callable[..., object]) -> None:
        self._source = source_of(function)
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show()

    def _show(self) -> None:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        widest = max(map(QFontMetricsF(font).horizontalAdvance, self._source.split("\n")))
        zoom = min(max((self.width() - 5 * GAP) / (widest or 1), LEAST_ZOOM), MOST_ZOOM)
        style = "github-dark" if QColor(theme().surface).lightnessF() < 0.5 else "default"
        lines = _highlighted(self._source, style)
        look = f"font-family: '{font.family()}'; font-size: {zoom * font.pointSizeF():.1f}pt"
        # The rest of a wrapped line is indented, so that it does not read as a new statement.
        indent = round(zoom * QFontMetricsF(font).horizontalAdvance(" " * 8))
        look += f"; white-space: pre-wrap; margin-left: {indent}px; text-indent: -{indent}px"
        html = "".join(f'<div style="{look}">{line}</div>' for line in lines)
        if html != self._html:  # which keeps the place that the user scrolled to
            self._html = html
            self.setHtml(html)
