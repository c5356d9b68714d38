"""Puts rows straight into a GeoPackage's database, which is many times faster than a feature at a time."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePath

import numpy as np

from .coded import Coded, run_starts, widened
from .places import Places

# GeoPackage's header for a little-endian shape in EPSG:4326, and WKB's for a point.
_POINT_START = b"GP\x00\x01" + (4326).to_bytes(4, "little") + b"\x01\x01\x00\x00\x00"
_POINT = np.dtype([("start", "S13"), ("x", "<f8"), ("y", "<f8")])
_MOST_PARAMETERS = 999
_SHORTEST_RUN = 32
_ROWS_FOR_LARGE_PAGES = 100_000


def point_cells(places: Places) -> np.ndarray:
    points = np.empty(len(places), _POINT)
    points["start"], (points["x"], points["y"]) = _POINT_START, places.lonlat
    return points.view(f"V{_POINT.itemsize}")


def insert_rows(
    path: PurePath,
    table: str,
    columns: Mapping[str, np.ndarray | Coded],
    parts: Iterable[slice],
    places: Places | None,
) -> None:
    """Into the empty layer `table`, which has these columns and the extent of `places`."""
    count = max(map(len, columns.values()), default=0)
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        if count > _ROWS_FOR_LARGE_PAGES:
            database.executescript("PRAGMA page_size = 65536; VACUUM")
        # They count the rows one by one.
        triggers = database.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?", [table]
        ).fetchall()
        for name, _ in triggers:
            database.execute(f"DROP TRIGGER {_quoted(name)}")
        for part in parts:
            _insert(database, table, columns, part)
        for _, definition in triggers:
            database.execute(definition)
        database.execute("UPDATE gpkg_ogr_contents SET feature_count = ?", [count])
        if places is not None and np.isfinite(places.lonlat[0]).any():
            extent = [float(limit(axis)) for limit in (np.nanmin, np.nanmax) for axis in places.lonlat]
            database.execute("UPDATE gpkg_contents SET min_x = ?, min_y = ?, max_x = ?, max_y = ?", extent)
        database.commit()


def _insert(
    database: sqlite3.Connection, table: str, columns: Mapping[str, np.ndarray | Coded], part: slice
) -> None:
    """Handing cells to SQLite takes most of the time, so those that stay the same for many rows go once."""
    count = len(next(iter(columns.values()))[part])
    steady = {
        name: column
        for name, column in columns.items()
        if isinstance(column, Coded) and _SHORTEST_RUN * len(run_starts(column.codes[part])) <= count
    }
    starts = run_starts(np.zeros(count, bool), *(column.codes[part] for column in steady.values()))
    shared = [_cells(column.cells[column.codes[part][starts]]) for column in steady.values()]
    # A statement needs one column that varies, to have rows.
    varying = tuple(name for name in columns if name not in steady) or (steady.popitem()[0],)
    width = len(varying)
    cells: list[object] = [None] * (count * width)
    for position, name in enumerate(varying):
        cells[position::width] = _cells(columns[name][part])
    most, names = max((_MOST_PARAMETERS - len(steady)) // width, 1), tuple(steady)
    for run, (row, end) in enumerate(pairwise([*starts.tolist(), count])):
        same = [column[run] for column in shared[: len(steady)]]
        while row < end:
            # Powers of two, so that few statements have to be prepared.
            rows = 1 << (min(end - row, most).bit_length() - 1)
            statement = _statement(table, names, varying, rows)
            database.execute(statement, same + cells[row * width : (row + rows) * width])
            row += rows


def _cells(column: np.ndarray) -> list[object]:
    """SQLite stores NaN as NULL, and takes a bytearray sooner than bytes."""
    return list(map(bytearray, column.tolist())) if column.dtype.kind == "V" else widened(column).tolist()


@lru_cache(maxsize=64)
def _statement(table: str, steady: Sequence[str], varying: Sequence[str], rows: int) -> str:
    return "INSERT INTO {} ({}) SELECT {}* FROM (VALUES {})".format(  # nosec B608
        _quoted(table),
        ", ".join(map(_quoted, (*steady, *varying))),
        "?, " * len(steady),
        ", ".join([f"({', '.join('?' * len(varying))})"] * rows),
    )


def _quoted(name: str) -> str:
    """Names cannot be bound as values are."""
    return '"{}"'.format(name.replace('"', '""'))
