"""Writes tables, with or without points, in the format that the file's name asks for."""

import csv
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal, ogr

from ..errors import InputError
from ..translation import tr
from .crs import LONLAT, spatial_reference
from .places import Places
from .staging import staged, write_error

_DRIVERS = {".gpkg": "GPKG", ".shp": "ESRI Shapefile", ".geojson": "GeoJSON", ".xlsx": "XLSX", ".ods": "ODS"}
_FIELD_TYPES = {"f": ogr.OFTReal, "i": ogr.OFTInteger64, "u": ogr.OFTInteger64, "b": ogr.OFTInteger64}
_FORMULA = re.compile(r"[=+\-@\t\r](?![\d.]+$)")


def write_table(path: str | Path, columns: Mapping[str, np.ndarray], places: Places | None = None) -> None:
    """Columns are arrays of text or numbers; NaN is written as empty. `places` has a point for each row."""
    suffix = Path(path).suffix.lower()
    if suffix != ".csv" and suffix not in _DRIVERS:
        raise InputError(
            tr("Tables cannot be written as {path}. End the name with one of: {endings}.").format(
                path=path, endings=", ".join([".csv", *_DRIVERS])
            )
        )
    with staged(path) as temporary:
        if suffix == ".csv":
            _write_csv(temporary, columns)
            return
        try:
            with gdal.ExceptionMgr(useExceptions=True), ogr.ExceptionMgr(useExceptions=True):
                _write_layer(temporary, _DRIVERS[suffix], columns, places)
        except RuntimeError as error:
            raise write_error(path, str(error)) from None


def _cells(column: np.ndarray) -> list[Any]:
    if column.dtype.kind != "f":
        return column.tolist()
    # Through text, so that a float32 25.1 does not become 25.100000381.
    numbers = column.astype(str).astype(float) if column.dtype.itemsize < 8 else column
    return np.where(np.isnan(numbers), None, numbers).tolist()  # type: ignore[call-overload]


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def _write_csv(path: Path, columns: Mapping[str, np.ndarray]) -> None:
    cells = [
        _cells(column) if column.dtype.kind in _FIELD_TYPES else map(_as_text, column.tolist())
        for column in columns.values()
    ]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(map(_as_text, columns))
        writer.writerows(zip(*cells))


def _write_layer(path: Path, driver: str, columns: Mapping[str, np.ndarray], places: Places | None) -> None:
    dataset = gdal.GetDriverByName(driver).Create(str(path), 0, 0, 0, gdal.GDT_Unknown)
    try:
        if places is None or driver in ("XLSX", "ODS"):
            layer, points = dataset.CreateLayer(path.stem, None, ogr.wkbNone), None
        else:
            layer = dataset.CreateLayer(path.stem, spatial_reference(LONLAT), ogr.wkbPoint)
            points = np.column_stack(places.lonlat).tolist()
        for name, column in columns.items():
            layer.CreateField(ogr.FieldDefn(name, _FIELD_TYPES.get(column.dtype.kind, ogr.OFTString)))
        layer.StartTransaction()
        for row, cells in enumerate(zip(*map(_cells, columns.values()))):
            feature = ogr.Feature(layer.GetLayerDefn())
            for index, cell in enumerate(cells):
                feature.SetField2(index, cell)
            if points:
                point = ogr.Geometry(ogr.wkbPoint)
                point.AddPoint_2D(*points[row])
                feature.SetGeometryDirectly(point)
            layer.CreateFeature(feature)
        layer.CommitTransaction()
    finally:
        dataset.Close()
