"""Brings each language's catalogue up to date with the source, and compiles it.

With a language's code, such as `fr`, it first starts a catalogue for that language.
"""

import sys
import tomllib
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
RESOURCES = ROOT / "resources"
FUNCTIONS = dict.fromkeys(["tr", "tr_later", "UserError", "Diverged", "skipped"]) | {"tr_n": (1, 2)}
LABELS, HELPS = {"_setting": (2,), "Limit": (2,)}, {"_setting": (3,)}
LESSON_TEXTS = ("title", "text", "question", "choices")


def texts():
    """Each text for the user, with the file that it is in."""
    for path in sorted([*ROOT.glob("core/**/*.py"), *ROOT.glob("softmax_gui/**/*.py")]):
        for functions in (FUNCTIONS | LABELS, HELPS):
            for _, text, *_ in extract_from_file("python", path, functions):
                if str(text).strip():  # Babel also reports the space of a `" ".join`
                    yield text, path
    path = RESOURCES / "report.html"
    yield from (
        (text, path)
        for _, text, *_ in extract_from_file(
            "jinja2.ext:babel_extract", path, FUNCTIONS, options={"silent": "false"}
        )
    )
    for path in [RESOURCES / "presets.toml", *sorted(RESOURCES.glob("lessons/*.toml"))]:
        yield from ((text, path) for text in _texts_in(tomllib.loads(path.read_text("utf-8"))))
    path = RESOURCES / "glossary.toml"
    for entry in tomllib.loads(path.read_text("utf-8")).items():
        yield from ((text, path) for text in entry)


def _texts_in(value, key=""):
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _texts_in(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from _texts_in(each, key)
    elif key in LESSON_TEXTS:
        yield value


def template():
    catalog = Catalog()
    for text, path in texts():
        catalog.add(text, locations=[(path.name, None)]).flags.clear()
    return catalog


def catalogues():
    return sorted(RESOURCES.glob("locale/*/LC_MESSAGES/softmax-gui.po"))


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(catalog, path):
    for message in catalog:  # Babel takes "95 % of" for a placeholder
        message.flags.clear()
    with path.open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalog)


if __name__ == "__main__":
    for code in sys.argv[1:]:
        (folder := RESOURCES / "locale" / code / "LC_MESSAGES").mkdir(parents=True)
        write(
            Catalog(code, project="Softmax GUI", header_comment="", fuzzy=False),
            folder / "softmax-gui.po",
        )
    wanted = template()
    for path in catalogues():
        catalog = read(path)
        catalog.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        write(catalog, path)
        missing = [each for each in catalog if each.id and not (each.string and each.string[0])]
        print(f"{path.parts[-3]}: {len(missing)} of {len(catalog)} texts are not translated")
