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
        rows = _unescaped(rows[: top + 2 * SAMPLE_ROWS], dialect)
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
        table.is_quoted = bool(re.search('"[0-9]{16}', head))
        table.read_notes(
            ["" if re.fullmatch(_NO_NOTE, n) else n.strip(delimiter) for n in above], 1
        )
        _skip(cursor, lines[: starts[place + 1]])
        return _read(cursor, dialect, table)
    return _headless(cursor, head, reader)


def _delimiters(lines: list[str], reader: Reader) -> list[str]:
    """The delimiters that stand in the first lines, the commonest first."""
    top = "".join(line for line in lines[:SAMPLE_ROWS] if not line.startswith("# "))
    unquoted = "".join(top.split('"')[::2]) or top
    used = sorted((d for d in ",;\t|&" if d in top), key=unquoted.count, reverse=True)
    return used or ([","] if reader.has_extension("csv", "tsv") else [])


def _is_header(row: TableRow, delimiter: str, reader: Reader) -> bool:
    """Whether a row is a header. One that reads as prose must have a name such as `puzzle`."""
    is_named = bool(choosing.puzzle_names(row, reader.options))
    if len(row) == 1:
        return is_named and reader.has_extension("csv", "tsv")
    is_prose = delimiter == "," and all(name.startswith(" ") for name in row[1:])
    is_wordy = any(len(name.split()) > 1 for name in row)
    return is_named or not (delimiter == "&" or (is_prose and is_wordy))


def _headless(cursor: Cursor, head: str, reader: Reader) -> Iterator[Chunk] | None:
    """The chunks of a table with no header, if the file's name or its rows show that it is one."""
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


def _unescaped(rows: list[TableRow], dialect: Dialect) -> list[TableRow]:
    """The rows without the apostrophes that keep a spreadsheet from running text as formulas."""
    return rows if dialect.is_markup else [list(map(unescape_formula, row)) for row in rows]


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _skip(cursor: Cursor, lines: list[str]) -> None:
    cursor.advance(
        len("".join(lines).encode()), len(lines)
    )  # a line may end in CR, which `skip` misses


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
            rows = _unescaped(rows, dialect)
        if isinstance(starts, range):  # each row is one line
            yield from table.read_rows(rows, range(first, first + len(rows)))
        else:
            yield from _read_long_rows(rows, starts, lines, first, dialect, table)
        _skip(cursor, lines[: starts[-1]])
        yield from cursor.wait()
    table.finish()


def _read_long_rows(
    rows: list[TableRow],
    starts: Sequence[int],
    lines: list[str],
    first: int,
    dialect: Dialect,
    table: TableReader,
) -> Iterator[Chunk]:
    """Rows of which some take several lines.

    Two stray quotes make valid CSV, with the rows between them in one field. So a row is refused
    if one of its later lines looks like a whole row with another puzzle.
    """
    numbers = [first + start for start in starts]
    column, width, done = table.schema.puzzle[0], len(table.schema.names), 0
    for place, row in enumerate(rows):
        inside = map(dialect.lone_row, lines[starts[place] + 1 : starts[place + 1]])
        theirs = [grid_words(other[column]) for other in inside if len(other) == width > 1]
        own = grid_words(row[column]) if theirs and column < len(row) else []
        if any(words and words != own for words in theirs):
            yield from table.read_rows(rows[done:place], numbers[done:place])
            last = numbers[place + 1] - 1
            cause = f"a stray quote here swallows the rows up to line {last}, which were not read"
            yield from table.refuse(row, numbers[place], cause)
            done = place + 1
    yield from table.read_rows(rows[done:], numbers[done:-1])
