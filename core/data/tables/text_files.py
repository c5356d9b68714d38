"""Tables in text files: separated by commas, semicolons, tabs, bars or spaces, in any encoding."""

from __future__ import annotations

import codecs
import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_path

from ...errors import InputError
from ...translation import tr
from .columns import cell_text
from .headers import HEAD_ROWS, Header, find_header
from .numbers import decimal_mark
from .table import BATCH_ROWS, Batch, Table

# Left to choose among all code pages, the detector takes a few accents for Baltic or Arabic text.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_SEPARATORS = "\t;,|"
_LONGEST_HEAD = 2_000_000
_WORD = re.compile(r'"([^"]*)"|(\S+)')
_NUMBER = re.compile(r"[-+]?[\d.,]+")


def open_text(path: Path, encoding: str, wanted: str) -> Table:
    encoding = encoding.strip() or _encoding(path)
    with _opened(path, encoding) as file:
        lines = file.readlines(_LONGEST_HEAD)[:HEAD_ROWS]
    stated = re.match(r'\ufeff?"?sep=(.)', lines[0]) if lines else None
    candidates = []
    for separator in stated[1] if stated else [*_SEPARATORS, " "]:
        rows = _head(lines, separator)
        header = find_header(rows, wanted)
        if header and not (separator == " " and set(_SEPARATORS) & set("".join(header.names))):
            candidates.append((header, separator, rows[header.data_row :]))
    if not candidates:
        raise InputError(
            tr("{table} is empty, or is not a table. Choose another file.").format(table=path.name)
        )
    header, separator, rows = max(candidates, key=lambda candidate: candidate[0].merit)
    if rows and all(len(row) == len(header.names) + 1 and row[0] == str(n) for n, row in enumerate(rows, 1)):
        # R numbers the rows in a column that has no name.
        header = header._replace(names=("", *header.names), others=())
    notes = header.notes
    if codecs.lookup(encoding).name != "utf-8":
        notes += (tr("The text was read as {encoding}.").format(encoding=codecs.lookup(encoding).name),)
    return Table(
        path.name,
        header.names,
        partial(_batches, path, encoding, separator, header),
        other_headers=header.others,
        first_row=header.data_row + 1,
        decimal_mark=decimal_mark(cell for row in rows for cell in row[:50]),
        notes=notes,
        size=path.stat().st_size * len(lines) // sum(map(len, lines)),
    )


def _encoding(path: Path) -> str:
    matches = from_path(path, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    # They are ranked by likeness to prose, which a table is not; but no other text is valid UTF-8 by chance.
    found = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if found is None:
        raise InputError(
            tr("{table} is not text in a common encoding. Set ENCODING, such as cp1250.").format(
                table=path.name
            )
        )
    return found.encoding


@contextmanager
def _opened(path: Path, encoding: str) -> Iterator[TextIO]:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(
            tr("'{encoding}' is not an encoding. Set ENCODING to a name such as utf-8 or cp1250.").format(
                encoding=encoding
            )
        ) from None
    try:
        with path.open(encoding=encoding, newline="") as file:
            if file.read(1) != "\ufeff":
                file.seek(0)
            yield file
    except UnicodeError:
        raise InputError(
            tr("{table} is not written in {encoding}. Set ENCODING to the file's encoding.").format(
                table=path.name, encoding=encoding
            )
        ) from None


def _head(lines: Sequence[str], separator: str) -> list[list[str]]:
    try:
        return [list(map(cell_text, row)) for row in _rows(lines, separator, 0)]
    except csv.Error:
        return []


def _rows(lines: Iterable[str], separator: str, width: int) -> Iterator[list[str]]:
    if separator == " ":
        return (_split_at_spaces(line, width) for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _split_at_spaces(line: str, width: int) -> list[str]:
    """Where that gives more than `width` cells, words one space apart are one name."""
    cells = line.split()
    if '"' not in line and not 0 < width < len(cells):
        return cells
    found = list(_WORD.finditer(line))
    cells, spare, end = [], len(found) - width if width else 0, 0
    for word in found:
        if spare > 0 and cells and word.start() == end + 1 and not _NUMBER.fullmatch(cells[-1]):
            cells[-1] += f" {word[0]}"
            spare -= 1
        else:
            cells.append(word[2] or word[1])
        end = word.end()
    return cells


def _batches(
    path: Path, encoding: str, separator: str, header: Header, wanted: Sequence[int]
) -> Iterator[Batch]:
    width, done = len(header.names), header.data_row
    with _opened(path, encoding) as file:
        try:
            deque(islice(_rows(file, separator, width), done), 0)
            while (lines := list(islice(file, BATCH_ROWS))) and (cells := _plain(lines, separator, width)):
                yield [cells[position :: width + 1] for position in wanted]
                done += len(lines)
            rows = _rows(chain(lines, file), separator, width)
            while some := list(islice(rows, BATCH_ROWS)):
                if set(map(len, some)) != {width}:
                    some = [_fitted(row, width, separator, path, n) for n, row in enumerate(some, done + 1)]
                yield [list(map(itemgetter(position), some)) for position in wanted]
                done += len(some)
        except csv.Error:
            raise _open_quote(path, done + 1) from None


def _plain(lines: Sequence[str], separator: str, width: int) -> list[str]:
    """All cells, with a line break after each row's, if there are no quotes and every row fits the header.

    One split is three times as fast as a parser.
    """
    text = "".join(lines).replace("\r\n", "\n")
    if separator == " " or any(mark in text for mark in '"\r\0') or text.count("\n") != len(lines):
        return []
    cells = text.replace("\n", f"{separator}\n{separator}").split(separator)[:-1]
    return cells if cells[width :: width + 1] == ["\n"] * len(lines) else []


def _fitted(row: list[str], width: int, separator: str, path: Path, number: int) -> list[str]:
    """A row may end early or in empty cells. Any other misfit has put values under the wrong names."""
    if len(row) == width:
        return row
    if any(cell.count(separator) >= width - 1 and re.search(r"[\r\n]", cell) for cell in row):
        raise _open_quote(path, number)
    if row and row[0].startswith("#"):
        return [""] * width
    has_gap = separator == " " and 1 < len(row) < width and _NUMBER.fullmatch(row[-1])
    if has_gap or any(map(str.strip, row[width:])):
        raise InputError(
            tr(
                "Row {row} of {table} has {cells} cells, but the header has {names}. Put quotes around cells "
                "that hold the separator, and write NA in empty ones."
            ).format(row=number, table=path.name, cells=len(row), names=width)
        )
    return row + [""] * (width - len(row))


def _open_quote(path: Path, row: int) -> InputError:
    return InputError(
        tr("{table} has a quotation mark that is never closed, in or after row {row}. Remove it.").format(
            table=path.name, row=row
        )
    )
