"""Questions to ask of a run: why, where it errs, and which settings would do better."""

from . import pictures, tables
from .comparing import Difference, race_settings, train_each
from .counterfactual import Change
from .cross_validation import USUAL_FOLDS, CrossValidation, check_folds
from .display import (
    BALANCE_CAVEAT,
    CLASS_COLOURS,
    FOLDS_SENTENCES,
    areas_text,
    interval_text,
    percent_text,
    positive_text,
    share_text,
    split_text,
    with_interval,
)
from .examples import examples_by_class, most_similar
from .explain import NEAR_TIE_ODDS, Explanation, Group, explain, groups_by_importance
from .hints import Hint, diagnose, is_diverging
from .landscape import Landscape
from .landscape_paths import LandscapeRequest, LandscapeWithPaths
from .one_step import Update, follow_update
from .planes import ComponentPlane, Plane
from .reference import Reference, Solution, evaluate, fit_reference
from .results import Areas, Curve, Results, Thresholds, mean_area, precision_and_recall
from .series import (
    ACCURACY,
    AXIS_TITLES,
    LINEAR,
    LOSS,
    PROGRESS,
    UNITS,
    Scale,
    Series,
    Trace,
    batch_at,
    place,
    position,
    scored_points,
)
from .sweeps import SWEEPABLE, Sweep, Trial
