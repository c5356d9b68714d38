"""Files that keep all of a cell's bands together, as GDAL's do by default: to read one band, all are unpacked."""

import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from osgeo import gdal

from ..feedback import Feedback
from .grid import Grid
from .open_files import MANY_BANDS
from .raster_files import opened, reading
from .stack import Stack
from .staging import scratch_folder, write_error

_VALUES_AT_ONCE = 16_000_000


@contextmanager
def readable_by_date(stack: Stack, feedback: Feedback) -> Iterator[Stack]:
    """The same bands, in temporary copies of the files that are interleaved."""
    with scratch_folder() as folder:
        counts = Counter(band.path for band in stack.bands)
        copies = {path: band_by_band(path, folder, feedback) for path, count in counts.items() if count > 1}
        yield Stack(replace(band, path=copies.get(band.path, band.path)) for band in stack.bands)


def band_by_band(path: str, folder: Path, feedback: Feedback) -> str:
    """The file, or a copy of its numbers and its mask in `folder` if it interleaves many bands."""
    with opened(path) as source:
        if (
            source.RasterCount <= MANY_BANDS
            or source.GetMetadataItem("INTERLEAVE", "IMAGE_STRUCTURE") != "PIXEL"
        ):
            return path
        copy = folder / uuid.uuid4().hex[:8] / Path(path).name
        copy.parent.mkdir()
        try:
            _copy(source, copy, feedback)
        except RuntimeError as error:
            raise write_error(folder, str(error)) from None
    return str(copy)


def _copy(source: gdal.Dataset, path: Path, feedback: Feedback) -> None:
    """Block by block, since GDAL's own copy keeps both files in its cache."""
    first, width, height = source.GetRasterBand(1), source.RasterXSize, source.RasterYSize
    across, down = first.GetBlockSize()
    options = ["INTERLEAVE=BAND", "COMPRESS=DEFLATE", "ZLEVEL=1", "BIGTIFF=IF_SAFER"]
    if across < width and not (across % 16 or down % 16):
        options += ["TILED=YES", f"BLOCKXSIZE={across}"]
    else:
        strips = max(_VALUES_AT_ONCE // (down * width * source.RasterCount), 1)
        across, down = width, min(down * strips, height)
    # Sparse, or closing a cancelled copy would first fill the rest of it.
    options += [f"BLOCKYSIZE={down}", f"NUM_THREADS={feedback.threads}", "SPARSE_OK=YES"]
    driver, masked = gdal.GetDriverByName("GTiff"), first.GetMaskFlags() & gdal.GMF_PER_DATASET
    with driver.Create(str(path), width, height, source.RasterCount, first.DataType, options) as copy:
        if masked:
            copy.CreateMaskBand(gdal.GMF_PER_DATASET)
        for row, column, rows, columns in Grid("", 0, 0, 1, 1, width, height).windows(down, across):
            feedback.check()
            with reading(source.GetDescription()):
                layers = source.ReadAsArray(column, row, columns, rows)
                mask = first.GetMaskBand().ReadAsArray(column, row, columns, rows) if masked else None
                source.FlushCache()
            copy.WriteArray(layers, column, row)
            if masked:
                copy.GetRasterBand(1).GetMaskBand().WriteArray(mask, column, row)
            copy.FlushCache()
