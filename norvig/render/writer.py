"""What every format shares."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..formats.record.list_comments import Shortener
from ..records.chunk import Chunk
from ..records.columns import MISSING, Column
from .output import Output
from .view import View


class Writer:
    """Writes chunks to an output. To `keep` is to write the fields that came with them too.

    Leaving its `with` block ends the file properly, even after an error or an interrupt.
    """

    can_keep = True
    keeps_by_default = True

    def __init__(self, output: Output, keep: bool) -> None:
        self.output = output
        self.keep = keep
        self.comments = Shortener()  # so that a list's comment is written out only once

    def write(self, chunk: Chunk, view: View) -> None:
        """Write a chunk. An unreadable record keeps its place, so output lines up with input."""
        if chunk.is_unreadable:
            chunk = chunk.take([row for row, error in enumerate(chunk.errors) if error.line])
        if chunk.has_puzzles:
            self.output.has_results = True
        if chunk:
            self.write_rows(chunk, view)

    def write_rows(self, chunk: Chunk, view: View) -> None:
        raise NotImplementedError

    def write_columns(self, columns: Mapping[str, Column]) -> None:
        """Write rows that are given as named columns. Only formats that hold any table can."""
        raise NotImplementedError

    def write_records(self, records: Sequence[Mapping[str, Any]]) -> None:
        """Write rows that are given as a dict each. Only formats that hold any table can."""
        self.output.has_results = True
        names = dict.fromkeys(name for record in records for name in record)
        if names:
            self.write_columns({name: [r.get(name, MISSING) for r in records] for name in names})

    def finish(self) -> None:
        """Write whatever must follow the last row."""

    def __enter__(self) -> Writer:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            can_write = not isinstance(error, OSError) or error.filename != self.output.name
            if can_write and (error is None or self.output.is_started or self.output.has_results):
                self.finish()
        except BaseException:
            self.output.close(is_finished=False)
            raise
        self.output.close(is_finished=error is None)
