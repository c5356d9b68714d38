"""Which packages Thermoscape can use, and what for."""

import sys
from importlib.util import find_spec
from typing import NamedTuple

from ..translation import tr


class Package(NamedTuple):
    name: str
    module: str
    unlocks: str
    optional: bool = True

    @property
    def present(self) -> bool:
        return find_spec(self.module) is not None

    @property
    def distribution(self) -> str:
        # The plain one brings NVIDIA's libraries, and the small one is not built for macOS.
        return "xgboost-cpu" if self.name == "xgboost" and sys.platform != "darwin" else self.name


PACKAGES = [
    Package("scipy", "scipy", tr("Nearly everything"), optional=False),
    Package("matplotlib", "matplotlib", tr("Reports"), optional=False),
    Package("jinja2", "jinja2", tr("Reports"), optional=False),
    Package("charset-normalizer", "charset_normalizer", tr("Reading text tables"), optional=False),
    Package(
        "scikit-learn",
        "sklearn",
        tr("Training random forests, gradient boosting, support vector regression and neural networks"),
    ),
    Package("xgboost", "xgboost", tr("Training XGBoost")),
    Package("optuna", "optuna", tr("Tuning a learner's settings")),
    Package("torch", "torch", tr("Training LSTM and BiLSTM (a large download)")),
    Package("distributed", "distributed", tr("Running on a Dask cluster")),
]
# QGIS for macOS may not run the code that numba makes.
if sys.platform != "darwin":
    PACKAGES.append(Package("numba", "numba", tr("Faster wetness index and forests, with the same results")))
