"""Means of stations' values, weighted by a power of nearness.

On a grid, a box of cells is halved again and again. Stations far from a box are summed only at its
Chebyshev nodes, which its halves inherit, so the time hardly grows with the number of stations.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.polynomial import chebyshev

from ..data.arrays import Booleans, Floats, Integers
from ..data.grid import Window
from ..data.places import Cells, Places
from .distances import in_pieces, squared_distances
from .solver import Gaps

_NODES = 10
_MIDDLE = _NODES // 2
_NODE_SHARES = (chebyshev.chebpts1(_NODES) + 1) / 2
# A station is far from a box beyond this many of its radii, and for a steep weight beyond that many times the power.
_FAR_RADII, _FAR_RADII_BY_POWER = 1.7, 0.45
# Metres. A wider box bends too much with the globe for its nodes to give its cells' places.
_WIDEST = 2_000_000
_FEW_CELLS, _MOST_CELLS, _MOST_PAIRS = 1024, 16_384, 100_000
_SAME_PLACE_SQUARED = 1e-4


class WeightedMeans:
    def __init__(
        self, stations: Floats, values: Floats, power: float, neighbours: int, check: Callable[[], object]
    ) -> None:
        """For stations' places in metres and their values (dates, stations), which may have gaps."""
        self._stations, self._power, self._neighbours, self._check = stations, power, neighbours, check
        gaps = Gaps(np.isfinite(values))
        self._dates, self._pattern, self._patterns = len(values), gaps.pattern, gaps.patterns
        # Each date's values, and then each pattern's ones, which sum the weights.
        self._summed = np.vstack([np.nan_to_num(values), self._patterns])
        self._everyone = np.arange(len(stations))

    def at(self, metres: Floats) -> Floats:
        """(dates, places), exactly."""

        def piece(part: slice) -> Floats:
            self._check()
            return self._means(squared_distances(self._stations, metres[part]), self._everyone)

        return in_pieces(piece, len(metres), len(self._stations))

    def on_cells(self, cells: Cells, plane: str) -> Floats:
        """(dates, rows, columns). Cells outside the mask hold anything."""
        grid = cells.grid
        found = np.zeros((self._dates, *grid.shape), np.float32)
        boxes = [Window(0, 0, *grid.shape)]
        while boxes:
            box = boxes.pop()
            part, mask, out = grid.part(box), cells.mask[box.slices], found[(slice(None), *box.slices)]
            x, y = np.meshgrid(
                part.left + _NODE_SHARES * part.width * part.dx,
                part.top + _NODE_SHARES * part.height * part.dy,
            )
            nodes = Places(x.ravel(), y.ravel(), grid.crs).metres(plane)
            if _is_flat(nodes):
                far = np.zeros((len(self._summed), _NODES, _NODES))
                self._fill(
                    out, mask, np.concatenate([nodes.T.reshape(3, _NODES, _NODES), far]), self._everyone
                )
            elif part.size > _FEW_CELLS:
                boxes += _halves(box, across=box.width > box.height)
            elif mask.any():
                out[:, mask] = self.at(Cells(part, mask).metres(plane))
        return found

    def _fill(self, out: Floats, mask: Booleans, known: Floats, stations: Integers) -> None:
        """`known` has, at the box's nodes, their three coordinates and the sums of all but `stations`."""
        if not mask.any():
            return
        self._check()
        nodes = known[:3].reshape(3, -1)
        centre = (known[:3, _MIDDLE - 1, _MIDDLE - 1] + known[:3, _MIDDLE, _MIDDLE]) / 2
        nodes, places = nodes - centre[:, None], self._stations[stations] - centre
        of_nodes, of_places = (nodes * nodes).sum(axis=0), (places * places).sum(axis=1)
        squares = places @ (-2 * nodes) + of_places[:, None] + of_nodes
        near = self._near(np.sqrt(of_places), 1.02 * of_nodes.max() ** 0.5, stations)
        if not self._neighbours:
            far = self._summed[:, stations[~near]] @ self._weights(squares[~near])
            known[3:] += far.reshape(-1, _NODES, _NODES)
        stations, (height, width) = stations[near], mask.shape

        if mask.size <= _FEW_CELLS or (mask.size <= _MOST_CELLS and mask.size * len(stations) <= _MOST_PAIRS):
            at_nodes = np.concatenate([squares[near].reshape(-1, _NODES, _NODES), known[3:]])
            at_cells = (_to_cells(height) @ (at_nodes @ _to_cells(width).T)).reshape(len(at_nodes), -1)
            out[:] = self._means(at_cells[: len(stations)], stations, at_cells[len(stations) :]).reshape(
                out.shape
            )
            return
        # The side that is longer on the ground, where cells are oblong.
        wide, high = (math.dist(nodes[:, 0], nodes[:, corner]) for corner in (_NODES - 1, -_NODES))
        across = height == 1 or (width > 1 and wide > high)
        for half in _halves(Window(0, 0, height, width), across):
            inherited = (
                known @ _to_part(half.column, half.width, width).T
                if across
                else _to_part(half.row, half.height, height) @ known
            )
            self._fill(out[(slice(None), *half.slices)], mask[half.slices], inherited, stations)

    def _near(self, away: Floats, radius: float, stations: Integers) -> Booleans:
        """Which stations, at these distances from a box's centre, its cells must weigh one by one."""
        if not self._neighbours:
            return away <= radius * max(_FAR_RADII, _FAR_RADII_BY_POWER * self._power)
        rank = min(self._neighbours, len(away)) - 1
        reach = np.partition(np.where(self._patterns[:, stations], away, np.inf), rank)[:, rank].max()
        return away <= reach + 2 * radius + 1

    def _weights(self, squares: Floats) -> Floats:
        np.maximum(squares, _SAME_PLACE_SQUARED, out=squares)
        return np.reciprocal(squares, out=squares) if self._power == 2 else squares ** (-self._power / 2)

    def _means(self, squares: Floats, stations: Integers, far: Floats | float = 0.0) -> Floats:
        """From the squared distances (stations, places), and the sums of the stations further off."""
        weights, summed = self._weights(squares), self._summed[:, stations]
        if not self._neighbours:
            sums = summed @ weights
            sums += far
            return np.divide(sums[: self._dates], sums[self._dates + self._pattern], out=sums[: self._dates])
        means = np.empty((self._dates, weights.shape[1]))
        for number, present in enumerate(self._patterns[:, stations]):
            near, dates = np.ascontiguousarray(weights[present].T), np.flatnonzero(self._pattern == number)
            rank = max(near.shape[1] - self._neighbours, 0)
            near *= near >= np.partition(near, rank)[:, rank, None]
            means[dates] = summed[dates][:, present] @ near.T / near.sum(axis=1)
        return means


def _is_flat(nodes: Floats) -> bool:
    """Whether a box's nodes give its cells' places. Rows curl around a pole, also in a small box."""
    rows = nodes.reshape(_NODES, _NODES, 3)
    along = np.linalg.norm(np.diff(rows, axis=1), axis=2).sum(axis=1)
    direct = np.linalg.norm(rows[:, -1] - rows[:, 0], axis=1)
    return bool(np.ptp(nodes, axis=0).max() < _WIDEST and (along <= 1.05 * direct).all())


def _halves(box: Window, across: bool) -> list[Window]:
    if across:
        first = box.width // 2
        return [box._replace(width=first), box._replace(column=box.column + first, width=box.width - first)]
    first = box.height // 2
    return [box._replace(height=first), box._replace(row=box.row + first, height=box.height - first)]


@lru_cache(maxsize=1024)
def _to_part(first: int, count: int, cells: int) -> Floats:
    """Interpolates from the nodes of a side of `cells` to those of a part of it."""
    return _from_nodes((first + count * _NODE_SHARES) / cells)


@lru_cache(maxsize=256)
def _to_cells(cells: int) -> Floats:
    return _from_nodes((np.arange(cells) + 0.5) / cells)


def _from_nodes(shares: Floats) -> Floats:
    wanted, nodes = (chebyshev.chebvander(2 * some - 1, _NODES - 1) for some in (shares, _NODE_SHARES))
    return wanted @ np.linalg.inv(nodes)
