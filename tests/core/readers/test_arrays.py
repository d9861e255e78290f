import numpy as np
import pytest

from softmax_gui.core import UserError
from softmax_gui.core.readers.load import dataset_of


@pytest.mark.parametrize("dtype", [float, object])
def test_a_missing_label_does_not_become_a_class(dtype):
    labels = np.array([1, 2, np.nan, 1, 2, np.nan], dtype)
    with pytest.raises(UserError, match="Some labels in X are missing"):
        dataset_of(np.arange(12).reshape(6, 2), labels)
