from ..base import Algorithm
from .downscalelst import DownscaleLst

ALGORITHMS: list[type[Algorithm]] = [DownscaleLst]
