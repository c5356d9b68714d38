"""Permutation importance over folds, and partial dependence with its bands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...data.arrays import Floats
from ...data.samples import Samples
from ...errors import InputError
from ...feedback import Feedback
from ...method import Fold, Method, Model
from ...report.sheets import Sheet
from ...threads import in_parallel
from ...translation import tr
from ...validation.bootstrap import resampled_rmse
from ...validation.importance import Factor, partial_dependence, shuffled_errors
from .inputs import thinned

_ROWS_FOR_DEPENDENCE = 1000


class Importance(NamedTuple):
    name: str
    rise: float
    """Of the RMSE, when the predictor is shuffled."""
    low: float
    high: float
    share: float
    """The rise over the RMSE."""
    rmse: float
    """With nothing shuffled."""


class Dependence(NamedTuple):
    name: str
    at: Floats
    mean: Floats
    error: Floats
    """The standard error of that mean over the rows."""
    refits: Floats
    """The least and the greatest of the folds' curves, each moved to the same level. NaN without folds."""


def fit_folds(method: Method, samples: Samples, folds: Sequence[Fold], feedback: Feedback) -> list[Model]:
    return list(
        in_parallel(lambda fold: method.fit(samples.take(fold.train), feedback.worker()), folds, feedback)
    )


def importances(
    models: Sequence[Model],
    samples: Samples,
    folds: Sequence[Fold],
    factors: Sequence[Factor],
    feedback: Feedback,
    repeats: int = 5,
) -> list[Importance]:
    """Each model is judged on its fold's held-out rows. The most important comes first."""

    def judge(number: int) -> Floats:
        return shuffled_errors(models[number], samples, folds[number].test, factors, repeats, feedback)

    squares = np.concatenate(list(in_parallel(judge, range(len(folds)), feedback)), axis=1)
    if not (known := np.isfinite(squares[0])).any():
        raise InputError(
            tr("The model predicts none of the held-out rows. Check their dates and predictors.")
        )
    rows, squares = np.concatenate([fold.test for fold in folds])[known], squares[:, known].clip(0)
    rmse, (draws, _) = np.sqrt(squares.mean(axis=1)), resampled_rmse(samples.take(rows), squares)
    limits = np.percentile(draws[1:] - draws[0], [2.5, 97.5], axis=1).T
    found = [
        Importance(factor.name, rise, low, high, rise / (rmse[0] or np.nan), rmse[0])
        for factor, rise, (low, high) in zip(factors, rmse[1:] - rmse[0], limits)
    ]
    return sorted(found, key=lambda one: -one.rise)


def dependences(
    model: Model,
    refits: Sequence[Model],
    samples: Samples,
    factors: Sequence[Factor],
    points: int,
    feedback: Feedback,
) -> list[Dependence]:
    """At equal steps between each factor's 2nd and 98th percentile; at its own values if these are few."""
    numbered = samples.with_predictors({"row": np.arange(len(samples), dtype=float)})
    rows = thinned(numbered, _ROWS_FOR_DEPENDENCE).predictors["row"].astype(int)

    def trace(factor: Factor) -> Dependence:
        at = np.unique(known := factor.values[np.isfinite(factor.values)])
        if len(at) > points:
            low, high = np.percentile(known, [2, 98])
            at = np.linspace(low, high, points)
        (mean, error), *others = (
            partial_dependence(m, samples, rows, factor, at, feedback) for m in (model, *refits)
        )
        curves = [curve - curve.mean() + mean.mean() for curve, _ in others] or [mean * np.nan]
        return Dependence(
            factor.name, at, mean, error, np.array([np.fmin.reduce(curves), np.fmax.reduce(curves)])
        )

    return list(in_parallel(trace, factors, feedback))


def importance_sheet(found: Sequence[Importance]) -> Sheet:
    columns = {
        "predictor": tr("Predictor"),
        "rmse_rise": tr("Rise in RMSE"),
        "low": tr("From"),
        "high": tr("To"),
        "rmse_rise_percent": tr("Rise in RMSE (%)"),
        "mse_rise_percent": tr("Rise in MSE (%)"),
    }
    return Sheet(columns, [(*one[:4], 100 * one.share, 100 * ((1 + one.share) ** 2 - 1)) for one in found])


def dependence_sheet(found: Sequence[Dependence]) -> Sheet:
    names = ("predictor", "value", "prediction", "low", "high", "refit_low", "refit_high")
    rows = [
        (one.name, *cells)
        for one in found
        for cells in zip(one.at, one.mean, one.mean - 2 * one.error, one.mean + 2 * one.error, *one.refits)
    ]
    return Sheet(dict(zip(names, names)), rows)
