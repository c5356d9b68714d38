"""Brings temperatures to °C, rain to mm and elevations to metres."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ..data.crs import FOOT
from ..data.intervals import DAY
from ..data.samples import Samples
from ..data.tables.names import words
from ..errors import InputError
from ..translation import tr
from ..variable import Variable

COLDEST, HOTTEST = -90.0, 60.0
"""Just beyond the records for the air, in °C."""

# A unit's zero and size, in °C or mm.
_TEMPERATURES = {
    "°C": (0, 1),
    "°F": (32, 5 / 9),
    "K": (273.15, 1),
    "0.1 °C": (0, 0.1),
    "0.1 °F": (320, 1 / 18),
}
_DEPTHS = {"mm": (0, 1), "in": (0, 25.4), "0.1 mm": (0, 0.1), "0.01 in": (0, 0.254), "cm": (0, 10)}
_RAIN_NAME = re.compile(r"t?pre?ci?p?\w*|rain\w*|ppt|pr|rr\d*|rsk?|lluvia|pluie|pluv\w*|niederschlag\w*")
_TEMPERATURE_NAME = re.compile(
    r"\w*temp(?:eratur\w*)?|t(?:emp)?_?(?:max|min|mean|med|avg|air|obs|moy|2m)|t[xnmga]k?|tas(?:max|min)?"
)


def in_standard_units(samples: Samples, variable: Variable | None, unit: str) -> tuple[Samples, Variable]:
    """`unit` overrides the table's. Without `variable`, it follows from the unit, the name or many zeros."""
    unit = unit or samples.unit
    variable = variable or recognised_variable(samples, unit)
    if variable is Variable.OTHER:
        return replace(samples, unit=unit), variable
    known, standard = (_TEMPERATURES, "°C") if variable is Variable.TEMPERATURE else (_DEPTHS, "mm")
    if not unit:
        unit = _temperature_unit(samples) if variable is Variable.TEMPERATURE else _rain_unit(samples)
        samples = samples.noting(tr("The table gives no unit; it was taken as {unit}.").format(unit=unit))
    if unit not in known:
        raise InputError(
            tr("Values in {unit} cannot be converted to {standard}. Check VARIABLE and UNIT.").format(
                unit=unit, standard=standard
            )
        )
    if unit != standard:
        zero, size = known[unit]
        samples = replace(samples, value=np.round((samples.value - zero) * size, 6)).noting(
            tr("Values were converted from {unit} to {standard}.").format(unit=unit, standard=standard)
        )
    return replace(samples, unit=standard), variable


def recognised_variable(samples: Samples, unit: str) -> Variable:
    name = words(samples.name)
    if unit in _TEMPERATURES or (not unit and any(map(_TEMPERATURE_NAME.fullmatch, name))):
        return Variable.TEMPERATURE
    mostly_dry = np.mean(samples.value == 0) > 0.2 and np.mean(samples.value < 0) < 0.01
    if unit in _DEPTHS or any(map(_RAIN_NAME.fullmatch, name)) or (name == ("value",) and mostly_dry):
        return Variable.PRECIPITATION
    return Variable.OTHER


def _temperature_unit(samples: Samples) -> str:
    value = samples.value
    beyond = (value < COLDEST) | (value > HOTTEST)
    widespread = 2 * np.count_nonzero(np.bincount(samples.station[beyond])) >= len(samples.stations)
    if not (widespread and beyond.mean() > 0.03 and beyond.sum() >= min(3, len(value))):
        return "°C"
    # Tenths of a degree can be as large as kelvin, but are whole numbers.
    if np.mean((value > 180) & (value < 335)) > 0.95 and (value % 1).any():
        return "K"
    raise InputError(
        tr(
            "The temperatures run from {low:g} to {high:g}, so they are not in °C. "
            "Set UNIT to °F, kelvin or tenths of a degree."
        ).format(low=value.min(), high=value.max())
    )


def _rain_unit(samples: Samples) -> str:
    wet = samples.value[samples.value > 0]
    in_hundredths = len(wet) >= 5 and np.mean(np.round(wet * 100) % 10 != 0) > 0.5
    if in_hundredths and len(samples.periods) >= 60 and samples.periods[0].length >= DAY and wet.max() < 8:
        raise InputError(
            tr(
                "The rain is given to hundredths and never exceeds {most:g}, as if in inches. "
                "Set UNIT to inches, or to mm if that is right."
            ).format(most=wet.max())
        )
    return "mm"


def from_feet(samples: Samples) -> Samples:
    stations = replace(samples.stations, elevation=np.round(samples.stations.elevation * FOOT, 2))
    return replace(samples, stations=stations).noting(tr("Elevations were converted from feet to metres."))
