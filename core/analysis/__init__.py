"""Questions to ask of a run: why, where it errs, and which settings would do better."""

from .explain import NEAR_TIE_ODDS, explain
from .hints import RECENT_BATCHES, Hint, diagnose, is_diverging
from .mistakes import Mistakes
from .one_step import Step, follow_step
from .planes import ColumnPlane, ComponentPlane, Plane, most_separating_columns, regions
from .reference import Reference, Solution, evaluate, fit_reference
from .sweeps import SWEEPABLE, Sweep, Trial

__all__ = [
    "NEAR_TIE_ODDS",
    "RECENT_BATCHES",
    "SWEEPABLE",
    "ColumnPlane",
    "ComponentPlane",
    "Hint",
    "Mistakes",
    "Plane",
    "Reference",
    "Solution",
    "Step",
    "Sweep",
    "Trial",
    "diagnose",
    "evaluate",
    "explain",
    "fit_reference",
    "follow_step",
    "is_diverging",
    "most_separating_columns",
    "regions",
]
