"""Watch a softmax classifier learn."""

from pathlib import Path

# In a checkout `core` and `resources` lie beside this package; an install puts them inside it.
_root = Path(__file__).parent.parent
if (_root / "pyproject.toml").exists() and (_root / "core").is_dir():
    __path__.append(str(_root))
