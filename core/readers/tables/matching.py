"""Finds the training file's columns in another file: by name, or else by their order."""

from dataclasses import replace

from ...data.dataset import FileLayout
from ...data.sources import TableOptions
from ...support.errors import UserError, some_of
from .blocks import TableFile
from .cells import text_series
from .numbers import lack_percent_signs
from .schema import ColumnSchema, Schema, infer_schema


def open_like(
    table: TableFile, options: TableOptions, wanted: dict[str, str], layout: FileLayout
) -> tuple[Schema, list[ColumnSchema]]:
    """`wanted` maps each name to the kind that it is to be read as."""
    # A file with another delimiter comes from another program, whose marks may differ too.
    is_alike = layout.delimiter in (None, table.delimiter) or not table.delimiter
    is_alike |= table.delimiter != ";" and layout.decimal == "point"
    schema = named = infer_schema(table, options, wanted, layout.decimal if is_alike else None)
    if not schema.header_row:
        named = _named_by_order(schema, list(wanted), layout)
    matched = {name: named.find(name, by_number=False) for name in wanted}
    if missing := [name for name, column in matched.items() if not column]:
        raise UserError(
            "{name} lacks these columns: {columns}.", name=schema.name, columns=some_of(missing, 10)
        )
    columns = {name: replace(each, kind=wanted[name]) for name, each in matched.items() if each}
    for name in set(layout.shares) & set(columns):
        column = columns[name]
        values = replace(column.format, all_percent=False).parse(text_series(column.cells))
        all_percent = bool(lack_percent_signs(column.cells, values).any())
        columns[name] = replace(column, format=replace(column.format, all_percent=all_percent))
    return schema, list(columns.values())


def _named_by_order(schema: Schema, wanted: list[str], layout: FileLayout) -> Schema:
    without_target = [name for name in layout.names if name != layout.target]
    orders = [list(layout.names), without_target, wanted]
    if not layout.names and schema.columns[-1].kind == "category":  # built-in data, with its class
        orders.append([*wanted, "the class"])
    for names in orders:
        if len(names) == len(schema.columns):
            pairs = zip(schema.columns, names, strict=True)
            return replace(schema, columns=[replace(each, name=name) for each, name in pairs])
    raise UserError(
        "{name} has no header and {count} columns. It needs the names of its columns, "
        "or these in this order: {columns}.",
        name=schema.name,
        count=len(schema.columns),
        columns=some_of(wanted, 30),
    )
