"""Brings the JSON of an older run file up to the current format, one version at a time.

A step knows only its two formats, so it spells out every name that it needs.
"""

from typing import Any

from .format2 import VERSION

Description = dict[str, Any]


def _from_1(run: Description) -> Description:
    """Format 1 had one kind of source, and told the kinds apart by their location."""
    source = run["data"]["source"]
    location, folder = source["location"], source.pop("download_folder")
    if location in ("mnist", "iris", "wine", "breast-cancer", "digits-8x8"):
        source = {"type": "built in", "location": location}
    elif location.startswith("torchvision:"):
        source = {"type": "download", "location": location, "folder": folder}
    else:
        source = {"type": "files", "test_sheet": None} | source  # it could lack this key
    return run | {"data": run["data"] | {"source": source}}


STEPS = {1: _from_1}  # by the version that each starts from


def migrated(run: Description, version: int) -> Description:
    for step in range(version, VERSION):
        run = STEPS[step](run)
    return run
