"""Whole runs at a usual size and at ten times that, with at most 256 files open; and sizes that are refused."""

import re
import resource
import time

import numpy as np
from osgeo import gdal

from ..tests.support import read_tif
from .measure import print_table, qgis_process
from .simulated import Simulated, days


def cases(s):
    """What is counted, the usual count, the algorithm, and its inputs for a count."""

    def network(stations, dates, side, service=1):
        return {"STATIONS": s.stations(stations, dates, service), "DEM": s.dem(side), "GRID": s.dem(side)}

    def with_lst(lst, dates):
        return {**network(60, dates, 64), "PREDICTORS": lst}

    yield "daily maps of 200 x 200", 365, "mapstations", lambda n: network(100, n, 200)
    yield "cells of the DEM", 3_600_000, "mapstations", lambda n: network(100, 1, round(n**0.5))
    for name in ("mapstations", "ordinarykriging", "idw"):
        yield "stations, onto 500 x 500", 1000, name, lambda n: network(n, 1, 500)
        yield "dates of 300 stations that come and go", 300, name, lambda n: network(300, n, 100, 0.3)
    yield "files as predictors", 500, "mapstations", lambda n: with_lst(s.lst_files(64, n), n)
    yield "bands as a predictor", 1000, "mapstations", lambda n: with_lst([s.series(64, n)], n)
    yield "interleaved bands of 256 x 256", 365, "mapstations", lambda n: with_lst([s.interleaved(256, n)], n)
    yield "files", 500, "importmodis", lambda n: {"FOLDER": s.modis(64, n // 2)}
    yield (
        "daily maps of 200 x 200",
        365,
        "validatemap",
        lambda n: {"MAP": [s.series(200, n)], "REFERENCE": [s.series(200, n)]},
    )
    yield "cells of six bands", 3_600_000, "climatezones", lambda n: {"INPUT": [s.reflectance(round(n**0.5))]}
    for name in ("composite", "fillgaps"):
        yield "files", 500, name, lambda n: {"INPUT": s.lst_files(64, n)}
        yield "bands", 1000, name, lambda n: {"INPUT": [s.series(64, n)]}


def growth(s, what, usual, name, inputs):
    output = s.folder / ("out.csv" if name == "validatemap" else "out.tif")
    small, large = (
        qgis_process(name, VALUE_FIELD="t", OUTPUT=output, **inputs(count)) for count in (usual, 10 * usual)
    )
    return [
        f"`{name}`",
        f"{usual:,} {what}",
        *(f"{run.seconds:.1f} s, {run.gigabytes:.2f} GB" for run in (small, large)),
        f"{large.seconds / small.seconds:.1f}",
    ]


def refusals(s):
    """Cells of 1 m over 300 km, by CELL_SIZE or by GRID."""
    fine = s.folder / "fine.vrt"
    fine.write_text(
        '<VRTDataset rasterXSize="300000" rasterYSize="300000"><SRS>EPSG:32633</SRS><GeoTransform>'
        '350000, 1, 0, 5200000, 0, -1</GeoTransform><VRTRasterBand dataType="Float32"/></VRTDataset>'
    )
    inputs = {"STATIONS": s.stations(100, 3), "DEM": s.dem(300), "GRID": s.dem(300), "CELL_SIZE": 1}
    for name in ("mapstations", "ordinarykriging", "idw", "regressionkriging", "terrainpredictors"):
        yield name, inputs
    for name in ("wetnessindex", "distancetocoast"):
        yield name, inputs
    yield "solarirradiation", {**inputs, "START_DATE": "2020-01-01", "END_DATE": "2020-12-31"}
    yield "predict", {**inputs, "MODEL": s.model(100, 3)}
    yield "importmodis", {"FOLDER": s.modis(64, 5), "GRID": fine}
    yield "importlandsat", {"FOLDER": s.landsat(320), "GRID": fine}
    yield "importsentinel2", {"FOLDER": s.sentinel2(320), "OFFSET": 0, "GRID": fine}
    yield "downscalelst", {"COARSE": [s.lst(320, 960)], "PREDICTORS": [s.reflectance(320)], "GRID": fine}


def refusal(s, name, inputs):
    start = time.perf_counter()
    try:
        qgis_process(name, VALUE_FIELD="t", OUTPUT=s.folder / "out.tif", **inputs)
    except RuntimeError as error:
        size = re.search(r"about [\d,]+ GB", str(error))
        return [f"`{name}`", f"{time.perf_counter() - start:.1f}", size[0] if size else str(error)]
    return [f"`{name}`", "", "not refused"]


def over_four_gigabytes(s):
    """The last band is read back, and compared with that date mapped alone."""
    inputs = {"STATIONS": s.stations(100, 365), "VALUE_FIELD": "t", "GRID": s.dem(300), "CELL_SIZE": 100}
    large, alone = s.folder / "large.tif", s.folder / "out.tif"
    run = qgis_process("idw", OUTPUT=large, **inputs)
    qgis_process("idw", OUTPUT=alone, START_DATE=days(365)[-1], **inputs)
    with gdal.Open(str(large)) as file:
        np.testing.assert_allclose(file.ReadAsArray(band_list=[365]), read_tif(alone).popitem()[1], atol=1e-3)
    size = large.stat().st_size / 1e9
    large.unlink()
    return f"365 maps of 3,000 x 3,000, a file of {size:.1f} GB: {run.seconds:.0f} s, {run.gigabytes:.2f} GB"


def main(folder):
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    s = Simulated(folder)
    header = ["Algorithm", "Usual size", "Usual", "Ten times", "Times as long"]
    print_table(header, [growth(s, *case) for case in cases(s)])
    print_table(["1 m cells", "Seconds", "Size given"], [refusal(s, *case) for case in refusals(s)])
    print(over_four_gigabytes(s))
