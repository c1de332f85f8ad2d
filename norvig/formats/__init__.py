"""From files and Python's values to chunks. docs/formats.md gives the rules.

    streams, files        bytes to lines of UTF-8, and which family they are of
    text                  free text: `lines` and `rows` read one line, `trimming` and `drawn` cut
                          rows into grids, `notes` adds what stands around, `runs` takes many
    delimited, binary     CSV, workbooks and parquet, all of them `tables`; zip; `numeric` arrays
    literals, markup      JSON and printed lists, whose `structures` are searched; XML
    values                what a program passes

Every family finds `cells`, `rules` and fields, and `records` makes chunks of them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import IO, Any

from ..chunk import Chunk
from ..errors import Notice
from ..puzzle import Puzzle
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
