"""What is checked in every data set that comes from the user."""

from dataclasses import replace

import numpy as np

from ..data.dataset import Dataset
from ..data.sources import FileSource
from ..support.errors import UserError, skipped, some_of
from ..support.translation import tr, tr_later, tr_n
from .leaks import giveaway_columns, repeat_groups
from .tables.cells import category_of, folded

FEWEST_GROUPS = 4
POSITIVE_OF = {
    "0": "1", "-1": "1", "no": "yes", "n": "y", "false": "true",
    "neg": "pos", "negative": "positive",
}  # fmt: skip


def checked(dataset: Dataset, source: FileSource | None = None) -> Dataset:
    """It has two classes or more, each with a training row, and no repeats across its split."""
    source = source or FileSource("")
    if source.group_repeats:
        dataset = _with_repeats_together(dataset, source.new_rules)
    dataset = _with_learnable_classes(dataset)
    if names := giveaway_columns(dataset):
        note = tr_n(
            "The column {columns} predicts the class almost perfectly by itself. Check that it is "
            "known before the class is.",
            "The columns {columns} each predict the class almost perfectly by themselves. Check "
            "that they are known before the class is.",
            len(names),
            columns=some_of(names),
        )
        dataset = replace(dataset, notes=(*dataset.notes, note))
    return with_positive_second(dataset, source.positive)


def with_positive_second(dataset: Dataset, chosen: str | None) -> Dataset:
    """Of two classes, every figure, curve and odds ratio is about the second."""
    classes, names = dataset.classes, [folded(each) for each in dataset.classes]
    if len(classes) != 2 or chosen == "":
        if chosen:
            raise UserError("A positive class needs two classes, not {count}.", count=len(classes))
        return dataset
    if chosen is None:
        first, second = np.bincount(dataset.labels[: dataset.test_start], minlength=2)
        is_first = POSITIVE_OF.get(names[0]) != names[1] and (
            POSITIVE_OF.get(names[1]) == names[0] or first < second
        )
    elif (name := category_of(chosen)) in classes or chosen in classes:
        is_first = classes[0] in (name, chosen)
    elif folded(name) in names:
        is_first = folded(name) == names[0]
    else:
        raise UserError(
            "The positive class must be one of {names}, not {name}.",
            names=some_of(classes),
            name=chosen,
        )
    return (
        replace(dataset, labels=1 - dataset.labels, classes=classes[::-1]) if is_first else dataset
    )


def _with_repeats_together(dataset: Dataset, drops_leaked_tests: bool) -> Dataset:
    """Groups that the user has named are treated like repeats, and are joined by them."""
    repeats, named = repeat_groups(dataset), dataset.groups
    if (groups := _joined(repeats, named)) is None:
        return dataset
    if (start := dataset.test_start) is not None:
        is_leaked = np.isin(groups, groups[start:]) & (np.arange(len(groups)) < start)
        if is_leaked[:start].all() and dataset.columns:
            if named is None:
                problem = tr_later("Every training row of {name} is also a test row.")
            else:
                problem = tr_later("Every training group of {name} is also in the test data.")
            raise UserError(problem, name=dataset.name)
        if set(dataset.labels[is_leaked]) <= set(dataset.labels[:start][~is_leaked[:start]]):
            sentence = tr_later("Left out of training what is also in the test data: {rows}.")
            dataset, groups = _skipping(dataset, is_leaked, sentence), groups[~is_leaked]
        elif drops_leaked_tests:
            is_seen = np.isin(groups, groups[:start]) & (np.arange(len(groups)) >= start)
            sentence = tr_later("Left out of testing what is also in the training data: {rows}.")
            dataset, groups = _skipping(dataset, is_seen, sentence), groups[~is_seen]
            if is_seen[start:].all():  # so that test rows are held back, as if none were given
                dataset = replace(dataset, test_start=None)
    own = groups[: dataset.test_start]
    if not (count := len(own) - len(np.unique(own))) and named is None:
        return dataset
    note = tr_n(
        "{count:,} row repeats an earlier one. Repeats stay on one side of every split.",
        "{count:,} rows repeat earlier ones. Repeats stay on one side of every split.",
        count,
    )
    if named is not None:
        note = tr("The rows are in {count:,} groups.", count=len(own) - count)
        if len(own) - count < FEWEST_GROUPS and dataset.test_start is None:
            need = tr("A split needs at least {least}.", least=FEWEST_GROUPS)
            raise UserError(f"{note} {need}")
    # Each group is named by its first row, since hashes differ from launch to launch.
    _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
    return replace(dataset, groups=firsts[places], notes=(*dataset.notes, note))


def _joined(one: np.ndarray | None, other: np.ndarray | None) -> np.ndarray | None:
    """Groups that hold each group of either kind whole."""
    if one is None or other is None:
        return other if one is None else one
    from scipy.sparse import coo_array, csgraph

    other, size = other + one.max() + 1, one.max() + other.max() + 2
    links = coo_array((np.ones(len(one), bool), (one, other)), (size, size))
    return csgraph.connected_components(links, directed=False)[1][one]


def _with_learnable_classes(dataset: Dataset) -> Dataset:
    counts = np.bincount(dataset.labels[: dataset.test_start], minlength=len(dataset.classes))
    names = np.array(dataset.classes, object)

    def listed(chosen: np.ndarray) -> str:
        return some_of(names[chosen].tolist())

    if (known := counts > 0).sum() < 2:
        raise UserError(
            "{name} has only one class, {only}. Training needs two classes or more.",
            name=dataset.name,
            only=listed(known),
        )
    if (lone := counts == 1).any():
        note = tr(
            "These classes have one row, so they are hardly learnt: {names}.", names=listed(lone)
        )
        dataset = replace(dataset, notes=(*dataset.notes, note))
    if known.all():
        return dataset
    if not known[dataset.labels[dataset.test_start :]].any():
        raise UserError(
            "The test rows’ classes ({test}) are none of the training rows’ ({train}).",
            test=listed(~known),
            train=listed(known),
        )
    sentence = tr_later("Skipped the test rows of classes that training lacks ({names}): {rows}.")
    dataset = _skipping(dataset, ~known[dataset.labels], sentence, names=listed(~known))
    return replace(
        dataset, labels=(np.cumsum(known) - 1)[dataset.labels], classes=tuple(names[known])
    )


def _skipping(dataset: Dataset, is_skipped: np.ndarray, sentence: str, **values: object) -> Dataset:
    if not is_skipped.any():
        return dataset
    kept, numbers = ~is_skipped, dataset.numbers_in_file
    return replace(
        dataset,
        inputs=dataset.inputs[kept],
        labels=dataset.labels[kept],
        row_numbers=numbers[kept],
        groups=None if dataset.groups is None else dataset.groups[kept],
        test_start=int(kept[: dataset.test_start].sum()),
        notes=(*dataset.notes, *skipped(sentence, numbers[is_skipped], **values)),
    )
