import csv

import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer

from thermoscape.core.mapping.catalogue import METHODS
from thermoscape.core.mapping.model_file import open_model
from thermoscape.core.validation.choices import KINDS, Kind
from thermoscape.tests.support import COLORADO, read_tif

DEM = COLORADO / "dem.tif"
LINEAR, BLEND = (list(METHODS).index(key) for key in ("linear", "blend"))


def rows(path):
    with open(path, encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def stations(tmp_path):
    """A sixth of the sample's stations, for four months."""
    table = rows(COLORADO / "monthly_1997.csv")
    ids = sorted({row["station"] for row in table})[::6]
    with open(tmp_path / "stations.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, table[0])
        writer.writeheader()
        writer.writerows(row for row in table if row["station"] in ids and row["date"] < "1997-05")
    return {"STATIONS": tmp_path / "stations.csv", "VALUE_FIELD": "tmax"}


@pytest.mark.parametrize("kind", KINDS)
def test_every_scheme_gives_the_scores_of_its_held_out_table(run, stations, tmp_path, kind):
    found = run(
        "crossvalidate",
        **stations,
        PREDICTOR_FIELDS=["tmin"],
        METHOD=LINEAR,
        RESIDUALS=0,
        VALIDATION=list(KINDS).index(kind),
        FOLDS=3,
        FOLD_FIELD="fold" * (kind == Kind.COLUMN),
        HELD_OUT=tmp_path / "held.csv",
        FOLD_LAYER=tmp_path / "folds.csv",
    )
    held = [row for row in rows(tmp_path / "held.csv") if row["predicted"]]
    errors = np.array([float(row["predicted"]) - float(row["observed"]) for row in held])
    assert (found["COUNT"], found["RMSE"]) == pytest.approx((len(held), np.sqrt(np.mean(errors**2))), 1e-4)
    pairs = {(row["station"], row["fold"]) for row in rows(tmp_path / "folds.csv")}
    assert pairs >= {(row["station"], row["fold"]) for row in held}


def test_crossvalidate_and_mapstations_agree(run, stations, tmp_path):
    common = {**stations, "DEM": DEM, "VALIDATION": 3, "FOLDS": 4, "BLOCK_SIZE": 150, "BUFFER": 20}
    page, layer = tmp_path / "report.html", tmp_path / "folds.gpkg"
    checked = run("crossvalidate", **common, REPORT=page, SCORES=tmp_path / "scores.csv")
    mapped = run("mapstations", **common, CELL_SIZE=20_000, OUTPUT=tmp_path / "map.tif", FOLD_LAYER=layer)
    for name in ("RMSE", "MAE", "BIAS", "NSE", "R2", "WILLMOTT", "COVERAGE"):
        assert checked[name] == pytest.approx(mapped[name])
    dates = [float(row["rmse"]) for row in rows(tmp_path / "scores.csv") if row["over"] == "date"]
    assert checked["MEAN_RMSE_LOW"] < checked["MEAN_RMSE"] == pytest.approx(np.mean(dates))
    assert "150 km wide" in page.read_text(encoding="utf-8")
    points = QgsVectorLayer(str(layer))
    assert points.isSpatial() and {point["fold"] for point in points.getFeatures()} == set("1234")


def test_an_interpolator_is_not_validated_on_new_dates(run, stations, tmp_path):
    with pytest.raises(QgsProcessingException, match="holds out whole dates"):
        run("mapstations", **stations, DEM=DEM, VALIDATION=6, OUTPUT=tmp_path / "map.tif")
    assert not (tmp_path / "map.tif").exists()


def test_zones_feed_a_blend_that_can_be_saved_and_applied(run, stations, tmp_path, log):
    zones = run(
        "climatezones",
        INPUT=[DEM],
        OUTPUT=tmp_path / "zones.tif",
        REPORT=tmp_path / "zones.html",
        VARIANCE=tmp_path / "variance.csv",
    )
    assert np.nanmax(read_tif(zones["OUTPUT"])["zone"]) == zones["COUNT"] == zones["SUGGESTED"]
    assert [int(row["zones"]) for row in rows(zones["VARIANCE"])] == list(range(2, 9))
    common = {"DEM": DEM, "CELL_SIZE": 20_000}
    blend = {"METHOD": BLEND, "BLEND_ZONES": zones["OUTPUT"], "FOLDS": 2, "MODEL": tmp_path / "blend.tsm"}
    run("mapstations", **stations, **common, **blend, OUTPUT=tmp_path / "map.tif")
    assert "The weights for zone 1" in log.textLog()
    assert "Each zone has its own weights" in open_model(blend["MODEL"]).method
    run("predict", **common, MODEL=blend["MODEL"], OUTPUT=tmp_path / "again.tif")
    first, again = (list(read_tif(tmp_path / name).values()) for name in ("map.tif", "again.tif"))
    assert np.isfinite(first).mean() > 0.9
    np.testing.assert_allclose(again, first, atol=1e-4)


def test_autocorrelation_gives_tables_and_suggestions(run, tmp_path):
    found = run(
        "autocorrelation",
        STATIONS=COLORADO / "monthly_1997.csv",
        VALUE_FIELD="tmin",
        DEM=DEM,
        REPORT=tmp_path / "report.html",
        VARIOGRAMS=tmp_path / "variograms.csv",
        CORRELATIONS=tmp_path / "acf.csv",
    )
    assert len(rows(found["VARIOGRAMS"])) == 12
    assert {row["lag"] for row in rows(found["CORRELATIONS"])} == set("1234")
    assert 10 < found["BLOCK_SIZE"] <= 1.01 * found["RANGE"] and found["BLOCK_LENGTH"] >= 1
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("<img") == 4
