"""The registry of the kinds of input.

The window finds a kind's presenter, and its editor if it has one, in the modules of the same name.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from ..data.dataset import Dataset
from ..data.points import CORNERS
from .feature_map import FeatureMap
from .pictures.picture_features import PictureFeatures
from .pictures.styles import suits_writing_styles
from .tables.polynomial import chosen_terms
from .tables.table_features import TableFeatures


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    feature_map: type[FeatureMap]
    # The settings that only some kinds have, each with whether it applies to a data set.
    own_settings: Mapping[str, Callable[[Dataset], bool]] = field(default_factory=dict)
    defaults: Mapping[str, int | float] = field(default_factory=dict)
    has_editor: bool = False  # whether its data is made in the window
    is_teachable: bool = False  # whether the user can correct an answer
    sheet: np.ndarray | None = None  # if an input is a place on a plane, the plane's corners


_TERMS = {"terms": lambda dataset: len(dataset.columns) == 2}
_STYLES = {"styles": suits_writing_styles}
_FEW_BATCHES = {"batch_size": 64, "epochs": 100}  # so that an edit is learnt at once

KINDS = {
    kind.name: kind
    for kind in (
        Kind(
            "pictures",
            PictureFeatures,
            _STYLES | {"use_drawings": lambda dataset: True},
            is_teachable=True,
        ),
        Kind(
            "symbols",
            PictureFeatures,
            _STYLES,
            _FEW_BATCHES | {"l2": 0.01, "test_share": 0.0},  # so few are all needed for training
            has_editor=True,
            is_teachable=True,
        ),
        Kind("tables", TableFeatures, _TERMS),
        Kind("points", TableFeatures, _TERMS, _FEW_BATCHES, has_editor=True, sheet=CORNERS),
    )
}
FIRST_KIND = KINDS["pictures"]  # that of the default preset, which the window opens with
METHODS = {
    name: label for kind in KINDS.values() for name, label in kind.feature_map.methods.items()
}


def ignores_method(dataset: Dataset, method: object) -> bool:
    """Presets name the features of pictures, so other data ignores those, and refuses the rest."""
    is_its_own = method in KINDS[dataset.kind].feature_map.methods
    return method in PictureFeatures.methods and not is_its_own


def check_terms(terms: str) -> None:
    chosen_terms(terms)
