"""From a table of candidates to the chosen predictors, scored by an outer loop."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ...data.sample_writer import write_samples
from ...data.samples import Samples
from ...data.staging import all_or_nothing
from ...data.stations import log_reading
from ...errors import InputError
from ...feedback import SILENT, Feedback
from ...method import Fold
from ...report.sheets import Sheet, write_sheets
from ...threads import single_threaded_blas
from ...translation import tr
from ...validation.collinearity import inflation
from ...validation.scores import Scores, score
from ...variable import Variable
from ..training import for_variable
from .explanation import Importance, fit_folds, importance_sheet, importances
from .forward import only
from .inputs import column_factors, complete, correlations, varying
from .selection import Selection, Selector
from .sheets import correlation_sheet, score_sheet


@dataclass(frozen=True)
class Selected:
    samples: Samples
    selector: Selector
    selection: Selection
    in_folds: list[list[str]]
    """What each outer fold chose."""
    scores: Scores
    """Of choosing and fitting without the rows that are scored."""
    scores_with_all: Scores
    importances: list[Importance]

    def sheets(self) -> dict[str, Sheet]:
        path = self.selection.path
        added = [
            [n for n in names if n not in before] for (names, _), (before, _) in zip(path, [((), 0), *path])
        ]
        outer = {tr("Chosen within each fold"): self.scores, tr("All candidates"): self.scores_with_all}
        return {
            "predictors": self._decisions(),
            "scores": score_sheet(outer if self.in_folds else {}, "predictors", tr("Predictors")),
            "forward": Sheet(
                {"predictors": tr("Predictors"), "added": tr("Added"), "rmse": tr("Inner RMSE")},
                [(len(names), ", ".join(new), rmse) for (names, rmse), new in zip(path, added)],
                tr(
                    "Forward selection. These errors guided the choice, so they are too low: quote those above."
                ),
            ),
            "importance": importance_sheet(self.importances),
            "correlations": correlation_sheet(self.samples),
        }

    def _decisions(self) -> Sheet:
        before, after = (
            dict(zip(names, inflation(correlations(self.samples, names), range(len(names)))))
            for names in (varying(self.samples), self.selection.names)
        )
        columns = {
            "predictor": tr("Predictor"),
            "selected": tr("Chosen"),
            "reason": tr("Reason"),
            "vif_before": tr("VIF among all"),
            "vif_after": tr("VIF among the chosen"),
            "share_of_folds": tr("Share of folds that chose it"),
        }
        rows = [
            (
                name,
                int(name in after),
                self.selection.dropped.get(name, tr("protected") if name in self.selector.protected else ""),
                before.get(name, np.nan),
                after.get(name, np.nan),
                np.mean([name in names for names in self.in_folds] or np.nan),
            )
            for name in (*self.selection.names, *self.selection.dropped)
        ]
        return Sheet(columns, rows)


@all_or_nothing()
@single_threaded_blas()
def select_predictors(
    samples: Samples,
    selector: Selector,
    *,
    variable: Variable | None = None,
    validate: bool = True,
    output: str | Path = "",
    report: str | Path = "",
    tables: str | Path = "",
    feedback: Feedback = SILENT,
) -> Selected:
    """The candidates are the samples' predictors. `output` gets every row, with the chosen ones."""
    if unknown := [name for name in selector.protected if name not in samples.predictors]:
        raise InputError(
            tr("The protected predictor '{name}' is no candidate. Add it to PREDICTOR_FIELDS.").format(
                name=unknown[0]
            )
        )
    table, method, _ = for_variable(samples, selector.method, variable)
    samples, selector = complete(table), replace(selector, method=method)
    log_reading(samples, feedback)
    folds = selector.folds(samples, feedback.part(0, 0.02)) if validate else []
    first = 0.02 + 0.9 / (1 + len(folds))
    selection = selector.select(samples, feedback.part(0.02, first))
    for name, reason in selection.dropped.items():
        feedback.info(tr("Not chosen: {name} ({reason}).").format(name=name, reason=reason))
    feedback.info(tr("Chosen: {names}.").format(names=", ".join(selection.names)))
    selected = Selected(samples, selector, selection, [], Scores(), Scores(), [])
    if folds:
        selected = _validated(selected, folds, feedback.part(first, 0.97))
    if output:
        write_samples(output, only(table, selection.names))
    if tables:
        write_sheets(tables, selected.sheets())
    if report:
        from .selection_report import write_report

        write_report(report, selected)
    return selected


def _validated(selected: Selected, folds: list[Fold], feedback: Feedback) -> Selected:
    samples, method, in_folds = selected.samples, selected.selector.method, []
    values, sd = np.full((2, len(samples)), np.nan)
    for done, fold in enumerate(folds):
        part = feedback.part(0.8 * done / len(folds), 0.8 * (done + 1) / len(folds))
        in_folds.append(selected.selector.select(samples.take(fold.train), part.part(0, 0.8)).names)
        found = method.held_out(only(samples, in_folds[-1]), [fold], part.part(0.8, 1))[0]
        values[fold.test] = found.values[fold.test]
        sd[fold.test] = np.nan if found.sd is None else found.sd[fold.test]
    scores, with_all = score(samples.value, values, sd), Scores()
    # There may be too few rows for all candidates, and a score of fewer rows would be no fair comparison.
    with suppress(InputError):
        found = method.held_out(samples, folds, feedback.part(0.8, 0.9))[0]
        if np.isfinite(found.values[np.isfinite(values)]).all():
            with_all = score(np.where(np.isfinite(values), samples.value, np.nan), found.values, found.sd)
    if not scores.count:
        raise InputError(
            tr(
                "The chosen predictors predict none of the held-out rows. "
                "Add a dated predictor, or choose a VALIDATION that holds out no dates."
            )
        )
    feedback.info(
        tr("With the choice made again in each fold ({scores.count:,} rows): RMSE {scores.rmse:.3f}.").format(
            scores=scores
        )
    )
    chosen = only(samples, selected.selection.names)
    models = fit_folds(method, chosen, folds, feedback.part(0.9, 0.97))
    factors = column_factors(chosen, selected.selection.names)
    return replace(
        selected,
        in_folds=in_folds,
        scores=scores,
        scores_with_all=with_all,
        importances=importances(models, chosen, folds, factors, feedback.part(0.97, 1)),
    )
