"""A table with a row for each puzzle, from CSV, a workbook, parquet or a DataFrame."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, groupby, zip_longest
from operator import itemgetter
from typing import Any

from ..chunk import Chunk, Table
from ..columns import FILE_COMMENT, MISSING
from ..errors import ParseError
from . import choosing
from .comments import HASH_WARNING, comment_text, is_comment, rules_in_comment
from .grids import Grid, own_size, plain_cell
from .lines import usual_size
from .records import Reader, checked
from .rules import NO_RULES, Rules, may_state_rules, rules_in, split_tags
from .schema import (
    SAMPLE_ROWS,
    Schema,
    TableRow,
    column_names,
    find_schema,
    is_comment_row,
    is_gridlike,
)
from .structures import Search

_REMARK = r"\w \w+ |^```"  # three words or more, or the end of a listing
_TOTAL = (
    r"(?i)\W*(?:grand |sub-?)?(?:total[es]?|totaal|sum(?:me|ma|a)?|gesamt\w*|count|average|mean"
    r"|итого?|всего|合计|合計)\b"
)


class TableReader:
    """Turns the rows of one table, or of several that follow one another, into chunks."""

    def __init__(self, reader: Reader, schema: Schema, delimiter: str = ",") -> None:
        self.reader, self.schema, self.delimiter = reader, schema, delimiter
        self.search = Search(reader)
        self.rules = NO_RULES  # from the lines above it
        self.file_comment: str | None = None
        self.size: int | None = None  # of most of its puzzles

    def read_notes(self, lines: Sequence[str]) -> None:
        """The titles and comments above a table."""
        comments = [line if is_comment(line) else f"# {line}" for line in lines if line.strip()]
        for comment in comments:
            self.rules = rules_in_comment(comment).over(self.rules)
        self.file_comment = comment_text(comments) or self.file_comment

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
            yield replace(chunk, cells=b"", errors=[ParseError(cause, self.reader.name, line)])

    def _are_regular(self, rows: list[TableRow]) -> bool:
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
        has_puzzle = is_gridlike(puzzle) or (len(self.schema.puzzle) > 1 and len(texts) > 9)
        if not texts or self._is_header(row):
            return False
        if str(row[0]).startswith("#"):
            is_id = has_puzzle and column > 0 and not is_comment_row(row)
            self.reader.warn(HASH_WARNING if is_id else None, line)
            return is_id
        is_remark = len(texts) == 1 and not is_gridlike(texts[0]) and re.search(_REMARK, texts[0])
        return has_puzzle or not (is_remark or re.match(_TOTAL, texts[0]))

    def _is_header(self, row: TableRow) -> bool:
        names = [str(name).strip("\ufeff ") for name in row]
        if names == [name.strip() for name in self.schema.headings or ()]:
            return True
        is_words = len(names) > 1 and all(re.fullmatch(r"[^\W\d][\w ]{0,40}", n) for n in names)
        return is_words and bool(choosing.puzzle_names(names, self.reader.options))

    def _read_other(self, row: TableRow, below: list[TableRow]) -> None:
        text = self.delimiter.join(map(str, row)).strip(self.delimiter)
        if not self._is_header(row):
            self.read_notes([] if re.match(_TOTAL, text) else [text])
        elif column_names(row) != self.schema.names:
            self.schema = find_schema([str(n).lstrip("\ufeff") for n in row], below, self.reader)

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
        if self.file_comment:
            fields.setdefault(FILE_COMMENT, [self.file_comment] * count)
        table = Table(
            tuple(names[n] for n in schema.puzzle),
            schema.headings and schema.headings + unnamed,
            self.delimiter,
            tuple(tuple(names[n] for n in run) for run in schema.other_grids),
            states_geometry=self.reader.leaves_alone(self.rules) or self._is_unruled(),
        )
        values = self._puzzles(columns)
        start = 0
        for rules, length in self._runs_of_rules(fields, count):
            part = slice(start, start + length)
            own = fields if length == count else {n: column[part] for n, column in fields.items()}
            rows = Chunk(file=self.reader.name, lines=lines[part], fields=own, table=table)
            yield from self._chunks(values[part], rows, rules.over(self.rules))
            start += length

    def _is_unruled(self) -> bool:
        return self.rules == self.reader.rules == NO_RULES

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
            own = grid.rules.over(rules)
            if own._replace(symbols=None) == NO_RULES and len(grid.cells) not in (81, 729):
                texts = (value for value in values[:SAMPLE_ROWS] if isinstance(value, str))
                self.size = self.size or usual_size(texts)
                grid = grid._replace(size=self.size or grid.size)
            return grid._replace(rules=own)

        return self.reader.chunks(values, rows, rules, find)

    def _grid(self, value: Any) -> Grid:
        if len(self.schema.puzzle) > 1:
            cells = [cell for cell in value if cell != str(MISSING)]
            return Grid(cells, own_size(value))
        if value is MISSING or value is None or not split_tags(str(value))[0].strip():
            name = self.schema.names[self.schema.puzzle[0]]
            raise ParseError(f"the {name!r} column holds no puzzle")
        return checked(self.search.one_grid(value))
