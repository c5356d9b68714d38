"""Ridge regression on local contrasts between coarse cells.

The cells are taken in patches. In each, LST and features are replaced by what the neighbours under the
residual's covariance do not foretell, so that a regional gradient cannot pose as an effect of the surface.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..data.arrays import Booleans, Floats
from ..data.grid import Grid, Window
from .covariance import Covariance
from .lattice import Lattice

_PATCH = 16
_TORUS = (48, 48)
# How many features' worth of evidence the coefficients' common size counts for.
_PRIOR_WEIGHT = 3.0
_ROUNDS = 12


def patches(coarse: Grid) -> tuple[Grid, list[Window]]:
    """A grid with a cell for each patch, and the patches row by row."""
    rows, columns = (math.ceil(cells / math.ceil(cells / _PATCH)) for cells in coarse.shape)
    return coarse.coarsened(columns, rows), coarse.windows(rows, columns)


class Contrasts:
    """Turns a patch's cells into contrasts that are independent and equally variable."""

    def __init__(self, lattice: Lattice, kernel: Floats, covariance: Covariance) -> None:
        self._table = covariance.between_cells(lattice, kernel, _TORUS)
        self._table[0, 0] += covariance.noise
        self._known: dict[bytes, tuple[Floats, float]] = {}

    def products(self, values: Floats, usable: Booleans) -> tuple[Floats, float]:
        """The sums of products of the contrasts of `values` (layers, rows, columns), and a log determinant."""
        if usable.sum() < 2:
            return np.zeros((len(values), len(values))), 0.0
        cells = np.argwhere(usable)
        if (key := cells.tobytes()) not in self._known:
            if len(self._known) > 16:
                self._known.clear()
            self._known[key] = self._precision(*cells.T)
        precision, log_determinant = self._known[key]
        chosen = values[:, usable].astype(float)
        chosen -= chosen[:, :1]
        return chosen @ precision @ chosen.T, log_determinant

    def _precision(self, rows: np.ndarray, columns: np.ndarray) -> tuple[Floats, float]:
        """Blind to the patch's mean level."""
        covariance = self._table[rows[:, None] - rows, columns[:, None] - columns]
        inverse = np.linalg.inv(covariance)
        level = inverse.sum(axis=0)
        log_determinant = 2 * np.log(np.linalg.cholesky(covariance).diagonal()).sum() + math.log(level.sum())
        return inverse - np.outer(level, level / level.sum()), float(log_determinant)


@dataclass(frozen=True)
class Ridge:
    coefficients: Floats
    freedom: Floats
    """Each coefficient's prior variance, over the residual's."""
    variance: float
    """The residual's."""
    explained: float
    """The share of the contrasts' variance."""
    log_evidence: float
    parameters: float
    """How many coefficients the penalties leave, in effect."""


def fit_ridge(products: Floats, count: int, groups: Sequence[str]) -> Ridge:
    """From the sums of products of `count` contrasts, LST last. Each group's penalty is found by evidence."""
    gram, moment, total = products[:-1, :-1], products[:-1, -1], max(float(products[-1, -1]), 1e-9)
    together = np.equal.outer(np.array(groups), np.array(groups)).astype(float)
    start = total / max(float(gram.trace()), 1e-3 * count)
    prior, variance = np.full(len(gram), start), total / count / 2
    for _ in range(_ROUNDS):
        freedom = prior / variance
        inverse = np.linalg.inv(gram + np.diag(1 / freedom))
        coefficients = inverse @ moment
        learnt = 1 - inverse.diagonal() / freedom
        # The floor keeps the system solvable where the predictors explain everything.
        unexplained = max(total - float(coefficients @ moment), 1e-6 * total)
        variance = unexplained / count
        # Groups lean towards a common size, which itself falls to nothing if no predictor is of use.
        typical = max(float(coefficients @ coefficients) / max(float(learnt.sum()), 1e-9), 1e-6 * start)
        prior = (together @ coefficients**2 + _PRIOR_WEIGHT * typical) / (together @ learnt + _PRIOR_WEIGHT)
    complexity = np.log(freedom).sum() - np.linalg.slogdet(inverse)[1]
    log_evidence = -0.5 * float(count * math.log(variance) + complexity)
    return Ridge(coefficients, freedom, variance, 1 - unexplained / total, log_evidence, float(learnt.sum()))
