"""Whole runs: kriging beside PyKrige, a year of daily maps, and the sample beside R."""

import os
import time
from pathlib import Path

import numpy as np
from pykrige import OrdinaryKriging

from ..tests.support import COLORADO, UTM, read_tif, utm_grid, write_tif
from .measure import print_table, program, qgis_process, real_data, timed

STATIONS, CELLS = 300, 1500
VARIOGRAM = {"psill": 4.0, "range": 60_000.0, "nugget": 0.3}
# PyKrige needs 11 GB for a million cells at once, so it gets a few rows at a time.
PYKRIGE_ROWS = 10


def pykrige(kriging, grid, backend, rows):
    start = time.perf_counter()
    parts = [
        kriging.execute("grid", grid.x, grid.y[first : first + PYKRIGE_ROWS], backend=backend)
        for first in range(0, rows, PYKRIGE_ROWS)
    ]
    return time.perf_counter() - start, np.concatenate(parts, axis=1)


def kriging(folder):
    """On simulated stations."""
    grid, random = utm_grid(CELLS, CELLS, 100), np.random.default_rng(0)
    west, south, east, north = grid.bounds
    x, y = random.uniform(west, east, STATIONS), random.uniform(south, north, STATIONS)
    values = 15 + 3 * np.sin(x / 2e4) * np.cos(y / 3e4) + random.normal(0, 0.6, STATIONS)
    np.savetxt(folder / "stations.csv", np.c_[x, y, values], "%.6f", ",", header="x,y,t", comments="")
    files = {
        "STATIONS": folder / "stations.csv",
        "GRID": write_tif(folder / "grid.tif", np.zeros(grid.shape, np.uint8), grid),
        "OUTPUT": folder / "t.tif",
        "UNCERTAINTY": folder / "sd.tif",
    }
    fitted = qgis_process("ordinarykriging", VALUE_FIELD="t", TABLE_CRS=UTM, **files)
    given = qgis_process(
        "ordinarykriging",
        VALUE_FIELD="t",
        TABLE_CRS=UTM,
        VARIOGRAM=2,
        RANGE=VARIOGRAM["range"],
        PARTIAL_SILL=VARIOGRAM["psill"],
        NUGGET=VARIOGRAM["nugget"],
        **files,
    )
    peer = OrdinaryKriging(x, y, values, "exponential", VARIOGRAM)
    backend = min(("vectorized", "C"), key=lambda name: pykrige(peer, grid, name, 4 * PYKRIGE_ROWS)[0])
    seconds, (value, variance) = pykrige(peer, grid, backend, CELLS)
    print_table(
        [f"{STATIONS} stations onto {CELLS} x {CELLS}", "seconds", "GB", "times PyKrige's speed"],
        [
            [f"PyKrige, {backend}, without start-up and files", seconds, "", ""],
            ["ordinarykriging, variogram given", given.seconds, given.gigabytes, seconds / given.seconds],
            ["ordinarykriging, variogram fitted", fitted.seconds, fitted.gigabytes, seconds / fitted.seconds],
        ],
    )
    worst = max(
        abs(read_tif(files["OUTPUT"])["t"] - value).max(),
        abs(read_tif(files["UNCERTAINTY"])["t_sd"] - np.sqrt(variance)).max(),
    )
    print(f"Largest difference from PyKrige: {worst / values.std():.3%} of the data's standard deviation\n")


def croatia(folder):
    data = real_data() / "croatia-2006"
    rows = []
    for name, predictors in (("DEM only", []), ("with 92 LST images", sorted((data / "lst").glob("*.tif")))):
        run = qgis_process(
            "mapstations",
            STATIONS=data / "daily_tmean_2006.csv",
            VALUE_FIELD="tmean",
            DEM=data / "dem.tif",
            OUTPUT=folder / "t.tif",
            UNCERTAINTY=folder / "sd.tif",
            REPORT=folder / "report.html",
            **({"PREDICTORS": predictors} if predictors else {}),
        )
        rows.append([name, run.seconds, run.gigabytes, run.results["RMSE"]])
    print_table(["Croatia, 365 maps with uncertainty and report", "seconds", "GB", "RMSE"], rows)


def beside_r(folder):
    """R gets a process for each core, so its BLAS gets one thread."""
    table, dem, output = COLORADO / "monthly_1997.csv", COLORADO / "dem.tif", folder / "t.tif"
    script = [
        program("Rscript", "r-cran-fields, r-cran-gstat and r-cran-terra"),
        Path(__file__).with_name("mapping_peers.R"),
    ]
    # R's GDAL and PROJ have their own data.
    env = {key: value for key, value in os.environ.items() if not key.startswith(("GDAL", "PROJ"))}
    rows = []
    for name, peer, inputs in (
        ("mapstations", "spline", {"DEM": dem, "FOLD_FIELD": "fold"}),
        ("ordinarykriging", "kriging", {"GRID": dem}),
    ):
        ours = qgis_process(name, STATIONS=table, VALUE_FIELD="tmax", OUTPUT=output, **inputs)
        theirs = timed(*script, peer, table, "tmax", dem, output, env={**env, "OPENBLAS_NUM_THREADS": "1"})
        scores = [ours.results.get("RMSE", ""), theirs.output]
        rows.append([name, ours.seconds, theirs.seconds, theirs.seconds / ours.seconds, *scores])
    print_table(["Colorado, 12 months", "seconds", "R, seconds", "ratio", "RMSE", "R's RMSE"], rows)


def main(folder):
    kriging(folder)
    croatia(folder)
    beside_r(folder)
