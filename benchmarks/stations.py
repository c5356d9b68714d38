"""Import stations on simulated daily tables, beside two tools that only convert; and the screening's cost."""

import time
from dataclasses import replace

import numpy as np

from ..core.data.stations import read_stations
from ..core.stations.screening import gross_errors
from .measure import print_table, program, qgis_process, timed

STATIONS = 1000


def simulate(path, rows):
    random = np.random.default_rng(0)
    days = (np.datetime64("2000-01-01") + np.arange(rows // STATIONS)).astype(str).tolist()
    weather = 15 - 10 * np.cos(np.arange(len(days)) / 58.1) + random.normal(0, 3, len(days))
    with open(path, "w", encoding="utf-8") as file:
        file.write("station,name,lon,lat,elevation,date,tmax\n")
        for station in range(STATIONS):
            lon, lat, height = random.uniform((-8, 37, 0), (2, 43, 2000))
            site = f"{station:05d},Estación {station},{lon:.4f},{lat:.4f},{height:.0f}"
            values = weather - 0.0065 * height + random.normal(0, 1, len(days))
            file.writelines(f"{site},{day},{value:.1f}\n" for day, value in zip(days, values.tolist()))
    return path


def qgis_points(table, folder):
    inputs = [
        f"INPUT={table}",
        "XFIELD=lon",
        "YFIELD=lat",
        "TARGET_CRS=EPSG:4326",
        f"OUTPUT={folder}/qgis.gpkg",
    ]
    run = timed("qgis_process", "run", "native:createpointslayerfromtable", "--", *inputs)
    return ["QGIS's Create points layer from table, 1,000,000 rows", run.seconds, run.gigabytes]


def main(folder):
    results = [qgis_points(simulate(folder / "daily.csv", 1_000_000), folder)]
    for rows in (1_000_000, 5_000_000):
        table = simulate(folder / "daily.csv", rows)
        outputs = {"OUTPUT": folder / "stations.gpkg", "REPORT": folder / "report.html"}
        run = qgis_process("importstations", INPUT=table, VALUE_FIELD="tmax", **outputs)
        results.append([f"importstations, {run.results['ROWS']:,} rows", run.seconds, run.gigabytes])
    run = qgis_process("importstations", INPUT=table, VALUE_FIELD="tmax", AGGREGATE=2, **outputs)
    results.append([f"the same, to {run.results['ROWS']:,} months", run.seconds, run.gigabytes])
    options = ["AUTODETECT_TYPE=YES", "X_POSSIBLE_NAMES=lon", "Y_POSSIBLE_NAMES=lat", "KEEP_GEOM_COLUMNS=NO"]
    peer = timed(
        program("ogr2ogr", "gdal-bin"),
        *(word for option in options for word in ("-oo", option)),
        *("-lco", "SPATIAL_INDEX=NO", "-a_srs", "EPSG:4326", folder / "peer.gpkg", table),
    )
    results.append([f"ogr2ogr, {rows:,} rows", peer.seconds, peer.gigabytes])
    print_table(["Whole run", "Seconds", "GB"], results)

    samples = read_stations(simulate(folder / "daily.csv", 100_000), "tmax")
    typos = np.arange(len(samples)) % 997 == 0
    samples = replace(samples, value=np.where(typos, samples.value + 50, samples.value))
    start = time.perf_counter()
    found = gross_errors(samples)
    seconds = time.perf_counter() - start
    print_table(
        ["Rows screened", "Seconds", "Values 50 °C off", "Of those, found", "Others flagged"],
        [[len(samples), seconds, typos.sum(), (found & typos).sum(), (found & ~typos).sum()]],
    )
