"""Peak memory of importing and filling a simulated year of daily 1200 x 1200 LST tiles, half under cloud."""

import numpy as np
from scipy.ndimage import gaussian_filter

from ..tests.granules import tile_grid, write_hdf_grid
from .measure import print_table, qgis_process

CELLS = 1200


def main(folder):
    random = np.random.default_rng(0)

    def field(sigma):
        noise = gaussian_filter(random.standard_normal((CELLS, CELLS), np.float32), sigma, mode="wrap")
        return noise / noise.std()

    def moved(values):
        return np.roll(values, random.integers(CELLS, size=2), axis=(0, 1))

    terrain, weather, clouds, noise = field(3), field(60), field(40) + field(6) / 3, field(0.5)
    (folder / "year").mkdir()
    for day in range(1, 366):
        season = -float(np.cos(2 * np.pi * day / 365))
        kelvin = 290 + 12 * season + (3 + season) * terrain + 2 * moved(weather) + moved(noise) / 2
        clear = moved(clouds) < random.normal()
        layers = {"LST_Day_1km": np.uint16(kelvin * 50) * clear, "QC_Day": np.uint8(2) * ~clear}
        name = f"MYD11A1.A2019{day:03d}.h18v04.061.2020001000000.hdf"
        write_hdf_grid(folder / "year" / name, layers, tile_grid(18, 4, CELLS))
    runs = {
        "importmodis": qgis_process("importmodis", FOLDER=folder / "year", OUTPUT=folder / "lst.tif"),
        "fillgaps": qgis_process("fillgaps", INPUT=folder / "lst.tif", OUTPUT=folder / "filled.tif"),
    }
    print_table(
        ["step", "seconds", "peak GB"], [[name, run.seconds, run.gigabytes] for name, run in runs.items()]
    )
