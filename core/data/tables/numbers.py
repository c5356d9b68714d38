"""Numbers as people type them, and the many ways of saying that one is missing."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ..arrays import Booleans, Floats, Integers

_NOTHING = re.compile(
    r"[-–—_.*/?\s]*|n[./]?[ad]\.?|nan|null|none|missing|unknown|no ?data|m|mq|s/?d|k\.?a\.?|acum|"
    r"#[\w/¡¿]+[!?]?|\\n|<na>",
    re.IGNORECASE,
)
_TRACE = re.compile(r"t|tr|trace|ip", re.IGNORECASE)
_METRIC_UNIT = re.compile(r"(?<=\d) ?(?:mm|m|[°o]C|%)$")
_THOUSANDS = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+") for mark in (".", ",", " '’")}
_WITH_DECIMALS = re.compile(r"([-+]?[\d.,'’ ]*?)([.,])(\d*(?:[eE][-+]?\d+)?)")

_NEVER_DATA = (
    *(-99.9, -99.99, -999, -999.9, -999.99, -999.999, -9999, -9999.9, -9999.99, -99999, -99999.9, -999999),
    *(-888, -888.8, -8888, -7777, -32767, -32768),
)
# Real in some tables: -99 tenths of a degree, a station at 999 m.
_CODES_IF_ALONE = (-99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 9999.99, 99999, 999999, 32767, 65535)


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def is_trace(text: str) -> bool:
    """Rain too slight to measure."""
    return bool(_TRACE.fullmatch(text))


def decimal_mark(cells: Iterable[str]) -> str:
    """The mark that most of the numbers among `cells` show beyond doubt; empty if none does."""
    marks: Counter[str] = Counter()
    for cell, count in Counter(cells).items():
        marks[_sure_mark(cell)] += count
    return max(".,", key=marks.__getitem__) if marks.keys() - {""} else ""


def _sure_mark(text: str) -> str:
    found = _WITH_DECIMALS.fullmatch(text)
    if not (found and found[3]) or found[2] in found[1] or _THOUSANDS[found[2]].fullmatch(text):
        return ""
    return found[2]


def parse_numbers(texts: Sequence[str], table_mark: str) -> tuple[Floats, Booleans]:
    """The numbers, with NaN for none; and which texts are neither a number nor a sign for none.

    Whether 1,580 or 1.580 has decimals follows from the column's other numbers, else from `table_mark`.
    """
    points, commas = (
        any(mark in text and _sure_mark(_tidied(text)) == mark for text in texts) for mark in ".,"
    )
    if not points and (table_mark == "," or (commas and not table_mark)):
        grouping = "."
    elif commas:
        grouping = ""
    else:
        # With nothing to go by, 1,580 stays unreadable.
        grouping = "," if points or table_mark == "." else "?"
    if grouping == ".":
        plain: Iterable[str] = ("" if "." in text else text.replace(",", ".") for text in texts)
    else:
        plain = (text.replace(",", ".") for text in texts) if commas else texts
    values, unreadable = np.fromiter(map(_plain, plain), float, len(texts)), np.zeros(len(texts), bool)
    for at in np.flatnonzero(np.isnan(values)).tolist():
        if not is_nothing(texts[at]):
            values[at] = _formatted(_tidied(texts[at]), grouping)
            unreadable[at] = np.isnan(values[at])
    values[np.isinf(values)] = np.nan
    return values, unreadable


def _plain(text: str) -> float:
    try:
        return np.nan if "_" in text else float(text)
    except ValueError:
        return np.nan


def _tidied(text: str) -> str:
    return _METRIC_UNIT.sub("", unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-"))


def _formatted(text: str, grouping: str) -> float:
    for marks, form in _THOUSANDS.items():
        if form.fullmatch(text) and (marks in (grouping, " '’") or text.count(marks) > 1):
            return float(re.sub(r"[^-\d]", "", text))
    found = _WITH_DECIMALS.fullmatch(text)
    if not found or (grouping == "?" and _THOUSANDS[","].fullmatch(text)):
        return _plain(text)
    whole = found[1]
    if found[2] not in whole and any(form.fullmatch(whole) for form in _THOUSANDS.values()):
        whole = re.sub(r"[^-\d]", "", whole)
    return _plain(f"{whole}.{found[3]}")


def missing_codes(values: Floats, counts: Integers | int = 1) -> Booleans:
    """Where a number such as -999 stands for no number. `counts` says how often each value occurs."""
    # In single precision, because a code may have passed through it.
    single = np.clip(values, -1e30, 1e30).astype(np.float32)
    codes = np.isin(single, np.array(_NEVER_DATA, np.float32)) | (np.abs(single) >= 1e19)
    doubtful = np.isin(single, np.array(_CODES_IF_ALONE, np.float32))
    if doubtful.any():
        others = single[~codes & ~doubtful & (counts > 0)]
        for code in np.unique(single[doubtful]):
            here, ratio = single == code, others / code
            # One reading of 99.9 may be a downpour.
            if not ((ratio > 0.75) & (ratio < 1.3)).any() and (
                not 0 < code < 100 or (here * counts).sum() > 1
            ):
                codes |= here
    return codes
