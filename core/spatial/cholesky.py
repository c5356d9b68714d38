"""Cholesky factors, by the LAPACK that scipy exports to compiled code.

scipy's own Python functions hold the interpreter's lock meanwhile, so threads would take turns.
"""

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np

from ..data.arrays import Floats


class Cholesky:
    def __init__(self, symmetric: Floats) -> None:
        # LAPACK counts columns first: its lower triangle is the upper one here.
        self._factor = np.array(symmetric, np.float64, order="C")
        self.size = len(symmetric)
        _lapack("dpotrf", b"L", self.size, self._factor, self.size)
        self.log_determinant = 2 * float(np.log(self._factor.diagonal()).sum())

    def solve(self, rows: Floats) -> Floats:
        """`rows` times the inverse."""
        solved, size = np.array(rows, np.float64, order="C"), self.size
        _lapack("dpotrs", b"L", size, solved.size // size, self._factor, size, solved, size)
        return solved

    def inverse(self) -> Floats:
        half = self._factor.copy()
        _lapack("dpotri", b"L", self.size, half, self.size)
        return np.where(np.tri(self.size, dtype=bool), half.T, half)

    def whitener(self) -> Floats:
        """The inverse of the lower triangular factor."""
        half = self._factor.copy()
        _lapack("dtrtri", b"L", b"N", self.size, half, self.size)
        return np.tril(half.T)


def _lapack(name: str, *arguments: bytes | int | Floats) -> None:
    failed = ctypes.c_int()
    _routine(name, len(arguments) + 1)(*map(_pointer, arguments), ctypes.byref(failed))
    if failed.value:
        raise np.linalg.LinAlgError("The covariance matrix is not positive definite.")


def _pointer(argument: bytes | int | Floats) -> object:
    if isinstance(argument, np.ndarray):
        return argument.ctypes.data
    return argument if isinstance(argument, bytes) else ctypes.byref(ctypes.c_int(argument))


@cache
def _routine(name: str, arguments: int) -> Callable[..., None]:
    from scipy import LowLevelCallable
    from scipy.linalg import cython_lapack

    exported = LowLevelCallable.from_cython(cython_lapack, name)
    address_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    address = address_of(exported.function, exported.signature.encode())
    return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * arguments)(address)
