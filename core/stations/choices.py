"""What an import can be asked to do. Light enough for a dialog to import."""

from dataclasses import dataclass
from typing import Literal

Step = Literal["", "day", "month", "year", "normal"]
Statistic = Literal["", "mean", "minimum", "maximum", "sum"]
Moment = Literal["", "clock", "solar", "terra_day", "terra_night", "aqua_day", "aqua_night"]


@dataclass(frozen=True)
class Aggregation:
    step: Step = ""
    statistic: Statistic = ""
    """By default the sum of rain and the mean of temperature."""
    completeness: float | None = None
    """The least share of a period that must have values. By default 1 for sums and years, else 0.8."""
    times_end: bool = False
    """A sub-daily time marks the end of its reading, so that 00:00 belongs to the day before."""
    first_year: int = 0
    last_year: int = 0
    """Years are not limited by 0."""


@dataclass(frozen=True)
class Timing:
    """Which of each day's readings to take."""

    moment: Moment = ""
    time: str = ""
    """Such as 10:30, for the moments `clock` and `solar`."""
    utc_offset: float | None = None
    """Of the table's clock, in hours."""
