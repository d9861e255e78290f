"""The rules of docs/architecture.md that import-linter cannot see."""

import ast
import re
from pathlib import Path
from string import Formatter

ROOT = Path(__file__).parent.parent
STATE_QUERIES = {"connect", "values", "differences", "record_of"}


def nodes_in(*folders):
    for path in (path for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield f"{path.name}:{getattr(node, 'lineno', 0)}", node


def is_in_state(node):
    return bool(
        re.search(r"(\b_?state|\b_?current|_library|_sweeps|\bedited)\.", ast.unparse(node))
    )


def test_the_window_only_reads_the_state():
    writes = [
        where
        for where, node in nodes_in("softmax_gui/ui")
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and is_in_state(node)
    ]
    calls = [
        where
        for where, node in nodes_in("softmax_gui/ui")
        if isinstance(node, ast.Call)
        and re.fullmatch(r"[\w.]+", name := ast.unparse(node.func))
        and is_in_state(node.func)
        and name.split(".")[-1] not in STATE_QUERIES
        and not name.startswith("self.edited.")  # a widget's own signal
    ]
    assert writes + calls == []


def test_texts_are_whole_and_their_placeholders_are_named_and_filled():
    calls = [
        (where, node)
        for where, node in nodes_in("core", "softmax_gui")
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("tr", "tr_n", "tr_later")
    ]
    assert len(calls) > 300
    for where, call in calls:
        given = {each.arg for each in call.keywords} | (
            {"count"} if call.func.id == "tr_n" else set()
        )
        for text in call.args[: 2 if call.func.id == "tr_n" else 1]:
            assert not isinstance(text, ast.JoinedStr | ast.BinOp), where
            if isinstance(text, ast.Constant):
                names = {
                    name for _, name, _, _ in Formatter().parse(text.value) if name is not None
                }
                assert all(name.isidentifier() for name in names), where
                assert not given or None in given or names <= given, where


def test_no_error_or_progress_text_bypasses_translation():
    for where, node in nodes_in("core", "softmax_gui"):
        if isinstance(node, ast.Call) and re.search(
            r"^(UserError|Diverged|progress|note|reporting_failure)$|notes\.append$",
            ast.unparse(node.func),
        ):
            parts = getattr(node.args[0], "values", node.args[:1])
            assert not any(
                re.search("[a-z]", str(getattr(each, "value", "")))
                for each in parts
                if isinstance(each, ast.Constant)
            ), where
