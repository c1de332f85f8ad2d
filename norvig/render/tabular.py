"""What the formats with a header share: which columns a table has, and in what order."""

from __future__ import annotations

from collections.abc import Mapping

from ..records.chunk import Chunk, Table
from ..records.columns import MISSING, Column, Lines, renamed
from . import cells
from .output import Output
from .view import View, record_columns
from .writer import Writer


class TabularWriter(Writer):
    """Writes a table: the one that the puzzles came from, or else one with our columns."""

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.names: list[str] = []  # of all the columns so far; a later row may bring more
        self.table: Table | None = None
        self.headings: dict[str, str] = {}  # as typed, for the columns of that table

    def write_rows(self, chunk: Chunk, view: View) -> None:
        chunk = self.comments.shortened(chunk) if self.keep else chunk
        if not self.names and self.keep and not view.columns and chunk.table:
            self.table = chunk.table
            self.headings = dict(zip(chunk.fields, chunk.table.headings or (), strict=False))
        if self.table and not view.columns:
            self.write_columns(_in_table(self.table, chunk))
        else:
            self.write_columns(_under_our_columns(chunk, view, self.keep))

    def write_columns(self, columns: Mapping[str, Column]) -> None:
        new = [name for name in columns if name not in self.names]
        new = [name for name in new if not cells.is_absent(columns[name])]
        # In the order that the rows bring them, so that where a chunk ends makes no difference.
        self.names += sorted(new, key=lambda name: _first_row_with(columns[name]))
        empty = [None] * len(next(iter(columns.values())))
        self.append([columns.get(name, empty) for name in self.names])

    def append(self, columns: list[Column]) -> None:
        """Write some rows, given as a column for each of `names`."""
        raise NotImplementedError

    def header(self) -> list[str]:
        return [self.headings.get(name, name) for name in self.names]


def _first_row_with(column: Column) -> int:
    return next((row for row, value in enumerate(column) if value is not MISSING), 0)


def _under_our_columns(chunk: Chunk, view: View, keep: bool) -> dict[str, Column]:
    ours, fields = record_columns(chunk, view, keep)
    for name, column in ours.items():
        if isinstance(column, Lines):
            ours[name] = cells.grid_texts(chunk, column)
    if chunk.is_unreadable and chunk.table and keep:  # the text that could not be read is not lost
        parts = [cells.texts(chunk.fields.get(name, ())) for name in chunk.table.puzzle_columns]
        ours["puzzle"] = list(map(",".join, zip(*parts, strict=False))) or ours["puzzle"]
    return ours | {"geometry": cells.tags(chunk)} | fields


def _in_table(table: Table, chunk: Chunk) -> dict[str, Column]:
    """The rows in the columns of this table, whether or not they came from it."""
    if chunk.table and chunk.table.puzzle_columns == table.puzzle_columns:
        columns, states_geometry = dict(chunk.fields), chunk.table.states_geometry
    else:
        taken = [*table.puzzle_columns, "geometry"]
        columns = _spelled(table, chunk) | renamed(chunk.own_fields(), taken)
        states_geometry = chunk.is_plain
    if not states_geometry:
        columns["geometry"] = cells.tags(chunk)
    return renamed(columns, list(chunk.columns)) | dict(chunk.columns)


def _spelled(table: Table, chunk: Chunk) -> dict[str, Column]:
    """The puzzles, in the table's one column for them or its column for each square."""
    names = table.puzzle_columns
    if chunk.is_unreadable:
        return {names[0]: [None] * len(chunk)}
    if len(names) == 1:
        return {names[0]: cells.grid_texts(chunk, chunk.grids())}
    if len(names) != chunk.geometry.size**2:
        raise ValueError(f"{chunk.source(0)} does not fit the first table's {len(names)} cells")
    return dict(zip(names, zip(*(puzzle.symbols() for puzzle in chunk), strict=True), strict=True))
