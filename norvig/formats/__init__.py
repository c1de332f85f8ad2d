"""From files and Python's values to chunks. docs/formats.md gives the rules.

`files` decides a file's family, once. The family finds a `Grid` and fields for each puzzle;
`cells` makes a puzzle of the grid under its `rules`, and `records` gathers them into chunks.

    compression, streams, cursor   bytes to lines of UTF-8
    bare, runs                     many plain 9x9s at once
    text                           free text, line by line:
      lines, spread, sides           a puzzle on one line, and the text beside it
      rows, trimming, drawn, sheets  rows, and cutting them into grids
      clues, games                   row-column-digit lists; saved games
      notes, comments, scope, pairs  what stands above, below and after a grid
    delimited, dialects            CSV and its like, which are `tables` with a `schema`
    binary, workbooks, numeric     zip, parquet, workbooks and NumPy's arrays
    literals, loose                JSON and printed lists
    structures, nested, frames     the grids in lists and dicts; `choosing` picks the key
    markup                         XML and HTML
    values                         what a program passes

To add a format, write a function that yields a `Record` for each puzzle, as `read_markup` does,
and call it from `files._read_text`. A binary one goes in `files._BINARY` and `read_binary`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import IO, Any

from ..errors import Notice
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from . import files
from .options import ReadOptions
from .records import Reader
from .values import PuzzleLike, parse, read_field, read_values

__all__ = ["PuzzleLike", "ReadOptions", "parse", "read_field", "read_file", "read_values"]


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
    return files.read(file, Reader(name, options, on_notice, check_box))
