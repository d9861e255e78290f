"""What differs on Windows and macOS. As much of it as can be is also checked on Linux."""

import os
import pickle
import ssl
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import joblib
import psutil
import pytest

from softmax_gui import no_console
from softmax_gui.app import main
from softmax_gui.core import UserError, sweep
from softmax_gui.core.readers import download
from softmax_gui.core.storage.run_file import save_run
from softmax_gui.core.support.processes import call_in_process
from tests.helpers import SEVEN, few_digits, train
from tests.pictures import sketch

SWEEP_WITH_SHARED_ARRAYS = """
import numpy as np
from softmax_gui.core import sweep
x = np.random.default_rng(0).normal(size=(5000, 100))  # large enough to go through a file
assert len(sweep((x, x[:, 0] > 0), {"l2": [0, 0.1]}, epochs=1)) == 2
"""
WITHOUT_A_CONSOLE = """
import sys
from pathlib import Path
from softmax_gui import no_console
assert sys.stdout is sys.stderr is None
no_console.alert = Path(sys.argv.pop(1)).write_text  # a real box would wait for a click
{before}
from softmax_gui.__main__ import main
sys.exit(main())
"""
CLOSE_THE_WINDOW = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from softmax_gui.ui import launch
run = QApplication.exec
QApplication.exec = lambda application: QTimer.singleShot(500, application.exit) or run()
"""


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, timeout=120)


@pytest.fixture
def without_a_console(tmp_path):
    """Gives the exit status, and what the message box said."""

    def run(*arguments, before=""):
        box = tmp_path / "box.txt"
        rest = ["-c", WITHOUT_A_CONSOLE.format(before=before), box, *arguments]
        if sys.platform == "win32":
            command = [Path(sys.executable).with_name("pythonw.exe"), *rest]
            status = subprocess.call(
                command, creationflags=subprocess.DETACHED_PROCESS, timeout=120
            )
        else:
            command = ["sh", "-c", 'exec "$@" >&- 2>&-', "sh", sys.executable, *rest]
            status = subprocess.call(command, timeout=120)
        return status, box.read_text() if box.exists() else ""

    return run


@pytest.mark.slow
@pytest.mark.parametrize("command", [["train", "--reference"], ["sweep", "--vary", "l2=0,0.1"]])
def test_helpers_work_without_a_console(without_a_console, command):
    assert without_a_console(*command, "--preset", "iris", "--epochs", "1") == (0, "")


@pytest.mark.slow
def test_the_window_works_without_a_console(without_a_console, home):
    assert without_a_console("--preset", "iris", "--start", before=CLOSE_THE_WINDOW) == (0, "")
    assert not (home / "faults.log").exists()


@pytest.mark.slow
def test_without_a_console_a_mistake_is_shown_and_logged(without_a_console, home):
    status, box = without_a_console("absent.csv")
    assert (status, "absent.csv" in box) == (2, True)
    assert box in (home / "faults.log").read_text("utf-8")


@pytest.mark.slow
def test_without_a_console_a_broken_qt_is_logged(without_a_console, home):
    status, box = without_a_console(before="sys.modules['PySide6.QtWidgets'] = None")
    assert (status, "faults.log" in box) == (1, True)
    assert "QtWidgets" in (home / "faults.log").read_text("utf-8")


@pytest.mark.slow
def test_without_a_console_a_broken_numpy_is_shown(without_a_console):
    status, box = without_a_console(before="sys.modules['numpy'] = None")
    assert (status, "numpy" in box) == (1, True)


def test_with_a_console_a_mistake_is_only_printed(monkeypatch, home):
    monkeypatch.setattr(no_console, "alert", pytest.fail)
    assert main(["absent.csv"]) == 2
    assert not (home / "faults.log").exists()


@pytest.mark.slow
def test_a_sweep_works_in_a_temporary_folder_that_is_not_ascii(tmp_path_factory):
    folder = tmp_path_factory.mktemp("José张三", numbered=False)
    names = ("TMPDIR", "JOBLIB_TEMP_FOLDER")
    ended = python(SWEEP_WITH_SHARED_ARRAYS, **dict.fromkeys(names, str(folder)))
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert list(folder.iterdir()) == []


def test_a_sweep_sends_its_workers_no_path_object(monkeypatch):
    sent = []

    def delayed(function):
        return lambda *arguments: sent.append(arguments) or (function, arguments, {})

    monkeypatch.setattr(joblib, "delayed", delayed)
    with joblib.parallel_config("sequential"):
        sweep("iris", {"l2": [0.1]}, epochs=1)
    assert sent
    assert b"pathlib" not in pickle.dumps(sent)


@pytest.mark.slow
def test_a_helper_has_a_low_priority():
    priority = call_in_process(lambda: psutil.Process().nice(), waiting=lambda: None)
    if sys.platform == "win32":
        assert priority == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert priority >= 10


def test_predict_expands_the_patterns_that_a_shell_has_not(mnist, tmp_path, capsys):
    save_run(train(few_digits(mnist), epochs=1), run := tmp_path / "run.npz")
    (folder := tmp_path / "scans [1]").mkdir()
    for name in ("b.png", "a.png", "c.bmp"):
        sketch(SEVEN).save(folder / name)
    assert main(["predict", str(run), str(folder / "*.png"), str(folder / "?.bmp")]) == 0
    rows = capsys.readouterr().out.splitlines()[1:]
    assert [Path(row.split(",")[0]).name for row in rows] == ["a.png", "b.png", "c.bmp"]
    assert main(["predict", str(run), str(folder / "*.gif")]) == 2
    assert "*.gif" in capsys.readouterr().err


def test_saving_over_an_open_file_says_to_close_it(iris, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refuse)
    (path := tmp_path / "run.npz").write_text("before")
    with (
        path.open(),
        pytest.raises(UserError, match=r"run\.npz\. Another program may have it open"),
    ):
        save_run(train(iris, epochs=1), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "before")


@pytest.mark.slow
def test_apples_blas_is_limited_before_numpy_loads(monkeypatch):
    monkeypatch.delenv("VECLIB_MAXIMUM_THREADS", raising=False)
    ended = python(
        "import os, sys\n"
        "def watch(event, details):\n"
        "    if event == 'import' and details[0] == 'numpy':\n"
        "        print(os.environ.get('VECLIB_MAXIMUM_THREADS'))\n"
        "sys.addaudithook(watch)\n"
        "import softmax_gui.app"
    )
    assert ended.stdout.split()[0] == b"1"


def certificates_of_a_download(folder):
    """Runs in the helper process."""
    from torchvision import datasets

    def report(*_, **__):
        raise RuntimeError(type(ssl.create_default_context()).__module__)

    datasets.MNIST = report
    download._read("MNIST", folder, True)


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("torchvision"), reason="an optional extra")
def test_a_download_uses_the_systems_certificates(tmp_path):
    with pytest.raises(UserError, match="\ntruststore"):
        call_in_process(certificates_of_a_download, tmp_path, waiting=lambda: None)
