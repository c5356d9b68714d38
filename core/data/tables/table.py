"""A table from any source: a header, and cells that are read only for the columns wanted."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

Batch = Sequence[Sequence[object]]
"""Some rows, as one sequence of cells for each column wanted. A cell is text, a number or None."""

X, Y = "$x", "$y"
"""The columns under which a layer gives its points."""


@dataclass(frozen=True)
class Table:
    name: str
    header: tuple[str, ...]
    batches: Callable[[Sequence[int]], Iterator[Batch]]
    """Reads the columns at these positions in `header`."""
    crs: str = ""
    """Of the columns `X` and `Y`."""


def in_batches(rows: Iterator[Sequence[object]]) -> Iterator[Batch]:
    while some := list(islice(rows, 2000)):
        yield list(zip(*some))
