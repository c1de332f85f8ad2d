"""The svg format: a picture of one puzzle, or of its solution with the clues set apart."""

from __future__ import annotations

from html import escape

from ..records.chunk import Chunk
from ..records.columns import Solutions
from ..records.results import CAUSES
from ..text.drawing.card import card
from . import cells
from .output import Output
from .view import View
from .writer import Writer

_SEVERAL = (
    "a picture holds one puzzle, and there are several; pick one as FILE:LINE, "
    "or convert them all to a sheet with .html"
)


class PictureWriter(Writer):
    """Writes one puzzle as SVG, at the end, when no second puzzle can come."""

    can_keep = keeps_by_default = False

    def __init__(self, output: Output, keep: bool) -> None:
        super().__init__(output, keep)
        self.records = 0
        self.picture = ""

    def write_rows(self, chunk: Chunk, view: View) -> None:
        self.records += len(chunk)
        if self.records > 1:
            self.picture, self.output.has_results = "", False  # so that no file is left
            raise ValueError(_SEVERAL)
        if chunk.has_puzzles:
            self.picture = _picture(chunk, view)

    def finish(self) -> None:
        if self.picture:
            self.output.write(self.picture)
        elif self.output.has_results:
            self.output.has_results = False
            raise ValueError("a picture holds one puzzle, and there is none")


def _picture(chunk: Chunk, view: View) -> str:
    """The picture of a chunk's one row. Its attributes let norvig read the puzzle back."""
    puzzle, shown = chunk.puzzle(0), chunk.columns.get(view.grid or "")
    solution = cells.grids(chunk, shown)[0] if isinstance(shown, Solutions) else None
    grid = solution or puzzle
    flaw = CAUSES.get(chunk.columns["verdict"][0]) if "verdict" in chunk.columns else None
    attributes = f'data="{escape(str(puzzle))}"'
    if solution:
        attributes += f' data-solution="{str(solution).split()[0]}"'
    return card(
        grid.geometry,
        [cell.strip(".") for cell in grid.symbols()],
        marks=grid.marks is not None,
        clues=puzzle.cells if solution else None,
        notes=[f"{flaw.capitalize()}."] if flaw else [],
        attributes=attributes,
    )
