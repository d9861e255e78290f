"""Brings the JSON of an older run file up to the current format, one version at a time.

A step knows only its two formats, so it spells out every name that it needs.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

VERSION = 3

type Description = dict[str, Any]
type Arrays = Mapping[str, np.ndarray]


def _from_1(run: Description, arrays: Arrays) -> Description:
    """Format 1 had one kind of source, and a simpler way to read, split and encode a table."""
    source, pipeline = run["data"]["source"], run["pipeline"]
    location, folder = source["location"], source.pop("download_folder")
    if location in ("mnist", "iris", "wine", "breast-cancer", "digits-8x8"):
        source = {"type": "built in", "location": location}
    elif location.startswith("torchvision:"):
        source = {"type": "download", "location": location, "folder": folder}
    else:
        source = {"type": "files", "test_sheet": None} | source  # it could lack this key
        source |= {"group": None, "group_repeats": False}
        source |= {"encoding": None, "missing": [], "repair": False}
    for checkpoint in (*run["checkpoints"], run["latest"]):
        checkpoint["l1_slopes"] = None
        checkpoint["settings"] |= {"l1": 0.0, "terms": "", "threshold": 0.5}
        if pipeline["type"] == "table" and checkpoint["settings"]["features"] == "pixels":
            checkpoint["settings"]["features"] = "linear"
    if pipeline["type"] == "table":
        pipeline["expansion"] = None
        if source["type"] == "files" and pipeline["layout"]["names"]:
            source |= _choices_in_1(pipeline)
        # It read any text that was not Unicode as one of these, and did not record which.
        encodings = ["cp1252", "cp1251", "cp932"]
        pipeline["layout"] |= {"sheet": "", "encodings": encodings, "missing": [], "repair": False}
        pipeline["layout"] |= {"shares": []}
        for column in pipeline["columns"]:
            column |= {"spellings": [], "has_gaps": False, "gap_codes": []}
            column |= {"date_parts": [], "date_order": ""}
    else:
        pipeline["styles_edition"] = 1
    return run | {
        "data": run["data"] | {"source": source, "notes": []},
        "familiarity": None,
        "homework": None,
    }


def _choices_in_1(table: Description) -> Description:
    """What the reader chose by itself then, spelled out so that today's reader chooses alike."""
    names, target = table["layout"]["names"], table["layout"]["target"]
    used = {each["name"]: "category" if each["codes"] else "number" for each in table["columns"]}
    has_header = not all(re.fullmatch(r"column \d+", name) for name in names)
    return {
        "target": target,
        "header_row": None if has_header else 0,  # the names find it
        "kinds": [[name, used.get(name, "ignore")] for name in names if name != target],
    }


def _from_2(run: Description, arrays: Arrays) -> Description:
    """Format 2 did not name the kind of input, but stored data had a noun for its examples."""
    data, pipeline = run["data"], run["pipeline"]
    data["kind"] = {"images": "pictures", "table": "tables"}[pipeline["type"]]
    if dataset := data["source"].get("dataset"):
        made_here = {"point": "points", "symbol": "symbols"}
        dataset["kind"] = data["kind"] = made_here.get(dataset.pop("noun"), data["kind"])
    if data["kind"] == "symbols":  # it stored a class's name as an array, unless that was Latin-1
        for part in (data, dataset):
            part["classes"] = [
                str(arrays[name]) if name in arrays and arrays[name].dtype.kind == "U" else name
                for name in part["classes"]
            ]
    source, positive = data["source"], data["classes"][1] if len(data["classes"]) == 2 else None
    if source["type"] in ("built in", "files"):  # the classes were in the order of their names
        source["positive"] = positive
    if source["type"] == "files":  # test rows were random, and only the user named groups
        source |= {"split": "random", "no_group": True, "new_rules": False, "last_year": 2069}
    if pipeline["type"] == "images":
        pipeline |= {"input_shape": pipeline.pop("shape"), "method": pipeline.pop("features")}
    return run


STEPS = {1: _from_1, 2: _from_2}  # by the version that each starts from


def migrated(run: Description, arrays: Arrays, version: int) -> Description:
    for step in range(version, VERSION):
        run = STEPS[step](run, arrays)
    return run
