"""The trend: a regressor for all dates, for each date, or for each calendar month."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..data.arrays import Booleans, Floats, Integers
from ..data.intervals import Interval
from ..data.samples import Block
from .features import Features
from .learner import Regressor

_ROWS_AT_ONCE = 65_536
_VALUES_AT_ONCE = 4_000_000


def group_keys(grouping: str, features: Features, periods: Sequence[Interval]) -> Integers:
    """A number for each period, shared by those that one regressor serves."""
    if grouping == "date":
        return features.numbers(periods)
    if grouping == "month":
        return np.array([period.middle.month if period.dated else -1 for period in periods], int)
    return np.zeros(len(periods), int)


@dataclass(frozen=True)
class Trend:
    features: Features
    grouping: str
    keys: tuple[int, ...]
    regressors: tuple[Regressor, ...]

    def serves(self, periods: Sequence[Interval]) -> list[bool]:
        known = np.isin(group_keys(self.grouping, self.features, periods), self.keys)
        if self.features.nearest:
            known &= self.features.numbers(periods) >= 0
        return (known & np.isfinite(self.features.level(periods))).tolist()

    def predict(
        self, block: Block, *, with_spread: bool, only: Booleans | None = None
    ) -> tuple[Floats, Floats]:
        """Values and the regressors' own spread, each of shape (periods, places), as is `only`."""
        shape = (len(block.periods), len(block.places))
        kind = np.float32 if shape[1] > 10_000 else np.float64
        values, spread = np.full(shape, np.nan, kind), np.ones(shape if with_spread else (1, 1), kind)
        served = np.array(self.serves(block.periods), bool)
        if not (served.any() and shape[1]):
            return values, spread
        rows, keys = self.features.reader(block), group_keys(self.grouping, self.features, block.periods)
        regressors = dict(zip(self.keys, self.regressors))
        width = rows(np.zeros(1, int), np.zeros(1, int), None).shape[1]
        step = min(_ROWS_AT_ONCE, _VALUES_AT_ONCE // width)
        for key in np.unique(keys[served]).tolist():
            wanted = np.flatnonzero(served & (keys == key))
            for first in range(0, len(wanted) * shape[1], step):
                block.check()
                dates, places = np.divmod(
                    np.arange(first, min(first + step, len(wanted) * shape[1])), shape[1]
                )
                dates = wanted[dates]
                if only is not None:
                    if not (asked := only[dates, places]).any():
                        continue
                    dates, places = dates[asked], places[asked]
                x = rows(dates, places, None)
                if not (whole := np.isfinite(x).all(axis=1)).all():
                    x, dates, places = x[whole], dates[whole], places[whole]
                if len(x):
                    values[dates, places] = regressors[key].predict(x, block.check)
                    if with_spread and (own := regressors[key].spread(x, block.check)) is not None:
                        spread[dates, places] = own
        values += self.features.level(block.periods)[:, None]
        return values, spread
