"""The nearest stations' values and distances on a date, which RFSI adds to the predictors."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..data.arrays import Floats, Integers
from ..data.samples import Samples
from ..validation.folds import sites


@dataclass(frozen=True)
class NearestStations:
    count: int
    metres: Floats
    site: Integers
    """Both for each station."""
    firsts: Integers
    """Where each period's rows start in `station` and `value`, and where the last one's end."""
    station: Integers
    value: Floats

    @classmethod
    def of(cls, samples: Samples, values: Floats, count: int) -> NearestStations:
        order = np.argsort(samples.period, kind="stable")
        firsts = np.searchsorted(samples.period[order], np.arange(len(samples.periods) + 1))
        metres = samples.stations.places.metres()
        return cls(count, metres, sites(samples), firsts, samples.station[order], values[order])

    def columns(self, periods: Integers, metres: Floats, own: Integers | None) -> Floats:
        """Shape (2 x count + 1, rows): values, distances, and the values' mean weighted by inverse distance.

        A training row passes its `own` station, whose site it must not see.
        """
        found = np.full((2 * self.count + 1, len(periods)), np.nan, np.float32)
        order = np.argsort(periods, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(periods[order])) + 1):
            period = periods[rows[0]]
            if period >= 0 and self.firsts[period] < self.firsts[period + 1]:
                found[:, rows] = self._on_date(period, metres[rows], None if own is None else own[rows]).T
        return found

    def _on_date(self, period: int, metres: Floats, own: Integers | None) -> Floats:
        from scipy.spatial import cKDTree

        measured = slice(self.firsts[period], self.firsts[period + 1])
        stations = self.station[measured]
        spare = 0 if own is None else int(np.bincount(self.site[stations]).max())
        ranks = range(1, min(self.count + spare, len(stations)) + 1)
        distances, near = cKDTree(self.metres[stations]).query(metres, ranks)
        values = self.value[measured][near]
        # With too few stations, the farthest is repeated.
        chosen = np.minimum(np.arange(self.count), len(ranks) - 1)[None]
        if own is not None:
            hidden = self.site[stations[near]] == self.site[own, None]
            values[hidden] = np.nan
            last = np.maximum((~hidden).sum(axis=1, keepdims=True) - 1, 0)
            chosen = np.take_along_axis(np.argsort(hidden, 1, kind="stable"), np.minimum(chosen, last), 1)
        values, distances = (np.take_along_axis(array, chosen, 1) for array in (values, distances))
        weights = 1 / (distances**2 + 1)
        return np.column_stack([values, distances, (values * weights).sum(axis=1) / weights.sum(axis=1)])
