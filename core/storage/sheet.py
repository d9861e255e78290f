"""Painted points that cannot be trained on yet, so that no run holds them."""

import msgspec
import numpy as np

from ..data.points import Points
from ..support.errors import UserError
from ..support.files import home, replacing, reporting_failure, reporting_read_failure
from ..support.translation import tr


def keep_unfinished_sheet(sheet: Points | None) -> None:
    """None, or an empty sheet, forgets the one that was kept."""
    path = home() / "sheet.json"
    with reporting_failure(tr("Could not save {path}.", path=path)):
        if not sheet or not len(sheet.labels):
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
    rows = zip(sheet.xy.tolist(), sheet.labels.tolist(), sheet.is_test.tolist(), strict=True)
    with replacing(path) as file:
        file.write(msgspec.json.encode(list(rows)))


def unfinished_sheet() -> Points | None:
    with reporting_read_failure(path := home() / "sheet.json"):
        if not path.exists():
            return None
        try:
            rows = msgspec.json.decode(
                path.read_bytes(), type=list[tuple[tuple[float, float], int, bool]]
            )
        except msgspec.DecodeError as error:
            raise UserError("{name} is damaged: {cause}.", name=path, cause=error) from None
    return Points(*map(np.array, zip(*rows, strict=True))) if rows else None
