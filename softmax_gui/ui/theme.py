"""Colours, icons and the style sheet."""

from dataclasses import asdict, dataclass, replace
from functools import cache
from string import Template

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from ..core import analysis, support

GAP = 8  # the spacing grid
LARGE_TEXT = 1.3

CLASS_COLOURS = analysis.CLASS_COLOURS


@dataclass(frozen=True)
class Theme:
    window: str
    surface: str
    line: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    link: str
    tint: str
    warning: str
    batches: str
    test: str
    diverging: tuple[str, ...]  # from the most negative, through zero, to the most positive
    text_scale: float = 1


LIGHT = Theme(
    window="#f2f4f8",
    surface="#ffffff",
    line="#e3e6ed",
    border="#cfd4df",
    text="#1b2030",
    muted="#5b6478",
    faint="#a0a7b7",
    accent="#4361e6",
    link="#3450cf",
    tint="#e9edfd",
    warning="#a84b00",
    batches="#d0d8fa",
    test="#d96b00",
    diverging=("#17468f", "#5b9bd5", "#f3f3f3", "#ec8a56", "#9c1c1c"),
)
DARK = Theme(
    window="#14161c",
    surface="#1d2029",
    line="#2b2f3b",
    border="#3c4252",
    text="#e6e9f0",
    muted="#9aa3b6",
    faint="#5f677a",
    accent="#4f6cf0",
    link="#93a6ff",
    tint="#283052",
    warning="#f5b062",
    batches="#323c6b",
    test="#ffa94d",
    diverging=("#a9dbff", "#3579c4", "#14161c", "#cc5a2b", "#ffd2a1"),
)

_applied: Theme | None = None


def theme() -> Theme:
    return _applied or LIGHT


def apply_theme(choice: str, large_text: bool) -> None:
    """`choice` is "light" or "dark"; anything else follows the system."""
    global _applied
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = {"light": LIGHT, "dark": DARK}.get(choice, DARK if system_is_dark else LIGHT)
    chosen = replace(chosen, text_scale=LARGE_TEXT if large_text else 1)
    if chosen == _applied:
        return
    if not _applied:
        application.setStyle("Fusion")
    _applied = chosen
    if application.font() != _font():
        application.setFont(_font())
    application.setPalette(_palette(chosen))


def style_sheet() -> str:
    shares = {"small": 0.9, "normal": 1, "large": 1.5, "huge": 2.4}
    sizes = {name: _font().pointSizeF() * share for name, share in shares.items()}
    sheet = Template((support.RESOURCES / "style.qss").read_text("utf-8"))
    return sheet.substitute(
        asdict(theme()), icons=(support.RESOURCES / "icons").as_posix(), **sizes
    )


def _font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setFeature(QFont.Tag.fromString("tnum"), 1)  # digits of equal width do not jitter
    font.setPointSizeF(font.pointSizeF() * theme().text_scale)
    return font


def _palette(colours: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    for text in (role.WindowText, role.Text, role.ButtonText, role.ToolTipText):
        palette.setColor(text, colours.text)
        palette.setColor(QPalette.ColorGroup.Disabled, text, colours.faint)
    palette.setColor(role.Base, colours.surface)
    palette.setColor(role.Highlight, colours.accent)
    palette.setColor(role.HighlightedText, "white")
    palette.setColor(role.PlaceholderText, colours.muted)
    palette.setColor(role.Link, colours.link)
    return palette


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(support.RESOURCES / "icons" / f"{name}.svg"))


def class_colour(number: int) -> QColor:
    return QColor(CLASS_COLOURS[number % len(CLASS_COLOURS)])


@cache
def colour_ramp(stops: tuple[str, ...]) -> np.ndarray:
    """255 colours as 0xAARRGGBB. The count is odd so that a diverging map has a middle."""
    table = pg.ColorMap(None, stops).getLookupTable(nPts=255, alpha=True)
    red, green, blue, alpha = table.T.astype(np.uint32)
    return alpha << 24 | red << 16 | green << 8 | blue


def colour_limit(values: np.ndarray) -> float:
    return float(np.abs(values).max()) or 1.0


def diverging_colours(values: np.ndarray, limit: float, grey_zeros: bool = False) -> np.ndarray:
    places = np.rint(np.clip(values / (limit or 1), -1, 1) * 127).astype(np.intp) + 127
    colours = colour_ramp(theme().diverging).take(places)
    if grey_zeros:
        colours[values == 0] = QColor(theme().faint).rgba()
    return colours


def readable_on(background: QColor) -> QColor:
    brightness = 0.3 * background.redF() + 0.6 * background.greenF() + 0.1 * background.blueF()
    return QColor(LIGHT.text if brightness > 0.55 else "white")
