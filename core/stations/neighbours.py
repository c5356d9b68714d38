"""For a row of samples, the rows of the nearest other stations on the same date."""

from __future__ import annotations

import numpy as np

from ..data.arrays import Floats, Integers
from ..data.samples import Samples

# A station 1 km higher is as unlike as one 100 km away.
_HEIGHT_WEIGHT = 100
_MOST_TRIED = 200


class Neighbours:
    def __init__(self, samples: Samples) -> None:
        self._samples = samples
        self.metres = samples.stations.places.metres()
        self.elevation = _elevation(samples)
        known = np.isfinite(self.elevation)
        height = np.where(known, self.elevation, np.median(self.elevation[known]) if known.any() else 0)
        self._points = np.column_stack([self.metres, _HEIGHT_WEIGHT * height])
        self._present = np.flatnonzero(np.bincount(samples.station))
        from scipy.spatial import cKDTree

        self._tree = cKDTree(self._points[self._present])
        keys = self._keys(samples.station, samples.period)
        self._order = np.argsort(keys, kind="stable")
        self._sorted_keys = keys[self._order]
        self._reporting = np.bincount(samples.period)

    def _keys(self, station: Integers, period: Integers) -> Integers:
        return station.astype(np.int64) * len(self._samples.periods) + period

    def rows(self, rows: Integers, count: int) -> Integers:
        """Shape (rows, count), nearest first; -1 where there are no more."""
        station, period = self._samples.station[rows], self._samples.period[rows]
        found = np.full((len(rows), count), -1)
        filled = np.zeros(len(rows), int)
        wanted = np.minimum(count, self._reporting[period] - 1)
        # Most rows are done after a few stations, so the long list is made only for the rest.
        for tried in (2 * count + 2, _MOST_TRIED):
            short = np.flatnonzero(filled < wanted)
            if not len(short):
                break
            filled[short] = 0
            stations = np.flatnonzero(np.bincount(station[short]))
            position = np.searchsorted(stations, station)
            ranks = np.arange(1, min(tried, len(self._present)) + 1)
            for nearest in self._present[self._tree.query(self._points[stations], ranks)[1]].T:
                other = nearest[position[short]]
                keys = self._keys(other, period[short])
                at = np.searchsorted(self._sorted_keys, keys).clip(max=len(self._order) - 1)
                hit = (self._sorted_keys[at] == keys) & (other != station[short])
                found[short[hit], filled[short[hit]]] = self._order[at[hit]]
                filled[short[hit]] += 1
                short = short[filled[short] < wanted[short]]
                if not len(short):
                    break
        return found

    def values(self, rows: Integers) -> Floats:
        """Of what `rows` gave; NaN for none."""
        return np.where(rows >= 0, self._samples.value[rows], np.nan)


def _elevation(samples: Samples) -> Floats:
    if "elevation" in samples.predictors:
        return samples.by_station(samples.predictors["elevation"])
    return samples.stations.elevation
