"""A report's pictures, made without Qt: curves as SVG coordinates, and weights as PNG."""

import base64
import io
from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image, ImageColor

from ..analysis.display import CLASS_COLOURS
from ..analysis.series import ACCURACY, LOSS, PROGRESS, Series, place, scored_points
from ..data.dataset import Dataset
from ..runs.model import Model
from ..runs.run import Run

WIDTH, HEIGHT = 400, 190  # of a chart's plotting area
MOST_TILES, BOUNDARY_SIDE = 40, 240
NEGATIVE, ZERO, POSITIVE = (23, 70, 143), (243, 243, 243), (200, 70, 20)


def chart(run: Run, metric: str) -> dict[str, Any]:
    """With the window's stretched axes."""
    scale = {"loss": LOSS, "accuracy": ACCURACY}[metric]
    series, span = Series(metric, PROGRESS), range(run.batches)
    lines = {
        "batches": series.every_batch(run, span, "epoch", WIDTH),
        "training": series.smoothed(run, span, "epoch"),
        "test": scored_points(run, metric, "epoch", 150, PROGRESS),
    }
    peak = max(float(each.y.max()) for each in lines.values())
    highest = 1 if metric == "accuracy" else 1.05 * peak

    def across(epochs: Any) -> Any:
        return WIDTH * PROGRESS.place(epochs) / PROGRESS.place(run.epoch)

    def up(values: Any) -> Any:
        return HEIGHT * (1 - scale.place(values) / scale.place(highest))

    form = "{:.0%}" if metric == "accuracy" else "{:g}"
    return {
        "lines": {
            name: " ".join(map("{:.1f},{:.1f}".format, across(x), up(y), strict=True))
            for name, (x, y) in lines.items()
        },
        "across": _ticks(
            [each for each in PROGRESS.ticks if each <= run.epoch], across, "{:g}", 45
        ),
        "up": _ticks([each for each in scale.ticks if each <= highest], up, form, 16),
        "changes": [across(place(run, event.batch, "epoch")) for event in run.events],
    }


def _ticks(
    values: list[float], where: Callable[[float], float], form: str, gap: int
) -> dict[float, str]:
    ticks: dict[float, str] = {}
    for value in values:
        if all(abs(where(value) - other) > gap for other in ticks):
            ticks[round(float(where(value)), 1)] = form.format(value)
    return ticks


def weight_tiles(model: Model) -> dict[str, str]:
    """Each class's name, and the picture of its weights as a URI, if they make one."""
    if (weights := model.feature_map.weight_pictures(model.weights[:MOST_TILES])) is None:
        return {}
    colours = signed_colours(weights / (np.abs(weights).max() or 1))
    return dict(zip(model.classes, map(_as_uri, colours), strict=False))


def signed_colours(shares: np.ndarray) -> np.ndarray:
    channels = zip(NEGATIVE, ZERO, POSITIVE, strict=True)
    levels = [np.interp(shares, (-1, 0, 1), each) for each in channels]
    return np.stack(levels, axis=-1).astype(np.uint8)


def boundary(model: Model, dataset: Dataset, corners: np.ndarray) -> dict[str, Any]:
    """The regions as a URI, and each point's place and colour."""
    xs, ys = np.linspace(corners[0], corners[1], BOUNDARY_SIDE).T
    places = np.stack(np.meshgrid(xs, ys[::-1]), axis=-1).reshape(-1, 2)
    winners = model.answers(model.probabilities(places)).reshape(BOUNDARY_SIDE, -1)
    pale = 190 + np.array(list(map(ImageColor.getrgb, CLASS_COLOURS)), np.uint8) // 4
    points = [
        (x, -y, CLASS_COLOURS[n])
        for (x, y), n in zip(dataset.inputs.tolist(), dataset.labels, strict=True)
    ]
    return {
        "regions": _as_uri(pale[winners]),
        "points": points,
        "key": dict(zip(model.classes, CLASS_COLOURS, strict=False)),
    }


def _as_uri(pixels: np.ndarray) -> str:
    Image.fromarray(pixels).save(content := io.BytesIO(), "PNG")
    return "data:image/png;base64," + base64.b64encode(content.getvalue()).decode()
