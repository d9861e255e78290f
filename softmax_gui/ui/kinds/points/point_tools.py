"""Paints, moves and erases points on the boundary's plot."""

import math

from PySide6.QtWidgets import QButtonGroup, QWidget

from ....core import UserError, data, runs, tr
from ....state.commands.controller import Controller
from ...plots.region_plot import RegionPlot
from ...theme import class_colour
from ...widgets.controls import key_text, tool
from ...widgets.layout import row
from ..tables.plane_controls import TablePlanes
from .shape_controls import points_editor

SPACING, GRIP = 0.35, 0.45  # between painted points, and around the pointer, in the sheet's units
MOVE = len(data.POINT_CLASSES)  # the classes are the first tools
ERASE = MOVE + 1


class PointTools(QWidget):
    def __init__(self, controller: Controller, plot: RegionPlot) -> None:
        super().__init__()
        self._controller, self._points = controller, points_editor(controller)
        self._held: int | None = None  # the point that is being moved
        self._last: tuple[float, float] | None = None  # where this gesture last had an effect
        self.tools = QButtonGroup(self)
        tips = {name: tr("Paint points of class {name}", name=name) for name in data.POINT_CLASSES}
        tips[tr("Move")] = tr("Drag a point, or drag the cross to try the model")
        tips[tr("Erase")] = tr("Erase the points under the pointer")
        for number, (name, tip) in enumerate(tips.items()):
            self.tools.addButton(each := tool(name, tip, lambda: None), number)
            each.setCheckable(True)
            if number < MOVE:
                each.setStyleSheet(
                    f"border-radius: 0; border-bottom: 3px solid {class_colour(number).name()}"
                )
        self.tools.button(0).setChecked(True)
        self.undo = tool(
            tr("Undo"),
            tr("Undo the last edit ({keys})", keys=key_text("Ctrl+Z")),
            self._points.undo,
            "undo",
        )
        self.setLayout(row(*self.tools.buttons(), self.undo, None, spacing=2))
        plot.pressed.connect(self._begin)
        plot.released.connect(self._points.end_gesture)
        plot.confirmed.connect(self._use_once)

    def use_at(self, x: float, y: float) -> bool:
        """Returns whether the tool took the gesture. If not, it is for the cross."""
        sheet, chosen, at = self._points.sheet, self.tools.checkedId(), (x, y)
        if not sheet:
            return False
        edit, near = self._points.edit, sheet.near(at, GRIP)
        if chosen == ERASE:
            if len(near):
                edit(sheet.without(near))
        elif chosen == MOVE:
            if not self._last:
                self._last, self._held = at, int(near[0]) if len(near) else None
            elif self._held is not None and self._held < len(sheet.labels):
                edit(sheet.moved(self._held, at))
            return self._held is not None
        elif not self._last or math.dist(at, self._last) > SPACING:
            self._last = at
            try:
                edit(sheet.added(at, chosen))
            except UserError as error:
                self._controller.note(str(error))
        return True

    def _begin(self) -> None:
        self._last = self._held = None
        self._points.begin_gesture()

    def _use_once(self, x: float, y: float) -> None:
        self._begin()
        self.use_at(x, y)
        self._points.end_gesture()


class SheetPlane(TablePlanes):
    """It shows the editor's points, which may be ahead of the run's."""

    needs_training = False
    is_square = True

    def __init__(self, controller: Controller, plot: RegionPlot) -> None:
        super().__init__(controller, plot)
        self._editor, self.tools = points_editor(controller), PointTools(controller, plot)
        self.side.insertWidget(0, self.tools)
        self._editor.changed.connect(self._follow_edit)

    @property
    def problem(self) -> str:
        return self._editor.sheet.problem if self._editor.sheet else ""

    def rebuild(self, run: runs.Run) -> None:
        super().rebuild(run)
        self._show_sheet()

    def show_examples(self, *_: object) -> None:
        """`_show_sheet` does that."""

    def drag(self, x: float, y: float) -> None:
        if not self.tools.use_at(x, y):
            self.move_input(x, y)

    def _follow_edit(self) -> None:
        self._show_sheet()
        self.changed.emit()

    def _show_sheet(self) -> None:
        if sheet := self._editor.sheet:
            self.tools.undo.setEnabled(self._editor.can_undo)
            self.plot.show_area(0.9 * data.CORNERS)
            sides = ~sheet.is_test, sheet.is_test
            self.plot.show_examples([(sheet.xy[each], sheet.labels[each]) for each in sides])
