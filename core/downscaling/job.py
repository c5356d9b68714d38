"""The job: coarse land surface temperature and fine predictors in, fine temperature out."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..data.arrays import Floats
from ..data.grid import Grid, Window
from ..data.raster_files import Band
from ..data.raster_writer import RasterOutput, RasterWriter, create_raster
from ..data.stack import Source, Stack, read_bands
from ..data.staging import all_or_nothing, scratch_folder
from ..feedback import SILENT, Feedback
from ..satellite.index_names import REFLECTANCE
from ..satellite.indices import require_bands
from ..threads import in_parallel
from ..translation import tr
from . import inputs
from .correction import TOLERANCE, tiles
from .lattice import Lattice
from .options import Settings
from .scene import Scene, TooFewCells
from .sharpener import Sharpened, Sharpener
from .summary import Pictures, Summary
from .uncertainty import Uncertainty

_DEFAULTS = Settings()


@dataclass(frozen=True)
class _Pairing:
    """What the coarse images that one `Sharpener` serves have in common."""

    coarse: Grid
    fine: tuple[tuple[str, Band], ...]
    trained_on: tuple[tuple[str, Band], ...]


def downscale_lst(
    coarse: Sequence[Source],
    predictors: Sequence[Source],
    output: str | Path,
    *,
    dem: Source | None = None,
    settings: Settings = _DEFAULTS,
    coarse_predictors: Sequence[Source] = (),
    lst_band: str = "",
    coarse_cell_size: float | None = None,
    grid: Source | None = None,
    uncertainty: str | Path = "",
    report: str | Path = "",
    feedback: Feedback = SILENT,
) -> list[Summary]:
    """Writes a band for each coarse image that has a scene, and sums up those that could be sharpened."""
    everything = inputs.lst_bands(coarse, lst_band)
    series = inputs.predictor_series(predictors, dem, feedback, everything)
    training = _coarse_reflectance(coarse_predictors, series) if coarse_predictors else {}
    bands, groups = _pair(everything, series, training, settings.max_gap, coarse_cell_size, feedback)
    fine = Stack.open(grid).grid if grid else inputs.finest_grid(dict(next(iter(groups)).fine))
    lattices = {pairing.coarse: Lattice.over(fine, pairing.coarse) for pairing in groups}
    labels = [inputs.output_label(band) for band in bands]
    summaries: dict[int, Summary] = {}
    pictures, refusal, done = None, None, 0
    with all_or_nothing(), scratch_folder() as scratch, ExitStack() as files:
        writers = [
            files.enter_context(create_raster(RasterOutput(path, labels), fine, feedback.threads))
            for path in (output, uncertainty)
            if path
        ]
        for pairing, positions in groups.items():
            lattice, sharpener = lattices[pairing.coarse], None
            for position in positions:
                step = feedback.part(done / len(bands), (done + 1) / len(bands))
                done += 1
                lst = _read_lst(bands[position], lattice.coarse, feedback)
                try:
                    if sharpener is None:
                        other = Scene(fine, dict(pairing.fine + pairing.trained_on)) if training else None
                        scene = Scene(fine, dict(pairing.fine))
                        sharpener = Sharpener(scene, lattice, settings, scratch, step.part(0, 0.3), other)
                        step = step.part(0.3, 1)
                    sharpened = sharpener.sharpen(lst, step.part(0, 0.75))
                except TooFewCells as error:
                    refusal = error
                    if len(bands) > 1:
                        feedback.warn(f"{labels[position].description}: {error}")
                    continue
                summary = summaries[position] = Summary.of(labels[position], sharpener, sharpened)
                _log(summary, settings, feedback)
                _write(sharpened, writers, position, step.part(0.75, 1))
                if report and (pictures is None or summary.trained_on > pictures.summary.trained_on):
                    pictures = Pictures.of(summary, sharpened, feedback.part(*[done / len(bands)] * 2))
        if refusal and not summaries:
            raise refusal
        ordered = [summaries[position] for position in sorted(summaries)]
        if pictures:
            from .report import write_report

            write_report(report, ordered, pictures, settings, empty=len(bands) - len(ordered))
    return ordered


def _coarse_reflectance(sources: Sequence[Source], fine: inputs.Series) -> inputs.Series:
    series = inputs.predictor_series(sources, None, SILENT)
    needed = [name for name in REFLECTANCE if name in fine]
    require_bands(needed or REFLECTANCE, series if needed else fine, tr("Training on coarse reflectance"))
    return {name: series[name] for name in needed}


def _pair(
    bands: Sequence[Band],
    series: inputs.Series,
    training: inputs.Series,
    max_gap: int,
    cell_size: float | None,
    feedback: Feedback,
) -> tuple[list[Band], dict[_Pairing, list[int]]]:
    """The bands that have a scene, and their positions by what they are paired with."""
    paired: list[Band] = []
    groups: dict[_Pairing, list[int]] = {}
    for band in bands:
        fine, trained_on = (inputs.nearest_bands(some, band.when, max_gap) for some in (series, training))
        if fine is not None and trained_on is not None:
            grid = band.grid.with_cell_size(cell_size) if cell_size else band.grid
            groups.setdefault(_Pairing(grid, tuple(fine.items()), tuple(trained_on.items())), []).append(
                len(paired)
            )
            paired.append(band)
    if not paired:
        raise inputs.no_scene_error(max_gap)
    if len(paired) < len(bands):
        feedback.warn(
            tr("Images left out for lack of predictors within {days} days: {count} of {total}.").format(
                days=max_gap, count=len(bands) - len(paired), total=len(bands)
            )
        )
    return paired, groups


def _read_lst(band: Band, grid: Grid, feedback: Feedback) -> Floats:
    values = read_bands([band], grid)[0]
    lst = inputs.as_kelvin(values, offset := inputs.kelvin_offset(values, band))
    if offset:
        feedback.info(
            tr("'{band}' is read as Celsius. The result is in kelvin.").format(band=band.label.description)
        )
    if impossible := int(np.isnan(lst).sum() - np.isnan(values).sum()):
        feedback.warn(
            tr("Coarse cells of '{band}' left out as impossible temperatures: {count:,}.").format(
                band=band.label.description, count=impossible
            )
        )
    return lst


def _log(summary: Summary, settings: Settings, feedback: Feedback) -> None:
    feedback.info(" ".join([f"{summary.label.description}:", *summary.sentences()]))
    if summary.weak:
        feedback.warn(
            tr("The predictors explain little, as is common at night, so the map has little true detail.")
        )
    if settings.residuals == "smooth" and summary.mismatch > TOLERANCE:
        feedback.warn(
            tr(
                "Some coarse values are missed by up to {kelvin:.2f} K: meeting them would take wild temperatures. "
                "Check the LST for cloud, or give a narrower footprint."
            ).format(kelvin=summary.mismatch)
        )


def _write(sharpened: Sharpened, writers: Sequence[RasterWriter], band: int, feedback: Feedback) -> None:
    layers = [sharpened.map.read, *(Uncertainty(sharpened.map).read for _ in writers[1:])]
    windows = tiles(sharpened.map.lattice.fine)

    def compute(window: Window) -> list[Floats]:
        # To a thousandth of a kelvin, which makes the file about half as large.
        return [np.round(read(window) * 1024) / 1024 for read in layers]

    for window, arrays in zip(windows, in_parallel(compute, windows, feedback)):
        for writer, values in zip(writers, arrays):
            writer.write(values, window, band)
