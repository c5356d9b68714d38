from ..base import Algorithm
from .idw import Idw
from .ordinary_kriging import OrdinaryKrigingAlgorithm

ALGORITHMS: list[type[Algorithm]] = [OrdinaryKrigingAlgorithm, Idw]
