"""Makes a table ready for analysis: predictors from rasters, and the same complete rows for every method."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...data.arrays import Floats
from ...data.places import Places
from ...data.samples import Samples
from ...data.tables.coordinates import check_on_raster
from ...errors import InputError
from ...learners.features import Coordinate, lonlat
from ...learners.method import MOST_PREDICTORS
from ...translation import tr
from ...validation.importance import Factor
from .. import preparation
from ..predictors import Predictors, at_elevation

LEAST_ROWS = 10


def with_rasters(samples: Samples, source: Predictors, names: Sequence[str]) -> Samples:
    """Adds these predictors to the table's own. Stations keep their reported heights, as in the main job."""
    if source.dem:
        check_on_raster(samples.stations.places, source.dem.grid)
        samples, heights = preparation.on_the_dem(samples, source)
    sampled = preparation.with_predictors(samples, source, names)
    if source.dem and "elevation" in names:
        sampled = at_elevation(sampled, heights[samples.station])
    return sampled.with_predictors({n: v for n, v in samples.predictors.items() if n not in names})


def complete(samples: Samples) -> Samples:
    """Only the rows that have every predictor."""
    if len(samples.predictors) > MOST_PREDICTORS:
        raise InputError(
            tr("There are {count:,} predictors, and the limit is {most}. Choose fewer.").format(
                count=len(samples.predictors), most=MOST_PREDICTORS
            )
        )
    preparation.refuse_value_as_predictor(samples)
    for name in samples.predictors:
        gaps = ~np.isfinite(samples.predictors[name])
        if gaps.any() and (~gaps).sum() < LEAST_ROWS:
            raise InputError(
                tr(
                    "Fewer than {least} rows have '{name}' and the other predictors. "
                    "Leave it out, or fill its gaps."
                ).format(least=LEAST_ROWS, name=name)
            )
        samples = samples.without(gaps, tr("no value of {name}").format(name=name))
    if len(samples) < LEAST_ROWS or not np.ptp(samples.value):
        raise InputError(
            tr(
                "The analysis needs {least} rows or more, with values that vary. "
                "Check VALUE_FIELD, or add stations."
            ).format(least=LEAST_ROWS)
        )
    return samples


def varying(samples: Samples) -> list[str]:
    return [name for name, values in samples.predictors.items() if np.ptp(values) > 0]


def correlations(samples: Samples, names: Sequence[str]) -> Floats:
    """Of these predictors and, last, the response: less each date's mean, if no predictor could explain that."""
    response = samples.value.astype(float)
    if all(map(samples.is_static, names)) and (within := within_dates(samples, response)).any():
        response = within
    return np.atleast_2d(np.corrcoef([*(samples.predictors[name] for name in names), response]))


def within_dates(samples: Samples, values: Floats) -> Floats:
    """Each row's departure from its date's mean."""
    means = np.bincount(samples.period, values) / np.maximum(np.bincount(samples.period), 1)
    return values - means[samples.period]


def column_factors(samples: Samples, names: Sequence[str]) -> list[Factor]:
    """As a learner reads them: a column that repeats a coordinate stands for the place."""
    behind = [Coordinate.behind(samples, samples.predictors[name]) for name in names]
    return [
        Factor.column(samples, name, (one.crs, one.axis) if one else None) for name, one in zip(names, behind)
    ]


def thinned(samples: Samples, most: int) -> Samples:
    """About `most` rows: those of dates drawn from equal runs, and of random stations if that is not enough."""
    if len(samples) <= most:
        return samples
    chance, dates = np.random.default_rng(0), np.unique(samples.period)
    runs = np.array_split(dates, min(max(len(dates) * most // len(samples), 12), len(dates)))
    samples = samples.take(np.isin(samples.period, [chance.choice(run) for run in runs]))
    lots = np.empty(len(samples.stations))
    lots[np.lexsort(samples.stations.places.lonlat)] = chance.random(len(lots))
    return samples.take(lots[samples.station] < most / len(samples))


def box_around(samples: Samples) -> Places:
    """Points all over the stations' extent, which stand for the map where kNNDM has no other."""
    lon, lat = samples.stations.places.lonlat
    x, y = np.meshgrid(
        *(np.linspace(a.min(), a.max(), 40) for a in (lonlat(samples)[0].at(Places(lon, lat)), lat))
    )
    return Places(x.ravel(), y.ravel())
