"""Each record as it stood in its file, with its ids and credits."""

from __future__ import annotations

from ..records.chunk import Chunk
from ..records.columns import Lines
from .extensions import promised_format
from .lines import LineWriter, encoded
from .output import Output
from .view import View
from .writer import Writer


class OriginalWriter(Writer):
    """Writes records as they came, in the family that the file's name or first record gives.

    Records of another family are converted to it.
    """

    def __init__(self, output: Output, keep: bool) -> None:
        if not keep:
            raise ValueError("the original format keeps every field; choose another, such as line")
        super().__init__(output, keep)
        self.family: Writer | None = None

    def write_rows(self, chunk: Chunk, view: View) -> None:
        if view.columns:
            raise ValueError("the original format is for puzzles, and cannot hold results")
        self.family = self.family or self._writer_for(chunk)
        self.family.write_rows(chunk, view)

    def finish(self) -> None:
        if self.family:
            self.family.finish()

    def _writer_for(self, chunk: Chunk) -> Writer:
        promised = promised_format(self.output.path or "")
        if promised == "jsonl" or (chunk.is_json_lines and not promised):
            from .json_records import OriginalJsonLinesWriter

            return OriginalJsonLinesWriter(self.output, keep=True)
        if promised or chunk.table:
            from .csv_table import CsvWriter, TsvWriter

            writer = (TsvWriter if promised == "tsv" else CsvWriter)(self.output, keep=True)
            if chunk.table and not promised:
                writer.delimiter = chunk.table.delimiter
            return writer
        return OriginalTextWriter(self.output, keep=True)


class OriginalTextWriter(LineWriter):
    """Writes free text as typed. A record whose text cannot stand alone becomes a line."""

    def render(self, chunk: Chunk, view: View) -> bytes:
        if "same_as" in chunk.columns:  # a duplicate is of no use without the place of its twin
            return super().render(chunk, view)
        if chunk.originals is None or chunk.is_json_lines:
            return super().render(chunk.replace(columns={}), view)
        if isinstance(chunk.originals, Lines):
            return chunk.originals.block
        return encoded([f"{text}\n" if _is_drawn(text) else text for text in chunk.originals])


def _is_drawn(text: str) -> bool:
    """Whether a record is a grid in rows, which needs an empty line after it."""
    return text.count("\n") - text.count("\n#") >= 3
