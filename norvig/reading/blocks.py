"""A block of drawn rows, gathered until something else comes, with the titles among them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from ..errors import ParseError
from . import tiling
from .batch import Record
from .decoding import MAX_LINE, Cursor
from .drafts import Doubt, Draft, Found, keeps_clues
from .hints import NO_HINTS, split_tags
from .rows import EMPTY_LINE, WIDEST_ROW, Row, is_rule, plain_text, read_row, weight_of
from .trimming import is_header, usual_width

MAX_ROWS = 9_000  # held back at most, in case a later row shows that the block is damaged
_ROWS_SAMPLED = 36  # to settle what wide rows are: whole grids of 4, 6, 9 or 12 rows
_LINES_ABOVE = 12  # a grid's title may be this far up, past its tags, labels and frame
_SIMPLE_SUDOKU_FRAME = "*-----------*"


class Block:
    def __init__(self, all_grids: bool) -> None:
        self.all_grids = all_grids
        self.rows: list[Row] = []
        self.gap = 0  # the weight of the empty and ruled lines since the last row
        self.typed: dict[int, str] = {}  # the rows, and the lines around them, by their numbers
        self.noted: list[int] = []  # the other lines since the last row
        self.is_wide = False  # its rows are wider than any one grid
        self.last_listed = -1  # the latest line that was wide and yet a puzzle of its own
        self.empty_rows = 0  # at its end
        self.has_title = False  # words have come since the last row

    def forget(self) -> None:
        """The lines so far are no title of any later grid."""
        self.typed, self.has_title = {}, False

    def note(self, typed: str, number: int, weight: int) -> None:
        """A line that is no row: a title, a comment or a rule."""
        self.gap += weight
        self.has_title |= not is_rule(typed)
        self.typed[number] = typed
        self.noted.append(number)
        if len(self.noted) > _LINES_ABOVE:  # the first may close the frame above, so it stays
            self.typed.pop(self.noted.pop(1), None)

    def add(self, row: Row, typed: str) -> int:
        """If the block is now too long to hold, how many of its last rows should start the next."""
        self.rows.append(row._replace(gap=self.gap))
        self.typed[row.line] = typed
        self.gap, self.noted, self.has_title = 0, [], False
        self.empty_rows = 0 if any(row.cells) else self.empty_rows + 1
        if self.empty_rows == 2 * WIDEST_ROW:  # the grids above cannot reach those below
            self.empty_rows = WIDEST_ROW
            return WIDEST_ROW
        if len(self.rows) < MAX_ROWS:
            return 0
        # Part them as late as can be, at the widest gap, or else after a whole number of grids.
        size, places = usual_width(self.rows) or 9, range(MAX_ROWS - 1, MAX_ROWS // 2, -1)
        return len(self.rows) - max(places, key=lambda n: (self.rows[n].gap, n % size == 0))

    def has_whole_grid(self, size: int | None) -> bool:
        return bool(self.rows and self.gap) and len(self.rows) >= (size or len(self.rows[0].cells))

    def takes_wide(self, row: Row, cursor: Cursor, size: int | None) -> bool:
        """Whether this row is wide, yet part of a drawing and no puzzle. The next lines decide."""
        if len(row.cells) <= WIDEST_ROW or not row.is_parted():
            return False
        if self.is_wide or not any(row.cells):
            return self.is_wide
        is_settled, self.last_listed = cursor.line - self.last_listed <= 2, cursor.line
        if is_settled:
            return False

        def is_wide(other: Row) -> bool:  # in a frame, blanks may be spaces and so go uncounted
            is_alike = other.is_framed() and len(other.text) == len(row.text)
            return len(other.cells) > WIDEST_ROW or is_alike

        rows, gap = [*filter(is_wide, self.rows[-WIDEST_ROW:]), row], 0
        ahead = cursor.look_ahead(min(2 * _ROWS_SAMPLED * len(row.text), MAX_LINE))
        for text in map(plain_text, ahead.split("\n", 2 * _ROWS_SAMPLED)[:-1]):
            if (following := read_row(text)) and is_wide(following):
                rows.append(following._replace(line=cursor.line + len(rows), gap=gap))
            elif not is_rule(text):
                break
            gap = 0 if following else gap + weight_of(text)
        self.is_wide = len(rows) >= 4 and tiling.is_drawing(rows[:_ROWS_SAMPLED], size)
        return self.is_wide

    def is_finished(self, stated: int | None, listed: int | None, is_typed: bool) -> bool:
        """While input pauses: do the rows make whole grids, with no sign of more to come?"""
        if not self.rows or not (self.gap or is_typed):
            return False
        finds = [f for f in tiling.read_rows(self.rows, stated, listed) if not isinstance(f, Doubt)]
        grids = [f for f in finds if isinstance(f, Draft) and len(f.cells) == f.size**2]
        return 0 < len(grids) == len(finds) or (is_typed and self.gap > EMPTY_LINE)

    def close(self, stated: int | None, listed: int | None, keeping: int = 0) -> Iterator[Found]:
        """The grids in all the rows but the last few, which are kept."""
        if not self.rows:
            return
        rows, self.rows = self.rows[: -keeping or None], self.rows[len(self.rows) - keeping :]
        if keeping and not self.rows[0].gap and not self.is_wide and tiling.is_out_of_step(rows):
            cause = f"the rows up to line {self.rows[0].line} are out of step; a grid lost a row"
            yield ParseError(cause, None, rows[0].line)
        else:
            yield from self._with_records(list(tiling.read_rows(rows, stated, listed)))
        end = rows[-1].line
        self.typed = {n: text for n, text in self.typed.items() if keeping and n > end}
        if not keeping:
            self.is_wide, self.empty_rows, self.last_listed = False, 0, -1

    def _with_records(self, finds: list[Found]) -> Iterator[Found]:
        floor, record = 0, None
        for found in finds if self.all_grids else self._without_play(finds):
            if isinstance(found, Draft) and found.lines[0] > floor:  # not beside the last one
                record, floor = self._record(found, floor), found.lines[-1]
            if isinstance(found, Draft) and record:
                is_alone = found.record is None
                found = found._replace(record=record if is_alone else Record(fields=record.fields))
            yield found

    def _record(self, draft: Draft, floor: int) -> Record:
        """The title is the nearest line of words above the grid; a comment must be right above."""
        top, last, title = draft.lines[0], draft.lines[-1], ""
        for number in range(top - 1, max(floor, top - _LINES_ABOVE), -1):
            words, tags = split_tags(self.typed.get(number, ""))
            row, is_next = read_row(plain_text(words)), number == top - 1
            if tags != NO_HINTS or (is_next and "--" in words and is_rule(words)):
                top = number
            if is_rule(words) or (row and is_header(row)):
                top = number if row and any(row.cells) else top
            elif is_next or not words.lstrip().startswith(("#", "//")):
                top, title = number, re.sub(r"^[\s,;]*(?:#|//)?", "", words).rstrip(",;\t ").strip()
                break
        last += "--" in self.typed.get(last + 1, "") and is_rule(self.typed[last + 1])
        text = "\n".join(self.typed.get(number, "") for number in range(top, last + 1))
        return Record(text, {"title": title} if title else {})

    def _without_play(self, finds: list[Found]) -> Iterator[Found]:
        """Simple Sudoku copies a puzzle, then the game so far, then its pencil marks."""
        place = 0
        while place < len(finds):
            yield (puzzle := finds[place])
            place += 1
            above = self.typed.get(puzzle.lines[0] - 1, "") if isinstance(puzzle, Draft) else ""
            if isinstance(puzzle, Draft) and above.strip() == _SIMPLE_SUDOKU_FRAME:
                drafts = [f.cells for f in finds[place : place + 2] if isinstance(f, Draft)]
                later = list(takewhile(lambda cells: keeps_clues(cells, puzzle.cells), drafts))
                is_marked = any(len(cell) > 1 for cells in later for cell in cells)
                is_played = later[:1] and later[0] != puzzle.cells and "." in later[0]
                place += len(later) if is_marked else bool(is_played)
