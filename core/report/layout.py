"""Places a figure's plots from the size of their labels.

matplotlib's own layouts draw everything twice and measure every artist, which takes three times as long.
"""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import ScaledTranslation

# All in inches.
_EDGE, _GAP, _TICKS, _LINE, _LABEL, _BAR = 0.06, 0.16, 0.12, 0.17, 0.22, 0.14


def arrange(figure: Figure, renderer: RendererAgg) -> None:
    """For a grid of plots, with at most one colour bar to its right and one legend below.

    The figure grows by what the legend and slanted labels take.
    """
    plots = [one for one in figure.axes if one.get_subplotspec()]
    bars = [one for one in figure.axes if one not in plots]
    rows, columns = plots[0].get_subplotspec().get_geometry()[:2]
    left, bottom, top, slant = np.max([_margins(plot, renderer) for plot in plots], axis=0)
    right = sum(_GAP + _BAR + _TICKS + _widest(bar.yaxis, renderer) + _LABEL + _EDGE for bar in bars)
    legend = sum(one.get_window_extent(renderer).height / figure.dpi + _EDGE for one in figure.legends)
    width, height = figure.get_figwidth(), figure.get_figheight() + rows * slant + legend
    figure.set_figheight(height)
    across, down = (width - right) / columns, (height - legend) / rows
    for number, plot in enumerate(plots):
        row, column = divmod(number, columns)
        size = max(across - left - (_GAP if plot.axison else _EDGE), _LINE), down - bottom - top
        box = np.array([column * across + left, height - (row + 1) * down + bottom, *size])
        plot.set_position(box / [width, height, width, height])
        # A translation can be longer than its plot is wide.
        label = plot.xaxis.label
        length = _width(label.get_text(), label.get_fontproperties(), renderer)
        label.set_fontsize(label.get_fontsize() * min((size[0] + 2 * _GAP) / max(length, _GAP), 1))
    for bar in bars:
        # The last of the first row, which a fixed aspect may have left narrower than its place.
        beside = plots[columns - 1].get_position()
        tall = min(beside.height * rows, 3 / height)
        middle = (beside.y1 + plots[-1].get_position().y0) / 2
        bar.set_position([beside.x1 + _GAP / width, middle - tall / 2, _BAR / width, tall])


def _margins(plot: Axes, renderer: RendererAgg) -> tuple[float, float, float, float]:
    """Left, below and above, and how much of that below is for slanted labels. The axes' labels are pinned."""
    top = _LINE * (plot.get_title().count("\n") + 1) + 2 * _EDGE
    if not plot.axison:
        return _EDGE, _EDGE, top, 0
    angle = math.radians(plot.xaxis.get_major_ticks(1)[0].label1.get_rotation())
    length = _widest(plot.xaxis, renderer)
    beside, below = _TICKS + _widest(plot.yaxis, renderer), _TICKS + _LINE + length * math.sin(angle)
    inches = plot.figure.dpi_scale_trans
    plot.xaxis.set_label_coords(0.5, 0, plot.transAxes + ScaledTranslation(0, -below, inches))
    plot.yaxis.set_label_coords(0, 0.5, plot.transAxes + ScaledTranslation(-beside - _EDGE, 0, inches))
    left = max(beside + _EDGE + _LABEL * bool(plot.get_ylabel()), length * math.cos(angle) if angle else 0)
    labelled = plot.get_xlabel() or plot.xaxis.get_major_formatter().get_offset()
    return left, below + (_LABEL if labelled else 0), top, length * math.sin(angle)


def _widest(axis: Axis, renderer: RendererAgg) -> float:
    labels = axis.get_major_formatter().format_ticks(axis.get_majorticklocs())
    font = axis.get_major_ticks(1)[0].label1.get_fontproperties()
    return max((_width(text, font, renderer) for text in sorted(map(str, labels), key=len)[-3:]), default=0)


def _width(text: str, font: FontProperties, renderer: RendererAgg) -> float:
    return renderer.get_text_width_height_descent(text, font, False)[0] / renderer.dpi if text else 0
