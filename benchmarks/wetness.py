"""The wetness index beside GRASS r.watershed and SAGA, each with multiple flow directions."""

import numpy as np

from .measure import print_table, program, qgis_process, timed
from .terrain import OLYMPICS, grass, large_dem, only_band, real_dem


def thermoscape(folder, dem):
    run = qgis_process("wetnessindex", hide=("numba",), DEM=dem, OUTPUT=folder / "ours.tif")
    return run.seconds, only_band(folder / "ours.tif")


def r_watershed(folder, dem):
    script = "r.watershed --q elevation=dem tci=twi; r.out.gdal --q --o -c -f input=twi output=grass.tif type=Float32"
    return grass(folder, dem, script).seconds, only_band(folder / "grass.tif")


def saga(folder, dem):
    filled, slope, area, twi = (folder / f"{name}.sdat" for name in ("filled", "slope", "area", "twi"))
    steps = [
        ["ta_preprocessor", 5, "-ELEV", dem, "-FILLED", filled, "-MINSLOPE", 0.01],
        ["ta_morphometry", 0, "-ELEVATION", filled, "-SLOPE", slope],
        ["ta_hydrology", 0, "-ELEVATION", filled, "-FLOW", area, "-METHOD", 4],
        ["ta_hydrology", 20, "-SLOPE", slope, "-AREA", area, "-TWI", twi, "-CONV", 1],
    ]
    return sum(timed(program("saga_cmd", "saga"), "-f=q", *step).seconds for step in steps), only_band(twi)


def main(folder):
    programs = {"Thermoscape": thermoscape, "r.watershed": r_watershed, "SAGA": saga}
    dem = real_dem(folder, *OLYMPICS)
    maps = {name: compute(folder, dem)[1] for name, compute in programs.items()}
    known = np.all([abs(values) < 100 for values in maps.values()], axis=0)
    rows = []
    for one, other in (("Thermoscape", "r.watershed"), ("Thermoscape", "SAGA"), ("r.watershed", "SAGA")):
        a, b = maps[one][known].astype(float), maps[other][known].astype(float)
        rows.append([f"{one} and {other}", np.corrcoef(a, b)[0, 1], np.median(a - b), np.median(abs(a - b))])
    print_table(
        ["Olympics, 1,000 x 1,000", "correlation", "median difference", "median absolute difference"], rows
    )

    dem = large_dem(folder, 4000)
    seconds = {name: compute(folder, dem)[0] for name, compute in programs.items()}
    print_table(
        ["4,000 x 4,000 cells", "seconds", "ratio"],
        [[name, time, time / seconds["Thermoscape"]] for name, time in seconds.items()],
    )
