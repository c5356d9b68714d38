"""The errors that users see. Each message names a cause and a remedy."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from .packages import location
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
        raise _missing(package, purpose) from None


@contextmanager
def missing_as_error() -> Iterator[None]:
    """For the packages that are imported plainly, such as scipy, which QGIS on Linux may lack."""
    from .packages.catalogue import PACKAGES

    try:
        yield
    except ModuleNotFoundError as error:
        for package in PACKAGES:
            if package.module == (error.name or "").partition(".")[0]:
                raise _missing(package.name, "Thermoscape") from None
        raise


def _missing(package: str, purpose: str) -> MissingPackage:
    if location.folder():
        message = tr(
            "{purpose} needs the package {package}. Install it under Plugins > Thermoscape > Optional packages, "
            "or let pip install it by running: qgis_process run thermoscape:installpackages -- PACKAGES={package}"
        )
    else:
        message = tr(
            "{purpose} needs the package {package}. Install it with: python -m pip install {package}"
        )
    return MissingPackage(message.format(purpose=purpose, package=package))
