"""The interpolators' options, apart from their code so that dialogs can list them without loading it."""

from enum import Enum


class Family(str, Enum):
    SPHERICAL = "spherical"
    EXPONENTIAL = "exponential"
    GAUSSIAN = "gaussian"


class Transform(str, Enum):
    NONE = "none"
    LOG = "log"
    SQUARE_ROOT = "square root"
