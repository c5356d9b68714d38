"""Spares a run two kinds of upkeep that cost a short one a fifth of its time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()
_LARGEST_REUSED = 30 << 20


@contextmanager
def quick_allocation() -> Iterator[None]:
    """Young garbage is collected as ever, so memory does not grow."""
    # glibc returns each freed array to the system, and faults the next one in page by page, until it has
    # seen a larger block freed. This one is never touched, so it costs nothing.
    bytes(_LARGEST_REUSED)
    # Importing sets off full collections, and each walks through all of QGIS's objects.
    gc.set_threshold(*_USUAL[:2], 20 * _USUAL[2])
    try:
        yield
    finally:
        gc.set_threshold(*_USUAL)
