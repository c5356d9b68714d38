"""Slope and aspect by Horn's method, up to the DEM's edge and beside voids."""

import numpy as np

from ..data.arrays import Floats
from ..data.grid import Grid
from .dem import grown, known_mean
from .patch import Patch, ground_steps, once_per_patch


@once_per_patch
def rise_per_cell(patch: Patch) -> Floats:
    """Metres gained to the next column and to the next row, shape (2, rows, columns)."""
    heights = patch.dem.read(grown(patch.window, 1))
    rise = np.empty((2, *patch.heights.shape), np.float32)
    _rise_across(heights, rise[0])
    _rise_across(heights.T, rise[1].T)
    return rise


def _rise_across(heights: Floats, out: Floats) -> None:
    across = heights[:, 2:] - heights[:, :-2]
    pairs = across[:-1] + across[1:]
    np.add(pairs[:-1], pairs[1:], out=out)
    out *= np.float32(1 / 8)
    if (gaps := np.isnan(out)).any():
        # Horn's weights are a mean of differences between neighbours, so missing ones can be left out.
        step = np.diff(heights, axis=1)
        rows = step[:-2], step[1:-1], step[1:-1], step[2:]
        out[gaps] = np.nan_to_num(known_mean([row[:, side][gaps] for row in rows for side in np.s_[:-1, 1:]]))


@once_per_patch
def gradient(patch: Patch, on_map: bool) -> Floats:
    """Rise per metre to the east and to the north: those of the map, or the true ones."""
    across, down = rise_per_cell(patch)
    (a, b), (c, d) = patch.dem.ground.on_map.astype(np.float32) if on_map else ground_steps(patch)
    return np.array([d * across - c * down, a * down - b * across]) / (a * d - b * c)


def steepness(rise: Floats) -> Floats:
    """The tangent of the slope."""
    return np.sqrt(rise[0] ** 2 + rise[1] ** 2)


def slope(patch: Patch) -> Floats:
    return np.degrees(np.arctan(steepness(gradient(patch, patch.dem.ground.true_to_scale))))


@once_per_patch
def facing(patch: Patch, on_map: bool) -> Floats:
    """The sine and cosine of the aspect; both 0 on level ground."""
    rise = gradient(patch, on_map)
    return 0 - rise / np.maximum(steepness(rise), np.float32(1e-20))


def aspect(sine_and_cosine: Floats, grid: Grid) -> Floats:
    """Degrees clockwise from north. Level ground has none."""
    degrees = np.degrees(np.arctan2(*sine_and_cosine))
    degrees += (degrees < 0) * np.float32(360)
    degrees[degrees == 360] = 0
    degrees[(sine_and_cosine[0] == 0) & (sine_and_cosine[1] == 0)] = np.nan
    return degrees
