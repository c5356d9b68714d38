"""Runs tasks on threads. Processes are no option: they relaunch QGIS on Windows and macOS."""

import ctypes
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from itertools import islice, product
from pathlib import Path
from typing import Any, TypeVar

from .feedback import Feedback

Task = TypeVar("Task")
Result = TypeVar("Result")

# Each thread holds a tile, so this bounds memory on large machines.
MAX_THREADS = 16

_blas_lock = threading.Lock()
_blas_users = 0
_blas_before: dict[str, int] = {}


def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], feedback: Feedback
) -> Iterator[Result]:
    """The results in the order of the tasks, with progress and cancel. Few wait in memory at a time."""
    threads = min(feedback.threads, len(tasks), MAX_THREADS)
    if threads <= 1:
        for done, task in enumerate(tasks):
            feedback.progress(done / len(tasks))
            yield work(task)
        return
    remaining = iter(tasks)
    with single_threaded_blas(), ThreadPoolExecutor(threads, initializer=_limit_blas) as pool:
        running: deque[Future[Result]] = deque(
            pool.submit(work, task) for task in islice(remaining, threads + 1)
        )
        try:
            for done in range(len(tasks)):
                feedback.progress(done / len(tasks))
                while not wait([running[0]], timeout=0.2).done:
                    feedback.check()
                running.extend(pool.submit(work, task) for task in islice(remaining, 1))
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()


@contextmanager
def single_threaded_blas() -> Iterator[None]:
    """Keep OpenBLAS from multiplying our threads with its own, and its sums in one order."""
    global _blas_users
    with _blas_lock:
        _blas_users += 1
        _limit_blas()
    try:
        yield
    finally:
        with _blas_lock:
            _blas_users -= 1
            if not _blas_users:
                for package in {"numpy", "scipy"} & sys.modules.keys():
                    for name, (_, set_threads) in _openblas_controls(package).items():
                        if name in _blas_before:
                            set_threads(_blas_before.pop(name))


def _limit_blas() -> None:
    """Called on every worker too, because builds with OpenMP keep the count for each thread."""
    for package in {"numpy", "scipy"} & sys.modules.keys():
        for name, (get_threads, set_threads) in _openblas_controls(package).items():
            _blas_before.setdefault(name, get_threads())
            set_threads(1)


@cache
def _openblas_controls(package: str) -> dict[str, tuple[Any, Any]]:
    """The thread count's getter and setter in the OpenBLAS that `package` uses. QGIS lacks threadpoolctl."""
    folder = Path(sys.modules[package].__path__[0])
    files = [*folder.parent.glob(f"{package}.libs/*openblas*"), *folder.glob("linalg/_umath_linalg*.so")]
    controls = {}
    for file, prefix, suffix in product(files, ("", "scipy_"), ("", "64_")):
        library, name = ctypes.CDLL(str(file)), f"{prefix}openblas_{{}}_num_threads{suffix}"
        if hasattr(library, name.format("set")):
            controls[f"{file}:{name}"] = (library[name.format("get")], library[name.format("set")])
    return controls
