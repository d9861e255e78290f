"""Feature maps, which turn inputs into the numbers that the linear layer gets."""

from .feature_map import FeatureMap, by_source, source_name
from .images.directions import DIRECTIONS, GRID
from .images.image_features import ImageFeatures
from .images.written import Written
from .tables.fitted_column import FittedColumn, absurd_column
from .tables.polynomial import chosen_terms
