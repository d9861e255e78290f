"""Splits that keep groups whole. They are stratified, or go forward in time if the rows do."""

import math
import warnings

import numpy as np

from ..support.errors import UserError
from ..support.threads import scikit_learn_lock
from .dataset import Dataset

FOLDS = 5

type Split = tuple[np.ndarray, np.ndarray]  # the rows that are kept, and those that are held out


def hold_out(index: np.ndarray, labels: np.ndarray, share: float, seed: int) -> Split:
    """Splits rows into those kept and about `share` held out. Every class keeps a row."""
    counts = np.bincount(labels[index])
    alone = counts[labels[index]] == 1
    divisible, classes = index[~alone], int((counts > 1).sum())
    if share == 0 or not classes:
        return index, index[:0]

    size = min(max(math.ceil(share * len(divisible)), classes), len(divisible) - classes)
    with scikit_learn_lock:
        from sklearn.model_selection import train_test_split

        _, held = train_test_split(
            divisible, test_size=size, stratify=labels[divisible], random_state=seed
        )
    held_counts = np.bincount(labels[held], minlength=len(counts))
    emptied = np.flatnonzero((held_counts == counts) & (counts > 0))
    held = np.sort(np.delete(held, [np.argmax(labels[held] == label) for label in emptied]))
    return index[~np.isin(index, held)], held


def hold_out_groups(index: np.ndarray, dataset: Dataset, share: float, seed: int) -> Split:
    """Like `hold_out`, with each group of rows wholly on one side."""
    firsts = _first_of_groups(index, dataset)
    if dataset.time_order:
        held = firsts[len(firsts) - math.ceil(share * len(firsts)) :]
    else:
        _, held = hold_out(firsts, dataset.labels, share, seed)
    return _with_groups(held, index, dataset)


def folds(index: np.ndarray, dataset: Dataset, count: int, seed: int) -> list[Split]:
    """For each fold, the rows kept and those held out."""
    forward = dataset.time_order
    splits = _forward(index, dataset, count) if forward else _dealt(index, dataset, count, seed)
    if not all(len(held) for _, held in splits):
        raise UserError("There are too few rows or groups for {count} folds.", count=count)
    return splits


def _forward(index: np.ndarray, dataset: Dataset, count: int) -> list[Split]:
    """Each stretch of time but the first is held out, and only what came before it is kept."""
    stretches = np.array_split(_first_of_groups(index, dataset), count + 1)
    groups = index if dataset.groups is None else dataset.groups[index]

    def rows_until(end: int) -> np.ndarray:
        return index[np.isin(groups, groups[np.isin(index, np.concatenate(stretches[:end]))])]

    return [_with_groups(stretches[n], rows_until(n + 1), dataset) for n in range(1, count + 1)]


def _dealt(index: np.ndarray, dataset: Dataset, count: int, seed: int) -> list[Split]:
    firsts = _first_of_groups(index, dataset)
    if (most := np.bincount(labels := dataset.labels[firsts]).max()) < count:
        raise UserError(
            "No class has enough rows or groups for {count} folds. The most is {most}.",
            count=count,
            most=most,
        )
    # It warns of a class that has fewer rows than there are folds.
    with scikit_learn_lock, warnings.catch_warnings(action="ignore", category=UserWarning):
        from sklearn.model_selection import StratifiedKFold

        parts = list(StratifiedKFold(count, shuffle=True, random_state=seed).split(firsts, labels))
    return [_with_groups(firsts[held], index, dataset) for _, held in parts]


def _first_of_groups(index: np.ndarray, dataset: Dataset) -> np.ndarray:
    """The earliest row of each group, earliest first."""
    index = index[:: dataset.time_order or 1]
    if dataset.groups is None:
        return index
    return index[np.sort(np.unique(dataset.groups[index], return_index=True)[1])]


def _with_groups(held: np.ndarray, index: np.ndarray, dataset: Dataset) -> Split:
    """The rows kept and those held out, if `held` takes their groups along."""
    groups = index if dataset.groups is None else dataset.groups[index]
    is_held, labels = np.isin(groups, groups[np.isin(index, held)]), dataset.labels[index]
    for label in np.setdiff1d(labels[is_held], labels[~is_held]):  # every class keeps a row
        is_held &= groups != groups[np.argmax(labels == label)]
    return index[~is_held], index[is_held]


def random_subsample(index: np.ndarray, labels: np.ndarray, count: int, seed: int) -> np.ndarray:
    """A random `count` of the rows, or one of each class if that is more."""
    shuffled = np.random.default_rng(seed).permutation(index)
    firsts = np.unique(labels[shuffled], return_index=True)[1]
    others = np.delete(shuffled, firsts)[: max(0, count - len(firsts))]
    return np.sort(np.append(shuffled[firsts], others))


def validation_splits(train: np.ndarray, dataset: Dataset, seed: int) -> list[Split]:
    """Training rows divided into rows to fit and rows to validate on: in folds, if they are few."""
    shuffled = np.random.default_rng(seed).permutation(_first_of_groups(train, dataset))
    by_class = shuffled[np.argsort(dataset.labels[shuffled], kind="stable")]
    # The folds take each class's rows in turn. A class's only row is never held out.
    labels = dataset.labels[by_class]
    dealt = by_class[np.bincount(labels)[labels] > 1]
    folds = [np.sort(dealt[start::FOLDS]) for start in range(min(FOLDS, len(dealt)))]
    is_small = len(train) < 5000 and dataset.inputs.size < 5_000_000
    if dataset.time_order:
        splits = _forward(train, dataset, FOLDS)[0 if is_small else -1 :]
    else:
        splits = [_with_groups(held, train, dataset) for held in (folds if is_small else folds[:1])]
    if not (splits := [(kept, held) for kept, held in splits if len(held)]):
        raise UserError("There are too few training rows to set some aside for validation.")
    return splits
