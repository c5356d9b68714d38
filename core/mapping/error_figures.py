"""Held-out errors, drawn by station, date and elevation."""

from typing import NamedTuple

import numpy as np
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure

from ..data.arrays import Floats, Integers
from ..data.intervals import UNDATED
from ..data.places import Cells
from ..data.samples import Samples
from ..report import figures
from ..translation import tr
from .predictors import Predictors


class Grouped(NamedTuple):
    rows: Integers
    rmse: Floats
    bias: Floats


def grouped_errors(group: Integers, errors: Floats, groups: int) -> Grouped:
    known = np.isfinite(errors)
    count = np.bincount(group[known], minlength=groups)
    total, squares = (np.bincount(group[known], errors[known] ** power, groups) for power in (1, 2))
    divisor = np.where(count, count, np.nan)
    return Grouped(count, np.sqrt(squares / divisor), total / divisor)


def agreement_and_elevation(samples: Samples, predicted: Floats, stations: Grouped) -> Figure:
    figure, (agreement, plot) = figures.panels(2, height=3.9)
    figures.draw_agreement(agreement, samples.value, predicted, samples.unit)
    _draw_errors(plot, samples.by_station(samples.predictors["elevation"]), stations, ".", samples.unit)
    plot.set_xlabel(tr("Elevation (m)"))
    return figure


def by_date(samples: Samples, predicted: Floats) -> Figure:
    figure, (plot,) = figures.panels(height=2.6)
    errors = grouped_errors(samples.period, predicted - samples.value, len(samples.periods))
    dates = np.array([period.start for period in samples.periods], "datetime64[m]")
    _draw_errors(plot, dates, errors, ".-" if len(dates) < 100 else "-", samples.unit)
    plot.xaxis.set_major_formatter(ConciseDateFormatter(AutoDateLocator()))
    return figure


def by_station(samples: Samples, stations: Grouped, predictors: Predictors) -> Figure:
    figure, (plot,) = figures.panels(height=4.6)
    grid = figures.preview_grid(predictors.dem.grid) if predictors.dem else None
    if grid:
        heights = predictors.block(Cells(grid), (UNDATED,)).predictor("elevation").reshape(grid.shape)
        figures.draw_map(plot, heights, grid, cmap="Greys", alpha=0.55)
        rows, columns = grid.position(*samples.stations.places.coordinates(grid.crs))
        reach = np.nanpercentile(abs(stations.bias), 97) or 1
        dots = plot.scatter(
            grid.left + columns * grid.dx,
            grid.top + rows * grid.dy,
            c=stations.bias,
            s=min(34, 9000 / len(rows)),
            cmap=figures.ERROR_COLOURS,
            vmin=-reach,
            vmax=reach,
            edgecolors="#333333",
            linewidths=0.3,
        )
        figure.colorbar(dots, label=figures.literal(figures.with_unit(tr("Bias"), samples.unit)), shrink=0.8)
    return figure


def _draw_errors(plot: figures.Axes, x: np.ndarray, errors: Grouped, style: str, unit: str) -> None:
    plot.axhline(0, color=figures.GREY, linewidth=0.8)
    for values, label, colour in (
        (errors.rmse, tr("RMSE"), figures.BLUE),
        (errors.bias, tr("Bias"), figures.RED),
    ):
        plot.plot(x, values, style, color=colour, label=label, markersize=4, linewidth=1, alpha=0.75)
    plot.set_ylabel(figures.literal(figures.with_unit(tr("Error"), unit)))
    plot.legend(frameon=False, ncols=2, fontsize=9, loc="lower right", bbox_to_anchor=(1, 1))
