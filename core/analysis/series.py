"""Turns a run's history into the few hundred points that a plot draws."""

import bisect
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..runs.history import Bins, Envelope
from ..runs.run import Run
from ..support.translation import tr_later

UNITS = {
    "epoch": tr_later("by epoch"),
    "batch": tr_later("by batch"),
    "seconds": tr_later("by seconds"),
}
AXIS_TITLES = {
    "epoch": tr_later("Epochs"),
    "batch": tr_later("Batches"),
    "seconds": tr_later("Seconds"),
}
SMOOTH_POINTS = 120
SMOOTH_WINDOW, SMOOTH_BATCHES = 5, 12  # the least number of points, and of batches, in an average
ROUND_VALUES = (0, *(digit * 10.0**power for digit in (1, 3) for power in range(9, -5, -1)))
FINE_LOSS, FINE_ERROR = 0.03, 0.03  # below these, the two logarithmic scales turn linear


class Scale(NamedTuple):
    """Where values lie on an axis. Stretched scales give most room to where learning shows."""

    place: Callable[[Any], Any]  # of a value or an array
    value: Callable[[Any], Any]  # the inverse
    ticks: tuple[float, ...] = ()  # the values to label, the most wanted first


LINEAR = Scale(lambda value: value, lambda place: place)
# The fourth root. A logarithm would leave too little room for what happens after Continue.
PROGRESS = Scale(
    lambda value: np.sign(value) * np.abs(value) ** 0.25,
    lambda place: np.sign(place) * np.abs(place) ** 4,
    ROUND_VALUES,
)
LOSS = Scale(
    lambda loss: np.log1p(loss / FINE_LOSS),
    lambda place: FINE_LOSS * np.expm1(np.minimum(place, 700)),
    ROUND_VALUES,
)
# Logarithmic in the share of mistakes.
ACCURACY = Scale(
    lambda share: -np.log1p(-share / (1 + FINE_ERROR)),
    lambda place: -(1 + FINE_ERROR) * np.expm1(-np.maximum(place, -700)),
    (1, 0, 0.9, 0.5, 0.97, 0.8, 0.95, 0.99, 0.7, 0.98),
)


class Trace(NamedTuple):
    x: np.ndarray
    y: np.ndarray


def position(run: Run, batches: np.ndarray, unit: str) -> np.ndarray:
    """Where on the x axis the run was after these numbers of batches."""
    if unit == "batch" or not run.batches:
        return batches.astype(float)
    if unit == "seconds":
        return np.interp(batches, *run.clock)
    return run.history["samples"][batches - 1] * (batches > 0) / run.data.train_rows


def place(run: Run, batch: int, unit: str) -> float:
    return float(position(run, np.array([batch]), unit)[0])


def batch_at(run: Run, x: float, unit: str) -> int:
    """The first batch count at or after x."""
    return bisect.bisect_left(range(run.batches), x, key=lambda batch: place(run, batch, unit))


def scored_points(run: Run, metric: str, unit: str, most: int, scale: Scale) -> Trace:
    """The test curve, ending at the newest score."""
    records = run.evaluations
    if len(records) > 2 * most:
        wanted = scale.value(np.linspace(0, scale.place(records["batches"][-1]), most))
        wanted = np.minimum(wanted, records["batches"][-1])  # evenly along the axis
        records = records[np.unique(np.searchsorted(records["batches"], wanted))]
    batches = np.append(records["batches"], run.batches)
    values = np.append(records[metric], getattr(run.score, metric))
    return Trace(position(run, batches, unit), values)


class Series:
    """One metric of one run, batch by batch."""

    def __init__(self, metric: str, scale: Scale) -> None:
        """`scale` is that of the x axis."""
        self._scale = scale
        self._metric, self._run_id, self._envelope = metric, "", Envelope()

    def every_batch(self, run: Run, span: range, unit: str, most: int) -> Trace:
        """A zigzag between each bin's lowest and highest value."""
        bins = self._bins(run, span, most)
        zigzag = np.column_stack([bins.low, bins.high]).ravel()
        return Trace(position(run, bins.edges[1:], unit).repeat(2), zigzag)

    def smoothed(self, run: Run, span: range, unit: str) -> Trace:
        """A centred moving average, which narrows at the start so that the first drop stays."""
        bins = self._bins(run, span, SMOOTH_POINTS)
        sizes, count = np.diff(bins.edges), len(bins.mean)
        middle = np.arange(count)
        reach = np.minimum(np.maximum(SMOOTH_WINDOW, SMOOTH_BATCHES // sizes) // 2, middle // 2)
        first, last = middle - reach, np.minimum(middle + reach + 1, count)
        totals = np.append(0, np.cumsum(bins.mean * sizes))
        y = (totals[last] - totals[first]) / (bins.edges[last] - bins.edges[first])
        batches = (bins.edges[:-1] + bins.edges[1:] + 1) // 2
        return Trace(position(run, batches, unit), y)

    def _bins(self, run: Run, span: range, most: int) -> Bins:
        """About equally wide on the axis, so on a stretched one the first hold fewer batches."""
        if run.id != self._run_id:
            self._run_id, self._envelope = run.id, Envelope()
        self._envelope.follow(run.history[self._metric])
        cuts = [span.start, *(8**n for n in range(2, 11) if 8**n in span[1:]), span.stop]
        widths = np.diff(self._scale.place(np.array(cuts)))
        counts = (most * widths / widths.sum()).astype(int).clip(min=8).tolist()
        parts = list(map(self._envelope.bins, cuts, cuts[1:], counts, strict=False))
        edges, *values = zip(*parts, strict=True)
        edges = (*(each[:-1] for each in edges), np.array([span.stop]))
        return Bins(*map(np.concatenate, (edges, *values)))
