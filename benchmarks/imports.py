"""importmodis, QGIS's start included, against the same steps with GDAL's command-line tools on all cores."""

import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from osgeo import gdal

from .measure import print_table, program, qgis_process, real_data

LST = (
    "MODIS_Grid_Daily_1km_LST",
    {"LST_Day_1km": "QC_Day", "LST_Night_1km": "QC_Night"},
    "where((A>0)&((B&3)<2)&((B>>6)<3),A*float32(0.02),nan)",
)
VEGETATION = (
    "MODIS_Grid_16DAY_1km_VI",
    {f"1 km 16 days {name}": "1 km 16 days VI Quality" for name in ("EVI", "NDVI")},
    "where((A>=-2000)&((B&3)<2)&(((B>>2)&15)<=5),A*float32(0.0001),nan)",
)
OPTIONS = "TILED=YES INTERLEAVE=BAND COMPRESS=DEFLATE PREDICTOR=3 ZLEVEL=1 NUM_THREADS=ALL_CPUS"


def with_gdal(source, folder, group, layers, formula):
    def run(*command):
        subprocess.run(list(map(str, command)), check=True, capture_output=True)

    def calculate(task):
        file, layer = task
        inputs = [f'HDF4_EOS:EOS_GRID:"{file}":{group}:{name}' for name in (layer, layers[layer])]
        output = folder / f"{tasks.index(task)}.tif"
        options = ["--type=Float32", "--NoDataValue=nan", "--hideNoData", "--overwrite"]
        run(
            calculator, "-A", inputs[0], "-B", inputs[1], f"--calc={formula}", f"--outfile={output}", *options
        )
        return output

    calculator = program("gdal_calc", "gdal-bin")
    files = sorted(source.glob("*.hdf"), key=lambda file: file.name[8:])
    tasks = [(file, layer) for layer in layers for file in files]
    start = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        bands = list(pool.map(calculate, tasks))
    run("gdalbuildvrt", "-separate", folder / "gdal.vrt", *bands)
    options = [part for option in OPTIONS.split() for part in ("-co", option)]
    run("gdal_translate", *options, folder / "gdal.vrt", folder / "gdal.tif")
    return time.perf_counter() - start


def main(folder):
    gdal.UseExceptions()
    (granule,) = real_data().glob("modis-granules/MOD11A1*")
    (folder / "lst").mkdir()
    for day in range(1, 32):
        shutil.copy(granule, folder / "lst" / granule.name.replace("A2019305", f"A2019{day:03d}"))
    rows = []
    for title, source, steps in [
        ("19 MOD13A2 and MYD13A2 tiles, EVI and NDVI", real_data() / "mod13a2-series", VEGETATION),
        ("31 copies of a MOD11A1 tile, day and night", folder / "lst", LST),
    ]:
        theirs = with_gdal(source, folder, *steps)
        ours = qgis_process("importmodis", FOLDER=source, OUTPUT=folder / "ours.tif")
        results = (gdal.Open(str(folder / name)).ReadAsArray() for name in ("ours.tif", "gdal.tif"))
        np.testing.assert_allclose(*results, rtol=1e-6)
        rows.append([title, ours.seconds, theirs, theirs / ours.seconds])
    print_table(["files", "importmodis (s)", "GDAL's tools (s)", "times as fast"], rows)
