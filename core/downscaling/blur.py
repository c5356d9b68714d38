"""Gaussian blur as products with a banded matrix, several times faster than a filter's loop."""

import math

import numpy as np

from ..data.arrays import Floats

_RUN = 64


def reach(sigma: float) -> int:
    """How many cells a blur of `sigma` cells looks to each side."""
    return math.ceil(4 * sigma) if sigma > 0.2 else 0


def blur(layers: Floats, down: float, across: float, margin: int) -> Floats:
    """`layers` (..., rows, columns) has no NaN. The result lacks `margin` cells on each side."""
    height, width = (cells - 2 * margin for cells in layers.shape[-2:])
    lower = np.empty((*layers.shape[:-2], height, layers.shape[-1]), np.float32)
    weights = _banded(down, margin)
    for first in range(0, height, _RUN):
        run = min(_RUN, height - first)
        span = run + 2 * margin
        lower[..., first : first + run, :] = weights[:run, :span] @ layers[..., first : first + span, :]
    result = np.empty((*lower.shape[:-1], width), np.float32)
    weights = _banded(across, margin)
    for first in range(0, width, _RUN):
        run = min(_RUN, width - first)
        span = run + 2 * margin
        result[..., first : first + run] = lower[..., first : first + span] @ weights[:run, :span].T
    return result


def _banded(sigma: float, margin: int) -> Floats:
    offsets = np.arange(_RUN + 2 * margin) - margin - np.arange(_RUN)[:, None]
    near = abs(offsets) <= min(reach(sigma), margin)
    weights = np.where(near, np.exp(-0.5 * (offsets / max(sigma, 0.01)) ** 2), 0)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


def local_mean(values: Floats, sigma: float) -> Floats:
    """The Gaussian mean of the known values around each cell; NaN where none is in reach."""
    margin, known = reach(sigma), np.isfinite(values)
    layers = np.pad(np.array([known, np.where(known, values, 0)], np.float32), ((0,), (margin,), (margin,)))
    weight, total = blur(layers, sigma, sigma, margin)
    return total / np.where(weight > 0, weight, np.float32(np.nan))
