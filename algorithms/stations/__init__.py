from ..base import Algorithm
from .import_stations import ImportStations

ALGORITHMS: list[type[Algorithm]] = [ImportStations]
