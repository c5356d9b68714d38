import json

import numpy as np
import pytest
from qgis.core import QgsProcessingException

from thermoscape.tests.support import COLORADO, read_tif, write_tif
from thermoscape.tests.terrain_support import GRIDS, plane


@pytest.fixture
def dem(tmp_path):
    return write_tif(tmp_path / "dem.tif", plane(GRIDS["utm"], 30, 180), GRIDS["utm"])


def test_default_predictors_of_the_sample(run, log, tmp_path):
    bands = read_tif(run("terrainpredictors", DEM=COLORADO / "dem.tif", OUTPUT=tmp_path / "o.tif")["OUTPUT"])
    assert list(bands) == [
        *(
            "elevation",
            "longitude",
            "latitude",
            "slope",
            "northness",
            "eastness",
            "tpi_1000m",
            "sky_view",
            "twi",
        ),
        *(f"irradiation_2001-{month:02}-01" for month in range(1, 13)),
    ]
    assert np.median(bands["slope"]) == pytest.approx(0.6, abs=0.1)
    assert "no coast" in log.textLog()
    assert log.progress_seen == sorted(log.progress_seen)


def test_chosen_predictors_on_coarser_cells(run, dem, tmp_path):
    run(
        "terrainpredictors",
        DEM=dem,
        VARIABLES=[4, 7],
        RADII="100; 250",
        CELL_SIZE=410,
        OUTPUT=tmp_path / "o.tif",
    )
    bands = read_tif(tmp_path / "o.tif")
    assert list(bands) == ["aspect", "tpi_100m", "tpi_250m"]
    assert bands["aspect"] == pytest.approx(np.full((3, 3), 180), abs=0.02)
    with pytest.raises(QgsProcessingException, match="list of radii"):
        run("terrainpredictors", DEM=dem, RADII="wide", OUTPUT=tmp_path / "o.tif")


def test_wetness(run, dem, tmp_path):
    twi = read_tif(run("wetnessindex", DEM=dem, OUTPUT=tmp_path / "o.tif")["OUTPUT"])["twi"]
    assert twi[20, 20] == pytest.approx(np.log(20.5 * 30 / np.tan(np.radians(30))), abs=0.002)


def test_irradiation_by_month_and_at_an_instant(run, dem, tmp_path):
    given = {"DEM": dem, "START_DATE": "2023-06-21", "OUTPUT": tmp_path / "o.tif"}
    run("solarirradiation", END_DATE="2023-07-01", **given)
    assert list(read_tif(tmp_path / "o.tif")) == ["irradiation_2023-06-01", "irradiation_2023-07-01"]
    run("solarirradiation", PERIOD=2, TIME="10:30", COMPONENTS=[1], **given)
    assert read_tif(tmp_path / "o.tif")["beam_irradiance_2023-06-21"][20, 20] == pytest.approx(
        888.4, abs=0.05
    )


def test_distance_to_a_coastline_in_another_crs(run, dem, tmp_path):
    coast = tmp_path / "coast.geojson"
    coast.write_text(json.dumps({"type": "LineString", "coordinates": [[10, 44], [20, 44]]}))
    run("distancetocoast", DEM=dem, COAST=coast, OUTPUT=tmp_path / "o.tif")
    assert read_tif(tmp_path / "o.tif")["distance_to_coast"][20, 20] == pytest.approx(111_122, abs=5)
    with pytest.raises(QgsProcessingException, match="no coast"):
        run("distancetocoast", DEM=dem, OUTPUT=tmp_path / "o.tif")
