"""Finds values that no neighbour supports. Such a temperature is dropped; such rain is only flagged."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..data.arrays import Booleans, Floats, Integers
from ..data.samples import Block, Samples
from ..feedback import SILENT, Feedback
from ..method import Fold, Method, Model, Prediction
from ..translation import joined, tr
from .neighbours import Neighbours

_NEIGHBOURS = 8
_ROWS_AT_ONCE = 250_000
_MOST_NAMED = 10
_LEAST_DATES = 6

# How far, in degrees, a real temperature can be from a neighbour's. Hollows are colder than slopes are warmer.
_WARMER, _COLDER = 9.0, 13.0
_PER_METRE_APART = 1 / 50_000
_STEEPEST_LAPSE, _STEEPEST_INVERSION = 0.010, 0.015
_UNKNOWN_HEIGHT_DIFFERENCE = 1500.0
# A median difference between neighbours above this shows another unit, such as tenths of a degree.
_USUAL_DIFFERENCE = 3.0

_HEAVY_RAIN, _WIDESPREAD_RAIN = 50.0, 20.0


def gross_errors(samples: Samples, feedback: Feedback = SILENT) -> Booleans:
    """Temperatures that no lapse rate, inversion or cold hollow reconciles with the nearest stations.

    Such as 251 for 25.1. Heights are `predictors["elevation"]`, else the reported ones.
    """
    errors = np.zeros(len(samples), bool)
    if len(samples) < 3:
        return errors
    neighbours = Neighbours(samples)
    difference = np.abs(samples.value - _nearest_values(neighbours, len(samples), 2, feedback).T)
    compared = difference[0][np.isfinite(difference[0])]
    scale = max(float(np.median(compared)) / _USUAL_DIFFERENCE, 1) if len(compared) >= 10 else 1
    doubtful = np.flatnonzero((difference > _WARMER * scale).any(axis=0))
    for first in range(0, len(doubtful), _ROWS_AT_ONCE):
        feedback.check()
        rows = doubtful[first : first + _ROWS_AT_ONCE]
        strain = _strain(samples, neighbours, rows, scale)
        seen, close, far = np.isfinite(strain).sum(1), (strain <= 1).sum(1), (strain <= 3).sum(1)
        # The last clause keeps two mistyped values from vouching for each other.
        errors[rows] = (
            ((seen >= 4) & (close == 0)) | ((seen >= 2) & (far == 0)) | ((seen >= 5) & (far <= seen // 4))
        )
    return errors


def _nearest_values(neighbours: Neighbours, rows: int, count: int, feedback: Feedback) -> Floats:
    values = np.empty((rows, count), np.float32)
    for first in range(0, rows, _ROWS_AT_ONCE):
        feedback.progress(first / rows)
        some = np.arange(first, min(first + _ROWS_AT_ONCE, rows))
        values[some] = neighbours.values(neighbours.rows(some, count))
    return values


def _strain(samples: Samples, neighbours: Neighbours, rows: Integers, scale: float) -> Floats:
    """Each row's difference from each of its neighbours, beyond what height explains; 1 is the most that is real."""
    others = neighbours.rows(rows, _NEIGHBOURS)
    here, there = samples.station[rows, None], samples.station[others]
    warmer = (samples.value[rows, None] - neighbours.values(others)) / scale
    higher = neighbours.elevation[here] - neighbours.elevation[there]
    rate = np.where(warmer * higher < 0, _STEEPEST_LAPSE, _STEEPEST_INVERSION)
    explained = np.where(
        np.isnan(higher), _UNKNOWN_HEIGHT_DIFFERENCE * _STEEPEST_LAPSE, rate * np.abs(higher)
    )
    apart = np.linalg.norm(neighbours.metres[here] - neighbours.metres[there], axis=-1)
    return (np.abs(warmer) - explained) / (np.where(warmer > 0, _WARMER, _COLDER) + _PER_METRE_APART * apart)


def unusual_rain(samples: Samples, feedback: Feedback = SILENT) -> Booleans:
    """Rain, in mm, that is five times that at any near gauge, or none where all had much. It may well be real."""
    unusual = np.zeros(len(samples), bool)
    if len(samples) < 4:
        return unusual
    neighbours = Neighbours(samples)
    nearest = _nearest_values(neighbours, len(samples), 1, feedback)[:, 0]
    heavy = samples.value > 5 * nearest + _HEAVY_RAIN
    doubtful = np.flatnonzero(heavy | ((samples.value == 0) & (nearest > _WIDESPREAD_RAIN)))
    for first in range(0, len(doubtful), _ROWS_AT_ONCE):
        feedback.check()
        rows = doubtful[first : first + _ROWS_AT_ONCE]
        around = neighbours.values(neighbours.rows(rows, _NEIGHBOURS))
        alone = samples.value[rows] > 5 * np.nanmax(around, axis=1) + _HEAVY_RAIN
        dry = (samples.value[rows] == 0) & (np.nanmin(around, axis=1) > _WIDESPREAD_RAIN)
        unusual[rows] = (alone | dry) & (np.isfinite(around).sum(axis=1) >= 3)
    return unusual


def odd_stations(samples: Samples, *, rain: bool) -> Booleans:
    """Stations far from their neighbours date after date, as with a wrong unit or place. For °C or mm."""
    if len(samples) < _LEAST_DATES:
        return np.zeros(len(samples.stations), bool)
    neighbours = Neighbours(samples)
    rows = np.sort(np.random.default_rng(0).permutation(len(samples))[:_ROWS_AT_ONCE])
    others = neighbours.rows(rows, _NEIGHBOURS)
    rows, others = rows[others[:, 3] >= 0], others[others[:, 3] >= 0]

    def total(values: Floats | Booleans | None = None) -> Floats:
        return np.bincount(samples.station[rows], values, len(samples.stations)).astype(float)

    if rain:
        own, around = total(samples.value[rows]), neighbours.values(others)
        usual = total(np.nansum(around, axis=1) / (others >= 0).sum(axis=1))
        odd = (own > 5 * usual + 10 * _HEAVY_RAIN) | (usual > 5 * own + 5 * _HEAVY_RAIN)
    else:
        odd = total(np.nanmin(_strain(samples, neighbours, rows, 1), axis=1) > 0.5) > 0.7 * total()
    return odd & (total() >= _LEAST_DATES)


def name_rows(samples: Samples, chosen: Booleans) -> str:
    """Station, date and value of the first few, for a sentence."""
    rows = np.flatnonzero(chosen)
    named = [
        f"{samples.stations.ids[samples.station[row]]} {samples.periods[samples.period[row]].label}".rstrip()
        + f" ({samples.value[row]:g})"
        for row in rows[:_MOST_NAMED]
    ]
    return ", ".join(named) + (", …" if len(rows) > _MOST_NAMED else "")


@dataclass(frozen=True)
class ScreenedModel(Model):
    model: Model
    dropped: int
    named: str

    @property
    def predictors(self) -> tuple[str, ...]:
        return self.model.predictors

    def describe(self) -> list[str]:
        sentence = tr(
            "Values not used because they disagree grossly with all neighbours ({count:,}): {rows}."
        )
        found = [sentence.format(count=self.dropped, rows=self.named)] if self.dropped else []
        return [*found, *self.model.describe()]

    def predict(self, block: Block, *, with_sd: bool = True) -> Prediction:
        return self.model.predict(block, with_sd=with_sd)

    def predict_rows(self, samples: Samples, rows: Integers) -> Prediction:
        return self.model.predict_rows(samples, rows)


@dataclass(frozen=True)
class Screened(Method):
    """`method`, fitted without the gross errors among the rows that it is given. For temperature."""

    method: Method

    def describe(self) -> str:
        screening = tr(
            "Before each fit, values that no lapse rate or inversion reconciles with the nearest "
            "stations of that fit were set aside."
        )
        return joined(" ", self.method.describe(), screening)

    def fit(self, samples: Samples, feedback: Feedback = SILENT) -> ScreenedModel:
        errors = gross_errors(samples, feedback.worker())
        model = self.method.fit(samples.take(~errors) if errors.any() else samples, feedback)
        return ScreenedModel(model, int(errors.sum()), name_rows(samples, errors))

    def held_out(
        self,
        samples: Samples,
        folds: Sequence[Fold],
        feedback: Feedback = SILENT,
        *,
        views: Sequence[Samples] = (),
    ) -> list[Prediction]:
        """Each fold is screened on its own training rows, and the method keeps any shortcut that it has."""
        screened = [
            replace(fold, train=fold.train[~gross_errors(samples.take(fold.train), feedback.worker())])
            for fold in folds
        ]
        return self.method.held_out(samples, screened, feedback, views=views)
