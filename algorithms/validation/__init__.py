from ..base import Algorithm
from .validate_map import ValidateMap

ALGORITHMS: list[type[Algorithm]] = [ValidateMap]
