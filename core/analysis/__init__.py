"""Questions to ask of a run: why, where it errs, and which settings would do better."""

from .class_colours import CLASS_COLOURS
from .class_examples import examples_by_class
from .counterfactual import Change, smallest_change
from .cross_validation import USUAL_FOLDS, CrossValidation, check_folds
from .difference import Difference
from .explain import NEAR_TIE_ODDS, explain
from .feature_shapes import ColumnCurve, FeaturePicture, column_curves, feature_pictures, is_plane
from .hints import Hint, diagnose, is_diverging
from .importance import Group, groups_by_importance, odds_ratios
from .landscape import Landscape
from .one_step import Step, follow_step
from .planes import ColumnPlane, ComponentPlane, Plane, grid_logits, most_separating_columns
from .race import race_settings, train_each
from .reference import Reference, Solution, evaluate, fit_reference
from .results import Curve, Results, mean_area, precision_and_recall
from .scales import ACCURACY, LINEAR, LOSS, PROGRESS, Scale
from .series import AXIS_TITLES, UNITS, Line, Series, batch_at, place, position, scored_points
from .similar import most_similar
from .survey import Question, Survey
from .sweeps import SWEEPABLE, Sweep, Trial
from .thresholds import Thresholds
from .wording import FOLDS_SENTENCES, interval_text, share_text
