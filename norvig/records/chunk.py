"""A file of puzzles is a table, and moves through the program in chunks of rows.

    formats/  ->  chunks  ->  solve | count | check | rate | shuffle | select  ->  render/

All that came with a puzzle is in its row, so a step that moves or drops a row cannot lose any of
it. A Python object costs more than solving an easy puzzle, so the rows are stored as columns, and
the cells as one block of bytes. A `Puzzle` is a view of one row, made when someone asks.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple, cast

from ..errors import ParseError, locate
from ..geometry import CLASSIC, Geometry
from ..puzzle import FROM_TEXT, Puzzle
from ..text.alphabets import Alphabet
from .columns import MISSING, Column, Lines, renamed, take

ROWS_A_CHUNK = 4096  # enough to share the cost of each call, and few enough for a core's cache


class Table(NamedTuple):
    """How the rows stood in a CSV file, a workbook or the like, so as to write the same table.

    Their chunk's `fields` are then all of the table's columns in order, the puzzle's too.
    """

    puzzle_columns: tuple[str, ...]  # the one that holds the puzzle, or one for each square
    # The header as typed, which may have empty or repeated names. None if there was no header.
    headings: tuple[str, ...] | None = None
    delimiter: str = ","
    other_grids: tuple[tuple[str, ...], ...] = ()  # each with a column for each square
    # Whether a row says all that is needed to read it again: no option or comment gave its rules.
    states_geometry: bool = True


class Chunk:
    """Consecutive rows of one file, in one geometry and alphabet. One puzzle is a chunk of one.

    A chunk is one of three kinds, and steps work only on the first:

        has_puzzles     every row has a puzzle, in `cells`
        is_unreadable   every row has an error instead, and keeps its place and fields in the output
        is_pause        there are no rows: the input is waiting, so pending results should come out
    """

    def __init__(
        self,
        cells: bytes = b"",
        geometry: Geometry = CLASSIC,
        alphabet: Alphabet | None = None,
        marks: Sequence[tuple[int, ...]] | None = None,
        *,
        file: str | None = None,
        lines: Sequence[int] | None = None,
        errors: Sequence[ParseError] = (),
        fields: Mapping[str, Column] | None = None,
        columns: Mapping[str, Column] | None = None,
        table: Table | None = None,
        originals: Sequence[str] | None = None,
        is_json_lines: bool = False,
        types: Mapping[str, Any] | None = None,
    ) -> None:
        # A line for each row, as the kernel takes it: 1-9A-P, with . or 0 for a blank.
        self.cells = cells
        self.geometry = geometry
        self.alphabet = alphabet  # what the digits were typed in, unless it was 1-9A-P
        self.marks = marks  # each row's, if they have pencil marks

        self.file = file
        self.lines = lines  # where each row starts in that file
        self.errors = errors  # one with no line is about the whole file, and is no row

        self.fields = fields or {}  # what came with the puzzles
        self.columns = columns or {}  # what the steps have added
        # The type that each field had in Parquet, or an empty column of its type in a DataFrame.
        self.types = types or {}

        # For `select`, which writes records as they came: their table, or else each row's own text,
        # with its title, comments and answer, if that alone would be read as the same record.
        self.table = table
        self.originals = originals
        self.is_json_lines = is_json_lines

    def replace(self, **changes: Any) -> Chunk:
        """A copy with these changes. A chunk is never changed in place, as threads share it."""
        return Chunk(**(vars(self) | changes))

    @classmethod
    def of(cls, puzzles: Sequence[Puzzle]) -> Chunk:
        """The grids of puzzles in one geometry and alphabet. `gather` also keeps their fields."""
        if not puzzles:
            return cls()
        first = puzzles[0]
        cells = b"\n".join([*map(Puzzle.text, puzzles), b""])
        marks = [puzzle.marks for puzzle in puzzles if puzzle.marks] if first.marks else None
        return cls(cells, first.geometry, first.own_alphabet, marks)

    @classmethod
    def unreadable(cls, error: ParseError) -> Chunk:
        """A record, or a whole file, of which nothing is known but what is wrong with it."""
        return cls(file=error.name, lines=[error.line or 0], errors=[error])

    @property
    def has_puzzles(self) -> bool:
        return bool(self.cells)

    @property
    def is_unreadable(self) -> bool:
        return bool(self.errors)

    @property
    def is_pause(self) -> bool:
        return not self.cells and not self.errors

    @property
    def squares(self) -> int:
        return self.geometry.size**2

    @property
    def stride(self) -> int:
        """The bytes of a row's line in `cells`, with its newline."""
        return self.geometry.size**2 + 1

    @property
    def is_plain(self) -> bool:
        """Whether `cells` says all there is to say of the puzzles: classic 9x9s in 1 to 9."""
        return self.geometry.is_classic and self.marks is None and self.alphabet is None

    def __len__(self) -> int:
        return len(self.errors) or len(self.cells) // self.stride

    def __iter__(self) -> Iterator[Puzzle]:
        return map(self.puzzle, range(len(self.cells) // self.stride))

    def puzzle(self, index: int) -> Puzzle:
        stride = self.stride
        cells = self.cells[index * stride : (index + 1) * stride - 1].translate(FROM_TEXT)
        marks = self.marks[index] if self.marks else None
        return Puzzle(cells, self.geometry, marks, self.alphabet, (self, index))

    def grids(self) -> Lines:
        """The cells, as a column."""
        return Lines(self.cells, self.squares)

    def source(self, index: int) -> str | None:
        return locate(self.file, self.lines[index] if self.lines else None)

    def own_fields(self) -> dict[str, Column]:
        """The fields, apart from the columns of a table that spell out the puzzle itself."""
        spelling = {*self.table.puzzle_columns, "geometry"} if self.table else ()
        return {name: column for name, column in self.fields.items() if name not in spelling}

    def named_columns(self) -> dict[str, Column]:
        """Every value that the rows carry: the fields, then what the steps have added."""
        return renamed(self.own_fields(), list(self.columns)) | dict(self.columns)

    def values(self, index: int) -> dict[str, Any]:
        """One row's fields and added columns, by name. Those that it lacks are left out."""
        row = {name: column[index] for name, column in self.named_columns().items()}
        return {name: value for name, value in row.items() if value is not MISSING}

    def only(self, index: int) -> Chunk:
        """A chunk of just this row."""
        return self.take([index])

    def bare(self) -> Chunk:
        """The chunk without its fields and added columns."""
        return self.replace(fields={}, columns={}, table=None, originals=None)

    def add(self, **columns: Column) -> Chunk:
        """The chunk with these columns added, as the result of a step."""
        return self.replace(columns={**self.columns, **columns})

    def __getitem__(self, rows: slice) -> Chunk:
        return self.take(range(len(self))[rows])

    def take(self, indexes: Sequence[int]) -> Chunk:
        """These rows, in this order, with all that they carry."""

        def taken(column: Column | None) -> Any:
            return take(column, indexes) if column else column

        return self.replace(
            cells=taken(self.grids()).block,
            marks=taken(self.marks),
            lines=taken(self.lines),
            errors=taken(self.errors),
            fields={name: taken(column) for name, column in self.fields.items()},
            columns={name: taken(column) for name, column in self.columns.items()},
            originals=taken(self.originals),
        )


# A reader yields this before it waits for more input, so that all pending results come out first.
PAUSE = Chunk()


def gather(puzzles: Iterable[Puzzle]) -> Iterator[Chunk]:
    """Puzzles back in chunks, each with the row that it is a view of."""
    for _, run in groupby(puzzles, _kind):
        while alike := list(islice(run, ROWS_A_CHUNK)):
            rows = [_row_of(puzzle) for puzzle in alike if puzzle.row]
            yield _with_rows(Chunk.of(alike), rows) if rows else Chunk.of(alike)


def _row_of(puzzle: Puzzle) -> tuple[Chunk, int]:
    """The chunk that a puzzle was read in, and its index there. Only chunks give out rows."""
    return cast("tuple[Chunk, int]", puzzle.row)


def _kind(puzzle: Puzzle) -> tuple[Any, ...]:
    """What the rows of one chunk must share."""
    grid = puzzle.geometry, puzzle.own_alphabet, puzzle.marks is None
    if puzzle.row is None:
        return grid
    chunk, index = _row_of(puzzle)
    is_changed = chunk.puzzle(index) != puzzle  # as a solution is, which has its puzzle's row
    return grid, is_changed, chunk.file, chunk.table, chunk.is_json_lines, not chunk.originals


def _with_rows(grids: Chunk, rows: list[tuple[Chunk, int]]) -> Chunk:
    first, index = rows[0]
    chunks = list({id(chunk): chunk for chunk, _ in rows}.values())

    def joined(kind: str) -> dict[str, Column]:
        names = dict.fromkeys(name for chunk in chunks for name in getattr(chunk, kind))
        columns = [(getattr(chunk, kind), index) for chunk, index in rows]
        return {
            name: [of[name][n] if name in of else MISSING for of, n in columns] for name in names
        }

    gathered = grids.replace(
        file=first.file,
        lines=[chunk.lines[n] for chunk, n in rows if chunk.lines] or None,
        fields=joined("fields"),
        columns=joined("columns"),
        table=first.table,
        originals=[chunk.originals[n] for chunk, n in rows if chunk.originals] or None,
        is_json_lines=first.is_json_lines,
        types=first.types,
    )
    if first.puzzle(index) == grids.puzzle(0):
        return gathered
    # The text and the table that these rows came from hold other grids.
    return gathered.replace(fields=gathered.own_fields(), table=None, originals=None)
