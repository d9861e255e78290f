"""What the window remembers between launches."""

from PySide6.QtCore import QSettings

from ..core import support


def preferences() -> QSettings:
    return QSettings(str(support.home() / "preferences.ini"), QSettings.Format.IniFormat)


def remembered_text(key: str, default: str = "") -> str:
    value = preferences().value(key)
    return value if isinstance(value, str) else default
