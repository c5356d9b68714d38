"""The step from one date of a series to the next."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from ..data.intervals import DAY, Interval

_MONTH = 365.2425 / 12 * DAY


@dataclass(frozen=True)
class Step:
    """In months if the periods are calendar months or years, else in seconds."""

    months: int = 0
    seconds: float = 0.0

    @classmethod
    def of(cls, periods: Sequence[Interval]) -> Step:
        """The usual one among `periods`, which are in order; none if they are undated."""
        first = periods[0]
        if not first.dated:
            return cls()
        if first.length >= 28 * DAY and first.start.day == first.end.day == 1:
            return cls(months=round(first.length / _MONTH))
        gaps = sorted(later.start - earlier.start for earlier, later in pairwise(periods)) or [first.length]
        return cls(seconds=gaps[len(gaps) // 4].total_seconds())

    @property
    def length(self) -> timedelta:
        return self.months * _MONTH + timedelta(seconds=self.seconds)

    def shift(self, period: Interval, steps: int) -> Interval:
        if not (steps and period.dated):
            return period
        if not self.months:
            by = timedelta(seconds=self.seconds * steps)
            return Interval(period.start + by, period.end + by, period.normal)
        years, month = divmod(period.start.month - 1 + steps * self.months, 12)
        year = period.start.year + (0 if period.normal else years)
        return Interval.months(year, month + 1, self.months, normal=period.normal)
