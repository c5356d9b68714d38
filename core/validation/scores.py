"""How well predictions meet observations. An error is always estimated minus observed."""

import math
from dataclasses import dataclass, replace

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
    scores = scores_of(tally(observed, predicted, sd))
    if not scores.count:
        return scores
    both = np.isfinite(observed) & np.isfinite(predicted)
    mean = observed[both].mean(dtype=float)
    potential = float(np.mean((abs(predicted[both] - mean) + abs(observed[both] - mean)) ** 2))
    return replace(scores, willmott=1 - scores.rmse**2 / potential) if potential else scores


def score_groups(
    observed: Floats, predicted: Floats, sd: Floats | None, group: Integers
) -> dict[int, Scores]:
    """The scores of each group that has a pair, in the order of the groups' numbers."""
    known = np.flatnonzero(np.isfinite(observed) & np.isfinite(predicted))
    order = known[np.argsort(group[known], kind="stable")]
    numbers, firsts = np.unique(group[order], return_index=True)
    return {
        int(number): score(observed[rows], predicted[rows], None if sd is None else sd[rows])
        for number, rows in zip(numbers, np.split(order, firsts[1:]))
    }


def tally(observed: Floats, predicted: Floats, sd: Floats | None = None) -> Floats:
    """Sums over the pairs in which both are known, for more pairs than fit in memory: tallies add up."""
    both = np.isfinite(observed) & np.isfinite(predicted)
    observed = observed[both].astype(float)
    error = predicted[both] - observed
    judged = 0 if sd is None else np.isfinite(sd[both]).sum()
    inside = 0 if sd is None else (abs(error) <= Z_95 * sd[both] + 1e-6).sum()
    of_errors = [error.sum(), abs(error).sum(), error @ error]
    of_observed = [observed.sum(), abs(observed).sum(), observed @ observed, observed @ error]
    return np.array([len(error), *of_errors, *of_observed, judged, inside], float)


def scores_of(total: Floats) -> Scores:
    """From a tally. Willmott's d needs the mean beforehand, so only `score` gives it."""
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
