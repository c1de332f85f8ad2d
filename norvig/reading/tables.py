"""CSV and TSV tables: a header that names the columns, then a row for each puzzle."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from .batch import Record
from .drafts import completes, is_region_map
from .hints import split_tags
from .records import ANSWER_NAMES, PUZZLE_NAMES, Line
from .rows import delimiter_of, is_cell, plain_cell

MAX_ROW = 16_000  # characters of a row with line breaks; past that, its quote is a stray one

_GRID = re.compile(r"[-+|,.0-9_*?\s\[\]]{36,}|[.0-9A-Y]{81,}|[.0-4]{16}")
_DATA = re.compile(r"\S{36}|[-.0-9_*]{12}|\.\.|[0-9][Ee]\+|,.,")  # a puzzle, or what is left of one
_CELL_COUNTS = (36, 81, 162, 256, 625)  # 162 are a puzzle and its answer


def first_row(text: str, delimiter: str) -> tuple[list[str], str]:
    """The fields of the first row, and its text, which has several lines if a quoted field has."""
    lines: list[str] = []

    def noted_lines() -> Iterator[str]:
        for line in re.finditer(r".*\n|.+", text):
            lines.append(line[0])
            yield line[0]

    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        return next(read(noted_lines(), strict=True), []), "".join(lines).removesuffix("\n")
    line = text.partition("\n")[0]  # its quote is a stray one, and must not swallow other rows
    with suppress(csv.Error):
        return next(read([line])), line
    return [], line


class Table(NamedTuple):
    header: str | None
    delimiter: str
    names: list[str]
    columns: range  # where the puzzle is: in one column, or in one for each cell

    @classmethod
    def under(cls, header: str, following: str, current: Table | None) -> Table | None:
        """The table that this line is the header of, going by its names or by the row below."""
        delimiter = delimiter_of(header)
        typed = [name.strip() for name in first_row(header, delimiter)[0]]
        names = [name.lower() for name in typed]
        named = [names.index(name) for name in PUZZLE_NAMES if name in names][:1]
        # A row of cells has few symbols; a header for 36 cells or more has as many names.
        is_cells = sum(map(is_cell, set(names))) * 2 > len(set(names)) < _CELL_COUNTS[0]
        if header.startswith(("# ", "#!")) or len(names) < 2 or (is_cells and not named):
            return None
        row = first_row(following, delimiter)[0]
        below = _puzzle_columns(names, row, named) if len(row) - len(names) in (0, 1) else None
        # A title such as "Sudoku, hard" is no header; one with a column of answers surely is.
        is_plain = all(names) and " " not in header.strip()
        is_sure = named and (is_plain or {*ANSWER_NAMES, "geometry"} & set(names))
        is_new = below and not (current and current.fits(typed))  # not a row that lost its puzzle
        if not (is_new or is_sure) or any(map(_DATA.search, typed)):
            return None
        return cls(header, delimiter, _distinct(typed), below or range(named[0], named[0] + 1))

    @classmethod
    def without_header(cls, text: str) -> Table | None:
        """The table that starts here, if only a table explains its first rows."""
        delimiter = delimiter_of(text.partition("\n")[0])
        row, typed = first_row(text, delimiter)
        names, below = _distinct([""] * len(row)), first_row(text[len(typed) + 1 :], delimiter)[0]
        if text.startswith("#"):
            return None
        if (
            "\n" in typed
            and len(row) > 1
            and (columns := _puzzle_columns([""] * len(row), row, []))
        ):
            return cls(None, delimiter, names, columns)
        index, is_margin = row[:1] + below[:1], not any(row[41:] + below[41:])
        if len(row) == len(below) == 82 and index in (["0", "1"], ["1", "2"]) and not is_margin:
            return cls(None, delimiter, names, range(1, 82))
        return None

    def is_named(self) -> bool:
        """Whether the header says where the puzzle is, so that a row without one is damaged."""
        return len(self.columns) > 1 or self.names[self.columns[0]].lower() in PUZZLE_NAMES

    def fits(self, row: list[str]) -> bool:
        return len(row) - len(self.names) in (0, 1) and any(map(str.strip, row))

    def puzzle_in(self, row: list[str]) -> str:
        if len(self.columns) == 1:
            return row[self.columns[0]].strip()
        return ",".join(plain_cell(row[n].strip()) or "." for n in self.columns)

    def geometry_in(self, row: list[str]) -> str:
        """The tags, and any map of regions, from the row's other columns."""
        words = []
        for name, field in self._others(row):
            if name.lower() == "regions" or is_region_map(field.strip()):
                words += [f"regions={field.strip()}"] * bool(field)
            elif name.lower() == "geometry" or ("=" in field and not split_tags(field)[0].strip()):
                words.append(field)
        return " ".join(words)

    def fields_in(self, row: list[str]) -> dict[str, str]:
        fields = {name: field for name, field in self._others(row) if name.lower() != "geometry"}
        if len(self.columns) == 162:
            fields.setdefault("solution", self.puzzle_in(row)[162:].replace(",", ""))
        return fields

    def record(self, text: str, cells: Sequence[str] = ()) -> Record:
        """A line that does not fit belongs to a list after the table."""
        row = first_row(text, self.delimiter)[0] if '"' in text else text.split(self.delimiter)
        is_row = self.fits(row) and len(self.puzzle_in(row)) >= 16
        return _Row(text, self) if is_row else Line(text, cells)

    def _others(self, row: list[str]) -> list[tuple[str, str]]:
        names = self.names + [f"column {n + 1}" for n in range(len(self.names), len(row)) if row[n]]
        pairs = enumerate(zip(names, row, strict=False))
        return [pair for n, pair in pairs if n not in self.columns]


class _Row(Record):
    def __init__(self, text: str, table: Table) -> None:
        super().__init__(text, header=table.header)
        self.table = table

    @property
    def fields(self) -> Mapping[str, Any]:
        return self.table.fields_in(first_row(self.text or "", self.table.delimiter)[0])


def _puzzle_columns(names: list[str], row: list[str], named: list[int]) -> range | None:
    """The named column, unless it holds a name or the solution, and another holds the puzzle."""
    grids = [n for n, field in enumerate(row[: len(names)]) if _GRID.fullmatch(field.strip())]
    puzzles = [n for n in grids if set(row[n]) & set(".0_*?-")]
    if named and named[0] in grids:
        puzzles = [n for n in puzzles if completes(row[named[0]], row[n])] + named
    if puzzles or named:
        return range(puzzles[0], puzzles[0] + 1) if puzzles else None
    start = 0  # of a run of names that differ only in their numbers, as c1, c2 and r1c1, r1c2 do
    for _, alike in groupby(names, lambda name: re.sub("^[a-y]?[0-9]+|[0-9]+", "#", name)):
        count = len(list(alike))
        if count in _CELL_COUNTS and len(set(names[start : start + count])) == count:
            return range(start, start + count)
        start += count
    return None


def _distinct(names: list[str]) -> list[str]:
    """A column with no name, or with another's name, is called by its number."""
    first = {name: n for n, name in reversed(list(enumerate(names)))}
    first[""] = -1
    return [name if first[name] == n else f"column {n + 1}" for n, name in enumerate(names)]
