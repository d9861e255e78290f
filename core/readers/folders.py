"""Pictures in one folder for each class, with optional train and test folders above those."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..data import limits
from ..data.dataset import Dataset
from ..data.sources import FileSource
from ..support.errors import UserError, some_of
from ..support.files import readable
from ..support.progress import Progress
from ..support.translation import tr, tr_n
from .arrays import from_parts
from .picture_file import files_under, is_visible, read_picture, resized, white_of
from .tables.cells import folded

# Words in a folder's name, as in training_set or seg_test. For testing, the first that is there.
TRAIN_WORDS = ("train(ing)?",)
TEST_WORDS = ("test(ing)?", "val(id|idation)?", "eval(uation)?", "dev")
PLAINLY_TRAIN = re.compile(r"train(ing)?[\W_]*(set|data|images)?", re.I)
LONGEST_SIDE = 64  # a linear model gains nothing from more
SAMPLE_PICTURES = 200


def read_folder(source: FileSource, progress: Progress) -> Dataset:
    name, notes = Path(source.location).name, list[str]()
    progress(tr("Looking through {name}", name=name), None)
    train, test = _train_and_test(Path(source.location), notes)
    test = Path(source.test_data) if source.test_data else test
    listings = [_labelled_files(folder, source.new_rules) for folder in (train, test) if folder]
    if source.new_rules and listings[1:]:
        own = {label for _, label in listings[0]}
        spelled = {folded(label): label for label in own} | {label: label for label in own}
        listings[1] = [
            (file, spelled.get(label) or spelled.get(folded(label), label))
            for file, label in listings[1]
        ]
    total = sum(map(len, listings))
    limits.PICTURES.check(name, total)
    shape = _usual_shape([file for file, _ in listings[0]], name)
    limits.PIXELS.check(name, total * int(np.prod(shape)))
    white = _white(listings[0], name, progress) if source.new_rules else None
    parts, skipped, done = [], [], 0
    reading = tr_n("Reading {count:,} picture", "Reading {count:,} pictures", total)
    for listing in listings:
        images, labels = np.empty((len(listing), *shape), np.uint8), list[str]()
        for file, label in listing:
            progress(reading, (done := done + 1) / total)
            try:
                picture = read_picture(file, f"{label}/{file.name}", white=white)
                images[len(labels)] = resized(picture, shape)
                labels.append(label)
            except UserError as error:
                skipped.append(str(error))
        parts.append((images[: len(labels)], np.array(labels, str)))
    if skipped:
        summary = tr("Skipped {count:,} of {total:,} files.", count=len(skipped), total=total)
        notes.append(" ".join([summary, *skipped[:3]]))
    return replace(from_parts(name, parts), notes=tuple(notes), white=white)


def _train_and_test(root: Path, notes: list[str]) -> tuple[Path, Path | None]:
    while len(inner := _subfolders(root)) == 1 and _subfolders(inner[0]):  # as unzipping leaves it
        root = inner[0]
    sorted_into_classes = [folder for folder in inner if _subfolders(folder)]
    train = _called(TRAIN_WORDS, sorted_into_classes)
    test = _called(TEST_WORDS, [each for each in sorted_into_classes if each != train])
    if not train or not (test or PLAINLY_TRAIN.fullmatch(train.name)):  # freight_train is a class
        return root, None
    if unused := [folder.name for folder in inner if folder not in (train, test)]:
        used = some_of([folder.name for folder in (train, test) if folder])
        notes.append(
            tr(
                "Read the classes in {used}, and left out {unused}.",
                used=used,
                unused=some_of(unused),
            )
        )
    return train, test


def _called(words: tuple[str, ...], folders: list[Path]) -> Path | None:
    patterns = [re.compile(rf"(?<![a-z]){word}(set|data)?(?![a-z])", re.I) for word in words]
    plainest = sorted(folders, key=lambda each: len(each.name))
    return next((each for word in patterns for each in plainest if word.search(each.name)), None)


def _labelled_files(folder: Path, follows_links: bool) -> list[tuple[Path, str]]:
    listing = [
        (file, readable(each.name))
        for each in _subfolders(folder)
        for file in files_under(each, follows_links)
    ]
    if not listing:
        raise UserError(
            "{folder} needs a folder of pictures for each class, or IDX files.", folder=folder
        )
    return listing


def _subfolders(folder: Path) -> list[Path]:
    return sorted(each for each in folder.iterdir() if each.is_dir() and is_visible(each.name))


def _white(listing: list[tuple[Path, str]], name: str, progress: Progress) -> float | None:
    """All files are read for it only if a sample has a picture of more than 8 bits."""

    def files(step: int) -> Iterator[Path]:
        for file, _ in listing[::step]:
            progress(tr("Looking through {name}", name=name), None)
            yield file

    return white_of(files(len(listing) // SAMPLE_PICTURES + 1)) and white_of(files(1))


def _usual_shape(files: list[Path], name: str) -> tuple[int, ...]:
    """The commonest size, shrunk if it is large, and in colour if any picture has colour."""
    sizes, has_colour, cause = Counter[tuple[int, int]](), False, ""
    for file in files[:: len(files) // SAMPLE_PICTURES + 1]:
        try:
            picture = read_picture(file, file.name, LONGEST_SIDE)
        except UserError as error:
            cause = str(error)
        else:
            sizes[picture.height, picture.width] += 1
            has_colour |= bool(np.ptp(resized(picture, (16, 16, 3)), axis=2).max() > 12)
    if not sizes:
        problem = tr("None of the files in {name} is a readable picture.", name=name)
        raise UserError(f"{problem} {cause}")
    return sizes.most_common(1)[0][0] + ((3,) if has_colour else ())
