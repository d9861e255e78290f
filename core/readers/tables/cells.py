"""What the text in a cell means as a name: a category, or nothing."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from ...data.dataset import FileLayout
from ...data.sources import TableOptions
from ...support.threads import load_polars

if TYPE_CHECKING:
    from polars import Series  # slow to import

type Cells = Series  # of one column

MISSING = "(missing)"  # the category of an empty cell
NO_CATEGORY = ("", "na", "n/a", "nan", "null", "?", "#n/a", "<na>", MISSING)
# Spreadsheets' errors, and the gaps that SPSS and MySQL write.
ERROR_MARKS = (
    "#null!", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#spill!", "\\n",
    "#calc!", "#field!", "#blocked!", "#connect!", "#busy!", "#unknown!", "#getting_data",
)  # fmt: skip
FIRST_ERROR_MARKS = 8  # so many were known to runs of format 2
SPACES = " \t\n\xa0\u202f\u200b\ufeff"


def text_series(cells: Iterable[str]) -> Cells:
    load_polars()
    import polars

    return polars.Series(list(cells), dtype=polars.String)


def tidy(cell: object) -> str:
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell))
    return " ".join(text.strip(SPACES).split())


def gap_marks(plan: TableOptions | FileLayout) -> tuple[str, ...]:
    """The texts that mean a missing value besides the usual ones, in lower case."""
    errors = ERROR_MARKS if plan.new_rules else ERROR_MARKS[:FIRST_ERROR_MARKS]
    return (*(category_of(each).lower() for each in plan.missing), *(errors if plan.repair else ()))


def category_of(cell: object) -> str:
    """The same for 1, 1.0 and 1,0, which programs write for one and the same category."""
    text = re.sub(r"( 00:00:00|(?<=:\d\d:\d\d))(\.0+)?$", "", tidy(cell))  # in a date or a time
    return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", text)


def category_or_missing(cell: object, marks: Collection[str] = ()) -> str:
    name = category_of(cell)
    return MISSING if name.lower() in NO_CATEGORY or name.lower() in marks else name


def folded(name: str) -> str:
    """Without what tends to vary in the writing of one name: its case, and a closing full stop."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def merged_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Maps names that differ only in how they are written to the commonest of them.

    Where case plainly carries meaning, as in a, A, b, B or the genotypes AA, Aa, aa, it stays.
    """
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for name, count in counts.items():
        groups[folded(name)][name] += count
    merged = {}
    for key, spellings in groups.items():
        usual, usual_count = spellings.most_common(1)[0]
        for name, count in spellings.items():
            meaningful = len(key) <= 2 and key != "no" and count > usual_count / 3
            merged[name] = name if meaningful else usual
    return merged


def in_natural_order(names: set[str]) -> tuple[str, ...]:
    """Numbers by their value, and "class 2" before "class 10"."""

    def key(name: str) -> tuple[float, list[str | int], str]:
        value = float(name) if re.fullmatch(r"-?\d+(\.\d+)?", name) else float("inf")
        parts = re.split(r"(\d{1,18})", name.casefold())
        return value, [int(part) if n % 2 else part for n, part in enumerate(parts)], name

    return tuple(sorted(names, key=key))
