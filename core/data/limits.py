"""How much data is taken on. Anything beyond is refused before it can fill the memory."""

from dataclasses import dataclass

from ..support.errors import UserError


@dataclass
class Limit:
    most: int
    refusal: str

    def check(self, name: str, count: int) -> None:
        if count > self.most:
            raise UserError(self.refusal, name=name, limit=self.most)


BYTES = Limit(4_000_000_000, "{name} has more than {limit:,} bytes, which is the limit.")
WORKBOOK = Limit(300_000_000, "{name} has more than {limit:,} bytes, the limit for a workbook.")
LINE = Limit(1_000_000, "{name} has more than {limit:,} bytes in a line, the limit.")
ROWS = Limit(20_000_000, "{name} has more than {limit:,} rows, which is the limit.")
COLUMNS = Limit(20_000, "{name} has more than {limit:,} columns, which is the limit.")
CELLS = Limit(250_000_000, "{name} has more than {limit:,} cells, which is the limit.")
FEATURES = Limit(50_000, "{name} has more than {limit:,} features, which is the limit.")
FEATURE_VALUES = Limit(500_000_000, "{name} has more than {limit:,} feature values, the limit.")
CLASSES = Limit(1_000, "{name} has more than {limit:,} classes, which is the limit.")
PICTURES = Limit(2_000_000, "{name} has more than {limit:,} pictures, which is the limit.")
PIXELS = Limit(2_000_000_000, "{name} has more than {limit:,} pixel values, which is the limit.")


def check_table_size(name: str, rows: int, columns: int) -> None:
    for limit, count in ((ROWS, rows), (COLUMNS, columns), (CELLS, rows * columns)):
        limit.check(name, count)
