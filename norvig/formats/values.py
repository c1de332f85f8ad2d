"""The puzzles that a program passes: text, nested lists, arrays, DataFrames and Puzzles."""

from __future__ import annotations

import io
import os
import re
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ..errors import ParseError
from ..geometry import CLASSIC, Geometry, check_geometry
from ..puzzle import FROM_TEXT, Puzzle
from ..records.chunk import ROWS_A_CHUNK, Chunk, gather
from ..text.alphabets import Alphabet
from . import files
from .grid.cells import classic_block
from .options import ReadOptions
from .record.list_comments import Expander
from .record.reader import Reader

PuzzleLike = Any  # a Puzzle, text in any readable form, nested lists, or a NumPy array

_PROMPT = 0.01  # seconds for which a puzzle may wait for others to fill its chunk


def parse(text_or_rows: PuzzleLike, *, geometry: Geometry | None = None) -> Puzzle:
    """The one puzzle in a text, nested lists or an array. `geometry` overrules what it states."""
    given = text_or_rows
    if geometry is not None:
        check_geometry(geometry)
    if isinstance(given, str) and re.fullmatch(r"[.0-9]{81}\n?", given):
        given = Puzzle(given[:81].encode().translate(FROM_TEXT))
    if not isinstance(given, Puzzle):
        return _read_one(given, ReadOptions(geometry))
    if geometry is None or geometry is given.geometry:
        return given
    if geometry.size != given.geometry.size:
        raise ParseError(f"{len(given.cells)} cells, expected {geometry.size**2}")
    return Puzzle(given.cells, geometry, given.marks, given.own_alphabet, given.row)


def _read_one(given: PuzzleLike, options: ReadOptions) -> Puzzle:
    """The one puzzle in a text or a value, with any fields that came with it."""
    from .data.search import Search
    from .text.free_text import grids_in

    reader = Reader(None, options)
    if isinstance(given, str):
        chunks = files.read(io.StringIO(given, newline=""), reader)
    else:
        chunks = reader.gathered(Search(reader, grids_in).records(given))
    puzzles: list[Puzzle] = []
    for chunk in chunks:
        if chunk.is_unreadable:
            raise chunk.errors[0]
        puzzles += chunk
    if len(puzzles) != 1:
        raise ParseError(f"expected one puzzle, found {len(puzzles)}; `read` takes any number")
    return puzzles[0]


def read_field(value: Any, geometry: Geometry, alphabet: Alphabet | None) -> Puzzle:
    """A field as one grid of this geometry, in any readable form. Raises ParseError if not."""
    if isinstance(value, Puzzle) or alphabet is None or len(alphabet[-1]) > 1:
        return parse(value, geometry=geometry)
    return _read_one(value, ReadOptions(geometry, symbols="".join(alphabet)))


def read_values(values: Iterable[PuzzleLike], geometry: Geometry | None = None) -> Iterator[Chunk]:
    """Chunks of anything that `parse` takes. An unreadable item raises ParseError in its turn."""
    if isinstance(values, str | bytes | os.PathLike | Puzzle):
        raise TypeError("expected many puzzles, such as a list or read(path)")
    if geometry is not None:
        check_geometry(geometry)
    if hasattr(values, "columns") and hasattr(values, "iloc"):
        return _read_data_frame(values, geometry)
    if hasattr(values, "ndim"):
        return _read_array(values, geometry)
    return _read_items(iter(values), geometry)


def _read_array(array: Any, geometry: Geometry | None) -> Iterator[Chunk]:
    """The puzzles of an array of cells, or of a column of texts or other values."""
    from .numeric import array_chunks, as_array, size_of

    if size_of(tuple(array.shape), geometry.size if geometry else None):
        return array_chunks(as_array(array), geometry)
    return _read_items(iter(array.tolist()), geometry)


def _read_data_frame(frame: Any, geometry: Geometry | None) -> Iterator[Chunk]:
    from .tables.typed import read_data_frame

    comments = Expander()
    for chunk in map(
        comments.expanded, read_data_frame(frame, Reader(None, ReadOptions(geometry)))
    ):
        if chunk.is_unreadable:
            raise ParseError(f"{chunk.errors[0].cause} in row {chunk.errors[0].line} of the table")
        yield chunk


def _read_items(items: Iterator[PuzzleLike], geometry: Geometry | None) -> Iterator[Chunk]:
    """Chunks of as many items as come quickly: thousands from a list, one from a slow generator."""
    count = 1
    while True:
        some: list[PuzzleLike] = []
        start = time.perf_counter()
        try:
            some.extend(islice(items, count))
        except Exception:  # the caller's own, which costs none of the puzzles before it
            yield from _chunks(some, geometry)
            raise
        if not some:
            return
        is_prompt = time.perf_counter() - start < _PROMPT
        count = min(count * 4, ROWS_A_CHUNK) if is_prompt else max(count // 4, 1)
        yield from _chunks(some, geometry)


def _chunks(items: list[PuzzleLike], geometry: Geometry | None) -> Iterator[Chunk]:
    if set(map(type, items)) == {str} and (geometry or CLASSIC).size == 9:
        block = classic_block(items) or classic_block(list(map(str.rstrip, items)))
        if block:
            yield Chunk(block, geometry or CLASSIC)
            return
    puzzles = []
    for item in items:
        try:
            puzzles.append(parse(item, geometry=geometry))
        except ParseError as error:
            yield from gather(puzzles)
            # It has no file and line, so its text must tell which it is.
            quoted = f" in {item[:100]!r}" if isinstance(item, str) else ""
            raise ParseError(error.cause + quoted) from None
    yield from gather(puzzles)
