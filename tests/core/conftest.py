import pytest

from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from tests.tables import as_csv


@pytest.fixture
def read(tmp_path):
    """Loads a table from its rows, its text or its bytes."""

    def read(content, name="table.csv", **options):
        if isinstance(content, list):
            content = as_csv(content)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load_dataset(source_for(str(tmp_path / name), **options))

    return read
