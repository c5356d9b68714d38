from ..base import Algorithm
from .downscalelst import DownscaleLst
from .mapstations import MapStations

ALGORITHMS: list[type[Algorithm]] = [MapStations, DownscaleLst]
