"""How the temperature that predictors leave unexplained varies in space."""

from dataclasses import dataclass

import numpy as np

from ..data.arrays import Floats
from .lattice import Lattice

# Ranges in coarse cells: fields and slopes, and weather and soil.
_SHORT, _LONG = 0.5, 6.0


@dataclass(frozen=True)
class Covariance:
    """Two exponential terms and the sensor's noise, as multiples of the long term's variance."""

    short: float = 0.1
    noise: float = 0.001

    def spectrum(self, lattice: Lattice, shape: tuple[int, int]) -> Floats:
        """Of the two terms, for `rfft2` of an image of sub-cells."""
        cycles = np.meshgrid(np.fft.fftfreq(shape[0]), np.fft.rfftfreq(shape[1]), indexing="ij")
        per_cell = np.linalg.inv(lattice.axes).T * lattice.cell_size * lattice.parts
        waves = (2 * np.pi) ** 2 * (np.tensordot(per_cell, cycles, 1) ** 2).sum(axis=0)
        short, long = (size**2 * (1 + waves * size**2) ** -1.5 for size in (_SHORT, _LONG))
        return 2 * np.pi * lattice.parts**2 * (self.short * short + long)

    def between_cells(self, lattice: Lattice, kernel: Floats, cells: tuple[int, int]) -> Floats:
        """The two terms' covariance of footprints by their offset, on a torus of this many coarse cells."""
        shape = (cells[0] * lattice.parts, cells[1] * lattice.parts)
        spectrum = self.spectrum(lattice, shape) * abs(np.fft.rfft2(kernel, shape)) ** 2
        return np.fft.irfft2(spectrum, shape)[:: lattice.parts, :: lattice.parts]
