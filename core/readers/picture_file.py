"""Reads picture files, the right way up and at a size that is quick to work on."""

import itertools
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from ..support.errors import UserError

FORMATS = {
    "PNG": [".png"],
    "JPEG": [".jpg", ".jpeg", ".jfif", ".jpe"],
    "AVIF": [".avif"],
    "BMP": [".bmp"],
    "GIF": [".gif"],
    "PPM": [".ppm", ".pgm"],
    "TIFF": [".tif", ".tiff"],
    "WEBP": [".webp"],
}
UNSUPPORTED_SUFFIXES = [
    ".heic", ".heif", ".jxl", ".jp2", ".svg", ".psd", ".ico", ".dng", ".cr2", ".nef", ".dcm",
]  # fmt: skip
PICTURE_SUFFIXES = [*itertools.chain(*FORMATS.values()), *UNSUPPORTED_SUFFIXES]
DEEP_MODES = ("I", "F")
MOST_PIXELS = 80_000_000
WORKING_SIDE = 1024

# From EXIF's orientation to Pillow's `Transpose`. Its `exif_transpose` fails on other, odd tags.
TURNS = {2: 0, 3: 3, 4: 1, 5: 5, 6: 4, 7: 6, 8: 2}


def read_picture(
    source: Path | BinaryIO, name: str, side: int = WORKING_SIDE, white: float | None = None
) -> Image.Image:
    """In mode L, RGB or RGBA, and no longer than `side`.

    In a picture of more than 8 bits, `white` is the value that becomes 255.
    """
    too_large = UserError(
        "{name} has more than {limit} million pixels, the limit.",
        name=name,
        limit=MOST_PIXELS // 10**6,
    )
    try:
        with Image.open(source, formats=list(FORMATS)) as file:
            if file.width * file.height > MOST_PIXELS:
                raise too_large
            file.draft(None, (side, side))
            picture = _in_plain_mode(file, white)  # which has loaded it, and so turned a TIFF
            if (turn := TURNS.get(file.getexif().get(ExifTags.Base.Orientation, 1))) is not None:
                picture = picture.transpose(Image.Transpose(turn))
    except Image.DecompressionBombError, Image.DecompressionBombWarning:
        raise too_large from None
    except UnidentifiedImageError:
        if Path(name).suffix.lower() in UNSUPPORTED_SUFFIXES:
            raise unsupported_picture(name) from None
        raise UserError(
            "{name} is not a picture, or not one of {formats}.",
            name=name,
            formats=", ".join(FORMATS),
        ) from None
    except UserError:
        raise
    except Exception as error:  # each of Pillow's decoders has its own kinds
        cause = getattr(error, "strerror", "") or error
        raise UserError("Could not read {name}: {cause}.", name=name, cause=cause) from None
    picture.thumbnail((side, side), Image.Resampling.HAMMING)
    return picture


def unsupported_picture(name: str) -> UserError:
    return UserError(
        "{name} is a picture in an unsupported format. Save it as PNG or JPEG.", name=name
    )


def white_of(files: Iterable[Path]) -> float | None:
    """One scale for all the pictures that have more than 8 bits, if there are any."""
    tops = []
    for path in files:
        # What cannot be read is reported when it is read in full.
        with suppress(Exception), Image.open(path, formats=list(FORMATS)) as file:
            if file.mode.startswith(DEEP_MODES) and file.width * file.height <= MOST_PIXELS:
                tops.append(float(_finite_values(file).max()))
    return next((top for top in (1.0, 255.0) if max(tops) <= top), max(tops)) if tops else None


def _finite_values(picture: Image.Image) -> np.ndarray:
    return np.nan_to_num(np.asarray(picture, np.float32), nan=0, posinf=0, neginf=0)


def _in_plain_mode(picture: Image.Image, white: float | None) -> Image.Image:
    if picture.mode.startswith(DEEP_MODES):  # Pillow's own conversion would clip these at 255
        values = _finite_values(picture)
        white = white or next((top for top in (1, 255, 65535) if values.max() <= top), values.max())
        return Image.fromarray(np.rint(values.clip(0, white) * (255 / white)).astype(np.uint8))
    if picture.has_transparency_data:
        return picture.convert("RGBA")
    return picture.convert("L" if picture.mode in ("1", "L") else "RGB")


def resized(picture: Image.Image, shape: tuple[int, ...]) -> np.ndarray:
    """The whole picture in a data set's size and colour, on white where it is transparent."""
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    picture = picture.convert("RGB" if len(shape) == 3 else "L")
    return np.asarray(picture.resize((shape[1], shape[0]), Image.Resampling.HAMMING))


def files_under(folder: Path, follows_links: bool = True) -> list[Path]:
    """Every file in a folder and its subfolders, less the hidden ones that systems leave there."""
    found, seen = [], {each.resolve() for each in folder.parents}
    for parent, folders, names in os.walk(folder, followlinks=follows_links):
        if (real := Path(parent).resolve()) in seen:  # a link that leads in a circle
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(filter(is_visible, folders))
        found += [Path(parent, name) for name in sorted(filter(is_visible, names))]
    return found


def is_visible(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in ("__macosx", "thumbs.db", "desktop.ini")
