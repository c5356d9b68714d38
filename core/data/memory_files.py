"""GDAL's drivers for shapefiles, GeoJSON and spreadsheets overlook a full disk. Python does not."""

import uuid
from collections.abc import Callable
from pathlib import PurePosixPath

from osgeo import gdal


def made_in_memory(name: str, write: Callable[[PurePosixPath], None]) -> dict[str, bytes]:
    """The files, by name, that GDAL makes when `write` is given a path that ends in `name`."""
    folder = PurePosixPath("/vsimem", uuid.uuid4().hex)
    gdal.Mkdir(str(folder), 0o700)
    try:
        write(folder / name)
        return {
            file: bytes(gdal.VSIGetMemFileBuffer_unsafe(str(folder / file)))
            for file in gdal.ReadDir(str(folder))
        }
    finally:
        gdal.RmdirRecursive(str(folder))
