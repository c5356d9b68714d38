from ..base import Algorithm
from .distance_to_coast import DistanceToCoast
from .solar_irradiation import SolarIrradiation
from .terrain_predictors import TerrainPredictors
from .wetness_index import WetnessIndex

ALGORITHMS: list[type[Algorithm]] = [TerrainPredictors, WetnessIndex, SolarIrradiation, DistanceToCoast]
