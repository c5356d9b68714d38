"""How well predictions meet observations. An error is always estimated minus observed."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..data.arrays import Floats, Integers

Z_95 = 1.959964
# A mean that is less than this share of the values' mean size is a difference of large numbers.
_LEAST_MEAN_FOR_PBIAS = 0.8


@dataclass(frozen=True)
class Scores:
    """NaN where a score is not defined."""

    count: int = 0
    rmse: float = math.nan
    mae: float = math.nan
    bias: float = math.nan
    nse: float = math.nan
    """Nash-Sutcliffe efficiency, 1 - SSE / SST."""
    r2: float = math.nan
    """The squared correlation."""
    coverage: float = math.nan
    """The share of observations inside their 95 % interval."""
    pbias: float = math.nan
    """The bias in per cent of the observed mean's size. Not defined where that mean is near zero."""
    willmott: float = math.nan
    """Willmott's index of agreement, d."""


def score(observed: Floats, predicted: Floats, sd: Floats | None = None) -> Scores:
    """Over the pairs in which both are known."""
    return score_groups(observed, predicted, sd, np.zeros(observed.shape, int)).get(0, Scores())


def score_groups(
    observed: Floats, predicted: Floats, sd: Floats | None, group: Integers
) -> dict[int, Scores]:
    """The scores of each group that has a pair, in the order of their numbers. A negative number is no group."""
    both = np.isfinite(observed) & np.isfinite(predicted) & (group >= 0)
    observed, predicted, group = observed[both].astype(float), predicted[both], group[both]
    totals = _sums(observed, predicted, None if sd is None else sd[both], lambda v: np.bincount(group, v))
    mean = np.bincount(group, observed)[group] / totals[0, group]
    potentials = np.bincount(group, (abs(predicted - mean) + abs(observed - mean)) ** 2)
    found = {}
    for number in np.flatnonzero(totals[0]).tolist():
        scores, potential = scores_of(totals[:, number]), float(potentials[number])
        willmott = 1 - scores.count * scores.rmse**2 / potential if potential else math.nan
        found[number] = replace(scores, willmott=willmott)
    return found


def tally(observed: Floats, predicted: Floats, sd: Floats | None = None) -> Floats:
    """Sums over the pairs in which both are known, for more pairs than fit in memory: tallies add up."""
    both = np.isfinite(observed) & np.isfinite(predicted)
    return _sums(observed[both].astype(float), predicted[both], None if sd is None else sd[both], np.sum)


def _sums(observed: Floats, predicted: Floats, sd: Floats | None, total: Callable[..., Any]) -> Floats:
    error = predicted - observed
    count = total(np.ones(len(error), bool))
    judged = 0 * count if sd is None else total(np.isfinite(sd))
    inside = 0 * count if sd is None else total(abs(error) <= Z_95 * sd + 1e-6)
    of_errors = [total(error), total(abs(error)), total(error**2)]
    of_observed = [total(observed), total(abs(observed)), total(observed**2), total(observed * error)]
    return np.array([count, *of_errors, *of_observed, judged, inside], float)


def scores_of(total: Floats) -> Scores:
    """From a tally. Willmott's d needs the mean beforehand, so it is not among them."""
    count, *sums, judged, inside = total.tolist()
    if not count:
        return Scores()
    bias, mae, squared, mean, size, second, product = (value / count for value in sums)
    variance, joint = second - mean**2, product - mean * bias
    predicted_variance = variance + 2 * joint + squared - bias**2
    rounding = 1e-12 * max(second, squared)
    return Scores(
        count=int(count),
        rmse=math.sqrt(squared),
        mae=mae,
        bias=bias,
        nse=1 - squared / variance if variance > rounding else math.nan,
        r2=min((variance + joint) ** 2 / (variance * predicted_variance), 1)
        if min(variance, predicted_variance) > rounding
        else math.nan,
        coverage=inside / judged if judged else math.nan,
        pbias=100 * bias / abs(mean) if abs(mean) > _LEAST_MEAN_FOR_PBIAS * size else math.nan,
    )
