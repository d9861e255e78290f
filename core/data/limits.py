"""How much data is taken on. Anything beyond is refused before it can fill the memory."""

from ..support.errors import UserError
from ..support.translation import tr, tr_later

LIMITS = {
    "bytes": 4_000_000_000,
    "bytes of workbook": 300_000_000,
    "bytes in a line": 1_000_000,
    "rows": 20_000_000,
    "columns": 20_000,
    "cells": 250_000_000,
    "features": 50_000,
    "feature values": 500_000_000,
    "classes": 1_000,
    "pictures": 2_000_000,
    "pixel values": 2_000_000_000,
}


TOO_MANY = {
    "bytes": tr_later("{name} has more than {limit:,} bytes, which is the limit."),
    "bytes of workbook": tr_later(
        "{name} has more than {limit:,} bytes, the limit for a workbook."
    ),
    "bytes in a line": tr_later("{name} has more than {limit:,} bytes in a line, the limit."),
    "rows": tr_later("{name} has more than {limit:,} rows, which is the limit."),
    "columns": tr_later("{name} has more than {limit:,} columns, which is the limit."),
    "cells": tr_later("{name} has more than {limit:,} cells, which is the limit."),
    "features": tr_later("{name} has more than {limit:,} features, which is the limit."),
    "feature values": tr_later("{name} has more than {limit:,} feature values, the limit."),
    "classes": tr_later("{name} has more than {limit:,} classes, which is the limit."),
    "pictures": tr_later("{name} has more than {limit:,} pictures, which is the limit."),
    "pixel values": tr_later("{name} has more than {limit:,} pixel values, which is the limit."),
}


def check_limit(name: str, count: int, what: str) -> None:
    if count > LIMITS[what]:
        raise UserError(tr(TOO_MANY[what], name=name, limit=LIMITS[what]))


def check_table_size(name: str, rows: int, columns: int) -> None:
    for count, what in ((rows, "rows"), (columns, "columns"), (rows * columns, "cells")):
        check_limit(name, count, what)
