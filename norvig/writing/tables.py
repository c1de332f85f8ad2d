"""Entries as rows of CSV."""

from __future__ import annotations

import csv
import io
import json
import struct
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ..batch import Batch
from ..puzzle import Puzzle
from .text import escape_formula, printable
from .writers import Entry, Writer, as_text

_ROWS_A_WRITE = 1000


class CsvWriter(Writer):
    def render(self, entry: Entry) -> str:
        cells = _cells(entry)
        return _csv([cells.values()] if self.written else [cells, cells.values()])

    def render_batch(self, puzzles: Batch, solutions: Batch | None, verdict: str) -> bytes | None:
        if not self.written or not puzzles.name:  # the header comes first, and sources are needed
            return None
        source = _cell(f"{puzzles.name.replace('%', '%%')}:%d")
        row = _csv([[source, "%b", *(["%b", verdict] if solutions else []), ""]]).encode()
        cut = struct.Struct("81sx" * len(puzzles)).unpack  # twice as quick as splitting lines
        columns = [puzzles.numbers, cut(puzzles.lines.replace(b"0", b"."))]
        columns += [cut(solutions.lines)] if solutions else []
        values: list[Any] = [None] * (len(columns) * len(puzzles))
        for n, column in enumerate(columns):
            values[n :: len(columns)] = column
        return row * len(puzzles) % tuple(values)  # one `%` for all the rows


class KeepingCsvWriter(Writer):
    """The last puzzle may bring a new field, and the header must name them all. So the rows wait
    in a temporary file until the end.
    """

    def __init__(self) -> None:
        import tempfile  # slow to import

        super().__init__(keep=True)
        self.columns: dict[str, None] = {}
        self.waiting = tempfile.TemporaryFile("w+")  # noqa: SIM115

    def render(self, entry: Entry) -> str:
        kept = {name: escape_formula(as_text(value)) for name, value in self.kept(entry).items()}
        cells = _cells(entry) | kept
        self.columns |= dict.fromkeys(cells)
        self.waiting.write(json.dumps(cells) + "\n")
        return ""

    def finish(self) -> Iterator[str]:
        with self.waiting:
            self.waiting.seek(0)
            if self.columns:
                yield _csv([map(escape_formula, self.columns)])
            while lines := list(islice(self.waiting, _ROWS_A_WRITE)):
                yield _csv(map(cells.get, self.columns) for cells in map(json.loads, lines))


def _cells(entry: Entry) -> dict[str, Any]:
    cells = {name: _cell(value) for name, value in entry.fields.items()}
    if "puzzle" in cells:
        puzzle = entry.fields["puzzle"]
        cells["geometry"] = puzzle.tags() if puzzle else ""
    return cells


def _cell(value: Any) -> Any:
    if isinstance(value, Puzzle):
        return str(value).split()[0]
    if not isinstance(value, str):
        return value
    text = printable(value)
    is_syntax = text.lstrip().startswith((*"#[{<", "//"))  # to our reader, a comment or markup
    return f"'{text}" if is_syntax else escape_formula(text)


def _csv(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
