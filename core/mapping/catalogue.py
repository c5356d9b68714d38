"""The methods behind METHOD. It is light to import, so that a dialog can list them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..learners.choices import LEARNERS
from ..translation import tr
from ..variable import Variable

if TYPE_CHECKING:
    from ..method import Method

# Scripts choose by position, so only ever append.
METHODS = {
    "gaussian process": tr("Terrain-aware Gaussian process"),
    "ordinary kriging": tr("Ordinary kriging"),
    **LEARNERS,
    "idw": tr("Inverse distance weighting (IDW)"),
}


def make_method(key: str, variable: Variable, **options: Any) -> Method:
    """`options` are those of `Learned`, and apply only to the learners."""
    if key in LEARNERS:
        from ..learners.method import Learned
        from .predictors import TERRAIN

        rain = variable == Variable.PRECIPITATION
        return Learned(
            key, non_negative=rain, coordinates=True, bounded=TERRAIN[1:], fill=True, anchored=True, **options
        )
    if key == "idw":
        from ..spatial.idw import InverseDistance

        return InverseDistance()
    if key == "ordinary kriging":
        from ..spatial.kriging import OrdinaryKriging

        return OrdinaryKriging(transform="square root" if variable == Variable.PRECIPITATION else "none")
    from ..spatial.gaussian_process import GaussianProcess

    return GaussianProcess(Variable(variable).value)
