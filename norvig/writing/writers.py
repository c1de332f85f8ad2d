"""Entries as lines, drawn grids and JSON, in forms that the reader takes back."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from .. import drawing
from ..batch import Batch
from ..geometry import Geometry
from ..puzzle import Puzzle
from .text import printable


class Entry(NamedTuple):
    """What a command has to say about one record."""

    fields: dict[str, Any]  # for JSON and CSV; values may be puzzles
    grid: Puzzle | None = None  # for lines and drawn grids
    note: str = ""  # the words that follow the grid


class Writer:
    """Turns each entry into text. To `keep` is to write its puzzle's own fields too."""

    def __init__(self, keep: bool = False) -> None:
        self.keep = keep
        self.written = 0

    def write(self, entry: Entry) -> str:
        text = self.render(entry)
        self.written += 1
        return text

    def render(self, entry: Entry) -> str:
        raise NotImplementedError

    def render_batch(self, puzzles: Batch, solutions: Batch | None, verdict: str) -> bytes | None:
        """A short cut for plain puzzles with one verdict: exactly one line of output for each.

        It gives what `render` would, without making objects. None if there is no short cut.
        """
        return None

    def finish(self) -> Iterable[str] | str:
        """Whatever must follow the last entry."""
        return ""

    def kept(self, entry: Entry) -> dict[str, Any]:
        """The fields that came with the entry's puzzle, under names that are not ours."""
        if not self.keep or not (puzzle := entry.fields.get("puzzle")):
            return {}
        ours = {*entry.fields, "geometry", "candidates"}
        kept = {}
        for name, value in puzzle.fields.items():
            if name in ours:
                while name in ours or name in puzzle.fields or name in kept:
                    name = f"input_{name}"
            kept[name] = value
        return kept


class LineWriter(Writer):
    def render(self, entry: Entry) -> str:
        line = f"{entry.grid or ''} {entry.note}".strip()
        return "\t".join([line, *map(_on_one_line, self.kept(entry).values())]) + "\n"

    def render_batch(self, puzzles: Batch, solutions: Batch | None, verdict: str) -> bytes | None:
        if solutions is None:
            return puzzles.lines.replace(b"0", b".")
        note = note_on(verdict)
        return solutions.lines.replace(b"\n", f" {note}\n".encode()) if note else solutions.lines


class GridWriter(LineWriter):
    def render(self, entry: Entry) -> str:
        grid, space = entry.grid, "\n" * bool(self.written)
        if grid is None or "" in grid.symbols():  # a square without candidates cannot be drawn
            return space + super().render(entry)
        kept = [f"{name}: {as_text(value)}" for name, value in self.kept(entry).items()]
        comments = [f"# {_on_one_line(text)}" for text in (entry.note, *kept) if text]
        lines = (grid.tags(), drawing.text(grid.geometry, grid.symbols()), *comments)
        return space + "".join(f"{line}\n" for line in lines if line)

    def render_batch(self, puzzles: Batch, solutions: Batch | None, verdict: str) -> None:
        return None


class JsonLinesWriter(Writer):
    def render(self, entry: Entry) -> str:
        import json

        fields = {k: v.rows() if isinstance(v, Puzzle) else v for k, v in entry.fields.items()}
        puzzle = entry.fields.get("puzzle")
        if puzzle and puzzle.marks:
            fields["candidates"] = _candidates(puzzle.marks, puzzle.geometry.size)
        if puzzle and not puzzle.geometry.is_classic:
            fields["geometry"] = _geometry_fields(puzzle.geometry)
        return json.dumps(fields | self.kept(entry), separators=(",", ":"), default=str) + "\n"


class JsonWriter(JsonLinesWriter):
    def render(self, entry: Entry) -> str:
        return (",\n" if self.written else "[\n") + super().render(entry).rstrip("\n")

    def finish(self) -> str:
        return "\n]\n" if self.written else "[]\n"


def note_on(verdict: str) -> str:
    """The word that follows a solution on its line. The usual verdicts need none."""
    return "" if verdict in ("unique", "solved") else verdict


def as_text(value: Any) -> str:
    """A kept field as text. One that came from JSON may be any value."""
    import json

    if isinstance(value, str) or value is None:
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str)


def _on_one_line(value: Any) -> str:
    return "\t".join(map(printable, as_text(value).split("\t")))


def _geometry_fields(geometry: Geometry) -> dict[str, Any]:
    size, regions = geometry.size, geometry.regions
    fields = {
        "size": size,
        "box": geometry.box,
        "variant": geometry.variant,
        "regions": regions and _in_rows([region + 1 for region in regions], size),
        "extra_units": geometry.extra_units,
    }
    return {name: value for name, value in fields.items() if value}


def _candidates(marks: tuple[int, ...], size: int) -> list[list[Any]]:
    return _in_rows([[n + 1 for n in range(size) if mask >> n & 1] for mask in marks], size)


def _in_rows(cells: list[Any], size: int) -> list[list[Any]]:
    return [cells[start : start + size] for start in range(0, len(cells), size)]
