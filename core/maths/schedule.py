"""The learning rate as a function of the samples seen so far."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Schedule:
    peak: float
    start: int
    end: int | None  # where the rate reaches zero; None keeps it at its peak

    def rate_at(self, samples: int) -> float:
        if self.end is None:
            return self.peak
        progress = (samples - self.start) / (self.end - self.start)
        return self.peak * (1 + math.cos(math.pi * progress)) / 2
