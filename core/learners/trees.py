"""A sum of regression trees as plain arrays: the form of forests and of boosting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..compiled import can_compile, compiled
from ..data.arrays import Floats, Integers
from .learner import Regressor
from .tree_tables import MOST_LEAVES, sum_by_tables

# So many rows, and so many splits, fit a core's cache together.
_ROWS_AT_ONCE = 32_768
_SPLITS_AT_ONCE = 16_384
# Fewer rows times trees do not repay loading a compiled predictor.
_SMALL_WORK = 500_000
_ORDERED_BY = 8


class Nodes(NamedTuple):
    """One tree as libraries keep it: the root first, parents before children, and -1 as a leaf's child."""

    feature: Integers
    threshold: Floats
    left: Integers
    right: Integers
    value: Floats

    @classmethod
    def from_scikit_learn(cls, estimator: Any) -> Nodes:
        tree = estimator.tree_
        # Copies, so that the library's much larger nodes can be freed.
        feature, left, right = (
            a.astype(np.int32) for a in (tree.feature, tree.children_left, tree.children_right)
        )
        return cls(feature, tree.threshold.copy(), left, right, tree.value[:, 0, 0].copy())


@dataclass(frozen=True)
class Trees(Regressor):
    """`offset` plus a leaf of each tree. A row goes to the first child if its value is at most the threshold."""

    columns: int
    offset: float
    roots: Integers
    feature: Integers
    threshold: Floats
    children: Integers
    """Shape (splits, 2): a later split of the same tree, or -1 - i for leaf i."""
    leaves: Floats

    def __post_init__(self) -> None:
        """The compiled predictors check no index, so a damaged file must fail here."""
        splits = len(self.feature)
        arrays = (self.roots, self.feature, self.threshold, self.children, self.leaves)
        leaves = splits + len(self.roots)
        shapes = [(len(self.roots),), (splits,), (splits,), (splits, 2), (leaves,)]
        if [a.dtype.str[1:] for a in arrays] != ["i4", "i4", "f4", "i4", "f8"] or shapes != [
            a.shape for a in arrays
        ]:
            raise ValueError("the trees' arrays do not match")
        named = np.concatenate([self.roots, self.children.ravel()]).astype(np.int64) + leaves
        if ((named < 0) | (named >= splits + leaves)).any() or (np.bincount(named) != 1).any():
            raise ValueError("a node has no parent, or two")
        ends = np.repeat(self.bounds[1:], np.diff(self.bounds))[:, None]
        onward = (self.children > np.arange(splits)[:, None]) & (self.children < ends)
        known = (self.feature >= 0) & (self.feature < self.columns)
        if not ((onward | (self.children < 0)).all() and known.all()):
            raise ValueError("a split leads nowhere")

    @classmethod
    def join(cls, trees: Sequence[Nodes], columns: int, weight: float, offset: float = 0.0) -> Trees:
        """`offset` plus `weight` times the sum of `trees`."""
        sizes = np.array([len(tree.left) for tree in trees])
        feature, threshold, left, right, value = (np.concatenate(parts) for parts in zip(*trees))
        firsts = np.cumsum(sizes) - sizes
        split = left >= 0
        stump = np.repeat(sizes == 1, sizes)
        leaf = ~split & ~stump
        number = np.where(split, np.cumsum(split) - 1, -np.cumsum(leaf)).astype(np.int32)
        children = np.column_stack([left[split], right[split]]) + np.repeat(firsts, sizes)[split, None]
        # Rounded down, so that every float32 falls on the side that it did.
        near = threshold[split].astype(np.float32)
        near = np.where(near > threshold[split], np.nextafter(near, np.float32(-np.inf)), near)
        return cls(
            columns,
            offset + weight * float(value[stump].sum()),
            number[firsts[sizes > 1]],
            feature[split].astype(np.int32),
            near,
            number[children],
            weight * value[leaf].astype(float),
        )

    def predict(self, x: Floats) -> Floats:
        if x.shape[1] != self.columns:
            raise ValueError(f"{x.shape[1]} predictors were given to trees that have {self.columns}")
        x = np.asarray(x, np.float32)
        if len(x) * len(self.roots) <= _SMALL_WORK:
            return self.offset + self._descend(x)
        if can_compile():
            total = self._compiled
        elif np.diff(self.bounds).max() < MOST_LEAVES:
            return self.offset + sum_by_tables(self, x)
        else:
            total = self._by_scikit_learn if self._scikit_learn_trees else self._descend
        order, values = self._similar_together(x), np.empty(len(x))
        for first in range(0, len(x), _ROWS_AT_ONCE):
            rows = order[first : first + _ROWS_AT_ONCE]
            values[rows] = total(x[rows])
        return self.offset + values

    def is_slow(self) -> bool:
        return len(self.feature) > (4_000_000 if can_compile() else 50_000)

    @cached_property
    def bounds(self) -> Integers:
        """Where each tree's splits start, and where the last one's end."""
        return np.append(self.roots, len(self.feature))

    @cached_property
    def _ranges(self) -> list[tuple[int, float, float]]:
        """The predictors that are split most often, and the range of their thresholds."""
        step = len(self.feature) // 20_000 + 1
        feature, threshold = self.feature[::step], self.threshold[::step]
        uses = np.bincount(feature)
        often = [int(column) for column in np.argsort(-uses)[:_ORDERED_BY] if uses[column]]
        return [
            (column, *np.quantile(threshold[feature == column], [0.02, 0.98]).tolist()) for column in often
        ]

    def _similar_together(self, x: Floats) -> Integers:
        """The rows along a Z curve through the predictors, so that neighbours mostly take the same path."""
        bits = np.arange(8, dtype=np.uint64)
        spaced = (((np.arange(256, dtype=np.uint64)[:, None] >> bits) & 1) << (bits * _ORDERED_BY)).sum(
            axis=1
        )
        key = np.zeros(len(x), np.uint64)
        for column, low, high in self._ranges:
            level = (x[:, column].clip(low, high) - low) * (255 / max(high - low, 1e-30))
            key += key + spaced.take(level.astype(np.uint8))
        return np.argsort(key)

    def _compiled(self, x: Floats) -> Floats:
        from .tree_kernel import LANES, WORDS, add_trees

        padded = np.pad(x, ((0, -len(x) % (LANES * WORDS)), (0, 0)), "edge")
        blocks, totals = _aligned(padded.size, np.float32), _aligned(len(padded), np.float64)
        blocks.reshape(-1, self.columns, LANES)[:] = padded.reshape(-1, LANES, self.columns).swapaxes(1, 2)
        firsts = np.unique(self.roots // _SPLITS_AT_ONCE, return_index=True)[1]
        for first, end in pairwise([*firsts, len(self.roots)]):
            splits = int(self.bounds[end] - self.bounds[first])
            arrays = self.feature, self.threshold, self.children, self.leaves
            compiled(add_trees)(blocks, totals, self.roots[first:end], splits, *arrays)
        return totals[: len(x)]

    @cached_property
    def _scikit_learn_trees(self) -> list[tuple[Any, Floats]]:
        """Each tree rebuilt for scikit-learn's predictor, with its nodes' values; none without that package."""
        try:
            library = import_module("sklearn.tree._tree")
        except ImportError:
            return []
        rebuilt = []
        for first, end in pairwise(self.bounds.tolist()):
            splits, children = end - first, self.children[first:end]
            nodes = np.zeros(2 * splits + 1, library.NODE_DTYPE)
            number = children - first
            number[children < 0] = np.arange(splits, len(nodes))
            nodes["left_child"] = nodes["right_child"] = -1
            nodes["left_child"][:splits], nodes["right_child"][:splits] = number.T
            nodes["feature"][:splits] = self.feature[first:end]
            nodes["threshold"][:splits] = self.threshold[first:end]
            values = np.concatenate([np.zeros(splits), self.leaves[~children[children < 0]]])
            tree = library.Tree(self.columns, np.ones(1, np.intp), 1)
            tree.__setstate__(
                {"max_depth": 0, "node_count": len(nodes), "nodes": nodes, "values": values.reshape(-1, 1, 1)}
            )
            rebuilt.append((tree, values))
        return rebuilt

    def _by_scikit_learn(self, x: Floats) -> Floats:
        x, totals = np.ascontiguousarray(x), np.zeros(len(x))
        for tree, values in self._scikit_learn_trees:
            totals += values.take(tree.apply(x))
        return totals

    def _descend(self, x: Floats) -> Floats:
        """In numpy alone: pairs of a row and a tree, one level at a time."""
        flat, children, totals = x.ravel(), self.children.ravel(), np.zeros(len(x))
        step = max(2 * _ROWS_AT_ONCE // max(len(x), 1), 1)
        for first in range(0, len(self.roots), step):
            roots = self.roots[first : first + step]
            node, row = np.repeat(roots, len(x)), np.tile(np.arange(len(x)), len(roots))
            while len(node):
                above = flat.take(row * self.columns + self.feature.take(node)) > self.threshold.take(node)
                node = children.take(2 * node + above)
                if (arrived := node < 0).any():
                    totals += np.bincount(row[arrived], self.leaves.take(~node[arrived]), len(x))
                    node, row = node[~arrived], row[~arrived]
        return totals


def _aligned(size: int, kind: type[np.floating[Any]]) -> Floats:
    """Zeros that start on a cache line, where vectors load twice as fast."""
    room = np.zeros(size + 16, kind)
    return room[-room.ctypes.data % 64 // room.itemsize :][:size]
