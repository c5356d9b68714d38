"""Grows all trees of a forest at once, by scikit-learn's rules, for the few rows of one date.

There the library spends nearly all its time on starting each tree, and leave-one-out needs thousands of forests.
"""

from __future__ import annotations

import numpy as np

from ..data.arrays import Booleans, Floats, Integers
from .trees import Nodes

_MOST_WORK = 2500


def is_small(rows: int, tried: int, leaf: int) -> bool:
    """Whether this is the quicker way. Each of a tree's nodes looks at every row."""
    return rows * tried * max(rows // leaf, 1) <= _MOST_WORK


def grow_together(
    x: Floats, y: Floats, bags: Integers, tried: int, leaf: int, random: np.random.Generator
) -> tuple[list[Nodes], Floats]:
    """`bags` (trees, rows) counts each row's draws. Returns the trees, and each one's value for each row."""
    shape = (len(bags), 2 * (len(y) // leaf) + 1)
    feature, left, right = np.full((3, *shape), -1)
    threshold, value = np.zeros((2, *shape))
    sizes, fitted = np.ones(len(bags), int), np.empty(bags.shape)
    splitter = _Splitter(x, y, tried, leaf, random)
    # The nodes of one depth, in the order of their trees, with the rows that reach them.
    tree, node = np.arange(len(bags)), np.zeros(len(bags), int)
    reach: Booleans = np.ones(bags.shape, bool)
    while len(tree):
        weights = (bags[tree] * reach).astype(float)
        value[tree, node] = means = weights @ y / weights.sum(axis=1)
        which, row = np.nonzero(reach)
        fitted[tree[which], row] = means[which]
        split, columns, cuts = splitter.best(weights)
        tree, node, reach = tree[split], node[split], reach[split]
        first = sizes[tree] + 2 * (np.arange(len(tree)) - np.searchsorted(tree, tree))
        sizes += 2 * np.bincount(tree, minlength=len(sizes))
        feature[tree, node], threshold[tree, node] = columns, cuts
        left[tree, node], right[tree, node] = first, first + 1
        below = x.T[columns] <= cuts[:, None]
        reach = np.stack([reach & below, reach & ~below], axis=1).reshape(-1, len(y))
        tree, node = tree.repeat(2), np.column_stack([first, first + 1]).ravel()
    parts = zip(sizes.tolist(), feature, threshold, left, right, value)
    return [Nodes(a[:n], b[:n], c[:n], d[:n], e[:n]) for n, a, b, c, d, e in parts], fitted


class _Splitter:
    def __init__(self, x: Floats, y: Floats, tried: int, leaf: int, random: np.random.Generator) -> None:
        self._tried, self._leaf, self._random = tried, leaf, random
        self._x, self._y = x.T.astype(float), y - y.mean()
        self._order = np.argsort(self._x)
        self._sorted = np.take_along_axis(self._x, self._order, 1)
        self._rises = np.diff(self._sorted, append=self._sorted[:, -1:]) > 0
        self._ranks = np.array([np.searchsorted(*pair) for pair in zip(self._sorted, self._x)], float).T

    def best(self, weights: Floats) -> tuple[Integers, Integers, Floats]:
        """Of nodes with these weights on the rows: those that are split, on which columns, and where."""
        nodes = np.flatnonzero(np.count_nonzero(weights, axis=1) >= 2 * self._leaf)
        weights = weights[nodes]
        columns = self._draw((weights > 0).astype(float))
        # Rows come first, so that the running sums add whole slabs.
        rows = self._order.T[:, columns]
        along = weights[np.arange(len(nodes))[:, None], rows]
        count, weight, total = (part.cumsum(axis=0) for part in (along > 0, along, along * self._y[rows]))
        allowed = self._rises.T[:, columns] & (count >= self._leaf) & (count <= count[-1] - self._leaf)
        gain = (total * weight[-1] - total[-1] * weight) ** 2 / np.maximum(weight * (weight[-1] - weight), 1)
        gain = np.where(allowed, gain, -1)
        choice = gain.max(axis=0).argmax(axis=1)
        gain, column = gain[:, np.arange(len(nodes)), choice], columns[np.arange(len(nodes)), choice]
        last, split = self._sorted[column, gain.argmax(axis=0)], gain.max(axis=0) >= 0
        values = self._x[column]
        following = np.where((weights > 0) & (values > last[:, None]), values, np.inf).min(axis=1)
        return nodes[split], column[split], (last[split] + following[split]) / 2

    def _draw(self, members: Floats) -> Integers:
        """The columns that each node tries. If none of them varies there, the next one that does."""
        varies = members.sum(axis=1)[:, None] * (members @ self._ranks**2) > (members @ self._ranks) ** 2
        shuffled = np.argsort(self._random.random(varies.shape))
        first = np.take_along_axis(varies, shuffled, 1).argmax(axis=1)
        late = np.flatnonzero(first >= self._tried)
        shuffled[late, 0] = shuffled[late, first[late]]
        return shuffled[:, : self._tried]
