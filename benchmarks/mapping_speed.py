"""Whole runs: kriging beside PyKrige, and a year of daily maps."""

import time

import numpy as np
from pykrige import OrdinaryKriging

from ..tests.support import UTM, read_tif, utm_grid, write_tif
from .measure import print_table, qgis_process, real_data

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


def main(folder):
    kriging(folder)
    croatia(folder)
