"""The evidence for the answer and against it: a map on a picture, or bars for a form."""

from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QLayout, QSizePolicy, QStackedLayout

from ...control.controller import Controller
from ...core import ImagePipeline, Run, TablePipeline, align, explain
from ..panel import Panel
from ..theme import theme
from ..widgets.controls import menu_tool
from ..widgets.feature_picture import signed_picture
from ..widgets.layout import column, holder, row
from ..widgets.pictures import to_image
from ..widgets.signed_bars import SignedBars
from ..widgets.text import Line, label, shortened, without_mnemonic
from ..widgets.thumbnail import Thumbnail
from ..widgets.tiles import colour_limit

PLACEHOLDER = "The evidence for each answer appears here."
MOST_BARS = 5
MAP_SIDE = 84
PEN_REST_MS = 30  # the answer follows every move of the pen, and this a little less often


class Why(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._rival: int | None = None
        self.heading = Line(role="heading")
        self.rival = menu_tool("Class to compare with", "Choose the class to compare with")
        self.map = Thumbnail("Orange speaks for the answer, and blue for the other class", MAP_SIDE)
        self.totals = [Line(role="caption") for _ in range(3)]
        self.bars, self.sum = SignedBars("Evidence"), Line(role="caption")
        figures = column(*self.totals, self.bars, self.sum, None, spacing=4)
        heading = row((self.heading, 100), self.rival, None, spacing=0)
        self.body = holder(column(heading, row(self.map, (figures, 1)), spacing=4))
        # Stacked, so that the panel keeps its height and the pad never changes size under the pen.
        self._pages = QStackedLayout(self)
        self._pages.addWidget(label(PLACEHOLDER, "caption", wrap=True))
        self._pages.addWidget(self.body)
        self._pen_rest = QTimer(self, singleShot=True, interval=PEN_REST_MS)
        self._pen_rest.timeout.connect(self.follow)
        controller.probe_changed.connect(self._probe_changed)

    def rebuild(self, run: Run) -> None:
        self._rival, menu = None, self.rival.menu()
        menu.clear()
        menu.addAction("The true class, or else the runner-up", partial(self._compare_with, None))
        for number, name in enumerate(run.data.classes):
            menu.addAction(without_mnemonic(name), partial(self._compare_with, number))
        for each in (self.map, *self.totals):
            each.setVisible(isinstance(run.pipeline, ImagePipeline))
        self.bars.setVisible(isinstance(run.pipeline, TablePipeline))
        for layout in self.findChildren(QLayout):  # Qt puts this off while the page is hidden
            layout.invalidate()
        self.body.updateGeometry()

    def refresh(self) -> None:
        run, probe = self.controller.run, self.controller.probe
        self._pages.setCurrentIndex(bool(run and run.batches and probe is not None))
        if not run or not run.batches or probe is None:
            return
        rival = self.controller.probe_label if self._rival is None else self._rival
        why = explain(run.model, run.pipeline.transform(probe[None])[0], rival)
        answer, other = run.data.classes[why.answer], run.data.classes[why.rival]
        self.heading.setText(f"Why {answer}, not" if len(answer) <= 6 else "Why not")
        self.heading.setMaximumWidth(self.heading.sizeHint().width() + 2)
        self.rival.setText(without_mnemonic(shortened(other, 12)) + " ▾")
        self.sum.setText(f"{'Near tie' if why.is_near_tie else 'Log-odds'}: {why.log_odds:+.2f}")
        if isinstance(run.pipeline, TablePipeline):
            self.bars.display([*_largest(run.pipeline.by_column(why.parts)), ("bias", why.bias)])
            return
        self.map.display(_evidence_map(run.pipeline, probe, why.parts))
        amounts = why.parts.clip(min=0).sum(), why.parts.clip(max=0).sum(), why.bias
        names = f"Orange, for {answer}", f"Blue, for {other}", "Bias"
        for line, name, amount in zip(self.totals, names, amounts, strict=True):
            line.setText(f"{name}: {amount:+.2f}")

    def _compare_with(self, rival: int | None) -> None:
        self._rival = rival
        self.refresh()

    def _probe_changed(self) -> None:
        if not self._pen_rest.isActive():
            self._pen_rest.start()


def _largest(amounts: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """The rest are added up, so that the bars still make the whole."""
    if len(amounts) < MOST_BARS:
        return amounts
    ranked = sorted(amounts, key=lambda each: -abs(each[1]))
    top, rest = ranked[: MOST_BARS - 1], ranked[MOST_BARS - 1 :]
    return [*top, (f"{len(rest):,} others", sum(x for _, x in rest)) if rest[1:] else rest[0]]


def _evidence_map(pipeline: ImagePipeline, picture: np.ndarray, parts: np.ndarray) -> QImage:
    image = signed_picture(pipeline, parts, 0.7 * colour_limit(parts))
    if not pipeline.ink:
        return image
    ink = (255 - picture if pipeline.ink.dark else picture).astype(np.float32)
    if pipeline.features != "pixels":
        ink = align(ink[None])[0]
    shade = (0.16 * ink).astype(np.uint32) << 24 | int(theme().text[1:], 16)
    with QPainter(image) as painter:
        painter.drawImage(image.rect(), to_image(shade))
    return image
