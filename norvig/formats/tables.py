"""A table with a row for each puzzle, from CSV, a workbook, parquet or a DataFrame."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, groupby, zip_longest
from math import isqrt
from operator import itemgetter
from typing import Any, NamedTuple

from ..chunk import Chunk, Table
from ..columns import FILE_COMMENT, MISSING, Column
from ..errors import ParseError
from . import choosing
from .cells import Cells, Grid, is_region_map, own_size, plain_cell
from .lines import usual_size
from .notes import HASH_DOUBT, comment_text, is_comment, rules_in_comment
from .records import Reader, checked
from .rules import NO_RULES, Rules, may_state_rules, rules_in, split_tags
from .structures import Search, plain

Row = Sequence[Any]

SAMPLE_ROWS = 30  # enough to see past titles, and a few damaged rows
NO_COLUMN = "no column holds puzzles"
_CELL_COUNTS = (36, 64, 81, 100, 144, 256, 625)  # with fewer columns, it is a sheet of cells
_NEARLY_81 = range(72, 91)  # a 9x9 that lost or gained up to a row
# A puzzle, or what is left of one after a spreadsheet.
_GRIDLIKE = r"[-.0-9_*?]{16}|[-+|,.0-9_*?–·\s\[\]]{36}|[.0-9A-Ya-y]{81}|[0-9][Ee]\+?[3-9][0-9]"
_NOTE = "(?i)note|comment|remark|title|before|after"  # which stays text, whatever it holds
_REMARK = r"\w \w+ |^```"  # three words or more, or the end of a listing
_TOTAL = (
    r"(?i)\W*(?:grand |sub-?)?(?:total[es]?|totaal|sum(?:me|ma|a)?|gesamt\w*|count|average|mean"
    r"|итого?|всего|合计|合計)\b"
)


class Schema(NamedTuple):
    """What a table's columns are."""

    headings: tuple[str, ...] | None
    names: list[str]
    puzzle: tuple[int, ...]  # its one column, or one for each square
    other_grids: tuple[tuple[int, ...], ...] = ()
    regions: int | None = None  # a column that holds maps, whatever its name


def find_header(rows: Sequence[Row], reader: Reader) -> int | None:
    """Which row is the header: of those above the first puzzle, the one that is most like one."""
    are_data = (_cell_runs(_names(row)) or any(map(_is_gridlike, row)) for row in rows)
    place = next(compress(range(len(rows)), are_data), len(rows))
    data = rows[place] if place < len(rows) else None
    if data and _cell_runs(_names(data)):
        return place

    def merit(number: int) -> tuple[bool, int, bool, int]:
        names = [str(name).strip() for name in rows[number] if name not in ("", None)]
        is_named = bool(choosing.puzzle_names(names, reader.options))
        return is_named, len(names), not any(map(str.isdigit, names)), number

    above = [n for n in range(place) if any(rows[n]) and not _is_comment_row(rows[n])]
    best = max(above, key=merit, default=None)
    if best is None:
        return None
    header, is_named = rows[best], merit(best)[0]
    if data:
        fits = len(data) - len(header) in (0, 1) or (is_named and len(data) > 1)
        return best if fits and (is_named or merit(best)[1] * 2 >= len(header)) else None
    # With no puzzle in sight, a title such as "Sudoku, hard" must not pass for a header.
    is_plain = all(re.fullmatch(r"\S.*", str(name)) for name in header[1:]) and len(header) > 1
    is_even = all(len(row) == len(header) for row in rows[best:][:2])
    return best if is_named and is_plain and is_even else None


def _is_gridlike(value: Any) -> bool:
    if isinstance(value, str):
        return bool(re.search(_GRIDLIKE, value) and re.search("[0-9]|[.]{16}", value))
    is_huge = isinstance(value, int | float) and value > 1e30
    return is_huge or isinstance(plain(value), list | dict)


def _is_comment_row(row: Row) -> bool:
    """A header may start with `#` or `#id`, but not with `# `."""
    return bool(re.match(r"#[ !]|//", str(row[0]))) or (len(row) == 1 and is_comment(str(row[0])))


def _names(headings: Row) -> list[str]:
    """A column with no name, or with another's name, is called by its number."""
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = "" if heading is None else str(heading).strip()
        if not name or name in names:
            name = f"column {number}"
        while name in names:
            name += "_"
        names[name] = None
    return list(names)


def _cell_runs(names: list[str]) -> list[tuple[int, ...]]:
    """The runs of names that differ only in their numbers, as c1, c2 or r1c1, r1c2 or A1, B1 do."""
    runs: list[tuple[int, ...]] = []

    def stem(column: int) -> str:
        return re.sub("^[A-Ya-y]?[0-9]+|[0-9]+", "#", names[column])

    def order(column: int) -> tuple[str, list[int]]:
        return names[column][0].strip("0123456789"), [
            *map(int, re.findall("[0-9]{1,9}", names[column]))
        ]

    for pattern, alike in groupby(range(len(names)), stem):
        run = list(alike)
        halves = [run[:81], run[81:]] if len(run) == 2 * 81 else [run]  # with its answer
        if pattern != "column #" and len(halves[0]) in (*_CELL_COUNTS, *_NEARLY_81):
            runs += [tuple(sorted(half, key=order)) for half in halves]
    return runs


def find_schema(headings: Row | None, sample: Sequence[Row], reader: Reader) -> Schema:
    """Where the puzzle is, going by the names and by the first rows."""
    options = reader.options
    names = _names(headings or [""] * max(map(len, sample)))
    typed = None if headings is None else tuple("" if h is None else str(h) for h in headings)
    columns = dict(zip(names, zip_longest(*sample), strict=False))
    places: dict[str, tuple[int, ...]] = {name: (n,) for n, name in enumerate(names)}
    grids = {name: cells for name in columns if (cells := _usual_grid(columns[name], reader))}
    maps = [name for name in grids if is_region_map(grids[name])]
    runs = _cell_runs(names)
    for run in runs:
        places[names[run[0]]] = run
        row = next((row for row in sample if len(row) > max(run)), [""] * len(names))
        grids[names[run[0]]] = [plain_cell(str(row[n])) for n in run]
    grids = {name: grids[name] for name in names if name in grids and name not in maps}

    # A named column that is empty has lost its puzzles; one that holds other text has none.
    named = choosing.puzzle_names(names, options)
    for name in named[:1]:
        values = columns.get(name, ())
        is_ours = name == "puzzle" and any(map(_is_gridlike, values))  # its rules may be beside it
        if options.puzzle_field or is_ours or not any(values):
            grids.setdefault(name, ".")
    if options.puzzle_field and not named:
        raise choosing.no_such_field(options.puzzle_field, names)
    chosen = choosing.choose(grids, options)
    if named and (not chosen or choosing.is_answer(chosen[0], options)):
        chosen = named[:1]
    if len(chosen) != 1:
        raise choosing.undecided(chosen) if chosen else ParseError(NO_COLUMN)
    puzzle = places[chosen[0]]
    if isqrt(len(puzzle)) ** 2 != len(puzzle):
        raise ParseError(f"{len(puzzle)} cell columns, expected 81")
    maps = [name for name in maps if not re.search(_NOTE, name)]
    others = tuple(run for run in runs if run != puzzle and len(run) == len(puzzle))
    return Schema(typed, names, puzzle, others, names.index(maps[0]) if maps else None)


def _usual_grid(column: Column, reader: Reader) -> Cells | None:
    """The cells of a column's first grid, if at least half of its values are like grids."""
    values = [value for value in column if isinstance(value, list | dict) or value]
    gridlike = list(filter(_is_gridlike, values))
    if len(gridlike) * 2 < len(values):
        return None
    search = Search(Reader(None, reader.options))
    for value in gridlike[:3]:
        grid = search.records(value)[0].grid
        if isinstance(grid, Grid) and len(grid.cells) in (grid.size**2, grid.size**3):
            return grid.cells
    return None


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

    def read_rows(self, rows: list[Row], lines: Sequence[int]) -> Iterator[Chunk]:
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

    def refuse(self, row: Row, line: int, cause: str) -> Iterator[Chunk]:
        """A row as an error, whatever it holds."""
        for chunk in self._read_records([row], [line]):
            yield replace(chunk, cells=b"", errors=[ParseError(cause, self.reader.name, line)])

    def _are_regular(self, rows: list[Row]) -> bool:
        if set(map(len, rows)) != {len(self.schema.names)}:
            return False
        puzzles = map(str, map(itemgetter(self.schema.puzzle[0]), rows))
        firsts = "\n".join(["", *map(str, map(itemgetter(0), rows))])
        return set(map(len, puzzles)) == {81} and "\n#" not in firsts

    def _is_record(self, row: Row, line: int) -> bool:
        """Whether the row is a puzzle's, whole or damaged."""
        column = self.schema.puzzle[-1]
        puzzle = row[column] if column < len(row) else ""
        if isinstance(puzzle, str) and len(puzzle) == 81 and not str(row[0]).startswith("#"):
            return True
        texts = list(filter(None, map(str.strip, map(str, row))))
        has_puzzle = _is_gridlike(puzzle) or (len(self.schema.puzzle) > 1 and len(texts) > 9)
        if not texts or self._is_header(row):
            return False
        if str(row[0]).startswith("#"):
            is_id = has_puzzle and column > 0 and not _is_comment_row(row)
            self.reader.notice(HASH_DOUBT if is_id else None, line)
            return is_id
        is_remark = len(texts) == 1 and not _is_gridlike(texts[0]) and re.search(_REMARK, texts[0])
        return has_puzzle or not (is_remark or re.match(_TOTAL, texts[0]))

    def _is_header(self, row: Row) -> bool:
        names = [str(name).strip("\ufeff ") for name in row]
        if names == [name.strip() for name in self.schema.headings or ()]:
            return True
        is_words = len(names) > 1 and all(re.fullmatch(r"[^\W\d][\w ]{0,40}", n) for n in names)
        return is_words and bool(choosing.puzzle_names(names, self.reader.options))

    def _read_other(self, row: Row, below: list[Row]) -> None:
        text = self.delimiter.join(map(str, row)).strip(self.delimiter)
        if not self._is_header(row):
            self.read_notes([] if re.match(_TOTAL, text) else [text])
        elif _names(row) != self.schema.names:
            self.schema = find_schema([str(n).lstrip("\ufeff") for n in row], below, self.reader)

    def _read_records(self, rows: list[Row], lines: Sequence[int]) -> Iterator[Chunk]:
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
        names = _names([*schema.names, *unnamed])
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
