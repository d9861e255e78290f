"""Each class's weights as a picture."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ....core import features, runs, tr
from ....state.commands.controller import Controller
from ...theme import GAP, colour_limit, theme
from ...widgets.class_weights import LEAST_LIMIT
from ...widgets.pictures import paint_fitted
from ...widgets.text import elided, percent
from ...widgets.tiles import Tiles
from ..attempt import ShownInput
from ..evidence import is_centred
from ..weight_pages import WeightPages, flat_tool
from .painter import PicturePainter


class PictureSum(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(tr("How the score is made"))
        self.lines: list[tuple[str, str]] = []
        self._pictures: list[tuple[str, QImage]] = []
        self._outline: QImage | None = None

    def display(
        self, model: runs.Model, number: int, x: np.ndarray, outline: QImage | None, limit: float
    ) -> None:
        """`x` holds the input's scaled features, and `limit` ends the weights' colour scale."""
        painter, weights = PicturePainter(model.feature_map), model.weights[number]
        products = x * weights
        parts = (
            (tr("Input minus average") if is_centred(model) else tr("Input"), x, colour_limit(x)),
            (tr("Weights of {name}", name=model.classes[number]), weights, limit),
            (tr("Products"), products, colour_limit(x * model.weights)),
        )
        self._pictures = [(name, painter.signed(*rest)) for name, *rest in parts]
        self._outline = outline
        self.lines = [
            (tr("Sum of products"), f"{products.sum(dtype=float):+z.2f}"),
            (tr("+ bias"), f"{model.bias[number]:+z.2f}"),
            (tr("= score (logit)"), f"{model.logits(x[None])[0, number]:+z.2f}"),
            (tr("After softmax"), percent(model.classify(x[None])[0, number])),
        ]
        self.setAccessibleDescription(", ".join(map(" ".join, self.lines)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._pictures:
            return
        metrics, centred = self.fontMetrics(), Qt.AlignmentFlag.AlignCenter
        line = metrics.height() + GAP // 2
        text_width = max(metrics.horizontalAdvance(f"{name}  +000.00") for name, _ in self.lines)
        side = min((self.width() - text_width) // 3 - line, self.height() - line)
        left = (self.width() - text_width - 3 * (side + line)) // 2
        area = QRectF(left, (self.height() + line - side) // 2, side, side)
        with QPainter(self) as painter:
            painter.setPen(theme().text)
            for (name, picture), sign in zip(self._pictures, "×=→", strict=True):
                caption = QRectF(area.x() - GAP, area.y() - line, side + 2 * GAP, line)
                painter.drawText(caption, centred, elided(name, self, caption.width()))
                for image in filter(None, (picture, self._outline)):
                    paint_fitted(painter, image, area)
                painter.drawText(QRectF(area.right(), area.y(), line, side), centred, sign)
                area.translate(side + line, 0)
            cell = QRectF(area.x(), area.center().y() - 2 * line, text_width, line)
            for number, (name, value) in enumerate(self.lines):
                if number == 2:  # as under a written sum
                    painter.drawLine(cell.topLeft(), cell.topRight())
                painter.drawText(cell, Qt.AlignmentFlag.AlignVCenter, name)
                painter.drawText(
                    cell, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, value
                )
                cell.translate(0, line)


class WeightPictures(WeightPages):
    overview: Tiles
    score: PictureSum

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.overview, self.score = Tiles(tr("Weights")), PictureSum()
        self.overview.pointed.connect(self.pointed)
        self.overview.opened.connect(self.opened)
        self.overview.setToolTip(tr("Click a picture to see how its score is made."))
        self.overview.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hold = flat_tool(
            tr("Hold colours"),
            tr("Keep the colour scale as it is, to see the weights grow or shrink"),
            self.changed.emit,
        )
        self.tools = [self.hold]

    def rebuild(self, run: runs.Run) -> None:
        self.hold.setChecked(False)

    def display(self, run: runs.Run, own: ShownInput | None, averages: list[ShownInput]) -> str:
        model, tiles = run.model, self.overview
        shown = [own] * len(model.classes) if own else averages
        tiles.outlines, tiles.answer = [each.outline for each in shown], None
        if own and run.batches:
            tiles.answer = model.logits(own.x[None])[0], model.classify(own.x[None])[0]
            tiles.chosen = int(model.answers(tiles.answer[1]))
        tiles.grey_zeros = run.settings.l1 > 0
        limit = (
            tiles.limit if self.hold.isChecked() else max(colour_limit(model.weights), LEAST_LIMIT)
        )
        tiles.display(model.weights, model.classes, PicturePainter(model.feature_map), limit)
        if own and own.outline:
            return tr("Your input, as the model gets it: orange adds to a score, blue subtracts.")
        return _how_to_read(model.feature_map)

    def display_score(self, model: runs.Model, number: int, shown: ShownInput) -> None:
        self.score.display(model, number, *shown, self.overview.limit)

    def offer_tools(self, run: runs.Run, page: QWidget) -> None:
        self.hold.setVisible(run.batches > 0 and page in (self.overview, self.score))


def _how_to_read(pictures: features.FeatureMap) -> str:
    assert isinstance(pictures, features.pictures.PictureFeatures)
    if pictures.extractor.edges:
        return tr("Each side of a ring is an edge at that angle. Orange favours a class.")
    if pictures.has_colour_features:
        return tr("Each picture shows the colours that favour a class. Mid-grey has no effect.")
    if pictures.ink and (pictures.extractor.is_aligned or not pictures.ink.dark):
        return tr("Ink on orange favours a class, on blue opposes it. Outlines are averages.")
    return tr("Brightness favours a class on orange pixels, and opposes it on blue ones.")
