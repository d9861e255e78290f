"""What the text in a cell means: a number, a category or nothing.

The patterns are shared by Python, which looks at a sample, and DuckDB, which reads the rest.
"""

import math
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping

MISSING = "(missing)"  # the category of an empty cell
NO_CATEGORY = ("", "na", "n/a", "nan", "null", "?", "#n/a", "<na>", MISSING)
NO_NUMBER = (*NO_CATEGORY, "none", "-", "--", "−", "–", "—", ".")

SPACES = " \t\n\xa0\u202f\u200b\ufeff"
DECORATION = f"[{SPACES}'’$€£¥%]"
_NUMBER = r"[-+]?((\d+|[1-9]\d{{0,2}}({group}\d{{3}})+)({mark}\d*)?|{mark}\d+)([eE][-+]?\d+)?"
NUMBER_PATTERNS = {
    "point": _NUMBER.format(group=",", mark=r"\."),
    "comma": _NUMBER.format(group=r"\.", mark=","),
}
INFINITY = r"[-+]?(inf|infinity|∞)"
UNCLEAR = sys.float_info.max  # stands for a number with a comma that could be either mark

_decoration = re.compile(DECORATION)
_patterns = {
    decimal: re.compile(pattern, re.ASCII)
    for decimal, pattern in [*NUMBER_PATTERNS.items(), (None, "|".join(NUMBER_PATTERNS.values()))]
}


def tidy(cell: object) -> str:
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell))
    return " ".join(text.strip(SPACES).split())


def _bare(cell: str) -> str:
    bare = _decoration.sub("", cell).replace("−", "-")
    if bare == "-" and tidy(cell) not in NO_NUMBER:  # an accountant's zero, as in "$ -"
        return "0"
    return "-" + bare[1:-1] if bare[:1] + bare[-1:] == "()" else bare  # an accountant's minus


def is_number(cell: str, decimal: str | None = None) -> bool:
    """With this decimal mark, or with either."""
    return _patterns[decimal].fullmatch(_bare(cell)) is not None


def number_of(cell: object, decimal: str | None) -> float:
    """For a value that a program hands over, which may be text as it stood in the file."""
    if not isinstance(cell, str):
        return math.nan if str(cell).lower() in (*NO_NUMBER, "nat") else float(cell)  # type: ignore[arg-type]
    if tidy(cell).lower() in NO_NUMBER:
        return math.nan
    if not is_number(cell, decimal or "point"):
        return float(cell)
    group, mark = (".", ",") if decimal == "comma" else (",", ".")
    number = float(_bare(cell).replace(group, "").replace(mark, "."))
    return number / 100 if "%" in cell else number


def lacks_percent_signs(cells: list[str], decimal: str | None) -> bool:
    """Whether a column has percentages both with their sign and without, as in 37% and 56."""
    if not any("%" in cell for cell in cells):
        return False
    bare = (cell for cell in cells if "%" not in cell and is_number(cell, decimal or "point"))
    return any(abs(number_of(cell, decimal)) > 1 for cell in bare)


def number_sql(column: str, decimal: str | None, all_percent: bool = False) -> str:
    """SQL for a text column's numbers. An empty cell is NULL, and an unreadable one infinity."""
    bare = f"replace(regexp_replace({column}, {literal(DECORATION)}, '', 'g'), '−', '-')"
    bare = rf"regexp_replace({bare}, '^\((.*)\)$', '-\1')"
    plain = f"replace({bare}, ',', '')"
    if decimal == "comma":
        plain = f"replace(replace({bare}, '.', ''), ',', '.')"
    divisor = "100" if all_percent else f"if(contains({column}, '%'), 100, 1)"
    empty = f"lower(trim({column}, {literal(SPACES)})) IN ({', '.join(map(literal, NO_NUMBER))})"
    unclear = f"contains({column}, ',') AND regexp_full_match({bare}, '[-+]?[0-9.,]+')"
    careful = (
        f"CASE WHEN {column} IS NULL OR {empty} THEN NULL "
        f"WHEN {bare} = '-' THEN 0 "
        f"WHEN {'false' if decimal else unclear} THEN {UNCLEAR} "
        f"WHEN regexp_full_match({bare}, '{NUMBER_PATTERNS[decimal or 'point']}') "
        f"THEN try_cast({plain} AS DOUBLE) / {divisor} "
        "ELSE 'inf'::DOUBLE END"
    )
    # Nearly every cell is plain, and never gets as far as the patterns.
    quick = column if decimal != "comma" else f"replace(replace({column}, '.', 'x'), ',', '.')"
    return f"coalesce(try_cast({quick} AS DOUBLE){' / 100' * all_percent}, {careful})"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def category_of(cell: object) -> str:
    """The same for 1, 1.0 and 1,0, which programs write for one and the same category."""
    text = tidy(cell).removesuffix(" 00:00:00")  # a date, as pandas writes it
    return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", text)


def category_or_missing(cell: object) -> str:
    name = category_of(cell)
    return MISSING if name.lower() in NO_CATEGORY else name


def folded(name: str) -> str:
    """Without what tends to vary in the writing of one name: its case, and a closing full stop."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def is_free_text(distinct: int, total: int) -> bool:
    return distinct > 5 and distinct > (0.5 if distinct > 20 else 0.9) * total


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
