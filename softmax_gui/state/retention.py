"""Which runs are removed to make room. Small and large runs have a limit each."""

import itertools
from collections.abc import Iterable

from ..core import runs

MOST_SMALL_RUNS = 50
LARGE_BYTES, MOST_LARGE_BYTES = 2_000_000, 100_000_000
LARGE_RUNS_ALWAYS_KEPT = 2


def surplus(oldest_first: Iterable[runs.Run]) -> list[runs.Run]:
    """A run that is named or pinned is never among them, and takes no room."""
    loose = [run for run in oldest_first if not run.label.is_kept][::-1]
    small = [run for run in loose if run.nbytes < LARGE_BYTES]
    large = [run for run in loose if run.nbytes >= LARGE_BYTES]
    totals = itertools.accumulate(run.nbytes for run in large)
    fitting = sum(total <= MOST_LARGE_BYTES for total in totals)
    return small[MOST_SMALL_RUNS:] + large[max(fitting, LARGE_RUNS_ALWAYS_KEPT) :]
