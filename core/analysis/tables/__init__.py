"""Questions that only a model of a table can answer."""

from .counterfactual import RowChange, smallest_row_change
from .feature_shapes import ColumnCurve, FeaturePicture, column_curves, feature_pictures
from .odds_ratios import odds_ratios
from .planes import ColumnPlane, RowPlane, most_separating_columns, principal_plane
