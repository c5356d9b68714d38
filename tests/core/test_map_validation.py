import csv
from dataclasses import astuple, replace
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thermoscape.core.data.intervals import Interval
from thermoscape.core.errors import InputError
from thermoscape.core.validation.maps import MapSeries, validate_at_points, validate_on_raster
from thermoscape.core.validation.scores import score, scores_of, tally
from thermoscape.tests.support import make_samples, utm_grid, write_tif

GRID = utm_grid(6, 4)
RAMP = np.arange(24.0).reshape(GRID.shape)
X, Y = GRID.x[[0, 2, 5]], GRID.y[[0, 1, 3]]
AT_POINTS = RAMP[[0, 1, 3], [0, 2, 5]]
DAYS = [Interval.days(date(2020, 1, 1) + timedelta(day)) for day in range(60)]


@pytest.fixture
def series(tmp_path):
    def make(name, values, grid=GRID, days=()):
        path = write_tif(tmp_path / f"{name}.tif", values, grid, names=[f"{name}_{day}" for day in days])
        return MapSeries.open([path], "", "BAND")

    return make


@given(st.integers(0, 999), st.integers(0, 50))
def test_tallies_add_up_to_the_scores_of_all_pairs(seed, cut):
    random = np.random.default_rng(seed)
    observed = 300 + random.normal(size=50)
    pairs = np.array([observed, observed + random.normal(1, 1, 50), random.uniform(0.5, 2, 50)])
    pairs[seed % 2, seed % 50] = np.nan
    total = tally(*pairs[:, :cut]) + tally(*pairs[:, cut:])
    assert astuple(scores_of(total))[:-1] == pytest.approx(astuple(score(*pairs))[:-1], rel=1e-6)


def test_points_meet_their_cell_and_date_in_celsius_too(series, tmp_path):
    mapped = series("tmax", np.array([RAMP + 280, RAMP + 290]), days=["2020-01-02", "2020-01-03"])
    values = AT_POINTS - 273.15 + np.array([[0], [279], [292]])
    values = np.column_stack([values, [9, 9, 9]])
    samples = make_samples([*X, 0], [*Y, 0], values, periods=DAYS[:3])
    found = validate_at_points(
        mapped, samples, output=tmp_path / "pairs.csv", report=tmp_path / "report.html"
    )
    assert {day: scores.bias for day, scores in found.by_date.items()} == pytest.approx(
        {"2020-01-02": 1, "2020-01-03": -2}
    )
    assert "Celsius" in found.notes[0] and found.notes[1].endswith(": 6.")
    with open(tmp_path / "pairs.csv", encoding="utf-8") as file:
        assert sorted(float(row["error"]) for row in csv.DictReader(file)) == [-2] * 3 + [1] * 3


def test_days_are_averaged_to_a_monthly_map_unless_too_few(series):
    mapped = series("tmean", np.array([RAMP + 15, RAMP + 45]), days=["2020-01-01", "2020-02-01"])
    values = AT_POINTS + np.arange(60.0)[:, None]
    values[5:25, 0] = np.nan
    scores = validate_at_points(mapped, make_samples(X, Y, values, periods=DAYS)).scores
    assert (scores.count, scores.rmse) == pytest.approx((5, 0), abs=1e-6)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_finer_raster_is_averaged_whichever_it_is(series, sign):
    fine = series("fine", RAMP, days=["2020-01-02"])
    coarse = series("coarse", RAMP.reshape(2, 2, 3, 2).mean(axis=(1, 3)) - 1, GRID.coarsened(2, 2))
    scores = validate_on_raster(*(fine, coarse)[::sign]).scores
    assert (scores.count, scores.bias, scores.rmse) == pytest.approx((6, sign, 1))


def test_what_cannot_be_paired_is_refused(series):
    mapped = series("a", np.array([RAMP, RAMP]), days=["2020-01-02", "2020-01-03"])
    for reference, message in (
        (series("b", RAMP), "cannot be paired"),
        (series("c", RAMP, days=["2021-05-05"]), "share no cell"),
        (series("d", RAMP, replace(GRID, left=0.0), days=["2020-01-02"]), "do not overlap"),
    ):
        with pytest.raises(InputError, match=message):
            validate_on_raster(mapped, reference)
    with pytest.raises(InputError, match="No point"):
        validate_at_points(mapped, make_samples(X, Y, AT_POINTS, periods=DAYS[9:10]))


def test_modis_against_landsat_at_yanco(real_data):
    paths = [
        real_data / "modis-landsat-yanco" / f"{name}_LST_cloudrm_20160308.tif"
        for name in ("Landsat", "MOD11A1")
    ]
    scores = validate_on_raster(*(MapSeries.open([path], "", "BAND") for path in paths)).scores
    assert (scores.bias, scores.rmse) == pytest.approx((4.52, 5.17), abs=0.01)
