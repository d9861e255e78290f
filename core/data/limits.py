"""How much data is taken on. Anything beyond is refused before it can fill the memory."""

from ..errors import UserError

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


def check_limit(name: str, count: int, what: str) -> None:
    if count > LIMITS[what]:
        raise UserError(f"{name} has more than {LIMITS[what]:,} {what}, which is the limit.")


def check_table_size(name: str, rows: int, columns: int) -> None:
    for count, what in ((rows, "rows"), (columns, "columns"), (rows * columns, "cells")):
        check_limit(name, count, what)
