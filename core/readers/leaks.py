"""Finds what would flatter a test score: columns that give the class away, and repeated rows."""

import re

import numpy as np

from ..data.dataset import Dataset

ID_NAMES = re.compile(
    r"(?i:^(index|row|no\.?|#|unnamed: [\d.]+|__index_level_\d+__)$|(^|[\W_])id$)|[a-z]I[dD]$"
)
COUNTER_NAMES = re.compile(
    r"X(\.\d+)?|(.+[\W_]|.*[a-z](?=[A-Z]))?(?i:account|case|invoice|key|no\.?|nr\.?|number|serial)"
)
CLOCK_NAMES = re.compile(r"(?i)t|time(stamp)?|step|frame")
LEAST_ROWS = 20  # with fewer, any of these patterns can be chance
SAMPLE_CELLS = 1_000_000


def is_counter(name: str, values: np.ndarray) -> bool:
    """Whether numbers count the rows, and measure nothing."""
    is_clock = bool(CLOCK_NAMES.fullmatch(name))
    if len(values) < LEAST_ROWS or (not is_clock and (np.modf(values[:LEAST_ROWS])[0] > 0).any()):
        return False
    values = values[np.isfinite(values)]
    if len(values) < LEAST_ROWS or not 0 < np.abs(values).max() < 2**64:
        return False
    steps = np.diff(values) * (1 if values[-1] > values[0] else -1)
    moves = steps[steps > 0]
    is_sorted = steps.min() >= 0 and len(moves) >= LEAST_ROWS / 2
    # Sorted measurements have steps that vary as much as they are long, or none if on a grid.
    unevenness = (moves / moves.mean()).std() if is_sorted else 1
    if (values % 1).any():
        return bool(is_clock and unevenness < 0.01)
    if is_sorted and ID_NAMES.search(name):
        return True
    is_even, never_ties = unevenness < 0.01, steps.min() > 0
    if (is_clock and is_even) or (COUNTER_NAMES.fullmatch(name) and (is_even or never_ties)):
        return True
    is_timestamp = values.min() > 1e9
    if never_ties and unevenness < 0.7 and (is_timestamp or not is_even) and _is_linear(values):
        return True
    if len(np.unique(values[:1000])) < len(values[:1000]):
        return False
    # Measurements that lie this close together would have ties, unless they were set on a grid.
    gaps = np.diff(np.sort(values))
    is_grid = (gaps == np.median(gaps)).mean() > 0.9 and np.median(gaps) > 1
    return bool(gaps.min() > 0 and np.median(gaps) <= len(values) / 15 and not is_grid)


def _is_linear(values: np.ndarray) -> bool:
    correlation = np.corrcoef(values / np.abs(values).max(), np.arange(len(values)))[0, 1]
    return bool(abs(correlation) > 0.998)


def renames_target(values: np.ndarray, labels: np.ndarray) -> bool:
    """Whether each class has one value, and each value one class. Gaps are passed over."""
    classes = labels.max() + 1
    if len(np.unique(values[: 2 * classes + LEAST_ROWS])) > classes + 1:  # as in most columns
        return False
    known = ~np.isnan(values)
    if known.sum() < LEAST_ROWS or len(np.unique(values[:1000])) > classes + 1:
        return False
    codes = np.unique(values[known], return_inverse=True)[1]
    pairs = len(np.unique(codes * classes + labels[known]))
    return bool(1 < pairs == codes.max() + 1 == len(np.unique(labels)))


def giveaway_columns(dataset: Dataset) -> list[str]:
    """Those in which a row almost always has the class of the row with the nearest value."""
    count = dataset.test_start or len(dataset.labels)
    if count < LEAST_ROWS or not dataset.columns:
        return []
    most = min(5000, max(200, SAMPLE_CELLS // len(dataset.columns)))
    rows = np.random.default_rng(0).permutation(count)[:most]  # shuffled, so that ties are too
    values, labels = dataset.inputs[rows], dataset.labels[rows]
    order = values.argsort(axis=0, kind="stable")
    values, differs = np.take_along_axis(values, order, 0), np.diff(labels[order], axis=0) != 0
    # Categories have no order, so only rows in the same one are compared.
    is_compared = (values[1:] == values[:-1]) | [not each.categories for each in dataset.columns]
    by_chance = 1 - np.square(np.bincount(labels) / len(labels)).sum()
    misses = ((differs & is_compared).sum(axis=0) + 1) / (is_compared.sum(axis=0) + 1)
    is_giveaway = (misses < 0.12 * by_chance) & (is_compared.mean(axis=0) > 0.5)
    return [each.name for each, gives in zip(dataset.columns, is_giveaway, strict=True) if gives]


def repeat_groups(dataset: Dataset) -> np.ndarray | None:
    """A number for each row that its repeats share, unless chance can explain the repeats."""
    if np.diff(np.sort(hashes := _hashes(dataset))).all():
        return None
    _, groups, sizes = np.unique(hashes, return_inverse=True, return_counts=True)
    pairs, count = (sizes * (sizes - 1.0)).sum() / 2, len(groups)
    by_chance = count * (count - 1) / 2 if dataset.columns else 0.0
    for values in dataset.inputs[:: count // 5000 + 1].T if dataset.columns else ():
        by_chance *= np.square(np.unique(values, return_counts=True)[1] / len(values)).sum()
    # Columns are correlated, so chance gives many more pairs than independent columns would.
    margin = 3 if (sizes[groups] > 1).mean() > 0.5 else 100
    return groups if pairs > margin * by_chance else None


def _hashes(dataset: Dataset) -> np.ndarray:
    if not dataset.columns:
        return np.array([hash(picture.tobytes()) for picture in dataset.inputs])
    hashes = np.zeros(len(dataset.labels), np.uint64)
    for number, values in enumerate(dataset.inputs.T):
        if number == 5 and np.diff(np.sort(hashes)).all():  # all rows differ already
            break
        hashes ^= np.where(np.isnan(values), np.inf, values + 0.0).view(np.uint64)  # −0 is 0
        hashes ^= hashes >> np.uint64(32)
        hashes *= np.uint64(0x9E3779B97F4A7C15)
    return hashes
