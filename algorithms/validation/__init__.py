from ..base import Algorithm
from .compare_methods import CompareMethods
from .explain_model import ExplainModel
from .select_predictors import SelectPredictors
from .validate_map import ValidateMap

ALGORITHMS: list[type[Algorithm]] = [ValidateMap, SelectPredictors, CompareMethods, ExplainModel]
