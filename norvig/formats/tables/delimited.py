"""Tables as text: whether a file is one, and then its rows, a block at a time."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Sequence

from ...errors import ParseError
from ...records.chunk import Chunk
from ...text.quoting import unescape_formula
from ..record import choosing
from ..record.reader import Reader
from ..stream.cursor import MAX_LINE, Cursor, line_too_long
from ..text.free_text import grids_in
from ..text.lines import grid_words
from .dialects import TABLE_BORDER, Dialect
from .rows import TableReader
from .schema import NO_COLUMN, SAMPLE_ROWS, Schema, TableRow, column_names, find_header, find_schema

_NO_NOTE = f"{TABLE_BORDER}|sep=."  # above a header; `sep=;` is for Excel


def open_table(cursor: Cursor, head: str, reader: Reader) -> Iterator[Chunk] | None:
    """The chunks of the file, if these first lines of it are the start of a table."""
    lines = _lines(head)
    for delimiter in _delimiters(lines, reader):
        dialect = Dialect(delimiter, head)
        rows, starts = dialect.rows(lines, may_go_on=False)
        top = next((n for n, row in enumerate(rows) if any(map(grid_words, row))), 0)
        rows = [list(map(unescape_formula, row)) for row in rows[: top + 2 * SAMPLE_ROWS]]
        place = find_header(rows, reader)
        if place is None or not _is_header(rows[place], delimiter, reader):
            continue
        above = [line.rstrip("\r\n") for line in lines[: starts[place]]]
        if grids_in("\n".join(above), reader.options):
            return None  # puzzles came first, so it is free text
        try:
            schema = find_schema(rows[place], list(filter(any, rows[place + 1 :])), reader)
        except ParseError as error:
            if error.cause == NO_COLUMN:
                continue
            raise ParseError(error.cause, reader.name) from None
        table = TableReader(reader, schema, "," if delimiter in "|&" else delimiter)
        notes = (line for line in above if not re.fullmatch(_NO_NOTE, line))
        table.read_notes([line.strip(delimiter) for line in notes])
        _skip(cursor, lines[: starts[place + 1]])
        return _read(cursor, dialect, table)
    return _headless(cursor, head, reader)


def _delimiters(lines: list[str], reader: Reader) -> list[str]:
    """Those that stand in the first lines, the commonest first."""
    top = "".join(line for line in lines[:SAMPLE_ROWS] if not line.startswith("# "))
    unquoted = "".join(top.split('"')[::2]) or top
    used = sorted((d for d in ",;\t|&" if d in top), key=unquoted.count, reverse=True)
    return used or ([","] if reader.has_extension("csv", "tsv") else [])


def _is_header(row: TableRow, delimiter: str, reader: Reader) -> bool:
    """Prose has commas, and frames have bars, so those need a name that we know."""
    is_named = bool(choosing.puzzle_names(row, reader.options))
    if len(row) == 1:
        return is_named and reader.has_extension("csv", "tsv")
    is_prose = delimiter == "," and all(name.startswith(" ") for name in row[1:])
    is_wordy = any(len(name.split()) > 1 for name in row)
    return is_named or not (delimiter == "&" or (is_prose and is_wordy))


def _headless(cursor: Cursor, head: str, reader: Reader) -> Iterator[Chunk] | None:
    """Without a header it is a list of lines, unless its name or its rows make it a table."""
    lines = _lines(head)
    dialect = Dialect(max(",;\t", key=head.count), head)
    rows, starts = dialect.rows(lines, may_go_on=False)
    rows = rows[:SAMPLE_ROWS]
    widths = {len(row) for row in rows if row}
    # A row that is empty in its second half is a sheet's, with a margin.
    indexes = [row[0] for row in rows[:2] if row and any(row[41:])]
    is_indexed_cells = widths == {82} and indexes in (["0", "1"], ["1", "2"])
    is_even = len(widths) == 1 and min(widths) > 1
    has_line_breaks = starts[len(rows)] > len(rows)
    if is_indexed_cells:
        schema = Schema(None, column_names([""] * 82), tuple(range(1, 82)))
    elif is_even and (has_line_breaks or reader.has_extension("csv", "tsv")):
        try:
            schema = find_schema(None, rows, reader)
        except ParseError:
            return None
    else:
        return None
    return _read(cursor, dialect, TableReader(reader, schema, dialect.delimiter))


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _skip(cursor: Cursor, lines: list[str]) -> None:
    cursor.advance(len("".join(lines).encode()), len(lines))  # which may end in CR


def _read(cursor: Cursor, dialect: Dialect, table: TableReader) -> Iterator[Chunk]:
    while cursor.has_more():
        text = cursor.data[cursor.position :].decode()
        lines = _lines(text)
        if lines and not lines[-1].endswith(("\n", "\r")):
            unfinished = lines.pop()
            if len(unfinished) > MAX_LINE:
                raise line_too_long()
        rows, starts = dialect.rows(lines, may_go_on=not cursor.at_end)
        first = cursor.line
        if "'" in text:
            rows = [list(map(unescape_formula, row)) for row in rows]
        if isinstance(starts, range):  # each row is one line
            yield from table.read_rows(rows, range(first, first + len(rows)))
        else:
            yield from _read_long_rows(rows, starts, lines, first, dialect, table)
        _skip(cursor, lines[: starts[-1]])
        yield from cursor.wait()


def _read_long_rows(
    rows: list[TableRow],
    starts: Sequence[int],
    lines: list[str],
    first: int,
    dialect: Dialect,
    table: TableReader,
) -> Iterator[Chunk]:
    """Rows of several lines. A quoted field that holds rows of the table came of stray quotes."""
    kept: list[TableRow] = []
    numbers: list[int] = []
    column = table.schema.puzzle[0]
    for row, start, stop in zip(rows, starts, starts[1:], strict=False):
        lone, *inside = map(dialect.lone_row, lines[start:stop])
        as_wide = (other for other in inside if len(other) == len(table.schema.names) > 1)
        holds_rows = any(grid_words(other[column]) for other in as_wide)
        # A row of two lines may just have its own puzzle on the second.
        is_whole = column < len(lone) and grid_words(lone[column])
        if holds_rows and (is_whole or len(inside) > 1):
            yield from table.read_rows(kept, numbers)
            cause = f"a stray quote here would swallow the rows up to line {first + stop - 1}"
            yield from table.refuse(lone, first + start, cause)
            kept, numbers = inside, list(range(first + start + 1, first + stop))
        else:
            kept.append(row)
            numbers.append(first + start)
    yield from table.read_rows(kept, numbers)
