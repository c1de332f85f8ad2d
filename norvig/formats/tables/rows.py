"""A table with a row for each puzzle, from CSV, a workbook, parquet or a DataFrame."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import compress, groupby, zip_longest
from operator import itemgetter
from typing import Any

from ...errors import ParseError
from ...records.chunk import Chunk, Table
from ...records.columns import FILE_COMMENT, MISSING
from ..data.search import Search
from ..grid.cells import Grid, own_size, plain_cell
from ..grid.comments import ListComments, is_comment
from ..grid.rules import NO_RULES, Rules
from ..grid.statements import may_state_rules, rules_in, split_tags
from ..record import choosing
from ..record.reader import Reader
from ..text.free_text import grids_in
from ..text.lines import fits, grid_words, usual_size
from .schema import (
    SAMPLE_ROWS,
    Schema,
    TableRow,
    column_names,
    find_schema,
    is_comment_row,
    is_gridlike,
    may_hold_puzzles,
)

_HEADING = r"[^\W\d][\w ]{0,40}"  # a few words
_TOTAL = (  # a footer's first cell, in the languages that spreadsheets are common in
    r"(?i)\W*(?:grand |sub-?)?(?:total[es]?|totaal|sum(?:me|ma|a)?|gesamt(?:summe|ergebnis)?"
    r"|итого?|всего|合计|合計)[\W0-9]*"
)


class TableReader:
    """Turns the rows of one table, or of several that follow one another, into chunks."""

    def __init__(self, reader: Reader, schema: Schema, delimiter: str = ",") -> None:
        self.reader, self.schema, self.delimiter = reader, schema, delimiter
        self.search = Search(reader, grids_in)
        self.above = ListComments()
        self.size: int | None = None  # of most of its puzzles
        self.is_quoted = False  # whether the file quotes its puzzles, which are then no numbers
        self.note_line = 0  # of the latest comment

    def read_notes(self, lines: Sequence[str], first_line: int) -> None:
        """Take in consecutive lines of titles and comments, for the rows below them."""
        comments = []
        for number, line in enumerate(lines, first_line):
            if line.strip():
                comments.append(line if is_comment(line) else f"# {line}")
                self.search.unread.add_comment(comments[-1], number)
                self.note_line = number
        self.search.unread.check_comments()
        self.above.read(comments)

    def finish(self) -> None:
        """Warn of a rule that stands under the last row."""
        self.reader.warn_of_unused(self.above.unused, self.note_line)

    def read_rows(self, rows: list[TableRow], lines: Sequence[int]) -> Iterator[Chunk]:
        """The chunks of some rows, among which may be empty rows, comments, totals and headers."""
        if self._are_regular(rows):
            yield from self._read_records(rows, lines)
            return
        is_filled = [(any(row) or 0 in row) and not _is_blank_or_frame(row) for row in rows]
        rows, lines = list(compress(rows, is_filled)), list(compress(lines, is_filled))
        start = place = 0
        while place < len(rows):
            if self._is_plain_record(rows[place]):
                place += 1
                continue
            is_header = not self._has_puzzle(rows[place]) and self._is_header(rows, place)
            if not (is_header or self._is_comment(rows[place]) or self._is_footer(rows[place])):
                place += 1
                continue
            yield from self._read_records(rows[start:place], lines[start:place])
            start = place + 1
            if is_header:
                self._read_header(rows[place], rows[start : start + SAMPLE_ROWS])
            elif self._is_comment(rows[place]):
                while start < len(rows) and self._is_comment(rows[start]):
                    start += 1
                texts = [self.delimiter.join(map(str, row)) for row in rows[place:start]]
                self.read_notes([text.strip(self.delimiter) for text in texts], lines[place])
            place = start
        yield from self._read_records(rows[start:], lines[start:])

    def refuse(self, row: TableRow, line: int, cause: str) -> Iterator[Chunk]:
        """A chunk that has this row as an error, whatever it holds."""
        for chunk in self._read_records([row], [line]):
            yield chunk.replace(cells=b"", errors=[ParseError(cause, self.reader.name, line)])

    def _are_regular(self, rows: list[TableRow]) -> bool:
        """Whether all are rows of 9x9 puzzles, so that none needs a look of its own."""
        if set(map(len, rows)) != {len(self.schema.names)}:
            return False
        puzzles = map(str, map(itemgetter(self.schema.puzzle[0]), rows))
        firsts = "\n".join(["", *map(str, map(itemgetter(0), rows))])
        return set(map(len, puzzles)) == {81} and "\n#" not in firsts

    def _is_plain_record(self, row: TableRow) -> bool:
        """A quick test that most rows pass: 81 characters in the puzzle's column, and no #."""
        column = self.schema.puzzle[0]
        puzzle = row[column] if column < len(row) else None
        return isinstance(puzzle, str) and len(puzzle) == 81 and not str(row[0]).startswith("#")

    def _has_puzzle(self, row: TableRow) -> bool:
        """Whether the row has something like a puzzle in the puzzle's column."""
        if len(self.schema.puzzle) > 1:
            return sum(str(cell).strip() != "" for cell in row) > 9 and not self._repeats_header(
                row
            )
        column = self.schema.puzzle[0]
        return column < len(row) and is_gridlike(row[column])

    def _is_comment(self, row: TableRow) -> bool:
        """Whether the row is a comment line. `# 1` before a puzzle, or in a whole row, is an id."""
        if not is_comment_row(row) or re.fullmatch(r"#\s*[0-9]+", str(row[0])):
            return False
        if self.schema.puzzle != (0,) and self._has_puzzle(row):
            return False
        return len(row) < len(self.schema.names) or not any(row[1:])

    def _is_footer(self, row: TableRow) -> bool:
        """Whether the row has no puzzle, and its first cell is just `Total` or the like."""
        first = next((str(cell) for cell in row if str(cell).strip()), "")
        if not re.fullmatch(_TOTAL, first) or self._has_puzzle(row):
            return False
        words = (word for cell in row for word in grid_words(str(cell)))  # as in a second block
        return not any(fits(len(word), None) for word in words)

    def _repeats_header(self, row: TableRow) -> bool:
        names = [str(name).strip("\ufeff ") for name in row]
        return names == [name.strip() for name in self.schema.headings or ()]

    def _is_header(self, rows: list[TableRow], place: int) -> bool:
        """Whether a row is the header again, or that of a new table with a puzzle under it."""
        if self._repeats_header(rows[place]):
            return True
        names = [str(name).strip("\ufeff ") for name in rows[place]]
        if len(names) < 2 or not all(re.fullmatch(_HEADING, name) for name in names):
            return False
        columns = list(map(names.index, choosing.puzzle_names(names, self.reader.options)))
        if place + 1 == len(rows):  # the row under it may be yet to come
            return bool(columns) and len(names) != len(self.schema.names)
        return any(is_gridlike(cell) for n, cell in enumerate(rows[place + 1]) if n in columns)

    def _read_header(self, row: TableRow, below: list[TableRow]) -> None:
        if not self._repeats_header(row):
            headings = [str(name).lstrip("\ufeff") for name in row]
            self.schema = find_schema(headings, below, self.reader)

    def _read_records(self, rows: list[TableRow], lines: Sequence[int]) -> Iterator[Chunk]:
        columns = list(map(list, zip_longest(*rows, fillvalue=MISSING)))
        width = len(self.schema.names)
        while len(columns) > width and set(map(str, columns[-1])) <= {"", str(MISSING)}:
            columns.pop()  # each row ends in a delimiter
        columns += [[MISSING] * len(rows)] * (width - len(columns))
        if rows:
            yield from self.read_columns(columns, lines)

    def read_columns(self, columns: list[list[Any]], lines: Sequence[int]) -> Iterator[Chunk]:
        """The chunks of some rows that are all records, given as a list for each column."""
        self.above.unused = NO_RULES
        schema, count = self.schema, len(lines)
        unnamed = ("",) * (len(columns) - len(schema.names))
        names = column_names([*schema.names, *unnamed])
        fields = dict(zip(names, columns, strict=True))
        if self.above.text:
            fields.setdefault(FILE_COMMENT, [self.above.text] * count)
        table = Table(
            tuple(names[n] for n in schema.puzzle),
            schema.headings and schema.headings + unnamed,
            self.delimiter,
            tuple(tuple(names[n] for n in run) for run in schema.other_grids),
            states_geometry=self.reader.adds_nothing(self.above.rules),
        )
        values = self._puzzles(columns)
        self._check_unnamed(columns, values, lines)
        start = 0
        for rules, length in self._runs_of_rules(fields, count):
            part = slice(start, start + length)
            own = fields if length == count else {n: column[part] for n, column in fields.items()}
            rows = Chunk(file=self.reader.name, lines=lines[part], fields=own, table=table)
            yield from self._chunks(values[part], rows, rules.over(self.above.rules))
            start += length

    def _check_unnamed(
        self, columns: list[list[Any]], puzzles: list[Any], lines: Sequence[int]
    ) -> None:
        """Warn of other puzzles in the columns that have no name, or another column's."""
        schema, headings = self.schema, self.schema.headings or ()
        for n, column in enumerate(columns):
            is_named = n < len(headings) and headings[n].strip() == schema.names[n]
            if is_named or n in schema.puzzle or not may_hold_puzzles(column):
                continue
            for value, own, line in zip(column, puzzles, lines, strict=True):
                if isinstance(value, str):
                    grids = [Grid(own, own_size(own))] if isinstance(own, str) else []
                    text = " ".join(value.splitlines())
                    self.search.unread.check(text, line, f"in column {n + 1}", grids)

    def _puzzles(self, columns: list[list[Any]]) -> list[Any]:
        """Each row's puzzle: its one value, or its cells."""
        if len(self.schema.puzzle) == 1:
            values = columns[self.schema.puzzle[0]]
            is_padded = isinstance(values[0], str) and values[0] != values[0].strip()
            return [v.strip() if type(v) is str else v for v in values] if is_padded else values
        squares = (map(plain_cell, map(str, columns[n])) for n in self.schema.puzzle)
        rows = zip(*squares, strict=True)
        return [text if len(text := "".join(row)) == len(row) == 81 else row for row in rows]

    def _runs_of_rules(self, fields: dict[str, list[Any]], count: int) -> list[tuple[Rules, int]]:
        """The rules that the rows state, each with the number of neighbours that state it."""
        stating = {n: c for n, c in fields.items() if may_state_rules(n) or type(c[0]) is dict}
        if self.schema.regions is not None:
            stating.setdefault("regions", fields[self.schema.names[self.schema.regions]])
        if not stating:
            return [(NO_RULES, count)]
        known: dict[tuple[str, ...], Rules] = {}
        keys = list(zip(*(map(str, column) for column in stating.values()), strict=True))
        for key, place in dict(zip(keys, range(count), strict=True)).items():
            row = {name: column[place] for name, column in stating.items()}
            known[key] = rules_in({name: v for name, v in row.items() if v is not MISSING})
        return [(rules, len(list(run))) for rules, run in groupby(map(known.__getitem__, keys))]

    def _chunks(self, values: list[Any], rows: Chunk, rules: Rules) -> Iterator[Chunk]:
        def find(index: int) -> Grid:
            grid = self._grid(values[index])
            grid = grid._replace(rules=grid.rules.over(rules))
            if not grid.takes_list_size():
                return grid
            texts = (value for value in values[:SAMPLE_ROWS] if isinstance(value, str))
            self.size = self.size or usual_size(texts)
            return grid._replace(size=self.size or grid.size)

        return self.reader.chunks(values, rows, rules, find)

    def _grid(self, value: Any) -> Grid:
        if len(self.schema.puzzle) > 1:
            cells = [cell for cell in value if cell != str(MISSING)]
            return Grid(cells, own_size(value))
        if value is MISSING or value is None or not split_tags(str(value))[0].strip():
            name = self.schema.names[self.schema.puzzle[0]]
            raise ParseError(f"the puzzle is missing: this row has nothing under {name!r}")
        grid = self.search.one_grid(value)
        return grid._replace(is_quoted=self.is_quoted) if grid.is_quoted else grid


def _is_blank_or_frame(row: TableRow) -> bool:
    """Whether the row has nothing but spaces, or is the line that closes a listing."""
    return all(isinstance(cell, str) and not cell.strip(" \t`\xa0\x1a") for cell in row)
