"""CSV and TSV, put together a column at a time: `csv.writer` takes longer than solving does."""

from __future__ import annotations

import re
from typing import IO

from ..records.columns import Column
from ..text.quoting import escape_formula
from . import cells
from .lines import encoded
from .output import Output
from .tabular import TabularWriter

_FORMULA_SIGNS = "=+-@"


class CsvWriter(TabularWriter):
    """Writes CSV.

    The last row may bring a new field, and the header must name them all. A file on disk is
    then written again, with the new columns. Any other output has to wait for the last row.
    """

    delimiter = ","

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.held: IO[bytes] | None = None
        self.header_length = 0  # in bytes, as it was first written
        self.pieces: list[tuple[int, int]] = []  # of the rows so far: each one's bytes and columns

    def append(self, columns: list[Column]) -> None:
        if not self.pieces:
            self._start()
        quoted = [self._quoted(cells.texts(column)) for column in columns]
        rows = encoded(list(map(self.delimiter.join, zip(*quoted, strict=True))))
        self.pieces.append((len(rows), len(columns)))
        (self.held or self.output).write(rows)

    def finish(self) -> None:
        has_grown = bool(self.pieces) and self.pieces[0][1] < len(self.names)
        if has_grown and not self.held:
            self.held = self.output.take_back()
        if not self.held:
            return
        with self.held as rows:
            rows.seek(self.header_length)
            self.output.write(self._header_line())
            for length, width in self.pieces:
                self.output.write(self._widened(rows.read(length), len(self.names) - width))

    def _start(self) -> None:
        if self.keep and not self.output.can_take_back():
            import tempfile

            self.held = tempfile.TemporaryFile()  # noqa: SIM115
        else:
            header = self._header_line()
            self.header_length = len(header)
            self.output.write(header)

    def _header_line(self) -> bytes:
        """The header. A table that had none gets none, unless it has gained a named column."""
        had_none = self.table is not None and self.table.headings is None
        if had_none and all(re.fullmatch(r"column \d+", name) for name in self.names):
            return b""
        return encoded([self.delimiter.join(self._quoted(self.header()))])

    def _quoted(self, texts: list[str]) -> list[str]:
        """A column's texts as cells, quoted and escaped. One look shows that most need neither."""
        whole = "".join(texts)
        if any(sign in whole for sign in _FORMULA_SIGNS):
            texts = list(map(escape_formula, texts))
        if special := [mark for mark in (self.delimiter, '"', "\n", "\r") if mark in whole]:
            needs_quotes = re.compile(f"[{re.escape(''.join(special))}]").search
            texts = ['"' + t.replace('"', '""') + '"' if needs_quotes(t) else t for t in texts]
        return texts

    def _widened(self, rows: bytes, more: int) -> bytes:
        """The rows with so many more empty cells. A line break inside quotes ends no row."""
        parts = rows.split(b'"')
        end = (self.delimiter * more + "\n").encode()
        parts[::2] = [outside.replace(b"\n", end) for outside in parts[::2]]
        return b'"'.join(parts)


class TsvWriter(CsvWriter):
    delimiter = "\t"
