"""The learner behind each key of `choices.LEARNERS`. A new learner is a file, and a line in both lists."""

from .additive import Additive
from .boosting import Boosting, XGBoost
from .forest import Forest, SpatialForest
from .kernels import GaussianRegression, SupportVectors
from .learner import Learner
from .linear import Gls, Linear
from .local import Gwr
from .neighbours import Neighbours
from .network import Network
from .recurrent import BiLstm, Lstm

TYPES: dict[str, type[Learner]] = {
    "forest": Forest,
    "linear": Linear,
    "gls": Gls,
    "gam": Additive,
    "neighbours": Neighbours,
    "svr": SupportVectors,
    "boosting": Boosting,
    "xgboost": XGBoost,
    "network": Network,
    "gpr": GaussianRegression,
    "lstm": Lstm,
    "bilstm": BiLstm,
    "gwr": Gwr,
    "rfsi": SpatialForest,
}
