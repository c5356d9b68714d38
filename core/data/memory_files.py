"""GDAL's drivers for shapefiles, GeoJSON and spreadsheets overlook a full disk. Python does not."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from osgeo import gdal


@contextmanager
def through_memory(path: Path) -> Iterator[PurePosixPath]:
    """Where GDAL is to write. What it leaves there is copied to `path` and beside it."""
    folder = PurePosixPath("/vsimem", uuid.uuid4().hex)
    gdal.Mkdir(str(folder), 0o700)
    try:
        yield folder / path.name
        for name in gdal.ReadDir(str(folder)):
            path.with_name(name).write_bytes(gdal.VSIGetMemFileBuffer_unsafe(str(folder / name)))
    finally:
        gdal.RmdirRecursive(str(folder))
