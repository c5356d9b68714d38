"""Brings measurements that are more frequent than a map to the map's periods."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta

import numpy as np

from ..data.intervals import DAY, Interval
from ..data.samples import Samples
from ..errors import InputError
from ..translation import tr

_LEAST_COVER = 0.8
_AROUND_OVERPASS = timedelta(minutes=15)


def parse_time_of_day(text: str) -> time | None:
    try:
        return datetime.strptime(text.strip(), "%H:%M").time() if text.strip() else None
    except ValueError:
        raise InputError(
            tr("'{text}' is no time of day. Write it like 10:30.").format(text=text[:40])
        ) from None


def at_map_periods(
    samples: Samples, periods: Sequence[Interval], name: str, time_of_day: time | None
) -> Samples:
    """Each station's mean over each of `periods`, or around `time_of_day` in it. Longer rows stay as they are."""
    step = samples.periods[0].length
    if not periods[0].dated or step >= 0.75 * periods[0].length:
        return samples
    snapshots = step < DAY <= periods[0].length
    if snapshots and time_of_day is None and "lst" in name.split("_"):
        raise InputError(
            tr(
                "'{name}' shows one moment of each day, but the table has several. Set TIME_OF_DAY to the "
                "satellite's overpass, by the table's clock."
            ).format(name=name)
        )
    years = range(samples.periods[0].start.year, samples.periods[-1].end.year + 1)
    starts, order = [period.start for period in samples.periods], np.argsort(samples.period, kind="stable")
    firsts = np.searchsorted(samples.period[order], np.arange(len(starts) + 1))
    total, seen = np.zeros((2, len(periods), len(samples.stations)))
    used, needed = np.zeros(len(samples), bool), np.zeros(len(periods))
    for position, period in enumerate(periods):
        spans = [period.in_year(year) for year in years] if period.normal else [period]
        if snapshots and time_of_day is not None:
            days = [span.start + day * DAY for span in spans for day in range(span.length.days)]
            moments = [datetime.combine(day, time_of_day) for day in days]
            spans = [Interval(moment - _AROUND_OVERPASS, moment + _AROUND_OVERPASS) for moment in moments]
            needed[position] = len(spans) * min(step, 2 * _AROUND_OVERPASS) / DAY / 2
        else:
            needed[position] = _LEAST_COVER * (period.length / DAY)
        for span in spans:
            for index in range(max(bisect_left(starts, span.start) - 1, 0), bisect_left(starts, span.end)):
                rows, weight = (
                    order[firsts[index] : firsts[index + 1]],
                    span.overlap(samples.periods[index]) / DAY,
                )
                total[position, samples.station[rows]] += weight * samples.value[rows]
                seen[position, samples.station[rows]] += weight
                used[rows] |= weight > 0
    whole = seen >= needed[:, None] * 0.999
    period_of, station = np.nonzero(whole)
    note = tr(
        "The rows were averaged to the map's periods. Means left out for gaps in them: {count:,}."
    ).format(count=int(((seen > 0) & ~whole).sum()))
    samples = samples.without(~used, tr("the map does not cover that time")).noting(note)
    value = total[whole] / seen[whole]
    return replace(
        samples,
        periods=tuple(periods),
        period=period_of,
        station=station,
        value=value,
        predictors={},
        fold=None,
    )
