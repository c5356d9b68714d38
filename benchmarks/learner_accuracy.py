"""Every learner with its defaults on Colorado's stations, judged on a third of them that is left out."""

from pathlib import Path

from ..core.data.stack import Stack
from ..core.data.stations import read_stations
from ..core.learners.choices import LEARNERS
from ..core.learners.method import Learned
from ..core.mapping.predictors import TERRAIN, Predictors, at_elevation
from ..core.validation.folds import station_folds
from ..core.validation.scores import score
from .measure import print_table

SAMPLE = Path(__file__).resolve().parents[1] / "sample" / "colorado"
VARIABLES = ("tmax", "tmin", "precipitation")


def main(folder):
    predictors = Predictors(Stack.open(SAMPLE / "dem.tif").bands[0], Stack.open())
    cases = [(key, "none") for key in LEARNERS] + [(key, "kriging") for key in ("gls", "svr", "forest")]
    rows = [[LEARNERS[key] + (", kriged residuals" if how == "kriging" else "")] for key, how in cases]
    for variable in VARIABLES:
        samples = predictors.attach(read_stations(SAMPLE / "monthly_1997.csv", variable), TERRAIN)
        samples = at_elevation(samples, samples.stations.elevation[samples.station])
        for row, (key, how) in zip(rows, cases):
            rain = variable == "precipitation"
            method = Learned(key, residuals=how, non_negative=rain, coordinates=True, bounded=TERRAIN[1:])
            found = method.held_out(samples, station_folds(samples, 3)[:1])[0]
            scores = score(samples.value, found.values, found.sd)
            row.append(f"{scores.rmse:.2f} ({scores.coverage:.0%})")
    print_table(["RMSE (inside the 95 % interval)", *VARIABLES], rows)
