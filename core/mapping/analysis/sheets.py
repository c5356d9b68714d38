"""Tables that selection and comparison share."""

from collections.abc import Mapping

from ...data.samples import Samples
from ...report.sheets import Sheet
from ...translation import tr
from ...validation.confidence import SCORE_NAMES
from ...validation.scores import Scores
from .inputs import correlations, varying

SCORE_COLUMNS = {"count": tr("Rows"), **SCORE_NAMES}


def score_cells(scores: Scores) -> list[float]:
    return [getattr(scores, name) for name in SCORE_COLUMNS]


def score_sheet(scores: Mapping[str, Scores], key: str, title: str) -> Sheet:
    return Sheet({key: title, **SCORE_COLUMNS}, [(name, *score_cells(one)) for name, one in scores.items()])


def correlation_sheet(samples: Samples) -> Sheet:
    predictors = varying(samples)
    names = [*predictors, samples.name]
    # No predictor's name holds a space, so these cannot clash with one.
    columns = ["variable name", *predictors, "the response"]
    return Sheet(
        dict(zip(columns, ["", *names])),
        [(name, *row) for name, row in zip(names, correlations(samples, predictors))],
    )
