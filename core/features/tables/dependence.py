"""Finds columns that follow exactly from others, such as a total beside its parts."""

import numpy as np

from ...support.threads import one_blas_thread
from ..scaler import Scaler
from .fitted_column import Encoding

MOST_FEATURES, MOST_ROWS = 300, 5000
LEAST_ROWS_A_FEATURE, LEAST_OFF_MEDIAN = 3, 5  # with fewer, features can depend by chance


def dependent_columns(own: np.ndarray, encoding: Encoding) -> list[int]:
    """From the features of some training rows, before any are added."""
    # Each category's features add up to one, which is no news, so the first of them is left out.
    is_choice = ~np.isnan(encoding.equals) & ~np.isin(encoding.parts, ["gap", "code"])
    continues = (np.diff(encoding.sources) == 0) & (encoding.parts[1:] == encoding.parts[:-1])
    is_first_choice = is_choice & ~np.append(False, continues)
    varies = (own != np.median(own, axis=0)).sum(axis=0) >= LEAST_OFF_MEDIAN
    kept = np.flatnonzero(varies & ~is_first_choice)
    if len(kept) < 2 or len(own) < LEAST_ROWS_A_FEATURE * len(kept):
        return []
    x = Scaler.fit([own[:, kept]], "standardise").apply(own[:, kept])
    with one_blas_thread():
        variances, mixtures = np.linalg.eigh(x.T @ x / len(x))
    columns: set[int] = set()
    for mixture in mixtures.T[variances < 1e-10]:
        if len(involved := set(encoding.sources[kept[np.abs(mixture) > 1e-4]].tolist())) > 1:
            columns |= involved
    return sorted(columns)
