"""Splits blocks of regular lines into columns with numpy, several times as fast as a parser that makes every cell."""

from __future__ import annotations

import csv
from collections.abc import Sequence

import numpy as np

from ..arrays import Integers
from ..coded import Coded, run_starts

_NEWLINE, _RETURN, _QUOTE = b'\n\r"'
_LONGEST_CELL = 256
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)
_SLOT_BITS = 16


def split_block(
    lines: bytes, encoding: str, separator: str, width: int, wanted: Sequence[int]
) -> list[Coded] | None:
    """The columns `wanted`, as the csv module reads them. None unless each row has `width` cells, plainly quoted.

    No character of the encoding may contain the bytes of another that is in ASCII.
    """
    padded = lines + bytes(_LONGEST_CELL + 8)
    edges = None if b"\0" in lines else _edges(lines, ord(separator), width)
    if edges is None:
        return None
    # The eight bytes from each position on, as one number.
    words = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
    columns = []
    for position in wanted:
        starts = edges[position:-1:width] + 1
        lengths = edges[position + 1 :: width] - starts
        if (longest := int(lengths.max())) > _LONGEST_CELL:
            return None
        parts = [
            words[starts + offset] & _FIRST_BYTES.take(lengths - offset, mode="clip")
            for offset in range(0, max(longest, 1), 8)
        ]
        rows, codes = _distinct(parts)
        spelt = np.column_stack([part[rows] for part in parts]).view(f"S{8 * len(parts)}").ravel().tolist()
        text = b"\0".join(spelt).decode(encoding)
        cells = text.split("\0")
        if '"' in text:
            cells = ["".join(row) for row in csv.reader(cells, delimiter=separator)]
        columns.append(Coded(np.array(cells, object), codes))
    return columns


def _edges(lines: bytes, separator: int, width: int) -> Integers | None:
    """The position before the first cell, and that after each."""
    if not lines.endswith(b"\n"):
        return None
    text = np.frombuffer(b"\n" + lines, np.uint8)
    if b"\r" in lines and (text[np.flatnonzero(text == _RETURN) + 1] != _NEWLINE).any():
        return None
    breaks = text == _NEWLINE
    ends = breaks | (text == separator)
    if b'"' in lines:
        quotes = text == _QUOTE
        inside = np.logical_xor.accumulate(quotes)
        # A quote that opens within a cell, as in 7°44'10"W, is only a character.
        if inside[-1] or (quotes[1:] & inside[1:] & ~(ends | quotes)[:-1]).any():
            return None
        breaks, ends = breaks & ~inside, ends & ~inside
    edges = np.flatnonzero(ends)
    fitting = len(edges) - 1 == (np.count_nonzero(breaks) - 1) * width and breaks[edges[::width]].all()
    return edges - 1 if fitting else None


def _distinct(parts: Sequence[np.ndarray]) -> tuple[Integers, Integers]:
    """Rows that hold all the different cells, and which of them each row equals."""
    count = len(parts[0])
    starts = run_starts(*parts)
    if 16 * len(starts) < count:
        return starts, np.repeat(np.arange(len(starts)), np.diff(starts, append=count))
    hashed = parts[0] * _SCRAMBLER
    for part in parts[1:]:
        hashed = (hashed ^ (hashed >> np.uint64(32)) ^ part) * _SCRAMBLER
    slot = (hashed >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
    rows, holder = np.arange(count), np.empty(1 << _SLOT_BITS, np.intp)
    holder[slot] = rows
    like = holder[slot]
    # One row holds each slot. The other cells that fell into it try again among themselves.
    while len(rows := rows[np.logical_or.reduce([part[like[rows]] != part[rows] for part in parts])]):
        holder[slot[rows]] = rows
        like[rows] = holder[slot[rows]]
    rows = np.flatnonzero(like == np.arange(count))
    position = np.empty(count, np.intp)
    position[rows] = np.arange(len(rows))
    return rows, position[like]
