"""Points are shown as a table is, on a sheet that can be painted."""

from ....core import data, features, runs
from ..tables import TablePresenter
from ..tables.input import RowInput
from .point_tools import SheetPlane
from .shape_controls import ShapeControls


class PointInput(RowInput):
    def columns_of(self, run: runs.Run) -> tuple[features.tables.FittedColumn, ...]:
        """The form covers the sheet, and so need not be made again after each edit."""
        return tuple(
            features.tables.FittedColumn(name, 0, -data.REACH, data.REACH) for name in "xy"
        )


class PointPresenter(TablePresenter):
    input = PointInput
    plane = SheetPlane
    editor = ShapeControls
    main_view = "boundary"
    shows_data_name = False  # the shape has its place


PRESENTER = PointPresenter
