"""Every algorithm on a small and a large simulated input, beside a peer or the time to read and write."""

import csv
import time
from pathlib import Path

from osgeo import gdal
from qgis.core import QgsApplication, QgsProcessingContext, QgsProcessingFeedback

from ..algorithms.provider import GROUPS
from .measure import print_table, qgis_process, timed
from .simulated import Simulated

ALGORITHMS = {kind.key: kind for group in GROUPS for kind in group.ALGORITHMS}
# Cells along a DEM or a scene, stations, their dates, and the dates of a series.
SMALL, LARGE = (320, 40, 10, 10), (2240, 150, 12, 200)
COMPRESSED = ["TILED=YES", "INTERLEAVE=BAND", "COMPRESS=DEFLATE", "PREDICTOR=3", "ZLEVEL=1"]


def cases(s, side, count, dates, steps):
    dem, scene = {"DEM": s.dem(side)}, {"PREDICTORS": [s.reflectance(side)]}
    table = {"STATIONS": s.stations(count, dates), "DEM": s.dem(side // 4)}
    samples = {"SAMPLES": table["STATIONS"], "PREDICTOR_FIELDS": ["elevation", "lon", "lat"]}
    one_date = {"STATIONS": s.stations(5 * count, 1), "GRID": s.dem(side)}
    series, model = s.series(side // 5, steps), {"MODEL": s.model(count, dates), "DEM": table["DEM"]}
    return {
        "mapstations": table,
        "ordinarykriging": one_date,
        "idw": one_date,
        "regressionkriging": table,
        "trainmodel": samples,
        "predict": model,
        "samplepredictors": {**table, "PREDICTORS": [series]},
        "crossvalidate": table,
        "comparemethods": samples,
        "selectpredictors": samples,
        "explainmodel": {"SAMPLES": table["STATIONS"], **model},
        "autocorrelation": table,
        "validatemap": {"MAP": series, "STATIONS": table["STATIONS"]},
        "climatezones": {"INPUT": scene["PREDICTORS"]},
        "downscalelst": {"COARSE": [s.lst(side, 960)], **scene},
        "comparedownscaling": {"LST": [s.lst(side, 30)], **scene},
        "insitulst": {"INPUT": s.radiation(2500 * steps), "UPWARD_FIELD": "up", "DOWNWARD_FIELD": "down"},
        "importstations": {"INPUT": s.stations(5 * count, 5 * steps), "VARIABLE": 0},
        "importmodis": {"FOLDER": s.modis(side // 5, steps)},
        "importlandsat": {"FOLDER": s.landsat(side)},
        "importsentinel2": {"FOLDER": s.sentinel2(side), "OFFSET": 0},
        "cloudfraction": {"FOLDER": s.clouds(steps)},
        "spectralindices": {"INPUT": s.reflectance(side)},
        "composite": {"INPUT": [series]},
        "fillgaps": {"INPUT": [series]},
        "terrainpredictors": {**dem, "VARIABLES": [3, 4]},
        "solarirradiation": {**dem, "START_DATE": "2020-07-01", "END_DATE": "2020-07-31"},
        "wetnessindex": dem,
        "distancetocoast": dem,
    }


def peer(name, inputs, folder):
    """Its name and its commands, where GDAL has one."""
    options = [word for option in COMPRESSED for word in ("-co", option)]
    points = ["-oo", "AUTODETECT_TYPE=YES", "-oo", "X_POSSIBLE_NAMES=lon", "-oo", "Y_POSSIBLE_NAMES=lat"]
    tif, gpkg = folder / "peer.tif", folder / "peer.gpkg"
    for file in (tif, gpkg):
        file.unlink(missing_ok=True)
    if name == "terrainpredictors":
        return [["gdaldem", kind, inputs["DEM"], tif, *options] for kind in ("slope", "aspect")]
    if name == "importstations":
        return [["ogr2ogr", *points, "-lco", "SPATIAL_INDEX=NO", gpkg, inputs["INPUT"]]]
    if name == "idw":
        timed("ogr2ogr", *points, "-s_srs", "EPSG:4326", "-t_srs", "EPSG:32633", gpkg, inputs["STATIONS"])
        extent = ["-txe", 350_000, 650_000, "-tye", 5_200_000, 4_900_000, "-outsize", LARGE[0], LARGE[0]]
        return [
            ["gdal_grid", "-a", "invdist", "-zfield", "t", "-ot", "Float32", *extent, *options, gpkg, tif]
        ]
    return []


def input_and_output(inputs, outputs):
    """Seconds for GDAL and Python's csv module to read every input, and for GDAL to write the rasters."""
    given = [one for value in inputs.values() for one in (value if isinstance(value, list) else [value])]
    files = [file for one in given if isinstance(one, Path) for file in (one, *one.glob("*"))]
    results = [gdal.Translate("", path, format="MEM") for path in outputs if path.endswith(".tif")]
    start = time.perf_counter()
    for file in files:
        if file.suffix == ".csv":
            with file.open() as text:
                sum(map(len, csv.reader(text)))
        elif file.suffix.lower() in (".tif", ".nc"):
            gdal.Open(f'NETCDF:"{file}":CFC' if file.suffix == ".nc" else str(file)).ReadAsArray()
    for result in results:
        gdal.Translate(
            outputs[0] + ".tif", result, creationOptions=[*COMPRESSED, "NUM_THREADS=ALL_CPUS"]
        ).Close()
    return time.perf_counter() - start


def with_outputs(name, inputs, folder):
    """Only those that the dialog makes by default."""
    algorithm = ALGORITHMS[name]().create()
    wanted = [one for one in algorithm.destinationParameterDefinitions() if one.createByDefault()]
    outputs = {one.name(): str(folder / f"{one.name()}.{one.defaultFileExtension()}") for one in wanted}
    return {"VALUE_FIELD": "t", **inputs, **outputs}, list(outputs.values())


def core_seconds(name, inputs):
    """Of the algorithm's call to the core, with QGIS started and the parameters read."""

    def plain(value):
        return (
            list(map(plain, value))
            if isinstance(value, list)
            else str(value)
            if isinstance(value, Path)
            else value
        )

    algorithm = ALGORITHMS[name]().create()
    arguments = (
        {key: plain(value) for key, value in inputs.items()},
        QgsProcessingContext(),
        QgsProcessingFeedback(),
    )
    algorithm.prepare(*arguments)
    start = time.perf_counter()
    algorithm.processAlgorithm(*arguments)
    return time.perf_counter() - start


def row(name, small, large, folder):
    cells = [f"`{name}`"]
    for inputs in (small, large):
        complete, outputs = with_outputs(name, inputs, folder)
        run = qgis_process(name, **complete)
        cells += [f"{run.seconds:.1f}", f"{core_seconds(name, complete):.2f}"]
    if commands := peer(name, large, folder):
        beside = f"`{commands[0][0]}` {sum(timed(*command).seconds for command in commands):.1f}"
    else:
        beside = f"{input_and_output(large, outputs):.2f}"
    return [*cells, f"{run.gigabytes:.2f}", beside]


def plugin_start():
    """Seconds to import the plugin and to register its algorithms, in a QGIS that has just started."""
    script = (
        "import time; from qgis.core import QgsApplication as App; app = App([], False); app.initQgis();"
        "import qgis.PyQt.QtGui; start = time.perf_counter(); import thermoscape;"
        "plugin = thermoscape.classFactory(None); plugin.initProcessing(); print(time.perf_counter() - start)"
    )
    return min(float(timed("python", "-c", script).output) for _ in range(3))


def main(folder):
    application = QgsApplication([], False)
    application.initQgis()
    small, large = (cases(Simulated(folder), *size) for size in (SMALL, LARGE))
    print_table(
        [
            "Algorithm",
            "Small, s",
            "Its core, s",
            "Large, s",
            "Its core, s",
            "GB",
            "Peer, or reading and writing, s",
        ],
        [row(name, small[name], large[name], folder) for name in small],
    )
    print(f"Not measured: {', '.join(ALGORITHMS.keys() - small.keys())}")
    print(f"The plugin's share of QGIS's start: {plugin_start():.3f} s")
