"""From files and Python's values to chunks of puzzles. docs/formats.md gives the rules.

A file goes down this list once:

    bytes    stream/    decompresses and decodes them
    family   binary/    zip archives, workbooks, Parquet and NumPy
             tables/    CSV, TSV, Markdown and LaTeX
             markup     XML, HTML and SVG
             text/      free text, with drawn/ for its grids in rows
             data/      JSON, and other nested lists and dicts
    grid     grid/      makes a puzzle of the cells that a family found, under the stated rules
    record   record/    gathers the puzzles and their fields into chunks

`files` chooses the family. A family may use those below it, as when a table's cell holds a drawn
grid. `values` and `numeric` take what a program passes in place of a file.

To add a text format, write a function that yields a `Record` for each puzzle, as `read_markup`
does, and pass what it yields to `reader.gathered` in `files._read_text`. A binary format needs
its first bytes in `files._BINARY`, and its reader in `binary.kinds.read_binary`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from io import StringIO
from typing import IO, Any

from ..errors import Notice
from ..records.chunk import Chunk
from . import files
from .options import Hooks, ReadOptions
from .record.reader import Reader
from .values import PuzzleLike, parse, read_field, read_values

__all__ = ["Hooks", "PuzzleLike", "ReadOptions", "parse", "read_field", "read_file", "read_values"]


def read_file(
    file: IO[Any],
    name: str | None,
    options: ReadOptions,
    on_notice: Callable[[Notice], object],
    hooks: Hooks | None = None,
) -> Iterator[Chunk]:
    """The records of an open file, binary or text. What cannot be read comes out in its place.

    `on_notice` is called with each warning. `hooks` lends the reader a solver and the kernel.
    """
    reader = Reader(name, options, on_notice, hooks)
    reader.is_string = isinstance(file, StringIO)
    return files.read(file, reader)
