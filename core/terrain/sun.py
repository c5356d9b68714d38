"""The sun's position, by the equations of the European Solar Radiation Atlas, as in r.sun.

Angles are in degrees, days are days of the year from 1, and times are hours. Arguments broadcast.
"""

from datetime import datetime

import numpy as np
from numpy.typing import ArrayLike

from ..data.arrays import Floats
from ..data.intervals import DAY, Interval


def day_angle(day: ArrayLike) -> Floats:
    """In radians."""
    return 2 * np.pi * np.asarray(day, float) / 365.25


def day_of_year(moment: datetime) -> int:
    return moment.timetuple().tm_yday


def days_of(period: Interval) -> tuple[int, ...]:
    """The days of the year in a period; for less than a day, that of its start."""
    return tuple(day_of_year(period.start + count * DAY) for count in range(max(period.length.days, 1)))


def declination(day: ArrayLike) -> Floats:
    angle = day_angle(day)
    return np.degrees(np.arcsin(0.3978 * np.sin(angle - 1.4 + 0.0355 * np.sin(angle - 0.0489))))


def solar_time(utc: datetime, longitude: ArrayLike) -> Floats:
    """Apparent solar time, from 0 to 24: the sun is highest at 12."""
    angle = day_angle(day_of_year(utc))
    equation_of_time = -0.128 * np.sin(angle - 0.04887) - 0.165 * np.sin(2 * angle + 0.34383)
    hours = utc.hour + utc.minute / 60 + utc.second / 3600
    return (hours + np.asarray(longitude) / 15 + equation_of_time) % 24


def sun_direction(day: ArrayLike, latitude: ArrayLike, hour: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """The unit vector towards the sun at solar time `hour`: east, north and up."""
    tilt, place = np.radians(declination(day)), np.radians(latitude)
    turn = (np.asarray(hour) - 12) * np.pi / 12
    east = -np.cos(tilt) * np.sin(turn)
    north = np.cos(place) * np.sin(tilt) - np.sin(place) * np.cos(tilt) * np.cos(turn)
    up = np.sin(place) * np.sin(tilt) + np.cos(place) * np.cos(tilt) * np.cos(turn)
    return east, north, up


def day_length(day: ArrayLike, latitude: ArrayLike) -> Floats:
    """Hours with the sun's centre above a level horizon: 24 in polar day, 0 in polar night."""
    sunset = -np.tan(np.radians(latitude)) * np.tan(np.radians(declination(day)))
    return 24 / np.pi * np.arccos(np.clip(sunset, -1, 1))
