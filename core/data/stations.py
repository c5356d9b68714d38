"""The one reader of station tables."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..feedback import SILENT, Feedback
from ..translation import tr
from .crs import LONLAT
from .intervals import UNDATED, infer_intervals
from .labels import plain_name
from .places import Places
from .samples import Samples, Stations
from .tables.options import DateOrder, Period
from .tables.table import Table, X, Y


def read_stations(
    table: str | Path | Table,
    value_field: str,
    *,
    date_field: str = "",
    id_field: str = "",
    fold_field: str = "",
    predictor_fields: Sequence[str] = (),
    elevation_field: str = "",
    x_field: str = "",
    y_field: str = "",
    crs: str = "",
    encoding: str = "",
    date_order: DateOrder = "",
    period: Period = "",
    feedback: Feedback = SILENT,
) -> Samples:
    """With an empty `value_field`, every row is kept with the value 0: points to predict for."""
    if isinstance(table, Table):
        header, crs = table.header, table.crs or crs
        rows = [row for batch in table.batches(range(len(header))) for row in zip(*batch)]
    else:
        with open(table, encoding=encoding or "utf-8-sig", newline="") as file:
            header, *rows = map(tuple, csv.reader(file))
    cells = {name.lower(): np.array(column, str) for name, column in zip(header, zip(*rows))}

    def texts(given: str, *usual: str) -> np.ndarray:
        if given and given.lower() not in cells:
            raise InputError(tr("The table has no column '{name}'.").format(name=given))
        return next((cells[n] for n in (given.lower(), *usual) if n in cells), np.full(len(rows), ""))

    def numbers(given: str, *usual: str) -> np.ndarray:
        return np.array([float("nan" if t in ("", "NA", "None") else t) for t in texts(given, *usual)])

    x, y = numbers(x_field, X, "lon", "longitude", "x"), numbers(y_field, Y, "lat", "latitude", "y")
    ids = texts(id_field, "station", "id")
    ids = ids if ids[0] else np.array([f"{a}, {b}" for a, b in zip(x, y)])
    _, first, station = np.unique(ids, return_index=True, return_inverse=True)
    dates, position = np.unique(texts(date_field, "date"), return_inverse=True)
    intervals = infer_intervals(datetime.fromisoformat(d) for d in dates if d)
    value = numbers(value_field) if value_field else np.zeros(len(rows))
    places = Places(x[first], y[first], crs or LONLAT)
    return Samples(
        value_field,
        Stations(ids[first], texts("", "name")[first], places, numbers(elevation_field, "elevation")[first]),
        tuple(intervals.values()) or (UNDATED,),
        station,
        position,
        value,
        {plain_name(name): numbers(name) for name in predictor_fields},
        texts(fold_field) if fold_field else None,
    ).without(np.isnan(value), tr("no value"))


def log_reading(samples: Samples, feedback: Feedback) -> None:
    """Say how the table was read, and which rows were left out."""
    for note in samples.notes:
        feedback.info(note)
    for reason, count in samples.left_out.items():
        feedback.warn(tr("Rows left out ({reason}): {count:,}.").format(reason=reason, count=count))
