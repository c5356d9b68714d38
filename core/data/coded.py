"""Long columns in which few different cells occur, and the grouping of rows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Integers


@dataclass(frozen=True)
class Coded:
    """Stands for `cells[codes]`, which is never made whole."""

    cells: np.ndarray
    codes: Integers

    @classmethod
    def constant(cls, cell: object, rows: int) -> Coded:
        return cls(np.array([cell], object), np.zeros(rows, np.uint8))

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.cells.dtype

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: int | slice) -> Any:
        return self.cells[self.codes[rows]]


def widened(cells: np.ndarray) -> np.ndarray:
    """As a table holds them: whole numbers for true and false, and double precision."""
    if cells.dtype.kind == "b":
        return cells.astype(int)
    # Through text, so that a float32 25.1 does not become 25.100000381.
    return cells.astype(str).astype(float) if cells.dtype.kind == "f" and cells.itemsize < 8 else cells


def run_starts(*keys: np.ndarray) -> Integers:
    """The first row of each run in which no key changes."""
    starts = np.zeros(len(keys[0]), bool)
    starts[:1] = True
    for key in keys:
        starts[1:] |= key[1:] != key[:-1]
    return np.flatnonzero(starts)


def groups(*keys: Integers) -> tuple[Integers, Integers]:
    """The first row of each distinct combination of `keys`, in their order, and each row's combination."""
    count = len(keys[0])
    if 4 * sum(np.count_nonzero(key[1:] != key[:-1]) + 1 for key in keys) < count:
        starts = run_starts(*keys)
        first, group = groups(*(key[starts] for key in keys))
        return starts[first], np.repeat(group, np.diff(starts, append=count))
    combined = _combined(keys)
    rows = np.arange(count, dtype=np.int32)
    if (combined[1:] > combined[:-1]).all():
        return rows, rows
    if (size := int(combined.max()) + 1) <= 4 * count:
        first = np.full(size, count, np.int32)
        np.minimum.at(first, combined, rows)
        occurs = first < count
        return first[occurs], np.cumsum(occurs, dtype=np.int32)[combined] - 1
    order = np.argsort(combined, kind="stable")
    starts = run_starts(combined[order])
    group = np.empty(count, np.int32)
    group[order] = np.repeat(rows[: len(starts)], np.diff(starts, append=count))
    return order[starts], group


def _combined(keys: tuple[Integers, ...]) -> Integers:
    combined = keys[0].astype(np.int64)
    for key in keys[1:]:
        span = int(key.max(initial=0)) + 1
        if int(combined.max(initial=0)) * span > 2**62:
            combined = np.unique(combined, return_inverse=True)[1].astype(np.int64)
        combined *= span
        combined += key
    return combined
