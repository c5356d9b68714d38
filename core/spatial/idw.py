"""Inverse distance weighting, date by date."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from ..data.arrays import Booleans, Floats, Integers
from ..data.intervals import Interval
from ..data.places import Cells, Places
from ..data.samples import Block, Samples
from ..feedback import SILENT, Feedback
from ..method import Method, Model, Prediction
from ..translation import tr
from .distances import in_pieces, squared_distances
from .kriging import MOST_STATIONS
from .panels import Panel, join_panels, make_panels
from .solver import Gaps

# On squares of this side, stations beyond that many radii are summed at so many nodes each way.
_SIDE, _NEAR_RADII, _NODES = 64, 1.7, 10
_MOST_SMOOTH_POWER = 4
_SAME_PLACE_SQUARED = 1e-4


@dataclass(frozen=True)
class InverseDistance(Method):
    power: float = 2.0
    neighbours: int = 0
    """How many of the nearest stations count; 0 for all."""
    plane: str = ""
    """The projected CRS in which distances are measured; by default, on the globe."""

    def describe(self) -> str:
        return tr("Inverse distance weighting with power {power:g}.").format(power=self.power)

    def fit(self, samples: Samples, feedback: Feedback = SILENT) -> InverseDistanceModel:
        places = samples.stations.places
        metres = places.metres(self.plane)
        panels = make_panels(samples, metres, MOST_STATIONS)
        return InverseDistanceModel(
            samples.periods,
            np.column_stack(places.lonlat),
            metres,
            panels,
            self.power,
            self.neighbours,
            self.plane,
        )


@dataclass(frozen=True)
class InverseDistanceModel(Model):
    periods: tuple[Interval, ...]
    lonlat: Floats
    metres: Floats
    panels: tuple[Panel, ...]
    power: float
    neighbours: int
    plane: str

    def predict(self, block: Block, *, with_sd: bool = True) -> Prediction:
        def interpolate(number: int, rows: Integers, _: Integers, which: Integers | slice) -> Floats:
            places = block.places if isinstance(which, slice) else block.places.take(which)
            return self._interpolate(self.panels[number], rows, places)[None]

        metres = cache(lambda: block.places.metres(self.plane))
        found = join_panels(
            self.panels, self.periods, block.periods, len(block.places), metres, interpolate, 1
        )
        return Prediction(found[0])

    def _interpolate(self, panel: Panel, rows: Integers, places: Places) -> Floats:
        values = panel.values[rows]
        weighting = _Weighting(self.metres[panel.stations], values, self.power, self.neighbours)
        if isinstance(places, Cells):
            cells = places.cropped()
            metres = Cells(cells.grid).metres(self.plane).reshape(*cells.grid.shape, 3)
            found = np.empty((len(rows), *cells.grid.shape), np.float32)
            for window in cells.grid.windows(_SIDE, _SIDE):
                if cells.mask[window.slices].any():
                    found[(slice(None), *window.slices)] = weighting.on_square(metres[window.slices])
            found = cells.gather(found)
        else:
            found = weighting.at(places.metres(self.plane))
        low, high = (limit(values, axis=1, keepdims=True) for limit in (np.nanmin, np.nanmax))
        return np.clip(found, low.astype(found.dtype), high.astype(found.dtype), out=found)


class _Weighting:
    """The weighted means of values (dates, stations)."""

    def __init__(self, stations: Floats, values: Floats, power: float, neighbours: int) -> None:
        self.stations, self.power, self.neighbours = stations, power, neighbours
        self.filled, gaps = np.nan_to_num(values), Gaps(np.isfinite(values))
        self.pattern = gaps.pattern
        self.patterns = gaps.present[np.unique(gaps.pattern, return_index=True)[1]]
        self.summed = np.vstack([self.filled, self.patterns])

    def at(self, metres: Floats, among: Booleans | slice = slice(None)) -> Floats:
        if not self.neighbours:
            return self._means(self._sums(metres, among))
        stations, filled = self.stations[among], self.filled[:, among]

        def piece(part: slice) -> Floats:
            weights = self._weights(metres[part], stations)
            means = np.empty((len(filled), len(weights)))
            for number, present in enumerate(self.patterns[:, among]):
                near = weights * present
                rank = len(stations) - min(self.neighbours, present.sum())
                near *= near >= np.partition(near, rank)[:, rank, None]
                means[self.pattern == number] = filled[self.pattern == number] @ near.T / near.sum(axis=1)
            return means

        return in_pieces(piece, len(metres), len(stations))

    def on_square(self, metres: Floats) -> Floats:
        """For cells (rows, columns, 3). Far stations' sums are smooth there, so a few cells give them all."""
        height, width, _ = metres.shape
        flat, centre = metres.reshape(-1, 3), metres[height // 2, width // 2]
        radius = np.sqrt(np.einsum("ij,ij->i", flat - centre, flat - centre).max())
        away = np.linalg.norm(self.stations - centre, axis=1)
        if not np.isfinite(radius) or (self.power > _MOST_SMOOTH_POWER and not self.neighbours):
            means = self.at(flat)
        elif self.neighbours:
            rank = min(self.neighbours, len(away)) - 1
            reach = np.partition(np.where(self.patterns, away, np.inf), rank)[:, rank].max()
            means = self.at(flat, away <= reach + 2 * radius + 1)
        else:
            near = away <= _NEAR_RADII * radius
            (rows, down), (columns, across) = _nodes(height), _nodes(width)
            far = self._sums(metres[rows[:, None], columns].reshape(-1, 3), ~near)
            sums = (down @ (far.reshape(-1, len(rows), len(columns)) @ across.T)).reshape(len(far), -1)
            if near.any():
                sums += self._sums(flat, near)
            means = self._means(sums)
        return means.reshape(-1, height, width)

    def _weights(self, first: Floats, second: Floats) -> Floats:
        squares = squared_distances(first, second)
        np.maximum(squares, _SAME_PLACE_SQUARED, out=squares)
        return np.reciprocal(squares, out=squares) if self.power == 2 else squares ** (-self.power / 2)

    def _sums(self, metres: Floats, among: Booleans | slice) -> Floats:
        """Of each date's weighted values, and then of each pattern's weights."""
        stations, summed = self.stations[among], self.summed[:, among]
        return in_pieces(
            lambda part: summed @ self._weights(stations, metres[part]), len(metres), max(len(stations), 1)
        )

    def _means(self, sums: Floats) -> Floats:
        return sums[: len(self.filled)] / sums[len(self.filled) + self.pattern]


@cache
def _nodes(cells: int) -> tuple[Integers, Floats]:
    """The cells nearest to Chebyshev's points, and the matrix that interpolates from those to all."""
    nodes = np.unique(np.round((chebyshev.chebpts2(_NODES) + 1) / 2 * (cells - 1)).astype(int))
    basis = chebyshev.chebvander(np.linspace(-1, 1, cells), len(nodes) - 1)
    return nodes, basis @ np.linalg.inv(basis[nodes])
