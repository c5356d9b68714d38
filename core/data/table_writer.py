"""Writes tables, with or without points, in the format that the file's name asks for."""

import csv
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, nullcontext
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from osgeo import gdal, ogr

from ..errors import InputError
from ..feedback import SILENT, Feedback
from ..translation import tr
from .crs import LONLAT, spatial_reference
from .geopackages import layer_name
from .memory_files import through_memory
from .places import Places
from .staging import staged, write_error

_DRIVERS = {".gpkg": "GPKG", ".shp": "ESRI Shapefile", ".geojson": "GeoJSON", ".xlsx": "XLSX", ".ods": "ODS"}
_FIELD_TYPES = {"f": ogr.OFTReal, "i": ogr.OFTInteger64, "u": ogr.OFTInteger64, "b": ogr.OFTInteger64}
# Quotes before it count too, so that the reader can take off exactly one.
_FORMULA = re.compile(r"'+[=+\-@\t\r]|[=+\-@\t\r](?![\d.]+$)")
_ROWS_AT_ONCE = 20_000
_VALUES_IN_A_STATEMENT = 500
_MOST_SHEET_ROWS = 1_048_575
# GeoPackage's header for a little-endian shape in EPSG:4326, and WKB's for a point.
_POINT_START = b"GP\x00\x01" + (4326).to_bytes(4, "little") + b"\x01\x01\x00\x00\x00"
_POINT = np.dtype([("start", "S13"), ("x", "<f8"), ("y", "<f8")])


def write_table(
    path: str | Path,
    columns: Mapping[str, np.ndarray],
    places: Places | None = None,
    feedback: Feedback = SILENT,
) -> None:
    """Columns are arrays of text or numbers; NaN is written as empty. `places` has a point for each row.

    Long columns of repeated text take least memory as arrays of objects.
    """
    check_table_path(path)
    driver = _DRIVERS.get(Path(path).suffix.lower())
    if driver in ("XLSX", "ODS") and _length(columns) > _MOST_SHEET_ROWS:
        raise InputError(
            tr("A spreadsheet cannot hold {count:,} rows. Write a .gpkg or .csv file.").format(
                count=_length(columns)
            )
        )
    with staged(path) as temporary:
        if driver is None:
            _write_csv(temporary, columns, feedback)
            return
        try:
            with (
                gdal.ExceptionMgr(useExceptions=True),
                ogr.ExceptionMgr(useExceptions=True),
                nullcontext(temporary) if driver == "GPKG" else through_memory(temporary) as target,
            ):
                _write_layer(target, driver, columns, places if holds_points(path) else None, feedback)
        except (RuntimeError, sqlite3.Error) as error:
            raise write_error(path, str(error)) from None


def check_table_path(path: str | Path) -> None:
    if Path(path).suffix.lower() not in (".csv", *_DRIVERS):
        raise InputError(
            tr("Tables cannot be written as {path}. End the name with one of: {endings}.").format(
                path=path, endings=", ".join([".csv", *_DRIVERS])
            )
        )


def holds_points(path: str | Path) -> bool:
    return Path(path).suffix.lower() not in (".csv", ".xlsx", ".ods")


def _length(columns: Mapping[str, np.ndarray]) -> int:
    return max(map(len, columns.values()), default=0)


def _parts(columns: Mapping[str, np.ndarray], feedback: Feedback) -> Iterator[slice]:
    for first in range(0, _length(columns), _ROWS_AT_ONCE):
        feedback.progress(first / _length(columns))
        yield slice(first, first + _ROWS_AT_ONCE)


def _widened(column: np.ndarray) -> np.ndarray:
    if column.dtype.kind == "b":
        return column.astype(int)
    # Through text, so that a float32 25.1 does not become 25.100000381.
    return column.astype(str).astype(float) if column.dtype.kind == "f" and column.itemsize < 8 else column


def _cells(column: np.ndarray) -> list[Any]:
    if column.dtype.kind != "f":
        return _widened(column).tolist()
    return np.where(np.isnan(column), None, _widened(column)).tolist()  # type: ignore[call-overload]


def _csv_cells(column: np.ndarray) -> list[str]:
    """Each distinct cell is spelt once."""
    if column.dtype.kind in _FIELD_TYPES:
        distinct, which = np.unique(column, return_inverse=True)
        return np.array(["" if cell is None else str(cell) for cell in _cells(distinct)], object)[
            which
        ].tolist()
    cells = column.tolist()
    spelt = {cell: _as_text("" if cell is None else str(cell)) for cell in set(cells)}
    return list(map(spelt.__getitem__, cells))


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def _write_csv(path: Path, columns: Mapping[str, np.ndarray], feedback: Feedback) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(map(_as_text, columns))
        for part in _parts(columns, feedback):
            writer.writerows(zip(*(_csv_cells(column[part]) for column in columns.values())))


def _write_layer(
    path: PurePath, driver: str, columns: Mapping[str, np.ndarray], places: Places | None, feedback: Feedback
) -> None:
    key, shape = _unused("fid", columns), _unused("geom", columns)
    options = [f"FID={key}", f"GEOMETRY_NAME={shape}", "SPATIAL_INDEX=NO"] if driver == "GPKG" else []
    options += ["ENCODING=UTF-8"] if driver == "ESRI Shapefile" else []
    name = layer_name(path)
    with gdal.GetDriverByName(driver).Create(str(path), 0, 0, 0, gdal.GDT_Unknown) as dataset:
        if places is None:
            layer = dataset.CreateLayer(name, None, ogr.wkbNone, options)
        else:
            layer = dataset.CreateLayer(name, spatial_reference(LONLAT), ogr.wkbPoint, options)
        for field, column in columns.items():
            layer.CreateField(ogr.FieldDefn(field, _FIELD_TYPES.get(column.dtype.kind, ogr.OFTString)))
        if driver != "GPKG":
            _add_features(layer, columns, places, feedback)
    if driver == "GPKG":
        _insert_rows(path, name, shape, columns, places, feedback)


def _unused(name: str, columns: Mapping[str, np.ndarray]) -> str:
    return _unused(f"{name}_", columns) if name in map(str.lower, columns) else name


def _add_features(
    layer: Any, columns: Mapping[str, np.ndarray], places: Places | None, feedback: Feedback
) -> None:
    for part in _parts(columns, feedback):
        for row, cells in enumerate(zip(*(_cells(column[part]) for column in columns.values())), part.start):
            feature = ogr.Feature(layer.GetLayerDefn())
            for index, cell in enumerate(cells):
                if cell is not None:
                    feature.SetField(index, int(cell) if isinstance(cell, bool) else cell)
            if places is not None:
                point = ogr.Geometry(ogr.wkbPoint)
                point.AddPoint_2D(*(float(axis[row]) for axis in places.lonlat))
                feature.SetGeometryDirectly(point)
            layer.CreateFeature(feature)


def _insert_rows(
    path: PurePath,
    table: str,
    shape: str,
    columns: Mapping[str, np.ndarray],
    places: Places | None,
    feedback: Feedback,
) -> None:
    """Straight into the GeoPackage's database, which is many times faster than a feature at a time."""
    names = [name.replace('"', '""') for name in (*columns, *([] if places is None else [shape]))]
    # Names cannot be bound as values are, so they are quoted.
    insert = 'INSERT INTO "{}" ("{}") VALUES ({})'.format(  # nosec B608
        table.replace('"', '""'), '", "'.join(names), ", ".join("?" * len(names))
    )
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = OFF")
        # They count the rows one by one.
        triggers = database.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?", [table]
        ).fetchall()
        for name, _ in triggers:
            database.execute(f'DROP TRIGGER "{name}"')
        for part in _parts(columns, feedback):
            # SQLite stores NaN as NULL.
            cells = [_widened(column[part]).tolist() for column in columns.values()]
            if places is not None:
                cells.append(_point_blobs(*(axis[part] for axis in places.lonlat)))
            _insert_together(database, insert, cells)
        for _, definition in triggers:
            database.execute(definition)
        database.execute("UPDATE gpkg_ogr_contents SET feature_count = ?", [_length(columns)])
        if places is not None and np.isfinite(places.lonlat[0]).any():
            extent = [float(limit(axis)) for limit in (np.nanmin, np.nanmax) for axis in places.lonlat]
            database.execute("UPDATE gpkg_contents SET min_x = ?, min_y = ?, max_x = ?, max_y = ?", extent)
        database.commit()


def _insert_together(database: sqlite3.Connection, insert: str, columns: list[list[Any]]) -> None:
    """Many rows in one statement take half the time."""
    step = max(_VALUES_IN_A_STATEMENT // len(columns), 1)
    whole = len(columns[0]) // step * step
    statement = insert + f", {insert[insert.rindex('(') :]}" * (step - 1)
    database.executemany(statement, zip(*(c[row:whole:step] for row in range(step) for c in columns)))
    database.executemany(insert, zip(*(column[whole:] for column in columns)))


def _point_blobs(lon: np.ndarray, lat: np.ndarray) -> list[bytearray]:
    points = np.empty(len(lon), _POINT)
    points["start"], points["x"], points["y"] = _POINT_START, lon, lat
    return list(map(bytearray, points.view(f"V{_POINT.itemsize}").tolist()))
