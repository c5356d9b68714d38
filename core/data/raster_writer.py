"""Writes rasters: tiled, compressed Float32 GeoTIFF, with a name, a time and a unit on each band."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from osgeo import gdal

from ..errors import InputError
from ..translation import tr
from .arrays import Floats
from .crs import spatial_reference
from .grid import Grid, Window
from .labels import Label
from .staging import staged, write_error

BLOCK = 256
MAX_BANDS = 65_535
MAX_CELLS = 2_000_000_000
MAX_VALUES = 50_000_000_000
# Float rasters seldom compress to less than this share; below it, a disk is surely too small.
_BEST_COMPRESSION = 0.1


@dataclass(frozen=True)
class RasterOutput:
    path: str | Path
    bands: Sequence[Label]
    metadata: Mapping[str, str] = field(default_factory=dict)


class RasterWriter:
    def __init__(self, dataset: gdal.Dataset, path: str | Path) -> None:
        self._dataset, self._path = dataset, path

    def write(self, values: Floats, window: Window | None = None, first_band: int = 0) -> None:
        """Shape (bands, rows, columns), or (rows, columns). Windows of whole blocks write fastest."""
        row, column = window[:2] if window else (0, 0)
        values = np.asarray(values, np.float32).reshape(-1, *values.shape[-2:])
        with _reporting(self._path):
            bands = [self._dataset.GetRasterBand(first_band + 1 + index) for index in range(len(values))]
            for band, layer in zip(bands, values):
                band.WriteArray(layer, column, row)
                # Else GDAL's cache keeps the blocks, up to a twentieth of the machine's memory.
                band.FlushCache()


def check_size(grid: Grid, bands: int) -> None:
    if grid.size > MAX_CELLS or bands > MAX_BANDS or grid.size * bands > MAX_VALUES:
        raise InputError(
            tr(
                "The result would have {width:,} x {height:,} cells and {bands:,} bands, about {size:,.0f} GB. "
                "The limits are {cells:,} cells, {most_bands:,} bands and {most:,.0f} GB. "
                "Choose larger cells, a smaller area or fewer dates."
            ).format(
                width=grid.width,
                height=grid.height,
                bands=bands,
                size=grid.size * bands * 4e-9,
                cells=MAX_CELLS,
                most_bands=MAX_BANDS,
                most=MAX_VALUES * 4e-9,
            )
        )


@contextmanager
def create_raster(output: RasterOutput, grid: Grid, threads: int = 1) -> Iterator[RasterWriter]:
    """The file appears when the block, and any `all_or_nothing` around it, has ended without an error."""
    check_size(grid, len(output.bands))
    if Path(output.path).suffix.lower() not in (".tif", ".tiff"):
        raise InputError(
            tr("Rasters are written as GeoTIFF. End the name {path} with .tif.").format(path=output.path)
        )
    # Small maps get small blocks: a long series would otherwise be mostly padding.
    rows, columns = (min(BLOCK, -(-cells // 16) * 16) for cells in grid.shape)
    options = {
        "TILED": "YES",
        "BLOCKXSIZE": columns,
        "BLOCKYSIZE": rows,
        "INTERLEAVE": "BAND",
        "COMPRESS": "DEFLATE",
        "PREDICTOR": 3,
        "ZLEVEL": 1,
        "BIGTIFF": "IF_SAFER",
        "NUM_THREADS": threads,
    }
    with staged(output.path) as path:
        if shutil.disk_usage(path.parent).free < grid.size * len(output.bands) * 4 * _BEST_COMPRESSION:
            raise write_error(output.path, tr("the disk is too full"))
        with _reporting(output.path):
            dataset = gdal.GetDriverByName("GTiff").Create(
                str(path),
                grid.width,
                grid.height,
                len(output.bands),
                gdal.GDT_Float32,
                [f"{key}={value}" for key, value in options.items()],
            )
        try:
            with _reporting(output.path):
                _describe(dataset, output, grid)
            yield RasterWriter(dataset, output.path)
        except BaseException:
            _abandon(dataset)
            raise
        with _reporting(output.path):
            dataset.Close()


def write_raster(output: RasterOutput, grid: Grid, values: Floats) -> None:
    """For a raster that is in memory as a whole."""
    with create_raster(output, grid) as writer:
        writer.write(values)


def _describe(dataset: gdal.Dataset, output: RasterOutput, grid: Grid) -> None:
    dataset.SetGeoTransform(grid.geotransform)
    if grid.crs:
        dataset.SetSpatialRef(spatial_reference(grid.crs))
    dataset.SetMetadata(dict(output.metadata))
    for number, label in enumerate(output.bands, 1):
        band = dataset.GetRasterBand(number)
        band.SetNoDataValue(np.nan)
        band.SetDescription(label.description)
        band.SetUnitType(label.unit)
        band.SetMetadata(label.metadata)


def _abandon(dataset: gdal.Dataset) -> None:
    with gdal.ExceptionMgr(useExceptions=False), gdal.quiet_errors():
        # Else closing first fills every block not yet written, which would make cancel slow.
        if hasattr(dataset, "MarkSuppressOnClose"):
            dataset.MarkSuppressOnClose()
        dataset.Close()


@contextmanager
def _reporting(path: str | Path) -> Iterator[None]:
    try:
        with gdal.ExceptionMgr(useExceptions=True):
            yield
    except RuntimeError as error:
        raise write_error(path, str(error)) from None
