"""Feature maps, which turn inputs into the numbers that the linear layer gets."""

from . import pictures, tables
from .feature_map import Encoded, FeatureMap
from .kinds import FIRST_KIND, KINDS, Kind
from .written import Written
