from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from softmax_gui.core import SoftmaxClassifier
from softmax_gui.core.support.threads import one_blas_thread


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


pytestmark = pytest.mark.skipif(not blas_threads(), reason="threadpoolctl cannot see Apple's BLAS")


def test_overlapping_limits_hold_until_the_last_ends_and_are_then_lifted():
    with threadpool_limits(2):
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert 1 in blas_threads()
        second.__exit__(None, None, None)
        assert blas_threads() == {2}


def test_fitting_from_several_threads_leaves_blas_as_it_was(iris):
    def fit(epochs):
        SoftmaxClassifier(epochs=epochs).fit(iris.inputs, iris.labels)

    with threadpool_limits(2), ThreadPoolExecutor(4) as threads:
        list(threads.map(fit, [20, 40, 60, 80] * 2))
        assert blas_threads() == {2}
