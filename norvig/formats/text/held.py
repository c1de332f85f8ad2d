"""The rows of a drawing in free text, which are held until it is known where its grids end."""

from __future__ import annotations

from ..drawn.rows import EMPTY_LINE, WIDEST_ROW, Row, frame_of
from ..grid.cells import Found
from ..stream.cursor import Cursor

MAX_ROWS = 9_000  # held before they are cut into grids, as a later row may show one missing
_MAX_EMPTY_ROWS = 2 * WIDEST_ROW  # past these, no grid above can reach one below


class HeldRows:
    """The rows since the last line of another kind, with the frame and the gaps around them."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.gap = 0  # how strongly empty lines and borders part the next row from the last
        self.empty_lines = 0  # empty lines, or a sheet's empty rows, since the last line with text
        self.frame: slice | None = None  # the columns that the frame around these rows spans

    def add(self, row: Row, line: int) -> None:
        self.rows.append(row._replace(line=line, gap=self.gap))
        self.gap = 0

    def count_empty(self, bare: str, cursor: Cursor) -> None:
        """Count empty lines and rows, and skip most of a long stretch, as it changes nothing."""
        self.empty_lines = 0 if bare.strip(',;"') else self.empty_lines + 1
        if self.empty_lines >= _MAX_EMPTY_ROWS:
            cursor.skip_empty_rows(leaving=_MAX_EMPTY_ROWS)
            self.empty_lines = 0

    def is_full(self) -> bool:
        """Whether some rows must be given out before more are held."""
        return len(self.rows) == MAX_ROWS

    def is_within_drawing(self) -> bool:
        """Whether the last line was a row of cells, so that three numbers are no clue."""
        return bool(self.rows) and not self.rows[-1].is_clues and not self.gap

    def may_be_complete(self, is_terminal: bool) -> bool:
        """Whether there are rows, and a sign that no more of their grid will come."""
        if not self.rows:
            return False
        return bool(self.gap) or is_terminal or len(self.rows[-1].cells) > WIDEST_ROW

    def may_precede_9x9(self, next_line: str) -> bool:
        """Whether a 9x9 in nine rows, or its title, may start on the next line."""
        is_title = next_line[:1].isalpha()
        is_apart = is_title or self.gap >= EMPTY_LINE or not (self.rows or self.frame)
        return 0 < len(next_line) < 81 and is_apart and len(self.rows) % 9 == 0

    def inside_frame(self, text: str) -> str:
        """The part of the line that is inside the current frame, or all of it if there is none."""
        if frame := frame_of(text):
            self.frame = frame
            return text[frame]
        inside = text[self.frame] if self.frame else ""
        is_framed = len(inside) > 1 and {inside[0], inside[-1]} <= set("|!+")
        if not text:
            self.frame = None
        return inside if is_framed else text

    def grids(self, stated_size: int | None, listed_size: int | None) -> list[Found]:
        """The grids that the rows make, or their faults. The rows stay held."""
        from ..drawn.cutting import read_rows

        return list(read_rows(self.rows, stated_size, listed_size))
