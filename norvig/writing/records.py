"""Each puzzle's record as it stood in its file, with its ids and credits."""

from __future__ import annotations

from ..batch import Batch
from ..errors import ParseError
from ..puzzle import Puzzle
from ..reading import parse
from .writers import Entry, LineWriter


class RecordWriter(LineWriter):
    """A record that cannot stand alone, such as a part of a JSON list, becomes a line instead."""

    def __init__(self) -> None:
        super().__init__()
        self.as_line = LineWriter(keep=True)
        self.header: str | None = None  # that of the table being written

    def render(self, entry: Entry) -> str:
        puzzle = entry.fields["puzzle"]
        if "verdict" in entry.fields:
            raise ValueError("the original format is for puzzles, and cannot hold results")
        if puzzle and _stands_alone(puzzle):
            text, header = f"{puzzle.record.text}\n", puzzle.record.header
        else:
            text, header = self.as_line.render(entry), None
        is_drawn = header is None and text.count("\n") > 1
        return self._under(header) + text + "\n" * is_drawn

    def render_batch(self, puzzles: Batch, solutions: Batch | None, verdict: str) -> bytes | None:
        return None if puzzles.records or self.header or not puzzles.name else puzzles.lines

    def _under(self, header: str | None) -> str:
        """What must come before a record with this header: the end of one table, and another."""
        if header == self.header:
            return ""
        self.header = header
        return "\n" * bool(self.written) + (f"{header}\n" if header else "")


def _stands_alone(puzzle: Puzzle) -> bool:
    """A geometry may have been stated elsewhere, in a title or an option, and would be lost."""
    record = puzzle.record
    if record.text is None or puzzle.is_plain:
        return record.text is not None
    try:
        return parse("\n".join(filter(None, [record.header, record.text]))) == puzzle
    except ParseError:
        return False
