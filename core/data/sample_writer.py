"""Writes samples as a table that `read_stations` reads back as the same samples."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ..feedback import SILENT, Feedback
from .places import Places
from .samples import Samples
from .table_writer import holds_points, write_table
from .tables.periods import period_text


def write_samples(
    path: str | Path,
    samples: Samples,
    extra: Mapping[str, np.ndarray] | None = None,
    feedback: Feedback = SILENT,
) -> None:
    """Station, place, date, value, fold and predictors, and then the `extra` columns."""
    stations, station = samples.stations, samples.station
    lon, lat = (axis[station] for axis in stations.places.lonlat)
    columns = {"station": stations.ids.astype(object)[station]}
    if (stations.names != stations.ids).any():
        columns["name"] = stations.names.astype(object)[station]
    if not holds_points(path):
        columns.update(lon=lon, lat=lat)
    if np.isfinite(stations.elevation).any():
        name = "station_elevation" if "elevation" in samples.predictors else "elevation"
        columns[name] = stations.elevation[station]
    if samples.periods[0].dated:
        columns["date"] = np.array([period.label for period in samples.periods], object)[samples.period]
        columns["period"] = np.array(list(map(period_text, samples.periods)), object)[samples.period]
    if samples.name:
        taken = {*columns, "unit", "fold", *samples.predictors, *(extra or {})}
        columns["value" if samples.name.lower() in taken else samples.name] = samples.value
    if samples.unit:
        columns["unit"] = np.broadcast_to(np.array(samples.unit, object), len(samples))
    if samples.fold is not None:
        columns["fold"] = samples.fold
    write_table(path, {**columns, **samples.predictors, **(extra or {})}, Places(lon, lat), feedback)
