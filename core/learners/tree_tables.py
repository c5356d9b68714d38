"""A predictor in numpy for trees of up to 64 leaves, which is several times quicker than descending them.

A tree's leaves are the bits of a word. For each predictor, a table tells which leaves each value rules out.
One leaf is left when all predictors have had their say.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..data.arrays import Floats, Integers

if TYPE_CHECKING:
    from .trees import Trees

MOST_LEAVES = 64
_TREES_AT_ONCE = 100
_ROWS_AT_ONCE = 512


def sum_by_tables(trees: Trees, x: Floats) -> Floats:
    sizes = np.diff(trees.bounds)
    word: Any = next(kind for kind in (np.uint16, np.uint32, np.uint64) if np.iinfo(kind).bits > sizes.max())
    tree = np.repeat(np.arange(len(sizes)), sizes)
    is_leaf = trees.children < 0
    values = trees.leaves[~trees.children[is_leaf]]
    firsts = trees.roots + np.arange(len(sizes), dtype=np.int32)
    below = _leaves_below(trees.children, np.arange(len(values)) - np.repeat(firsts, sizes + 1), word)
    cuts = {
        column: np.unique(trees.threshold[trees.feature == column]) for column in np.unique(trees.feature)
    }
    ranks = {column: np.searchsorted(cut, x[:, column]) for column, cut in cuts.items()}
    totals = np.zeros(len(x))
    for first in range(0, len(sizes), _TREES_AT_ONCE):
        # A power of two has its exponent, plus 127, in the high bits of a float32.
        offsets = firsts[first : first + _TREES_AT_ONCE] - 127
        every = np.bitwise_or.reduce(below[trees.roots[first : first + _TREES_AT_ONCE]], axis=1)
        tables = []
        for column, cut in cuts.items():
            splits = np.flatnonzero(
                (trees.feature == column) & (tree >= first) & (tree < first + len(offsets))
            )
            if len(splits):
                own, level = np.unique(trees.threshold[splits], return_inverse=True)
                table = _table(level, tree[splits] - first, below[splits], (len(own) + 1, len(offsets)))
                tables.append((table, np.searchsorted(own, np.append(cut, np.inf))[ranks[column]]))
        for start in range(0, len(x), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            left = every & tables[0][0].take(tables[0][1][rows], axis=0)
            for table, levels in tables[1:]:
                left &= table.take(levels[rows], axis=0)
            leaf = left.astype(np.float32).view(np.int32)
            leaf >>= 23
            leaf += offsets
            totals[rows] += np.einsum("ij->i", values.take(leaf, mode="clip"))
    return totals


def _leaves_below(children: Integers, bit: Integers, word: Any) -> Integers:
    """For each side of each split, the bits of the leaves that it leads to."""
    below = np.zeros(children.shape, word)
    below[children < 0] = word(1) << bit.astype(word)
    while (unknown := below == 0).any():
        left, right = below[children[unknown]].T
        below[unknown] = np.where((left > 0) & (right > 0), left | right, word(0))
    return below


def _table(level: Integers, tree: Integers, below: Integers, shape: tuple[int, int]) -> np.ndarray:
    """Row i has each tree's possible leaves for a value that lies above exactly i of the thresholds."""
    passed, ahead = np.zeros((2, *shape), below.dtype)
    np.bitwise_or.at(passed, (level + 1, tree), below[:, 0])
    np.bitwise_or.at(ahead, (level, tree), below[:, 1])
    return ~(np.bitwise_or.accumulate(passed) | np.bitwise_or.accumulate(ahead[::-1])[::-1])
