"""How pictures are shown."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QImage

from ....core import analysis, features, tr
from ...theme import Theme, colour_limit, theme
from ...widgets.pictures import to_icon
from ..attempt import Attempt, ShownInput
from ..presenter import Presenter
from .evidence import EvidenceMap
from .feature_preview import FeaturePreview
from .input import PictureInput
from .painter import PicturePainter, outline_of
from .weights import WeightPictures


class PicturePresenter(Presenter):
    input = PictureInput
    evidence = EvidenceMap
    weights = WeightPictures
    feature_preview = FeaturePreview
    thumbnail = staticmethod(to_icon)

    def painter(self, feature_map: features.FeatureMap) -> PicturePainter:
        return PicturePainter(feature_map)

    def shown(self, encoded: features.Encoded, rows: slice) -> ShownInput:
        return ShownInput(super().shown(encoded, rows).x, _outline(encoded, rows, theme()))

    def smallest_change(self, attempt: Attempt, target: int) -> analysis.Change | None:
        assert isinstance(attempt.encoded, features.pictures.EncodedPictures)
        unscaled = attempt.encoded.unscaled[attempt.given.digit]
        return analysis.pictures.smallest_picture_change(attempt.model, unscaled, target)

    def describe_change(
        self, change: analysis.Change, values: np.ndarray
    ) -> tuple[str, list[QImage]]:
        pictures, limit = change.model.feature_map, colour_limit(change.after - change.before)
        assert isinstance(pictures, features.pictures.PictureFeatures)
        text = (
            tr("The change is to the features, and not to the drawing.")
            if pictures.extractor.is_aligned
            else tr("The change is to the picture itself.")
        )
        painter = self.painter(pictures)
        return text, [painter.unscaled(values), painter.signed(values - change.before, limit)]


@lru_cache(maxsize=1)  # several panels show the newest input
def _outline(encoded: features.Encoded, rows: slice, colours: Theme) -> QImage | None:
    assert isinstance(encoded, features.pictures.EncodedPictures)
    return (
        outline_of(encoded.placed[rows].mean(axis=0), colours.text) if encoded.is_drawing else None
    )


PRESENTER = PicturePresenter
