import json
from typing import NamedTuple

import pytest

from softmax_gui.app import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        return Outcome(main([str(each) for each in arguments]), *capsys.readouterr())

    return run
