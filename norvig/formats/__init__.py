"""From files and Python's values to chunks. docs/formats.md gives the rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import IO, Any

from ..alphabets import Alphabet
from ..chunk import PAUSE, Chunk, gather
from ..columns import MISSING, Lines
from ..errors import Notice, ParseError
from ..geometry import Geometry, check_geometry
from ..puzzle import Puzzle
from ..reading.batch import Batch, Record
from ..reading.hints import Hints
from .options import ReadOptions

try:
    from ..engines._kernel import plain_lines
except ImportError:
    from ..reading.decoding import plain_lines

__all__ = ["PuzzleLike", "ReadOptions", "parse", "read_field", "read_file", "read_values"]

PuzzleLike = Any  # a Puzzle, text in any readable form, nested lists, or a NumPy array


def read_file(
    file: IO[Any],
    name: str | None,
    options: ReadOptions,
    on_notice: Callable[[Notice], object],
    check_box: Callable[[Puzzle], str | None] | None = None,
) -> Iterator[Chunk]:
    """The records of an open file, binary or text. What cannot be read comes out in its place.

    `on_notice` is called with each assumption, once for the file. `check_box` is asked about
    puzzles whose boxes had to be assumed wide, until it gives a warning.
    """
    from ..reading.reader import Reader

    grid = options.size, options.box, options.variant, None, None, options.symbols, options.geometry
    reader = Reader(
        name,
        Hints(*grid),
        all_grids=options.all_grids,
        answers=options.answers,
        check_box=check_box,
    )
    return _chunks(reader.batches(file, plain_lines), on_notice)


def parse(text_or_rows: PuzzleLike, *, geometry: Geometry | None = None) -> Puzzle:
    """The one puzzle in a text, nested lists or an array. `geometry` overrules what it states."""
    given = text_or_rows
    if geometry is not None:
        check_geometry(geometry)
    if isinstance(given, str) and re.fullmatch(r"[.0-9]{81}\n?", given):
        given = Puzzle.from_text(given[:81].encode())
    if not isinstance(given, Puzzle):
        return _read_one(given, Hints(geometry=geometry))
    if geometry is None or geometry is given.geometry:
        return given
    if geometry.size != given.geometry.size:
        raise ParseError(f"{len(given.cells)} cells, expected {geometry.size**2}")
    return Puzzle(given.cells, geometry, given.marks, given.own_alphabet, given.row)


def read_values(values: Iterable[PuzzleLike], geometry: Geometry | None = None) -> Iterator[Chunk]:
    """Many such puzzles, lazily. An unreadable one raises ParseError when its turn comes."""
    for value in values:
        try:
            yield from gather([parse(value, geometry=geometry)])
        except ParseError as error:
            quoted = f" in {value[:100]!r}" if isinstance(value, str) else ""
            raise ParseError(error.cause + quoted) from None


def read_field(value: Any, geometry: Geometry, alphabet: Alphabet | None) -> Puzzle:
    """A field as one grid of this geometry, in any readable form. Raises ParseError if not."""
    symbols = "".join(alphabet) if alphabet and len(alphabet[-1]) == 1 else None
    return _read_one(value, Hints(geometry=geometry, symbols=symbols))


def _read_one(given: PuzzleLike, hints: Hints) -> Puzzle:
    from ..reading.reader import Reader
    from ..reading.sections import read_value

    reader = Reader(options=hints)
    if isinstance(given, str):
        batches = reader.batches(given)
    else:
        batches = reader.assemble(read_value(given, hints, 1, Record()))
    puzzles: list[Puzzle] = []
    for chunk in _chunks(batches, lambda notice: None):
        if chunk.errors:
            raise chunk.errors[0]
        puzzles += chunk
    if len(puzzles) != 1:
        raise ParseError(f"expected one puzzle, found {len(puzzles)}; `read` takes any number")
    return puzzles[0]


def _chunks(batches: Iterable[Batch], on_notice: Callable[[Notice], object]) -> Iterator[Chunk]:
    for batch in batches:
        if isinstance(batch.problem, ParseError):
            yield Chunk.unreadable(batch.problem)
        elif batch.problem:
            on_notice(batch.problem)
        elif batch.name and not batch.records:
            originals = Lines(batch.lines, 81)
            yield Chunk(batch.lines, file=batch.name, lines=batch.numbers, originals=originals)
        elif not batch:
            yield PAUSE
        else:
            for _, alike in groupby(batch, lambda p: (p.own_alphabet, p.marks is None)):
                puzzles = list(alike)
                rows = [puzzle.record.fields for puzzle in puzzles]
                names = dict.fromkeys(name for row in rows for name in row)
                fields = {name: [row.get(name, MISSING) for row in rows] for name in names}
                lines = [puzzle.line for puzzle in puzzles]
                chunk = replace(Chunk.of(puzzles), file=puzzles[0].name, lines=lines, fields=fields)
                texts = [p.record.text for p in puzzles if p.record.text and not p.record.header]
                is_whole = chunk.is_plain and len(texts) == len(puzzles)
                yield replace(chunk, originals=texts) if is_whole else chunk
