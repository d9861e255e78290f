"""Runs the manual's examples, and checks that it names what exists."""

import re
import shlex
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from softmax_gui.app import main
from softmax_gui.core.lessons.lesson import load_lesson
from softmax_gui.core.training.settings import SPECS
from softmax_gui.core.training.setups import PRESETS
from tests.helpers import SEVEN
from tests.pictures import sketch
from tests.systems import IS_WINE
from tests.tables import HEADER, beetles, save

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


def can_run_here(example):
    if "dask" in example:
        return not IS_WINE  # Dask waits for Windows' coarse clock, which Wine lacks
    return "onnxruntime" not in example or find_spec("onnxruntime")


@pytest.mark.filterwarnings("ignore:::distributed")
@pytest.mark.slow
def test_every_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "beetles.csv", [HEADER, *beetles()])
    sketch(SEVEN).save("seven.png")
    random = np.random.default_rng(0)
    visits = (
        [f"P{n // 3}", 20 + n // 3 % 60, round(marker, 2), int(marker + random.normal() > 1.8)]
        for n, marker in enumerate(random.normal(size=450))
    )
    save(tmp_path / "visits.csv", [["patient", "age", "marker", "ill"], *visits])
    pages = PAGES[ROOT / "docs/commands.md"] + PAGES[ROOT / "docs/judging.md"]
    commands = "".join(blocks(pages, "sh")).splitlines()
    assert [main(shlex.split(line)[1:]) for line in commands] == [0] * 15
    (lesson := tmp_path / "a.toml").write_text(*blocks(PAGES[ROOT / "docs/lessons.md"], "toml"))
    assert len(load_lesson(lesson).steps) == 2
    for path, text in PAGES.items():
        examples = filter(can_run_here, blocks(text, "python"))
        exec(compile("".join(examples), path, "exec"), {"__name__": "__main__"})


def test_every_link_leads_somewhere():
    links = [
        (path, link)
        for path, text in PAGES.items()
        for link in re.findall(r"\]\((?!https:)([^)#]+)", text)
    ]
    assert [link for path, link in links if not (path.parent / link).exists()] == []


def test_every_setting_and_preset_is_described():
    assert all(
        f"`--{name.replace('_', '-')}`" in PAGES[ROOT / "docs/commands.md"] for name in SPECS
    )
    assert all(f"`{name}`" in PAGES[ROOT / "docs/maths.md"] for name in PRESETS)
