from ..base import Algorithm
from .autocorrelation import Autocorrelation
from .climate_zones import ClimateZones
from .compare_methods import CompareMethods
from .cross_validate import CrossValidate
from .explain_model import ExplainModel
from .select_predictors import SelectPredictors
from .validate_map import ValidateMap

ALGORITHMS: list[type[Algorithm]] = [
    ValidateMap,
    SelectPredictors,
    CompareMethods,
    ExplainModel,
    CrossValidate,
    Autocorrelation,
    ClimateZones,
]
