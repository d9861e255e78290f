"""The tabs under the plots. Each view is built when it is first needed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from ...control.controller import Controller
from ..widgets.layout import holder, put_in_tab_order, row
from .boundary_view import BoundaryView
from .mistakes_view import MistakesView
from .reference_view import ReferenceView
from .runs_view import RunsView
from .step_view import StepView
from .sweep_view import SweepView
from .view import View
from .weights_view import WeightsView

VIEWS: dict[str, type[View]] = {
    view.title: view
    for view in (
        WeightsView,
        MistakesView,
        BoundaryView,
        StepView,
        ReferenceView,
        RunsView,
        SweepView,
    )
}


class Tabs(QTabWidget):
    built = Signal(object)  # a view

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.tabBar().setAccessibleName("Views")
        self._controller = controller
        self.views: dict[str, View] = {}
        self._layouts = {title: row() for title in VIEWS}
        for title, layout in self._layouts.items():
            self.addTab(holder(layout), title)
        self.currentChanged.connect(lambda number: self.open(self.tabText(number)))
        controller.sweeper.started.connect(lambda: self.open(SweepView.title))
        self.open(WeightsView.title)

    def open(self, title: str) -> View:
        if title not in self.views:
            view = self.views[title] = VIEWS[title](self._controller)
            self._layouts[title].addWidget(view)
            view.show()
            put_in_tab_order(view, after=self.tabBar())
            self.built.emit(view)
        self.setCurrentIndex(list(VIEWS).index(title))
        return self.views[title]
