"""Evaluates a field that is smooth between stations at few of a grid's cells, and interpolates the rest."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..data.arrays import Booleans, Floats
from ..data.grid import Grid
from ..data.places import Cells, Places

Field = Callable[[Places], Floats]
"""Gives (layers, places)."""

_FEW_CELLS = 4096
_RIM = 2
# The error of cubic interpolation at a midpoint is this share of the fourth difference.
_CUBIC_ERROR = 3 / 128


def evaluate(field: Field, places: Places, stations: Places, tolerance: Floats) -> Floats:
    """`field(places)`; on a grid's cells, within a few times each layer's `tolerance` and much faster."""
    if not isinstance(places, Cells) or len(places) <= _FEW_CELLS:
        return field(places)
    cells = places.cropped()
    at = Places(*stations.coordinates(places.crs), places.crs)
    return cells.gather(_on_grid(field, cells.grid, at, tolerance[:, None, None]))


def _on_grid(field: Field, grid: Grid, stations: Places, tolerance: Floats) -> Floats:
    """From a grid of every second cell, made the same way."""
    coarse = replace(
        grid,
        left=grid.left - grid.dx / 2,
        top=grid.top - grid.dy / 2,
        dx=2 * grid.dx,
        dy=2 * grid.dy,
        width=(grid.width + 1) // 2 + 1,
        height=(grid.height + 1) // 2 + 1,
    ).padded(_RIM)
    rough = _near(coarse, stations)
    if grid.size <= _FEW_CELLS or coarse.size > grid.size / 2 or rough.mean() > 0.6:
        return field(Cells(grid)).astype(np.float32, copy=False).reshape(-1, *grid.shape)
    knots = _on_grid(field, coarse, stations, tolerance)
    inner = slice(_RIM, -_RIM)
    bend = np.maximum(abs(np.diff(knots[:, :, inner], 4, axis=1)), abs(np.diff(knots[:, inner], 4, axis=2)))
    # Written so that NaN, from beyond the edge of a projection, counts as rough.
    uneven = ~np.logical_and.reduce(bend <= tolerance / _CUBIC_ERROR)
    rough |= uneven[:-1, :-1] | uneven[1:, :-1] | uneven[:-1, 1:] | uneven[1:, 1:]
    values = _doubled(_doubled(knots.swapaxes(1, 2)).swapaxes(1, 2))[:, : grid.height, : grid.width]
    exact = rough.repeat(2, axis=0).repeat(2, axis=1)[: grid.height, : grid.width]
    if exact.any():
        values[:, exact] = field(Cells(grid, exact))
    return values


def _near(coarse: Grid, stations: Places) -> Booleans:
    """For each square between four knots, whether its interpolation would reach across a station."""
    near = np.zeros((coarse.height - 2 * _RIM - 1, coarse.width - 2 * _RIM - 1), bool)
    squares = np.floor(np.array(coarse.position(*stations.coordinates(coarse.crs))).T - 0.5) - _RIM
    for row, column in squares[((squares >= -1) & (squares <= near.shape)).all(axis=1)].astype(int):
        near[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = True
    return near


def _doubled(knots: Floats) -> Floats:
    """Twice the rows, without the rim."""
    before, left, right, after = (knots[:, start : start - 5] for start in (1, 2, 3, 4))
    values = np.empty((len(knots), 2 * left.shape[1], knots.shape[2]), np.float32)
    values[:, ::2] = left
    values[:, 1::2] = (9 * (left + right) - before - after) / 16
    return values
