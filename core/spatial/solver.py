"""Kriging equations for many dates at once, when each date lacks a few of the stations."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..data.arrays import Booleans, Floats, Integers
from .cholesky import Cholesky

if TYPE_CHECKING:
    from .far_stations import ClusterCovariances

# Beyond this, a triangular inverse for each pattern is faster than numpy's general one for all at once.
_FEW_MISSING = 28


class Gaps:
    """Which stations each date lacks. Dates that lack the same ones share a pattern."""

    def __init__(self, present: Booleans) -> None:
        self.present = present
        self.counts = present.sum(axis=1)
        known: dict[bytes, int] = {}
        self.pattern = np.array([known.setdefault(row.tobytes(), len(known)) for row in present])
        self.patterns = present[np.unique(self.pattern, return_index=True)[1]]
        self.lacking = (~self.patterns).sum(axis=1)
        # Padded to one length, so that all patterns are solved in one call; `real` marks what is no padding.
        self.missing = np.argsort(self.patterns, axis=1, kind="stable")[:, : self.lacking.max()]
        self.real = np.arange(self.missing.shape[1]) < self.lacking[:, None]


def _whiteners(precision: Floats, gaps: Gaps) -> Floats:
    """For each pattern, the inverse of the Cholesky factor of the precision among its missing stations."""
    if gaps.missing.shape[1] <= _FEW_MISSING:
        both = gaps.real[:, :, None] & gaps.real[:, None, :]
        among_missing = precision[gaps.missing[:, :, None], gaps.missing[:, None, :]]
        return np.linalg.inv(np.linalg.cholesky(np.where(both, among_missing, np.eye(both.shape[1])))) * both
    whiteners = np.zeros((*gaps.missing.shape, gaps.missing.shape[1]))
    for pattern in np.flatnonzero(gaps.lacking):
        missing = gaps.missing[pattern, : gaps.lacking[pattern]]
        factor = Cholesky(precision.take(missing[:, None] * len(precision) + missing))
        whiteners[pattern, : len(missing), : len(missing)] = factor.whitener()
    return whiteners


class Solver:
    """For one covariance matrix and an unknown constant mean on each date.

    The matrix is inverted at most once. Taking a few stations out of an inverse costs far less than a new one.
    """

    def __init__(self, covariance: Floats, gaps: Gaps) -> None:
        self.gaps, self._cholesky = gaps, Cholesky(covariance)
        sums = self._cholesky.solve(np.ones(len(covariance)))
        self._mean_precision = sums.sum()
        self._mean_weights = sums / self._mean_precision

        self._whiteners: Floats = np.zeros((len(gaps.lacking), 0, 0))
        if gaps.missing.size:
            self._whiteners = _whiteners(self.precision, gaps)
        diagonals = np.diagonal(self._whiteners, axis1=1, axis2=2)
        of_patterns = -2 * np.log(np.where(gaps.real, diagonals, 1)).sum(axis=1)
        self.log_determinant = (
            self._cholesky.log_determinant + np.log(self._mean_precision) + of_patterns[gaps.pattern]
        )
        """For each date, as the restricted likelihood needs it."""

    @cached_property
    def precision(self) -> Floats:
        """The inverse, less what the unknown mean takes from it."""
        inverse = self._cholesky.inverse()
        inverse -= np.outer(self._mean_precision * self._mean_weights, self._mean_weights)
        return inverse

    def weights(self, values: Floats) -> tuple[Floats, Floats]:
        """From (dates, stations): each date's weights on the stations' covariances, and its mean."""
        gaps = self.gaps
        values = np.where(gaps.present, values, 0.0)
        if not gaps.missing.size and 3 * len(values) < self._cholesky.size:
            # So few dates are solved in less time than the inverse takes.
            means = values @ self._mean_weights
            return self._cholesky.solve(values - means[:, None]), means
        if gaps.missing.size:
            # With the missing values replaced by their own predictions, the full system gives the same result.
            dates, missing = np.arange(len(values))[:, None], gaps.missing[gaps.pattern]
            whiteners = self._whiteners[gaps.pattern]
            pull = np.einsum("dij,dj->di", whiteners, (values @ self.precision)[dates, missing])
            values[dates, missing] -= np.einsum("dji,dj->di", whiteners, pull)
        return (values @ self.precision) * gaps.present, values @ self._mean_weights

    @cached_property
    def _lost(self) -> Floats:
        """A pattern's precision is `precision` minus the product of its slice of this with itself."""
        return self._whiteners @ self.precision[self.gaps.missing]

    def leave_one_out_variance(self) -> Floats:
        """(dates, stations). Times the weights, it is each value minus its prediction from the others."""
        diagonal = self.precision.diagonal() - np.einsum("pmn,pmn->pn", self._lost, self._lost)
        return 1 / np.where(self.gaps.present, diagonal[self.gaps.pattern], np.nan)

    def summed_precision(self, date_weights: Floats) -> Floats:
        shares = np.sqrt(np.bincount(self.gaps.pattern, date_weights))
        if self.gaps.real.size <= 2 * len(self.precision):
            lost = (self._lost * shares[:, None, None]).reshape(-1, len(self.precision))
            return date_weights.sum() * self.precision - lost.T @ lost
        # With many gaps, it is cheaper to add the patterns up before multiplying by the precision.
        whiteners, size = self._whiteners * shares[:, None, None], len(self.precision)
        cells = self.gaps.missing[:, :, None] * size + self.gaps.missing[:, None, :]
        summed = np.bincount(cells.ravel(), (whiteners.swapaxes(1, 2) @ whiteners).ravel(), size * size)
        return (
            date_weights.sum() * self.precision - self.precision @ summed.reshape(size, size) @ self.precision
        )

    def variance(self, covariances: Floats, own: Floats | float) -> Floats:
        """(patterns, places), from the covariances (stations, places) and the places' own variance."""
        kind = covariances.dtype
        influence = self.precision.astype(kind, copy=False) @ covariances
        explained = np.einsum("sp,sp->p", influence, covariances)
        explained += 2 * (self._mean_weights.astype(kind) @ covariances)
        return self._of_patterns(own - explained, lambda stations: influence[stations])

    def cluster_variance(self, cluster: ClusterCovariances, own: float) -> Floats:
        """The same, for work that grows with the square of the stations only once for all places."""
        influence, factors = cluster.after(self.precision), cluster.factors
        explained = np.einsum("fp,fp->p", cluster.after(influence.T) @ factors, factors)
        explained += 2 * cluster.after(self._mean_weights[None])[0] @ factors
        return self._of_patterns(own - explained, lambda stations: influence[stations] @ factors)

    def _of_patterns(self, unexplained: Floats, influence_of: Callable[[Integers], Floats]) -> Floats:
        kind = unexplained.dtype
        variance = np.tile(unexplained + kind.type(1 / self._mean_precision), (len(self.gaps.lacking), 1))
        for pattern in np.flatnonzero(self.gaps.lacking):
            count = self.gaps.lacking[pattern]
            missing = self.gaps.missing[pattern, :count]
            whitener = self._whiteners[pattern, :count, :count].astype(kind)
            lost = whitener @ (influence_of(missing) + self._mean_weights[missing, None].astype(kind))
            variance[pattern] += np.einsum("mp,mp->p", lost, lost)
        return np.maximum(variance, 0, out=variance)
