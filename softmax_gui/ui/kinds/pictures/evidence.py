"""The evidence for an answer and against it, as a map on the picture."""

from PySide6.QtGui import QPainter

from ....core import analysis, tr, tr_later
from ...theme import colour_limit
from ...widgets.layout import column, row
from ...widgets.pictures import Thumbnail
from ...widgets.text import Line
from ..attempt import Attempt, ShownInput
from ..evidence import Evidence, is_centred
from .painter import PicturePainter

MAP_SIDE = 84


class EvidenceMap(Evidence):
    def __init__(self) -> None:
        super().__init__()
        self.map = Thumbnail(
            tr("Orange favours the answer, and blue the other class"), MAP_SIDE, grows=True
        )
        self.totals = [Line(role="caption") for _ in range(3)]
        for each in self.totals:
            each.setMinimumWidth(25 * self.fontMetrics().averageCharWidth())
        figures = column(*self.totals, self.total, None, spacing=4)
        self.setLayout(column(self.key, (row(self.map, figures), 1), spacing=2))

    def display(self, attempt: Attempt, shown: ShownInput, why: analysis.Explanation) -> None:
        model, parts = attempt.model, why.parts
        answer, other = model.classes[why.answer], model.classes[why.rival]
        key = (
            tr_later("Ink and blanks: orange for {answer}, blue for {other}.")
            if is_centred(model) and shown.outline
            else tr_later("Orange favours {answer}, blue {other}.")
        )
        self.key.setText(tr(key, answer=answer, other=other))
        image = PicturePainter(model.feature_map).signed(parts, 0.7 * colour_limit(parts))
        if shown.outline:
            image = image.scaled(shown.outline.size())
            with QPainter(image) as painter:
                painter.drawImage(image.rect(), shown.outline)
        self.map.display(image)
        start = (
            tr_later("Average picture: {amount:+.2f}")
            if is_centred(model)
            else tr_later("Bias: {amount:+.2f}")
        )
        texts = (
            tr("Orange, for {name}: {amount:+.2f}", name=answer, amount=parts.clip(min=0).sum()),
            tr("Blue, for {name}: {amount:+.2f}", name=other, amount=parts.clip(max=0).sum()),
            tr(start, amount=why.bias),
        )
        for line, text in zip(self.totals, texts, strict=True):
            line.setText(text)
