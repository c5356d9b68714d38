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
        _lapack("dpotrf", b"L", len(self), self._factor, len(self))
        self.log_determinant = 2 * float(np.log(self._factor.diagonal()).sum())

    def __len__(self) -> int:
        return len(self._factor)

    def solve(self, rows: Floats) -> Floats:
        """`rows` times the inverse."""
        solved, size = np.array(rows, np.float64, order="C"), len(self)
        _lapack("dpotrs", b"L", size, solved.size // size, self._factor, size, solved, size)
        return solved

    def inverse(self) -> Floats:
        half = self._factor.copy()
        _lapack("dpotri", b"L", len(self), half, len(self))
        return np.where(np.tri(len(self), dtype=bool), half.T, half)

    def whitener(self) -> Floats:
        """The inverse of the lower triangular factor."""
        half = self._factor.copy()
        _lapack("dtrtri", b"L", b"N", len(self), half, len(self))
        return np.tril(half.T)


def _lapack(name: str, *arguments: bytes | int | Floats) -> None:
    failed = ctypes.c_int()
    pointers = [
        ctypes.byref(ctypes.c_int(one))
        if isinstance(one, int)
        else one
        if isinstance(one, bytes)
        else one.ctypes.data
        for one in arguments
    ]
    _routine(name, len(pointers) + 1)(*pointers, ctypes.byref(failed))
    if failed.value:
        raise np.linalg.LinAlgError("The covariance matrix is not positive definite.")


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
