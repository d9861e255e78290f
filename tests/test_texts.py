"""Every text for the user can be translated."""

import ast
from pathlib import Path
from string import Formatter

ROOT = Path(__file__).parent.parent
TRANSLATING = ("tr", "tr_n", "tr_later", "UserError", "Diverged")


def nodes_in(*folders):
    for path in (path for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield f"{path.name}:{getattr(node, 'lineno', 0)}", node


def test_texts_are_whole_and_their_placeholders_are_named_and_filled():
    calls = [
        (where, node)
        for where, node in nodes_in("core", "softmax_gui")
        if isinstance(node, ast.Call) and ast.unparse(node.func) in TRANSLATING
    ]
    assert len(calls) > 300
    for where, call in calls:
        given = {each.arg for each in call.keywords} | (
            {"count"} if call.func.id == "tr_n" else set()
        )
        for text in call.args[: 2 if call.func.id == "tr_n" else 1]:
            assert call.func.id[0].isupper() or not isinstance(text, ast.JoinedStr | ast.BinOp), (
                where
            )
            if isinstance(text, ast.Constant):
                names = {
                    name for _, name, _, _ in Formatter().parse(text.value) if name is not None
                }
                assert all(name.isidentifier() for name in names), where
                assert not given or None in given or names <= given, where
