"""Writing puzzles and results. docs/formats.md shows the formats.

writers, tables, sheet    an entry as text: lines, grids and JSON; CSV; the printed page
records                   a record as it stood in its file
document                  batches of puzzles or answers, through a writer to an output
output, endings           the file itself, and what its name asks for
text                      users' own text, made safe
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from ..batch import Answers, Batch
from ..errors import ParseError
from ..puzzle import Puzzle
from ..reading import PuzzleLike
from ..results import Result
from ..running.stream import Stream, batches_of, each
from .document import RESULT_COLUMNS, Document, result_entry, writer_for
from .endings import format_for
from .output import Output, Target
from .writers import Entry

FORMATS = ("line", "grid", "json", "jsonl", "csv", "html", "original")


def write(
    items: Iterable[PuzzleLike | Result],
    target: Target,
    *,
    format: str | None = None,
    keep: bool = False,
    title: str | None = None,
    per_page: int | None = None,
) -> None:
    """Write puzzles as `norvig convert` does, or results as `norvig solve` does.

    The `target` is a path or an open file. By default the format follows a path's ending, or else
    is "line"; "original" is each record as it came, as `norvig select` writes it.
    `keep` writes each puzzle's fields too; `title` and `per_page` are for "html".
    """
    if isinstance(items, str | bytes | Puzzle | Result):
        raise TypeError("expected many puzzles or results, such as a list")
    path = os.fspath(target) if isinstance(target, str | os.PathLike) else ""
    format = format or format_for(path, FORMATS)
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    if format == "html":
        from .sheet import sheet_entry

        puzzles = (item.puzzle if isinstance(item, Result) else item for item in items)
        items = each(sheet_entry, items if isinstance(items, Stream) else puzzles)
    with Document(writer_for(format, keep, title, per_page), Output(target)) as document:
        if isinstance(items, Stream) and items.is_untouched:
            for batch, contents in items.parts:
                _write_part(document, batch, contents)
        else:
            _write_items(document, items)
        if not document.writer.written:
            document.add([])  # an empty list makes an empty file


def _write_part(document: Document, batch: Batch, contents: Iterable[Any]) -> None:
    if isinstance(batch.problem, ParseError):
        columns = RESULT_COLUMNS if isinstance(contents, Answers) else ()
        document.add_unreadable(batch.problem, columns)
    elif batch and isinstance(contents, Answers):
        document.add_answers(contents)
    elif batch and contents is batch:
        document.add_puzzles(batch)
    elif batch:
        _write_items(document, contents)


def _write_items(document: Document, items: Iterable[Any]) -> None:
    for kind, alike in groupby(items, type):
        if issubclass(kind, Result | Entry):
            for item in alike:
                document.add([result_entry(item) if isinstance(item, Result) else item])
        elif hasattr(kind, "is_bound"):  # a Rating would be taken for a grid's rows
            raise TypeError("a rating does not hold its puzzle; `norvig rate` writes the two")
        else:
            for batch in batches_of(alike):
                document.add_puzzles(batch)
