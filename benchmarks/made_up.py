"""Data of shapes that the app was not tuned on."""

import numpy as np


def clusters(rows, columns, classes):
    """Inputs and labels, with each class around a centre of its own."""
    random = np.random.default_rng(0)
    labels = random.integers(classes, size=rows)
    centres = random.normal(0, 0.2, (classes, columns))
    return random.normal(size=(rows, columns)) + centres[labels], labels


def save_clusters(path, *shape):
    inputs, labels = clusters(*shape)
    if path.suffix == ".npz":
        np.savez(path, x=inputs, y=labels)
    else:
        np.savetxt(path, np.column_stack([inputs, labels]), "%.4g", ",")
    return path
