"""Slope and aspect beside gdaldem, and the test terrain that the other terrain benchmarks use."""

import numpy as np
from osgeo import gdal

from ..core.data.grid import Grid
from ..tests.support import read_tif, write_tif
from .measure import print_table, program, qgis_process, real_data, timed

# In UTM zone 10 north: 25 km of the Olympic Peninsula, from the shore up to 940 m.
OLYMPICS = "N48W125.tif", Grid("EPSG:32610", 392_000, 5_343_000, 25, -25, 1000, 1000)
# In UTM zone 32 north: gorges of the Maritime Alps.
ALPS = "N43E007.hgt", Grid("EPSG:32632", 345_000, 4_873_000, 80, -80, 200, 200)


def real_dem(folder, name, grid):
    """SRTM on a projected grid, with its few voids filled so that every program has the same cells."""
    source = gdal.Translate("", str(real_data() / "dem-coast" / name), format="MEM")
    gdal.FillNodata(source.GetRasterBand(1), None, 20, 0)
    options = {"width": grid.width, "height": grid.height, "outputBounds": grid.bounds, "dstSRS": grid.crs}
    warped = gdal.Warp("", source, format="MEM", resampleAlg="cubic", outputType=gdal.GDT_Float32, **options)
    return write_tif(folder / f"{name[:7]}.tif", warped.ReadAsArray(), grid)


def large_dem(folder, side):
    """Simulated: the real million cells mirrored to this size, on a plain that rises from a sea in the south."""
    heights = only_band(real_dem(folder, *OLYMPICS))
    heights = np.pad(heights, (0, side - len(heights)), mode="symmetric")
    heights += np.linspace(side / 4, -side / 20, side, dtype=np.float32)[:, None]
    grid = Grid("EPSG:25830", 500_000, 4_300_000, 25, -25, side, side)
    return write_tif(folder / "large.tif", heights.clip(0), grid)


def only_band(path):
    (values,) = read_tif(path).values()
    return values


def grass(folder, dem, script):
    """One whole run of a shell script in a new GRASS location that holds `dem`."""
    start = f"set -e; cd '{folder}'; r.in.gdal --q input='{dem}' output=dem; g.region raster=dem; "
    return timed(program("grass", "grass-core"), "--tmp-location", dem, "--exec", "sh", "-c", start + script)


def main(folder):
    dem = large_dem(folder, 4000)
    ours = qgis_process("terrainpredictors", DEM=dem, VARIABLES=[3, 4], OUTPUT=folder / "ours.tif")
    rows, seconds = [], 0
    for name, values in read_tif(folder / "ours.tif").items():
        options = ["-co", "COMPRESS=DEFLATE", "-co", "PREDICTOR=3", "-co", "ZLEVEL=1", "-co", "TILED=YES"]
        seconds += timed("gdaldem", name, dem, folder / f"{name}.tif", *options).seconds
        theirs = only_band(folder / f"{name}.tif")
        difference = abs((values - theirs + 180) % 360 - 180)[(theirs != -9999) & np.isfinite(values)]
        rows.append([name, *(f"{value:.5f}" for value in np.percentile(difference, [50, 99.9]))])
    print_table(["4,000 x 4,000 cells", "median difference from gdaldem, °", "99.9th percentile"], rows)
    print_table(["Thermoscape, s", "gdaldem, s", "ratio"], [[ours.seconds, seconds, seconds / ours.seconds]])
