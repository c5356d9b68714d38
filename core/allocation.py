"""Spares a run two kinds of upkeep that cost a short one a fifth of its time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_USUAL = gc.get_threshold()
_LARGEST_REUSED = 30 << 20


@cache
def _reuse_freed_arrays() -> None:
    # glibc returns each freed array to the system, and faults the next one in page by page, until it has
    # seen a larger block freed. Only the first such block is free of cost: later ones are filled with zeros.
    bytes(_LARGEST_REUSED)


@contextmanager
def quick_allocation() -> Iterator[None]:
    """Young garbage is collected as ever, so memory does not grow."""
    _reuse_freed_arrays()
    # Importing sets off full collections, and each walks through all of QGIS's objects.
    gc.set_threshold(*_USUAL[:2], 20 * _USUAL[2])
    try:
        yield
    finally:
        gc.set_threshold(*_USUAL)
