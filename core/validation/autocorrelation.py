"""How far in space and in time values resemble each other, and the blocks that this suggests."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..data.arrays import Floats, Integers
from ..data.intervals import DAY
from ..data.samples import Samples
from ..feedback import SILENT, Feedback
from ..spatial.choices import Family
from ..spatial.variogram import Variogram, fit_variograms

LEAST_STATIONS = 8
LEAST_DATES = 10
WEAK_CORRELATION = 0.2
_MOST_STATIONS = 400
_MOST_LAGS = 60
_DATES_FOR_A_SUGGESTION = 60
_YEAR = 365.2425


def time_steps(samples: Samples) -> Integers:
    """Each row's date, counted in the series' usual step from the first. Gaps keep their length."""
    present, position = np.unique(samples.period, return_inverse=True)
    if len(present) < 2:
        return position
    gaps = np.diff(_days(samples, present))
    return np.append(
        0, np.maximum(np.round(gaps / np.quantile(gaps, 0.25, method="lower")), 1).cumsum()
    ).astype(int)[position]


def _days(samples: Samples, periods: Integers) -> Floats:
    return np.array([(samples.periods[p].start - samples.periods[0].start) / DAY for p in periods])


def suggested_block_size(samples: Samples, feedback: Feedback = SILENT) -> float:
    """In metres: the median range of the dates' variograms, but no more than the network's width."""
    found = Spatial.of(samples, _DATES_FOR_A_SUGGESTION, feedback)
    return float(np.median(found.ranges)) if found.variograms else found.extent


def suggested_block_length(samples: Samples) -> int:
    """In steps of the series: the first lag at which the stations' median ACF is weak."""
    return Temporal.of(samples).length


@dataclass(frozen=True)
class Spatial:
    """A variogram for each date that has enough stations and some variation."""

    periods: Integers
    variograms: list[Variogram]
    metres: Floats
    values: Floats
    """(periods, stations), less each date's line on elevation where `detrended`."""
    detrended: bool
    extent: float

    @classmethod
    def of(cls, samples: Samples, most_dates: int | None = None, feedback: Feedback = SILENT) -> Spatial:
        metres = samples.stations.places.metres()
        stations = np.unique(samples.station)
        extent = max(float(np.linalg.norm(np.ptp(metres[stations], axis=0))), 1)
        stations = stations[np.lexsort(metres[stations].T)]
        if len(stations) > _MOST_STATIONS:
            stations = np.random.default_rng(0).choice(stations, _MOST_STATIONS, replace=False)
        heights = samples.stations.elevation
        if "elevation" in samples.predictors:
            heights = samples.by_station(samples.predictors["elevation"])
        detrended = bool(np.isfinite(heights[stations]).mean() > 0.9)
        if detrended:
            stations = stations[np.isfinite(heights[stations])]
        values = _table(samples, stations, samples.period, len(samples.periods))
        periods = np.flatnonzero(np.isfinite(values).sum(axis=1) >= LEAST_STATIONS)
        values = values[periods]
        size = np.fmax.reduce(abs(values), axis=1)
        trend = [np.ones(len(stations)), *[heights[stations]] * detrended]
        values = _residuals(values, np.column_stack(trend))
        chosen = np.flatnonzero(np.fmax.reduce(abs(values), axis=1) > 1e-9 * size)
        if most_dates and len(chosen) > most_dates:
            chosen = chosen[np.linspace(0, len(chosen) - 1, most_dates).round().astype(int)]
        variograms = []
        if len(chosen):
            seen = np.isfinite(values[chosen]).any(axis=0)
            stations, values = stations[seen], values[:, seen]
            parts = [(metres[stations], values[chosen])]
            variograms = [
                replace(shape, partial_sill=shape.partial_sill * sill, nugget=shape.nugget * sill)
                for shape, sill in zip(*fit_variograms(parts, extent, [Family.SPHERICAL], feedback))
            ]
        return cls(periods[chosen], variograms, metres[stations], values[chosen], detrended, extent)

    @property
    def ranges(self) -> Floats:
        """No longer than the network is wide, since nothing is known of greater distances."""
        return np.minimum([variogram.range for variogram in self.variograms], self.extent)


@dataclass(frozen=True)
class Temporal:
    """The ACF of each station that has enough dates, from lag 0."""

    stations: Integers
    counts: Integers
    acf: Floats
    """(stations, lags)"""
    deseasoned: bool

    @classmethod
    def of(cls, samples: Samples, *, deseason: bool = True) -> Temporal:
        counts = np.bincount(samples.station)
        stations = np.flatnonzero(counts >= LEAST_DATES)
        step = time_steps(samples)
        steps, first, position = np.unique(step, return_index=True, return_inverse=True)
        values = _table(samples, stations, position, len(steps)).T
        days = _days(samples, samples.period[first])
        deseasoned = bool(deseason and np.ptp(days) >= 300 and np.median(np.diff(days)) < 100)
        angles = np.outer(days, [2 * np.pi / _YEAR, 4 * np.pi / _YEAR][: 2 if len(days) >= 24 else 1])
        cycle = [np.sin(angles), np.cos(angles)] * deseasoned
        size = np.nansum(values**2, axis=1)
        values = np.nan_to_num(_residuals(values, np.column_stack([np.ones(len(days)), *cycle])))
        sums = np.zeros((len(stations), min(max(len(steps) // 3, 1), _MOST_LAGS) + 1))
        for lag in range(sums.shape[1]):
            _, later, earlier = np.intersect1d(steps, steps + lag, return_indices=True)
            sums[:, lag] = np.einsum("ij,ij->i", values[:, later], values[:, earlier])
        varies = sums[:, 0] > 1e-18 * size
        return cls(stations[varies], counts[stations[varies]], sums[varies] / sums[varies, :1], deseasoned)

    @property
    def pacf(self) -> Floats:
        """By the Durbin-Levinson recursion."""
        partial, weights = np.ones_like(self.acf), np.zeros((len(self.acf), 0))
        for lag in range(1, self.acf.shape[1]):
            before = self.acf[:, 1:lag]
            unexplained = self.acf[:, lag] - (weights * before[:, ::-1]).sum(axis=1)
            partial[:, lag] = unexplained / (1 - (weights * before).sum(axis=1))
            weights = np.column_stack([weights - partial[:, lag, None] * weights[:, ::-1], partial[:, lag]])
        return partial

    @property
    def length(self) -> int:
        if not len(self.stations):
            return 1
        weak = np.median(self.acf, axis=0) < WEAK_CORRELATION
        return int(weak.argmax()) if weak.any() else len(weak)


def _table(samples: Samples, stations: Integers, time: Integers, times: int) -> Floats:
    """(times, stations), with NaN in the gaps."""
    column = np.full(len(samples.stations), -1)
    column[stations] = np.arange(len(stations))
    rows = column[samples.station] >= 0
    table = np.full((times, len(stations)), np.nan)
    table[time[rows], column[samples.station[rows]]] = samples.value[rows]
    return table


def _residuals(series: Floats, design: Floats) -> Floats:
    """Each row less its least-squares fit on the columns of `design`."""
    left = np.empty_like(series)
    for row, values in enumerate(series):
        known = np.isfinite(values)
        left[row] = values - design @ np.linalg.lstsq(design[known], values[known], rcond=None)[0]
    return left
