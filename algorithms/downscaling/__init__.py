from ..base import Algorithm
from .compare_downscaling import CompareDownscaling
from .in_situ_lst import InSituLst

ALGORITHMS: list[type[Algorithm]] = [CompareDownscaling, InSituLst]
