"""Means with their error."""

from collections.abc import Sequence
from math import fsum
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_FEWEST = 4  # With fewer samples an interval says nothing, and the series for Student's t below is off by over 1%.


class Estimate(NamedTuple):
    """A mean, with its standard error and its 95% confidence interval where there are enough samples."""

    mean: float
    standard_error: float | None = None
    low: float | None = None
    high: float | None = None

    @staticmethod
    def of(samples: Sequence[float], shares: Sequence[float] | None = None) -> "Estimate":
        """With `shares`, each sample is the total of that share of a unit, and the mean is for a whole unit."""
        shares = shares or [1] * len(samples)
        count = fsum(shares)
        mean = fsum(samples) / count
        if round(count) < _FEWEST:
            return Estimate(mean)
        squares = fsum((sample - mean * share) ** 2 for sample, share in zip(samples, shares, strict=True))
        error = (squares / (count - 1) / count) ** 0.5
        margin = _students_t(count - 1) * error
        return Estimate(mean, error, mean - margin, mean + margin)

    @property
    def margin(self) -> float | None:
        return None if self.high is None else self.high - self.mean


def _students_t(freedom: float) -> float:
    """The 97.5th percentile of Student's t, by the first terms of its Cornish-Fisher series."""
    return (
        _Z
        + (_Z**3 + _Z) / (4 * freedom)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        + (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    )
