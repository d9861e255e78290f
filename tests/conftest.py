import os
import threading

import pytest
from hypothesis import HealthCheck, settings

from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.support.translation import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Nothing that a test stores reaches the user's own folder."""
    monkeypatch.setenv("SOFTMAX_GUI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Whatever the system's language is, and whatever the last test chose."""
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        # A prefetcher lives as long as its trainer, and joblib and Dask keep pools for reuse.
        if not thread.name.startswith(("prefetch", "Dask", "ExecutorManager", "QueueFeeder")):
            thread.join(5)
            assert not thread.is_alive(), f"leaked {thread.name}"


@pytest.fixture(scope="session")
def iris():
    return load_dataset(source_for("iris"))


@pytest.fixture(scope="session")
def mnist():
    return load_dataset(source_for("mnist"))
