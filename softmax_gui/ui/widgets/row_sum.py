"""How one class's score is made for a table's row: the largest products, and the bias."""

import numpy as np

from ...core import runs, tr
from .bar_table import BarColumn, BarTable
from .text import percent

MOST_FEATURES = 8


class RowSum(BarTable):
    def __init__(self) -> None:
        super().__init__(tr("How the score is made"))

    def display_score(self, model: runs.Model, number: int, x: np.ndarray) -> None:
        """`x` holds the row's scaled features."""
        weights, products = model.weights[number], x * model.weights[number]
        ranked = np.argsort(-np.abs(products), kind="stable")
        top, rest = np.sort(ranked[:MOST_FEATURES]), ranked[MOST_FEATURES:]
        extras = (
            {tr("{count:,} others", count=len(rest)): products[rest].sum()} if len(rest) else {}
        )
        extras[tr("bias")] = model.bias[number]
        blank = np.full(len(extras), np.nan)
        total = tr(
            "Score {score:+.2f} → {probability}",
            score=model.logits(x[None])[0, number],
            probability=percent(model.classify(x[None])[0, number]),
        )
        self.display(
            [*(model.feature_map.feature_names[each] for each in top), *extras],
            [
                BarColumn(tr("Input, scaled"), np.append(x[top], blank), "+z.2f", 2),
                BarColumn(tr("× weight"), np.append(weights[top], blank), "+z.2f", 1),
                BarColumn(
                    tr("= product"), np.append(products[top], [*extras.values()]), "+z.2f", 1, total
                ),
            ],
        )
