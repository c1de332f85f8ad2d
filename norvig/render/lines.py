"""Free text: a line or a drawn grid for each row, in forms that the reader takes back."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.columns import FILE_COMMENT, MISSING, Column, Lines, is_constant
from ..text import drawing
from ..text.quoting import needs_quotes, quote
from . import cells
from .output import Output
from .view import View
from .writer import Writer

_UNREADABLE = "- unreadable"
# In `# name: value`, these would not read back as they were.
_ODD_NAME, _ODD_VALUE = r"^$|^\s|\s$|[:=]", r"^$|^\s|\s$"


class TextWriter(Writer):
    """What lines and grids share. A list's comment is written above its rows, not with each."""

    keeps_by_default = False  # scripts cut these formats by position

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.file_comment = ""
        self.is_empty = True

    def write_rows(self, chunk: Chunk, view: View) -> None:
        if not self.keep or chunk.is_unreadable:
            self._write(self.render(chunk, view))
            return
        start = 0
        for comment, run in groupby(cells.texts(chunk.fields.get(FILE_COMMENT, [""] * len(chunk)))):
            stop = start + len(list(run))
            self._write_under(comment, self.render(chunk[start:stop], view))
            start = stop

    def render(self, chunk: Chunk, view: View) -> bytes:
        """The text of these rows."""
        raise NotImplementedError

    def kept(self, chunk: Chunk, view: View) -> dict[str, Column]:
        """The values to write beside the grid and its note."""
        shown = {*view.columns, FILE_COMMENT}
        columns = chunk.named_columns() if self.keep else {}
        return {name: column for name, column in columns.items() if name not in shown}

    def _write_under(self, comment: str, rows: bytes) -> None:
        if comment != self.file_comment:
            self.file_comment = comment
            lines = _comment_lines(self.comments.to_write(comment))
            # Past the top of a file, only a blank line after it tells it from one puzzle's comment.
            needs_gap = not self.is_empty or not _starts_with_a_grid(rows)
            self._write(encoded([*lines, ""] if needs_gap else lines))
        self._write(rows)

    def _write(self, text: bytes) -> None:
        self.output.write(text)
        self.is_empty = False


class LineWriter(TextWriter):
    """Writes a line a row: the grid, its tags, the command's note, then kept values after tabs."""

    def render(self, chunk: Chunk, view: View) -> bytes:
        notes, kept = _notes(chunk, view), self.kept(chunk, view)
        shown = _shown(chunk, view)
        if view.grid and chunk.is_plain and not chunk.is_unreadable and not kept:
            if not notes:
                return cells.dotted(shown.block)  # as the kernel wrote them
            if notes[0] and is_constant(notes) and not shown.missing():
                return cells.dotted(shown.block).replace(b"\n", encoded([f" {notes[0]}"]))
        lines = _grids_with_notes(chunk, view, notes)
        for column in kept.values():
            lines = list(map(str.__add__, lines, _after_tabs(column)))
        return encoded(lines)


class GridWriter(LineWriter):
    """Writes each row as its tags and a frame, with the note and kept fields as comments below."""

    def render(self, chunk: Chunk, view: View) -> bytes:
        drawings = list(self._drawings(chunk, view))
        return encoded(["\n\n".join(drawings) if self.is_empty else "\n" + "\n\n".join(drawings)])

    def _drawings(self, chunk: Chunk, view: View) -> Iterator[str]:
        notes, kept = _notes(chunk, view), self.kept(chunk, view)
        for row, frame in enumerate(_frames(chunk, view)):
            if frame is None:
                yield super().render(chunk[row : row + 1], view).decode().rstrip("\n")
                continue
            comments = [notes[row]] if notes and notes[row] else []
            for name, column in kept.items():
                if column[row] is not MISSING:
                    value = _quoted_if(cells.as_text(column[row]), _ODD_VALUE)
                    comments.append(f"{_quoted_if(name, _ODD_NAME)}: {value}")
            yield "\n# ".join([frame, *comments])


def _frames(chunk: Chunk, view: View) -> list[str | None]:
    """Each row's tags and frame. None if it is unreadable, or has a square with no candidate."""
    if chunk.is_unreadable:
        return [None] * len(chunk)
    if chunk.is_plain:
        frame = drawing.frame(chunk.geometry, (1,) * chunk.geometry.size)
        return [frame % tuple(line) for line in _grids_with_notes(chunk, view, ())]
    frames: list[str | None] = []
    for grid in _shown_grids(chunk, view):
        drawn = f"{grid.tags()}\n{drawing.text(grid.geometry, grid.symbols())}".lstrip()
        frames.append(None if "" in grid.symbols() else drawn)
    return frames


def encoded(lines: list[str]) -> bytes:
    """The lines as UTF-8, each with its newline."""
    return "\n".join([*lines, ""]).encode(errors="backslashreplace")


def _notes(chunk: Chunk, view: View) -> Column:
    if chunk.is_unreadable:
        return [_UNREADABLE] * len(chunk)
    return view.notes(chunk) if view.notes else ()


def _shown(chunk: Chunk, view: View) -> Lines:
    column = chunk.columns.get(view.grid or "")
    return column if isinstance(column, Lines) else chunk.grids()


def _shown_grids(chunk: Chunk, view: View) -> list[Puzzle]:
    """The grid to show for each row. One that has no solution to show shows its puzzle."""
    grids = cells.grids(chunk, _shown(chunk, view))
    return [grid or chunk.puzzle(row) for row, grid in enumerate(grids)]


def _grids_with_notes(chunk: Chunk, view: View, notes: Column) -> list[str]:
    if chunk.is_unreadable or view.grid is None:
        return list(notes)
    if chunk.is_plain:
        shown = _shown(chunk, view)
        lines = cells.grid_texts(chunk, shown)
        for row in shown.missing():
            lines[row] = str(chunk.puzzle(row))
    else:
        lines = list(map(str, _shown_grids(chunk, view)))
    if not notes:
        return lines
    return [f"{line} {note}" if note else line for line, note in zip(lines, notes, strict=True)]


def _after_tabs(column: Column) -> list[str]:
    """Each row's value with a tab before it, quoted where it would not read back as text."""
    from ..formats.text.kept import is_misread_after_tab

    def kept(text: str) -> str:
        if "\t" in text:
            return "\t".join(map(kept, text.split("\t")))
        return quote(text) if needs_quotes(text) or is_misread_after_tab(text) else text

    values = list(column)
    pairs = zip(values, cells.texts(values), strict=True)
    return ["" if value is MISSING else f"\t{kept(text)}" for value, text in pairs]


def _comment_lines(comment: str) -> list[str]:
    """The comment with # before each line, quoted where it would not read back as text."""
    from ..formats.text.kept import holds_puzzle, states_rules_in_comment

    lines, has_puzzle = comment.split("\n"), holds_puzzle(comment)
    return [
        f"# {quote(line)}"
        if has_puzzle or needs_quotes(line) or states_rules_in_comment(line)
        else f"# {line}".rstrip()
        for line in lines
    ]


def _quoted_if(text: str, misleading: str) -> str:
    """The text as it is, unless it matches the pattern or could not be read back as it stands."""
    return quote(text) if needs_quotes(text) or re.search(misleading, text) else text


def _starts_with_a_grid(rows: bytes) -> bool:
    """Whether the first of these rows starts with its cells, and not with a comment or a title."""
    return re.match(rb"[^#\s]{16}", rows) is not None
