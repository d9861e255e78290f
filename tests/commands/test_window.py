import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from softmax_gui.app import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="about X11 and its libraries")


def launch(**environment):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    inherited = {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, "-m", "softmax_gui"]
    return subprocess.run(
        command, env=inherited | environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.slow
def test_without_a_display_the_user_is_told_what_to_do():
    ended = launch()
    assert ended.returncode == 2
    assert ended.stderr.startswith("softmax-gui: There is no display.")


@pytest.mark.parametrize("library", ["libxcb-icccm.so.4", "libEGL.so.1"])
@pytest.mark.slow
def test_an_unusable_system_library_is_named(tmp_path, library):
    (tmp_path / library).write_text("broken")
    ended = launch(LD_LIBRARY_PATH=str(tmp_path), DISPLAY=":4321")
    assert ended.returncode == 2
    assert library in ended.stderr
    assert "scripts/run" in ended.stderr


@pytest.mark.parametrize("command", [[], ["train"], ["predict"], ["export"], ["sweep"]])
def test_every_command_gives_the_version(command, capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--version"])
    assert capsys.readouterr().out == f"softmax-gui {project['project']['version']}\n"
