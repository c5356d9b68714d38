"""The compiled predictor for trees. Importing this module needs numba.

64 similar rows descend a tree together as the bits of one word, so that a split is one vector comparison.
The splits still to visit wait in a queue, which leaves the processor no branch to mispredict.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from ..data.arrays import Floats, Integers

LANES = 64


def _vector(builder: Any, pointer: Any, kind: Any) -> Any:
    return builder.bitcast(pointer, ir.VectorType(kind, LANES).as_pointer())


def _repeated(builder: Any, value: Any) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, LANES), None)
    first = builder.insert_element(empty, value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))


@intrinsic
def _at_most(typing: Any, values: Any, start: Any, threshold: Any) -> Any:
    """Bit i tells whether values[start + i] <= threshold."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        lanes = builder.load(_vector(builder, builder.gep(data, [arguments[1]]), ir.FloatType()), align=4)
        below = builder.fcmp_ordered("<=", lanes, _repeated(builder, arguments[2]))
        return builder.bitcast(below, ir.IntType(LANES))

    return numba.uint64(values, numba.int64, numba.float32), generate


@intrinsic
def _add_where(typing: Any, totals: Any, start: Any, bits: Any, value: Any) -> Any:
    """Adds `value` to totals[start + i] where bit i is set."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        pointer = _vector(builder, builder.gep(data, [arguments[1]]), ir.DoubleType())
        before = builder.load(pointer, align=8)
        chosen = builder.bitcast(arguments[2], ir.VectorType(ir.IntType(1), LANES))
        after = builder.fadd(before, _repeated(builder, arguments[3]))
        builder.store(builder.select(chosen, after, before), pointer, align=8)
        return context.get_dummy_value()

    return numba.void(totals, numba.int64, numba.uint64, numba.float64), generate


def add_trees(
    x: Floats,
    totals: Floats,
    roots: Integers,
    splits: int,
    feature: Integers,
    threshold: Floats,
    children: Integers,
    leaves: Floats,
) -> None:
    """Adds the trees at `roots`, which have `splits` splits in all. `x` is flat (blocks, predictors, LANES)."""
    word = np.uint64
    first_leaf = word(splits + 1)
    nodes = np.empty(2 * splits + len(roots) + 2, np.int32)
    rows = np.empty(len(nodes), np.uint64)
    blocks = len(totals) // LANES
    stride = len(x) // blocks
    for block in range(blocks):
        for tree in range(len(roots)):
            nodes[tree], rows[tree] = roots[tree], ~word(0)
        head, next_split, next_leaf = word(0), word(len(roots)), first_leaf
        while head < next_split:
            node, here = word(nodes[head]), rows[head]
            head += word(1)
            left = here & _at_most(x, block * stride + feature[node] * LANES, threshold[node])
            for child, bits in ((children[node, 0], left), (children[node, 1], here ^ left)):
                is_leaf, reached = word(child < 0), word(bits != 0)
                slot = next_split ^ ((next_split ^ next_leaf) & (word(0) - is_leaf))
                nodes[slot], rows[slot] = child, bits
                next_leaf += reached & is_leaf
                next_split += reached & ~is_leaf
        for leaf in range(first_leaf, next_leaf):
            _add_where(totals, block * LANES, rows[leaf], leaves[word(~nodes[leaf])])
