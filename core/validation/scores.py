"""How well predictions meet observations. An error is always estimated minus observed."""

import math
from dataclasses import dataclass

import numpy as np

from ..data.arrays import Floats

Z_95 = 1.959964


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


def score(observed: Floats, predicted: Floats, sd: Floats | None = None) -> Scores:
    """Over the pairs in which both are known."""
    both = np.isfinite(observed) & np.isfinite(predicted)
    if not both.any():
        return Scores()
    observed, predicted = observed[both].astype(float), predicted[both].astype(float)
    error = predicted - observed
    squared = float(np.mean(error**2))
    varies = np.ptp(observed) > 0
    return Scores(
        count=len(error),
        rmse=math.sqrt(squared),
        mae=float(abs(error).mean()),
        bias=float(error.mean()),
        nse=1 - squared / float(observed.var()) if varies else math.nan,
        r2=float(np.corrcoef(observed, predicted)[0, 1] ** 2)
        if varies and np.ptp(predicted) > 0
        else math.nan,
        coverage=math.nan if sd is None else float(np.mean(abs(error) <= Z_95 * sd[both] + 1e-6)),
    )
