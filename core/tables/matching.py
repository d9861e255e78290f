"""Finds the training file's columns in another file: by name, or else by their order."""

from dataclasses import replace

from ..data.dataset import FileLayout
from ..errors import UserError, some_of
from .survey import ColumnSurvey, Survey


def matched_columns(
    found: Survey, wanted: dict[str, str], layout: FileLayout
) -> list[ColumnSurvey]:
    """`wanted` maps each name to the kind that it is to be read as."""
    if not found.header_row:
        found = _named_by_order(found, list(wanted), layout)
    matched = {name: found.find(name, by_number=False) for name in wanted}
    if missing := [name for name, column in matched.items() if not column]:
        raise UserError(f"{found.name} lacks these columns: {some_of(missing, 10)}.")
    return [replace(column, kind=wanted[name]) for name, column in matched.items() if column]


def _named_by_order(found: Survey, wanted: list[str], layout: FileLayout) -> Survey:
    without_target = [name for name in layout.names if name != layout.target]
    orders = [list(layout.names), without_target, wanted]
    if not layout.names and found.columns[-1].kind == "category":  # built-in data, with its class
        orders.append([*wanted, "the class"])
    for names in orders:
        if len(names) == len(found.columns):
            pairs = zip(found.columns, names, strict=True)
            return replace(found, columns=[replace(each, name=name) for each, name in pairs])
    raise UserError(
        f"{found.name} has no header and {len(found.columns)} columns. It needs the names "
        f"of its columns, or these in this order: {some_of(wanted, 30)}."
    )
