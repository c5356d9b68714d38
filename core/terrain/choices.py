"""What can be asked of a DEM. Light, so that dialogs can import it."""

from dataclasses import dataclass
from datetime import date, time
from typing import Literal

Predictor = Literal[
    "elevation",
    "longitude",
    "latitude",
    "slope",
    "aspect",
    "northness",
    "eastness",
    "position",
    "sky_view",
    "wetness",
    "irradiation",
    "distance_to_coast",
]
HeightUnit = Literal["auto", "metres", "feet"]
Period = Literal["month", "day", "instant"]
Component = Literal["global", "beam", "diffuse", "reflected"]

MIN_SLOPE = 0.001


@dataclass(frozen=True)
class Sunshine:
    """Which clear-sky radiation to compute. Without dates, it is that of any year."""

    start: date | None = None
    end: date | None = None
    period: Period = "month"
    components: tuple[Component, ...] = ("global",)
    linke: float = 3.0
    albedo: float = 0.2
    shadows: bool = True
    moment: time | None = None
    """Of an instant: local solar time, or UTC if `utc`."""
    utc: bool = False
