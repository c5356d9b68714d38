"""Held-out scores: pooled, and for each date and fold, with their means and confidence intervals."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..data.arrays import Integers
from ..report.sheets import Sheet
from ..translation import tr
from ..validation.confidence import SCORE_NAMES, Estimate, mean_scores
from ..validation.folds import fold_of_rows
from ..validation.scores import Scores, score_groups
from .held_out import HeldOut

if TYPE_CHECKING:
    from ..report.page import Report

_LEAST_ROWS = 3


@dataclass(frozen=True)
class ScoreSummary:
    pooled: Scores
    by_date: dict[str, Scores]
    by_fold: dict[str, Scores]
    """Both leave out groups of fewer than three rows, and are empty unless two groups remain."""

    @classmethod
    def of(cls, found: HeldOut) -> ScoreSummary:
        samples, prediction = found.samples, found.at_stations

        def by(group: Integers, names: list[str]) -> dict[str, Scores]:
            # Counted first, since leave-one-out has a fold for every row.
            enough = np.bincount(group + 1)[group + 1] >= _LEAST_ROWS
            scores = score_groups(
                np.where(enough, found.observed, np.nan), prediction.values, prediction.sd, group
            )
            kept = {names[number]: one for number, one in scores.items() if one.count >= _LEAST_ROWS}
            return kept if len(kept) > 1 else {}

        return cls(
            found.scores(prediction),
            by(samples.period, [period.label for period in samples.periods]),
            by(fold_of_rows(found.folds, len(samples)), [fold.name for fold in found.folds]),
        )

    @property
    def over_dates(self) -> dict[str, Estimate]:
        return mean_scores(self.by_date.values(), in_time=True)

    @property
    def over_folds(self) -> dict[str, Estimate]:
        return mean_scores(self.by_fold.values())

    def sheet(self) -> Sheet:
        """One table of everything: `over` says what a row is of."""

        def row(over: str, name: str, scores: Scores) -> list[object]:
            return [over, name, scores.count, *(getattr(scores, key) for key in SCORE_NAMES)]

        rows = [row("all", "pooled", self.pooled)]
        for over, groups, means in (
            ("dates", self.by_date, self.over_dates),
            ("folds", self.by_fold, self.over_folds),
        ):
            for part in ("mean", "low", "high") if groups else ():
                rows.append([over, part, len(groups), *(getattr(one, part) for one in means.values())])
        rows += [row("date", name, scores) for name, scores in self.by_date.items()]
        rows += [row("fold", name, scores) for name, scores in self.by_fold.items()]
        return Sheet({"over": "", "name": "", "count": tr("Count"), **SCORE_NAMES}, rows)

    def show(self, report: Report) -> None:
        header: list[str] = ["", tr("Pooled")]
        rows: list[list[object]] = [[label, getattr(self.pooled, key)] for key, label in SCORE_NAMES.items()]
        for title, groups, means in (
            (tr("Mean of {count:,} dates"), self.by_date, self.over_dates),
            (tr("Mean of {count:,} folds"), self.by_fold, self.over_folds),
        ):
            if groups:
                header += [title.format(count=len(groups)), tr("95 % interval")]
                for row, one in zip(rows, means.values()):
                    span = tr("{low:.3f} to {high:.3f}").format(low=one.low, high=one.high)
                    row += [one.mean, "–" if math.isnan(one.low) else span.replace(" ", "\N{NO-BREAK SPACE}")]
        caption = tr(
            "Over {count:,} held-out values. Bias and PBIAS are predicted minus observed, and there is no PBIAS "
            "where the mean is near zero. Pooled NSE and correlation include the differences between dates."
        )
        report.table(header, rows, caption.format(count=self.pooled.count), digits=3)
