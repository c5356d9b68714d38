import numpy as np
import pytest
from qgis.core import QgsProcessingException

from thermoscape.tests.support import COLORADO, read_tif

DEM = COLORADO / "dem.tif"
STATIONS = {"STATIONS": COLORADO / "monthly_1997.csv", "VALUE_FIELD": "tmax", "DEM": DEM}


def test_a_saved_model_computes_them_again_for_another_year(run, tmp_path):
    table = run(
        "samplepredictors", TIME_PREDICTORS=[0, 1], COLDEST_DAY=20, OUTPUT=tmp_path / "s.gpkg", **STATIONS
    )
    columns = table["PREDICTOR_COLUMNS"].split(";")
    assert columns == ["elevation", "day_length", "cdayt_20"]
    model = tmp_path / "model.tsm"
    run(
        "trainmodel",
        SAMPLES=table["OUTPUT"],
        VALUE_FIELD="tmax",
        PREDICTOR_FIELDS=columns,
        RESIDUALS=0,
        MODEL=model,
    )
    run(
        "predict",
        MODEL=model,
        DEM=DEM,
        START_DATE="1999-01-01",
        END_DATE="1999-07-31",
        OUTPUT=tmp_path / "o.tif",
    )
    maps = read_tif(tmp_path / "o.tif")
    assert len(maps) == 7
    assert 20 < np.mean(maps["tmax_1999-07-01"] - maps["tmax_1999-01-01"]) < 30


@pytest.mark.parametrize("algorithm", ["mapstations", "regressionkriging"])
def test_maps_ask_for_them(run, tmp_path, algorithm):
    with pytest.raises(QgsProcessingException, match="overpass time cannot be told"):
        run(algorithm, TIME_PREDICTORS=[2], OUTPUT=tmp_path / "o.tif", **STATIONS)
