"""Lets threads share two libraries that are slow to import, and so are imported on first use."""

import threading
from functools import cache
from importlib import import_module

scikit_learn_lock = threading.RLock()
"""Hold it to import or call scikit-learn, which fails if it finds polars half imported."""


@cache
def load_polars() -> None:
    """Call it before the first `import polars` of a thread."""
    with scikit_learn_lock:
        import_module("polars")
