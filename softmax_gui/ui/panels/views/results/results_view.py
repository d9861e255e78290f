"""How good the model is, on pages that lead to the rows behind each figure."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedLayout, QTabBar

from .....core import analysis, runs, tr, tr_later, training
from .....state.commands.controller import Controller
from ....kinds.presenter import presenter_for
from ....widgets.example_list import ExampleList
from ....widgets.layout import column, holder, named, row
from ....widgets.text import Line
from ..view import View
from .confusion import ConfusionPage
from .curve_pages import CalibrationPage, PrecisionRecallPage, RocPage
from .folds_page import FoldsPage
from .page import MOST_EXAMPLES, Listing, Page
from .threshold_page import ThresholdPage


class ResultsView(View):
    title = tr_later("Results")
    figure_name = tr_later("Results")
    placeholder = tr_later("Press Train to see how good the model is, and where it goes wrong.")
    interval_ms = 400

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.results: analysis.Results | None = None
        self.confusion = ConfusionPage()
        self.threshold = ThresholdPage(controller)
        self.folds = FoldsPage(controller)
        curves = RocPage(), PrecisionRecallPage(), CalibrationPage()
        self.pages: tuple[Page, ...] = self.confusion, *curves, self.threshold, self.folds
        self.tabs = named(QTabBar(drawBase=False, expanding=False), tr("Kind of results"))
        self._stack = QStackedLayout()
        for page in self.pages:
            self.tabs.addTab(tr(page.title))
            self._stack.addWidget(page)
            page.listed.connect(self._list_examples)
        self.tabs.currentChanged.connect(self._open)
        self.caption = Line(role="caption", least_zoom=0.85)
        self.examples = ExampleList(tr("Examples"))
        self.examples.chosen.connect(controller.input.try_example)
        self._listing = controller.new_task()
        self._side = holder(column(self.caption, self.examples, spacing=2))
        self.set_content(row((self._stack, 5), (self._side, 2), spacing=12), above=self.tabs)

    @property
    def page(self) -> Page:
        return self.pages[self.tabs.currentIndex()]

    def open_page(self, page: Page) -> None:
        if self.tabs.isTabVisible(number := self.pages.index(page)):
            self.tabs.setCurrentIndex(number)

    def save_figure(self, path: Path) -> None:
        self.page.save_figure(path)

    def rebuild(self, run: runs.Run) -> None:
        self.results = None
        for page in self.pages:
            page.rebuild(run)
        with QSignalBlocker(self.tabs):
            self.tabs.setTabVisible(self.pages.index(self.threshold), len(run.data.classes) == 2)
        self._show_page()

    def draw(self, run: runs.Run, data: training.TrainingData) -> None:
        page = self.page

        def work() -> tuple[analysis.Results, object]:
            results = analysis.Results.of(run.model, page.rows(data))
            return results, page.prepare(results)

        def show(outcome: tuple[analysis.Results, object]) -> None:
            if page is self.page:
                self.results = outcome[0]
                page.display(*outcome)
                rows = tr("On the test rows.") if len(data.test) else tr("On the training rows.")
                self.sentence.setText(
                    f"{rows} {page.sentence}" if page.lists_rows else page.sentence
                )
                self._list_examples()

        self.compute((run.latest, page), work, show)

    def _open(self) -> None:
        self.results = None
        self._show_page()
        self.follow_now()

    def _show_page(self) -> None:
        self._stack.setCurrentWidget(self.page)
        self._side.setVisible(self.page.lists_rows)
        self._list_examples()

    def _list_examples(self) -> None:
        results, lister, data = self.results, self.page.lister(), self.state.current.data
        thumbnail = presenter_for(self.state.kind).thumbnail
        if not (results and lister and data):
            self._listing.cancel()
            self.caption.setText(tr("Click a cell or a curve for its rows."))
            if data:
                self.examples.display(data.dataset, {}, thumbnail)
            return

        def show(listing: Listing) -> None:
            # Without test rows, generated digits are scored too.
            places = listing.places[data.is_own(results.rows.index[listing.places])][:MOST_EXAMPLES]
            names = (data.dataset.classes[each] for each in results.rows.y[places])
            form = "{name}, {chance:.0%}" if thumbnail else tr("class {name}, {chance:.0%}")
            pairs = zip(names, listing.probabilities[places], strict=True)
            texts = (form.format(name=name, chance=chance) for name, chance in pairs)
            self.caption.setText(listing.caption)
            self.examples.display(
                data.dataset,
                dict(zip(results.rows.index[places].tolist(), texts, strict=True)),
                thumbnail,
            )

        self._listing.replace_waiting(partial(lister, results), show)
