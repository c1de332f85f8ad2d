"""A table with a row for each puzzle, from CSV, a workbook, parquet or a DataFrame."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import compress, groupby, islice, zip_longest
from operator import itemgetter
from typing import Any

from ...errors import ParseError
from ...records.chunk import Chunk, Table
from ...records.columns import FILE_COMMENT, MISSING
from ..data.search import Search
from ..grid.cells import Grid, own_size, plain_cell
from ..grid.comments import HASH_WARNING, ListComments, is_comment
from ..grid.rules import NO_RULES, Rules
from ..grid.statements import may_state_rules, rules_in, split_tags
from ..record import choosing
from ..record.reader import Reader
from ..text.free_text import grids_in
from ..text.lines import usual_size
from .schema import (
    SAMPLE_ROWS,
    Schema,
    TableRow,
    column_names,
    find_schema,
    is_comment_row,
    is_gridlike,
)

_HEADING = r"[^\W\d][\w ]{0,40}"  # a few words
_REMARK = r"\w \w+ |^```"  # three words or more, or the end of a listing
_TOTAL = (  # how a footer starts, in the languages that spreadsheets are common in
    r"(?i)\W*(?:grand |sub-?)?(?:total[es]?|totaal|sum(?:me|ma|a)?|gesamt\w*|count|average|mean"
    r"|итого?|всего|合计|合計)\b"
)


class TableReader:
    """Turns the rows of one table, or of several that follow one another, into chunks."""

    def __init__(self, reader: Reader, schema: Schema, delimiter: str = ",") -> None:
        self.reader, self.schema, self.delimiter = reader, schema, delimiter
        self.search = Search(reader, grids_in)
        self.above = ListComments()
        self.size: int | None = None  # of most of its puzzles

    def read_notes(self, lines: Sequence[str]) -> None:
        """The titles and comments above a table."""
        self.above.read(
            [line if is_comment(line) else f"# {line}" for line in lines if line.strip()]
        )

    def read_rows(self, rows: list[TableRow], lines: Sequence[int]) -> Iterator[Chunk]:
        """Among the rows of puzzles may be empty rows, comments, totals and further headers."""
        if self._are_regular(rows):
            yield from self._read_records(rows, lines)
            return
        is_filled = [any(row) or 0 in row for row in rows]
        rows, lines = list(compress(rows, is_filled)), list(compress(lines, is_filled))
        start = 0
        for place in range(len(rows)):
            if self._is_record(rows[place], lines[place]):
                continue
            yield from self._read_records(rows[start:place], lines[start:place])
            start = place + 1
            self._read_other(rows[place], rows[start : start + SAMPLE_ROWS])
        yield from self._read_records(rows[start:], lines[start:])

    def refuse(self, row: TableRow, line: int, cause: str) -> Iterator[Chunk]:
        """A row as an error, whatever it holds."""
        for chunk in self._read_records([row], [line]):
            yield chunk.replace(cells=b"", errors=[ParseError(cause, self.reader.name, line)])

    def _are_regular(self, rows: list[TableRow]) -> bool:
        """Whether all are rows of 9x9 puzzles, so that none needs a look of its own."""
        if set(map(len, rows)) != {len(self.schema.names)}:
            return False
        puzzles = map(str, map(itemgetter(self.schema.puzzle[0]), rows))
        firsts = "\n".join(["", *map(str, map(itemgetter(0), rows))])
        return set(map(len, puzzles)) == {81} and "\n#" not in firsts

    def _is_record(self, row: TableRow, line: int) -> bool:
        """Whether the row is a puzzle's, whole or malformed."""
        column = self.schema.puzzle[-1]
        puzzle = row[column] if column < len(row) else ""
        if isinstance(puzzle, str) and len(puzzle) == 81 and not str(row[0]).startswith("#"):
            return True
        texts = list(filter(None, map(str.strip, map(str, row))))
        if not texts or self._is_header(row):
            return False
        has_cells = len(self.schema.puzzle) > 1 and len(texts) > 9  # more than a footer has
        has_puzzle = has_cells or is_gridlike(puzzle)
        if str(row[0]).startswith("#"):
            is_id = has_puzzle and column > 0 and not is_comment_row(row)
            if is_id:
                self.reader.warn(HASH_WARNING, line)
            return is_id
        is_remark = len(texts) == 1 and not is_gridlike(texts[0]) and re.search(_REMARK, texts[0])
        return has_puzzle or not (is_remark or re.match(_TOTAL, texts[0]))

    def _is_header(self, row: TableRow) -> bool:
        names = [str(name).strip("\ufeff ") for name in row]
        if names == [name.strip() for name in self.schema.headings or ()]:
            return True
        is_words = len(names) > 1 and all(re.fullmatch(_HEADING, n) for n in names)
        return is_words and bool(choosing.puzzle_names(names, self.reader.options))

    def _read_other(self, row: TableRow, below: list[TableRow]) -> None:
        """A row that is no puzzle's is a header, a footer or a note."""
        text = self.delimiter.join(map(str, row)).strip(self.delimiter)
        if self._is_header(row):
            if column_names(row) != self.schema.names:
                headings = [str(name).lstrip("\ufeff") for name in row]
                self.schema = find_schema(headings, below, self.reader)
        elif not re.match(_TOTAL, text):
            self.read_notes([text])

    def _read_records(self, rows: list[TableRow], lines: Sequence[int]) -> Iterator[Chunk]:
        columns = list(map(list, zip_longest(*rows, fillvalue=MISSING)))
        width = len(self.schema.names)
        while len(columns) > width and set(map(str, columns[-1])) <= {"", str(MISSING)}:
            columns.pop()  # each row ends in a delimiter
        columns += [[MISSING] * len(rows)] * (width - len(columns))
        if rows:
            yield from self.read_columns(columns, lines)

    def read_columns(self, columns: list[list[Any]], lines: Sequence[int]) -> Iterator[Chunk]:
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
            states_geometry=self.reader.leaves_alone(self.above.rules),
        )
        values = self._puzzles(columns)
        start = 0
        for rules, length in self._runs_of_rules(fields, count):
            part = slice(start, start + length)
            own = fields if length == count else {n: column[part] for n, column in fields.items()}
            rows = Chunk(file=self.reader.name, lines=lines[part], fields=own, table=table)
            yield from self._chunks(values[part], rows, rules.over(self.above.rules))
            start += length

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
        stating = {name: fields[name] for name in fields if may_state_rules(name)}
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
            raise ParseError(f"the {name!r} column holds no puzzle")
        return self.search.one_grid(value)


def read_frame(
    names: TableRow, batches: Iterator[list[list[Any]]], reader: Reader
) -> Iterator[Chunk]:
    """A table that comes as columns, some rows at a time. Its rows count as lines from 1."""
    table, line = None, 1
    for columns in batches:
        if table is None:
            sample = list(islice(zip(*columns, strict=True), SAMPLE_ROWS))
            table = TableReader(reader, find_schema(names, sample, reader))
        yield from table.read_columns(columns, range(line, line + len(columns[0])))
        line += len(columns[0])
