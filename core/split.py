"""Stratified splits."""

import math

import numpy as np


def hold_out(
    index: np.ndarray, labels: np.ndarray, share: float, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Splits rows into those kept and about `share` held out. Every class keeps a row."""
    counts = np.bincount(labels[index])
    alone = counts[labels[index]] == 1
    divisible, classes = index[~alone], int((counts > 1).sum())
    if share == 0 or not classes:
        return index, index[:0]

    from sklearn.model_selection import train_test_split

    size = min(max(math.ceil(share * len(divisible)), classes), len(divisible) - classes)
    _, held = train_test_split(
        divisible, test_size=size, stratify=labels[divisible], random_state=seed
    )
    emptied = np.flatnonzero(
        (np.bincount(labels[held], minlength=len(counts)) == counts) & (counts > 0)
    )
    held = np.sort(np.delete(held, [np.argmax(labels[held] == label) for label in emptied]))
    return index[~np.isin(index, held)], held
