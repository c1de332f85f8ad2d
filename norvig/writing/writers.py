"""Turning entries into text, one at a time, in forms that the reader takes back."""

from __future__ import annotations

import io
from typing import Any, NamedTuple

from .. import drawing
from ..geometry import Geometry
from ..puzzle import Puzzle


class Entry(NamedTuple):
    """What a command has to say about one record."""

    fields: dict[str, Any]  # for JSON and CSV; values may be puzzles
    grid: Puzzle | None = None  # for lines and drawn grids
    note: str = ""  # the words that follow the grid


class Writer:
    """One line for each entry. Subclasses write the other formats."""

    def __init__(self) -> None:
        self.written = 0

    def write(self, entry: Entry) -> str:
        text = self.render(entry)
        self.written += 1
        return text

    def render(self, entry: Entry) -> str:
        return f"{entry.grid or ''} {entry.note}".strip() + "\n"

    def finish(self) -> str:
        return ""


class GridWriter(Writer):
    def render(self, entry: Entry) -> str:
        grid, space = entry.grid, "\n" * bool(self.written)
        if grid is None or "" in grid.symbols():  # a square without candidates cannot be drawn
            return space + super().render(entry)
        picture = drawing.text(grid.geometry, grid.symbols())
        lines = (grid.tags(), picture, entry.note and f"# {entry.note}")
        return space + "".join(f"{line}\n" for line in lines if line)


class JsonLinesWriter(Writer):
    def render(self, entry: Entry) -> str:
        import json

        fields = {k: v.rows() if isinstance(v, Puzzle) else v for k, v in entry.fields.items()}
        puzzle = entry.fields.get("puzzle")
        if puzzle and puzzle.marks:
            fields["candidates"] = _candidates(puzzle.marks, puzzle.geometry.size)
        if puzzle and not puzzle.geometry.is_classic:
            fields["geometry"] = geometry_fields(puzzle.geometry)
        return json.dumps(fields, separators=(",", ":")) + "\n"


class JsonWriter(JsonLinesWriter):
    def render(self, entry: Entry) -> str:
        return (",\n" if self.written else "[\n") + super().render(entry).rstrip("\n")

    def finish(self) -> str:
        return "\n]\n" if self.written else "[]\n"


class CsvWriter(Writer):
    def render(self, entry: Entry) -> str:
        import csv

        fields = {name: _csv_cell(value) for name, value in entry.fields.items()}
        if "puzzle" in fields:
            puzzle = entry.fields["puzzle"]
            fields["geometry"] = puzzle.tags() if puzzle else ""
        text = io.StringIO()
        writer = csv.DictWriter(text, fields, lineterminator="\n")
        if not self.written:
            writer.writeheader()
        writer.writerow(fields)
        return text.getvalue()


WRITERS = {
    "line": Writer,
    "grid": GridWriter,
    "json": JsonWriter,
    "jsonl": JsonLinesWriter,
    "csv": CsvWriter,
}


def printable(text: str) -> str:
    """A name or label with its control codes spelled out, so that a terminal just shows it."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def geometry_fields(geometry: Geometry) -> dict[str, Any]:
    size, regions = geometry.size, geometry.regions
    fields = {
        "size": size,
        "box": geometry.box,
        "variant": geometry.variant,
        "regions": regions and _in_rows([region + 1 for region in regions], size),
        "extra_units": geometry.extra_units,
    }
    return {name: value for name, value in fields.items() if value}


def _candidates(marks: tuple[int, ...], size: int) -> list[list[Any]]:
    return _in_rows([[n + 1 for n in range(size) if mask >> n & 1] for mask in marks], size)


def _in_rows(cells: list[Any], size: int) -> list[list[Any]]:
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def _csv_cell(value: Any) -> Any:
    if isinstance(value, Puzzle):
        return str(value).split()[0]
    if not isinstance(value, str):
        return value
    # A spreadsheet runs = + - @ as a formula; our reader takes the rest for comments or markup.
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith((*"=+-@#[{<", "//")) else text
