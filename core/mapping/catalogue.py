"""The methods behind METHOD. It is light to import, so that a dialog can list them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..translation import tr
from ..variable import Variable

if TYPE_CHECKING:
    from ..method import Method

# Scripts choose by position, so only ever append.
METHODS = {
    "gaussian process": tr("Terrain-aware Gaussian process"),
    "ordinary kriging": tr("Ordinary kriging"),
}


def make_method(key: str, variable: Variable) -> Method:
    if key == "ordinary kriging":
        from ..spatial.kriging import OrdinaryKriging

        return OrdinaryKriging(transform="square root" if variable == Variable.PRECIPITATION else "none")
    from ..spatial.gaussian_process import GaussianProcess

    return GaussianProcess(Variable(variable).value)
