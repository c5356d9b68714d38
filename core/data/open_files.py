"""Keeps files of many bands open during a long read. Opening one takes time in proportion to its bands."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from osgeo import gdal

_MANY_BANDS = 32
_MOST_FILES = 32

_lock = threading.Lock()
_users = 0
_idle: deque[tuple[object, str, gdal.Dataset]] = deque(maxlen=_MOST_FILES)


@contextmanager
def files_kept_open() -> Iterator[None]:
    """All are closed when the last such block, on any thread, ends."""
    global _users
    with _lock:
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            while _idle and not _users:
                _idle.pop()[2].Close()


@contextmanager
def borrowed(path: str, owner: object) -> Iterator[gdal.Dataset]:
    """For one thread at a time. Only the same `owner` gets it again, since a file may have been replaced."""
    with _lock:
        found = next((i for i, idle in enumerate(_idle) if idle[0] is owner and idle[1] == path), None)
        if found is not None:
            dataset = _idle[found][2]
            del _idle[found]
    if found is None:
        dataset = gdal.Open(path)
    kept = False
    try:
        yield dataset
        if owner is not None and dataset.RasterCount > _MANY_BANDS:
            # Else GDAL's cache keeps the blocks that were read.
            dataset.FlushCache()
            with _lock:
                if kept := _users > 0:
                    _idle.append((owner, path, dataset))
    finally:
        if not kept:
            dataset.Close()
