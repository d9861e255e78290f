import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from softmax_gui.core.runs.history import Envelope, GrowingArray


@given(
    st.lists(st.integers(1, 3000), min_size=1, max_size=6), st.floats(0, 0.99), st.integers(1, 50)
)
def test_bins_summarise_exactly_the_values_that_they_cover(steps, share, most):
    values = np.random.default_rng(0).normal(size=sum(steps)).astype(np.float32)
    envelope = Envelope()
    for stop in np.cumsum(steps).tolist():
        envelope.follow(values[:stop])
        start = int(share * stop)
        bins = envelope.bins(start, stop, most)
        parts = np.split(values, bins.edges)[1:-1]
        assert bins.edges[0] <= start
        assert bins.edges[-1] == stop
        assert len(parts) <= most + 1
        assert bins.low.tolist() == [part.min() for part in parts]
        assert bins.high.tolist() == [part.max() for part in parts]
        assert bins.mean == pytest.approx([part.mean() for part in parts], abs=1e-5)


def test_appending_to_a_log_never_changes_an_earlier_view():
    whole = np.arange(5)
    log = GrowingArray(whole[:2])
    log.append(np.array([9]))
    view = log.view
    log.append(np.arange(100))
    assert (whole.tolist(), view.tolist()) == ([0, 1, 2, 3, 4], [0, 1, 9])
