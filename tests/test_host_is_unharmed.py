"""The core and the commands leave a caller's process, and a log, as they should be."""

import os
import subprocess
import sys
import threading

import pytest
from threadpoolctl import threadpool_info

from softmax_gui.core.support.threads import one_blas_thread


def python(*arguments, **variables):
    ignored = "KMP_DUPLICATE_LIB_OK", "QT_QPA_PLATFORM", "WAYLAND_DISPLAY"
    env = {name: value for name, value in os.environ.items() if name not in ignored} | variables
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True, check=True)


def test_importing_the_core_changes_no_variable_and_hides_no_warning():
    script = """
import os, warnings
from PIL import Image
before = dict(os.environ)
import softmax_gui.core
assert dict(os.environ) == before
assert Image.DecompressionBombWarning not in [each[2] for each in warnings.filters]
print("same")
"""
    assert b"same" in python("-c", script).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no DISPLAY")
def test_a_display_that_does_not_answer_is_an_error_for_the_caller(tmp_path):
    script = """
import softmax_gui
from softmax_gui.core import UserError
try:
    softmax_gui.show([[0], [1], [2], [3]], [0, 0, 1, 1])
except UserError as error:
    print(error)
"""
    assert b"Qt" in python("-c", script, DISPLAY=str(tmp_path / "none:0")).stdout


def test_the_limit_on_blas_is_lifted_by_whichever_thread_ends_last():
    def threads():
        return [each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"]

    before, limit = threads(), one_blas_thread()
    with one_blas_thread():
        (other := threading.Thread(target=limit.__enter__)).start()
        other.join()
    (last := threading.Thread(target=limit.__exit__, args=(None, None, None))).start()
    last.join()
    assert threads() == before


@pytest.mark.parametrize("language", [["--language", "zh"], ["--language=zh"]])
def test_the_language_may_come_first_and_a_log_gets_no_progress_bar(language):
    done = python("-m", "softmax_gui", *language, "train", "--preset", "iris")
    assert "准确率" in done.stdout.decode()
    assert b"%" not in done.stderr.split(b"\n")[0]


def test_a_processor_that_polars_would_crash_on_gets_a_message(tmp_path):
    warning = "warnings.warn('Missing required CPU features.', RuntimeWarning)"
    (tmp_path / "polars.py").write_text(f"import os, warnings\n{warning}\nos.abort()")
    (tmp_path / "a.csv").write_text("x,y\n1,a\n2,b\n")
    with pytest.raises(subprocess.CalledProcessError) as failure:
        python("-m", "softmax_gui", "train", "--data", tmp_path / "a.csv", PYTHONPATH=str(tmp_path))
    assert (failure.value.returncode, b"polars[rtcompat]" in failure.value.stderr) == (2, True)
