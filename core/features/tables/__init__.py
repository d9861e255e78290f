"""The features of tables."""

from .fitted_column import FittedColumn, absurd_column
from .polynomial import chosen_terms
from .table_features import TableFeatures
