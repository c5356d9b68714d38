"""Every terrain predictor on a DEM the size of the Segura basin's."""

from .measure import print_table, qgis_process
from .terrain import large_dem


def main(folder):
    dem = large_dem(folder, 8000)
    run = qgis_process("terrainpredictors", DEM=dem, VARIABLES=list(range(12)), OUTPUT=folder / "all.tif")
    print_table(
        ["cells", "bands", "seconds", "peak memory, GB"], [["8,000 x 8,000", 23, run.seconds, run.gigabytes]]
    )
