"""Scores of more pairs than fit in memory, from sums that add up tile by tile."""

import math

import numpy as np

from ..data.arrays import Floats
from .scores import Z_95, Scores


def tally(observed: Floats, predicted: Floats, sd: Floats | None = None) -> Floats:
    """Sums over the pairs in which both are known. Add tallies up, and pass the total to `scores_of`."""
    both = np.isfinite(observed) & np.isfinite(predicted)
    observed = observed[both].astype(float)
    error = predicted[both] - observed
    judged = 0 if sd is None else np.isfinite(sd[both]).sum()
    inside = 0 if sd is None else (abs(error) <= Z_95 * sd[both] + 1e-6).sum()
    moments = [
        error.sum(),
        abs(error).sum(),
        error @ error,
        observed.sum(),
        observed @ observed,
        observed @ error,
    ]
    return np.array([len(error), *moments, judged, inside], float)


def scores_of(total: Floats) -> Scores:
    if not total[0]:
        return Scores()
    bias, mae, squared, mean, second, product = (total[1:7] / total[0]).tolist()
    variance, joint = second - mean**2, product - mean * bias
    predicted_variance = variance + 2 * joint + squared - bias**2
    rounding = 1e-12 * second
    return Scores(
        count=int(total[0]),
        rmse=math.sqrt(squared),
        mae=mae,
        bias=bias,
        nse=1 - squared / variance if variance > rounding else math.nan,
        r2=(variance + joint) ** 2 / (variance * predicted_variance)
        if min(variance, predicted_variance) > rounding
        else math.nan,
        coverage=float(total[8] / total[7]) if total[7] else math.nan,
    )
