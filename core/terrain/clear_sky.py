"""Clear-sky irradiance by the r.sun model (Hofierka and Šúri, 2002), in W/m².

The model is linear in six terms that describe a slope. Their weights depend only on the sun and the air,
so the weights can be summed over days before any cell is looked at.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..data.arrays import Floats
from .choices import Component
from .slope import steepness
from .sun import day_angle

TERMS = 6
_SHADED_SKY = 0.252271


def slope_terms(gradient: Floats) -> Floats:
    """The normal's east, north and up; 1; the sky's unevenness as the slope sees it; whether it is level."""
    tangent = steepness(gradient)
    up = 1 / np.sqrt(1 + tangent**2)
    uneven = (tangent - np.arctan(tangent)) * up - np.pi / 2 * (1 - up)
    return np.array(
        [-gradient[0] * up, -gradient[1] * up, up, np.ones_like(up), uneven, tangent == 0], up.dtype
    )


def relative_pressure(elevation: ArrayLike) -> Floats:
    """Lower than the Dead Sea there is only sea floor, with no more air above it."""
    return np.exp(-np.maximum(elevation, -450) / 8434.5)


def term_weights(
    component: Component,
    day: ArrayLike,
    sun: tuple[Floats, Floats, Floats],
    pressure: Floats,
    linke: float,
    albedo: float,
) -> tuple[Floats, Floats]:
    """The weight of each term, on a first axis: what shaded ground gets, and what sunshine adds to that."""
    east, north, up = sun
    top = 1367 * (1 + 0.03344 * np.cos(day_angle(day) - 0.048869)).astype(up.dtype) * (up > 0)
    up = np.clip(up, 0, 1)
    height = np.arcsin(up)
    clear = _beam_transmission(height, pressure, linke)
    beam, sky = top * clear, top * _diffuse_share(up, linke)
    shaded, lit = np.zeros((2, TERMS, *beam.shape), beam.dtype)
    if component in ("global", "beam"):
        lit[0], lit[1], lit[2] = beam * east, beam * north, beam * up
    if component in ("global", "diffuse"):
        low = height < 0.1
        halo = sky * clear
        around_sun = halo / np.where(low, np.cos(height) * (0.1 - 0.008 * height), up)
        shaded[2:4] += sky / 2
        shaded[4] += sky * _SHADED_SKY
        lit[0] += around_sun * east
        lit[1] += around_sun * north
        lit[2] += halo * ~low
        lit[2:4] -= halo / 2
        lit[4] += sky * ((0.00263 - 0.712 * clear - 0.6883 * clear**2) * (1 - clear) - _SHADED_SKY)
        lit[5] += halo * low
    if component in ("global", "reflected"):
        for weights, on_ground in ((shaded, sky), (lit, beam * up)):
            weights[2] -= albedo * on_ground / 2
            weights[3] += albedo * on_ground / 2
    return shaded, lit


def _beam_transmission(height: Floats, pressure: Floats, linke: float) -> Floats:
    bending = (0.1594 + height * (1.123 + 0.065656 * height)) / (1 + height * (28.9344 + 277.3971 * height))
    seen = height + 0.061359 * bending
    mass = pressure / (np.sin(seen) + 0.50572 * (np.degrees(seen) + 6.07995) ** -1.6364)
    thin = 6.6296 + mass * (1.7513 + mass * (-0.1202 + mass * (0.0065 - 0.00013 * mass)))
    return np.exp(-0.8662 * linke * mass / np.where(mass <= 20, thin, 10.4 + 0.718 * mass))


def _diffuse_share(up: Floats, linke: float) -> Floats:
    transmission = -0.015843 + 0.030543 * linke + 0.0003797 * linke**2
    first = max(0.26463 - 0.061581 * linke + 0.0031408 * linke**2, 0.0022 / transmission)
    second = 2.04020 + 0.018945 * linke - 0.011161 * linke**2
    third = -1.3025 + 0.039231 * linke + 0.0085079 * linke**2
    return transmission * (first + up * (second + up * third))
