"""The headline figures above the plots."""

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ...core import analysis, runs, tr, tr_later
from ...state.commands.controller import Controller
from ..panel import Panel
from ..theme import GAP
from ..widgets.layout import column, row
from ..widgets.text import Line, loss_text

LEAST_BATCHES, MOST_BATCHES = 10, 2000  # in the training accuracy, which covers a tenth of the run
MOST_ROWS = 10_000
CAPTIONS = {
    "random": tr_later("Test accuracy, on random rows"),
    "groups": tr_later("Test accuracy, on new groups"),
    "last": tr_later("Test accuracy, on the latest rows"),
}


class Figure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption = Line(role="caption", least_zoom=0.8)
        self.value = Line(role="figure", least_zoom=0.6)
        self.setLayout(column(self.caption, self.value, spacing=0))

    def display(self, caption: str, value: str, tip: str = "") -> None:
        self.caption.setText(caption)
        self.value.setText(value)
        self.setToolTip(tip)
        self.value.setAccessibleName(f"{caption} {value}")


class Scores(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._rescored: float | None = None
        self.figures = [Figure() for _ in range(6)]
        first, *others = self.figures  # the first has an interval too
        self.setLayout(row((first, 2), *((figure, 1) for figure in others)))

    def refresh(self) -> None:
        run, data = self.state.current.run, self.state.current.data
        # The batches' own accuracies were measured with the threshold that they had.
        if run and data and any("threshold" in each.changes for each in run.events):
            parameters, threshold = run.latest.parameters, run.settings.threshold
            self.compute(
                (run.latest, threshold),
                lambda: data.train.sample(MOST_ROWS).score(parameters, threshold).accuracy,
                self._show_rescored,
            )
        else:
            self._rescored = None
        entries = _entries(run, self._rescored)
        entries = entries if self.state.has_curves else entries[:1]
        for figure, entry in zip(self.figures, entries, strict=False):
            figure.display(*entry)
        # The last ones are hidden if there is no room, rather than all being cut short.
        needed = 1.45 * self.fontMetrics().horizontalAdvance("100.0 %") + GAP
        for place, figure in enumerate(self.figures):
            figure.setVisible(place < min(len(entries), max(1, (self.width() + GAP) // needed - 1)))

    def _show_rescored(self, accuracy: float) -> None:
        self._rescored = accuracy
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()


def _entries(run: runs.Run | None, rescored: float | None) -> list[tuple[str, ...]]:
    """Each figure's caption, its value and perhaps a tooltip."""
    is_on_test = not run or run.data.test_rows
    accuracy = tr("Test accuracy") if is_on_test else tr("Training accuracy")
    loss = tr("Test loss") if is_on_test else tr("Training loss")
    if not run or not run.batches:
        beside = [tr("Training")] if is_on_test else []
        return [(caption, "–") for caption in (accuracy, *beside, loss, tr("Batches"))]
    rows = run.data.scored_rows
    entries: list[tuple[str, ...]] = [(accuracy, analysis.share_text(run.score.accuracy, rows))]
    if is_on_test:
        tip = tr(
            "{right:,.0f} of {rows:,} test rows are right. In brackets is the 95 % interval.",
            right=run.score.accuracy * rows,
            rows=rows,
        )
        interval = analysis.interval_text(run.score.accuracy, run.independent_rows).removesuffix(
            " %"
        )
        caption = tr(CAPTIONS[run.data.split]) if run.data.split in CAPTIONS else accuracy
        entries[0] = (
            caption,
            f"{entries[0][1]} ({interval})",
            f"{tip} {analysis.split_text(run.data)}".strip(),
        )
        count = min(max(run.batches // 10, LEAST_BATCHES), MOST_BATCHES, run.batches)
        sizes = np.diff(run.history["samples"][-count - 1 :], prepend=0)[-count:]
        recent = float(np.average(run.history["accuracy"][-count:], weights=sizes))
        tip = tr("The accuracy on the latest training batches, each just before it was learnt from")
        if rescored is not None:
            recent, tip = rescored, tr("The accuracy on training rows, with the current threshold")
        entries.append((tr("Training"), analysis.share_text(recent, run.data.train_rows), tip))
    if run.data.is_uneven:  # where accuracy alone would flatter
        tip = tr("Balanced accuracy: the share that is found of each class, averaged over classes")
        entries.append(
            (tr("Balanced"), analysis.share_text(run.score.balanced_accuracy, rows), tip)
        )
        tip = tr("The accuracy of always answering the majority class")
        majority = analysis.share_text(run.data.commonest_class_accuracy, rows)
        entries.append((tr("Majority"), majority, tip))
    tip = tr("Cross-entropy: the mean of −ln(probability of the true class). Lower is better.")
    entries.append((loss, loss_text(run.score.loss), tip))
    return [*entries, (tr("Batches"), f"{run.batches:,}")]
