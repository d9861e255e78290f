"""The features of pictures, and the ways to turn a drawing into a picture."""

from .extractors import DIRECTIONS, GRID, extract
from .ink_layout import SIDE
from .picture_features import EncodedPictures, PictureFeatures
from .writing import are_digits
