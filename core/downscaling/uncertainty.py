"""The standard deviation of a sharpened map's error.

No coarse image shows errors within its cells, so they are inferred from what it does show: how badly the model
meets the contrasts between cells nearby, and how much detail it has put into each.
"""

import numpy as np

from ..data.arrays import Floats
from ..data.grid import Window
from .blur import local_mean
from .correction import Corrected, kelvin, on_grid
from .structure import local_contrast

# Shares of the error's variance, fitted to Landsat scenes that were coarsened and restored.
_OF_LOCAL_MISFIT, _OF_MISFIT, _OF_CELL_DETAIL, _OF_OWN_DETAIL = 1.5, 0.2, 0.2, 0.04
_LEAST_VARIANCE = 0.05**2


class Uncertainty:
    def __init__(self, corrected: Corrected) -> None:
        self._map = corrected
        misfit = local_contrast(corrected.lst - corrected.trend_mean) ** 2
        self._variance = (
            _OF_LOCAL_MISFIT * local_mean(misfit, 1.0)
            + _OF_MISFIT * np.nanmean(misfit)
            + _OF_CELL_DETAIL * np.nan_to_num(corrected.trend_sd) ** 2
            + _LEAST_VARIANCE
        )

    def read(self, window: Window) -> Floats:
        """In kelvin."""
        lattice = self._map.lattice
        grid = lattice.fine.part(window)
        trend = kelvin(self._map.trend.read(window))
        detail = np.nan_to_num(trend - on_grid(self._map.trend_mean, lattice.coarse, grid))
        variance = on_grid(self._variance, lattice.coarse, grid) + _OF_OWN_DETAIL * detail**2
        return np.where(np.isnan(trend), np.float32(np.nan), np.sqrt(variance))
