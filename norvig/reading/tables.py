"""CSV and TSV files whose header says which column holds the puzzle."""

from __future__ import annotations

from typing import NamedTuple

from ..errors import ParseError
from .structures import PUZZLE_NAMES


class Header(NamedTuple):
    delimiter: str
    names: list[str]
    column: int

    @classmethod
    def read(cls, text: str) -> Header | None:
        delimiter = max(",;\t", key=text.count)
        names = [name.strip(' "').lower() for name in text.split(delimiter)]
        known = [names.index(name) for name in PUZZLE_NAMES if name in names]
        # A title such as "Sudoku, hard" is no header; one with a column of answers surely is.
        answers = {"solution", "solutions", "answer", "geometry"} & set(names)
        plain = len(names) > 1 and all(names) and " " not in text.strip()
        return cls(delimiter, names, known[0]) if known and (answers or plain) else None

    def puzzle_field(self, text: str) -> str:
        """The puzzle and its geometry from a row of the table. Any other line is left alone."""
        import csv

        try:
            fields = next(csv.reader([text], delimiter=self.delimiter))
        except csv.Error:
            return text
        if len(fields) - len(self.names) not in (0, 1) or not any(map(str.strip, fields)):
            return text
        named, puzzle = dict(zip(self.names, fields, strict=False)), fields[self.column].strip()
        if len(puzzle) >= 16:
            regions = f"regions={named['regions']}" if named.get("regions") else ""
            return f"{puzzle} {named.get('geometry', '')} {regions}"
        if "E+" in puzzle.upper() or any(len(f) >= 16 and set(f) & set(".0") for f in fields):
            return text  # the column holds a name, or what a spreadsheet made of the puzzle
        raise ParseError(f"the '{self.names[self.column]}' column holds no puzzle")
