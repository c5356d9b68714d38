"""Covariances between many stations and a cluster of places, in few numbers.

Across the cluster, the covariance with a far station is all but a polynomial, so a few landmarks give it.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import chebyshev

from ..data.arrays import Floats, Integers
from .choices import Family
from .distances import distances
from .variogram import Variogram

_DEGREE = 10
_FAR_RADII = 2.0
# Metres. A wider cluster bends too much with the globe.
_WIDEST = 1_000_000


@dataclass(frozen=True)
class ClusterCovariances:
    """The matrix (stations, places), as the product of `far` and the `near` stations' unit columns with `factors`."""

    near: Integers
    far: Floats
    """(stations, landmarks), and 0 for the near stations."""
    factors: Floats
    """(landmarks + near stations, places)"""

    @classmethod
    def of(cls, variogram: Variogram, stations: Floats, places: Floats) -> ClusterCovariances:
        centre = (places.min(axis=0) + places.max(axis=0)) / 2
        radius = np.linalg.norm(places - centre, axis=1).max()
        away = np.linalg.norm(stations - centre, axis=1)
        near = away <= _FAR_RADII * radius
        if variogram.family == Family.SPHERICAL:
            # It has a kink at its range.
            near |= abs(away - variogram.range) <= radius
        near |= radius > _WIDEST / 2
        landmarks, shares = _landmarks(places - centre)
        far = variogram.covariance(distances(stations, places[landmarks])) * ~near[:, None]
        own = variogram.covariance(distances(stations[near], places))
        return cls(np.flatnonzero(near), far, np.vstack([shares, own]))

    def after(self, rows: Floats) -> Floats:
        """What gives `rows` (anything, stations) times the covariances, when multiplied by `factors`."""
        return np.hstack([rows @ self.far, rows.take(self.near, axis=1)])


def _landmarks(offsets: Floats) -> tuple[Integers, Floats]:
    """Places that fix a polynomial well, and the share (landmarks, places) of each in every place's value."""
    from scipy.linalg import lapack

    axes = np.linalg.eigh(offsets.T @ offsets)[1][:, 1:]
    flat = offsets @ axes
    across, down = chebyshev.chebvander((flat / (abs(flat).max(axis=0) + 1e-9)).T, _DEGREE)
    first, second = np.nonzero(np.tri(_DEGREE + 1, dtype=bool)[::-1])
    basis = np.linalg.qr(across[:, first] * down[:, second])[0]
    # The pivots of an elimination keep the shares small.
    order = np.arange(len(basis))
    for row, other in enumerate(lapack.dgetrf(basis)[1]):
        order[[row, other]] = order[[other, row]]
    landmarks = order[: basis.shape[1]]
    return landmarks, np.linalg.inv(basis[landmarks]).T @ basis.T
