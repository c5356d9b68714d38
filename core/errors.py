"""The errors that users see. Each message names a cause and a remedy."""

import importlib
from types import ModuleType

from .translation import tr


class ThermoscapeError(Exception):
    """Shown to the user as it is, without a traceback."""


class InputError(ThermoscapeError):
    """The data or the settings cannot give a right result."""


class OutputError(ThermoscapeError):
    """A result could not be written."""


class MissingPackage(ThermoscapeError):
    """An optional package is needed."""


class Cancelled(ThermoscapeError):
    """The user stopped the run."""


def require(module: str, package: str, purpose: str) -> ModuleType:
    """Import an optional `module`, or say that `purpose` needs `package`."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise MissingPackage(
            tr(
                "{purpose} needs the package {package}. Install it into the Python that QGIS uses "
                "(python -m pip install {package}), and start QGIS again."
            ).format(purpose=purpose, package=package)
        ) from None
