"""Warnings about puzzles that stand where none is read, as in a comment or after a tab."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ...errors import ParseError
from ...puzzle import Puzzle
from ...text.quoting import unquote
from ..grid.cells import Found, Grid, count_blanks, is_attempt, is_region_map, share_kept
from ..grid.comments import unmarked
from ..grid.puzzles import make_puzzle
from ..options import ReadOptions
from .reader import Reader

GridsIn = Callable[[str, ReadOptions], list[Found]]  # the reader of free text, for one string

FEWEST_CELLS = 16  # of a 4x4
_LONGEST_BLOCK = 10_000  # lines of comments that are held before they are searched


class Unread:
    """Searches the text that a family passes over, and warns of each puzzle in it."""

    def __init__(self, reader: Reader, grids_in: GridsIn) -> None:
        self.reader, self.grids_in = reader, grids_in
        self.comments: list[str] = []  # on consecutive lines, which may draw one grid
        self.first_line = 0  # of those

    def check(self, text: str, line: int, place: str, own: Sequence[Grid] = ()) -> None:
        """`place` is as in "after a tab". The `own` puzzles, and their answers, need no warning."""
        if self.reader.is_silent:
            return
        for grid in puzzles_in(text, self.reader.options, self.grids_in, own):
            self.reader.warn_of_unread(f"a puzzle {place}", line + grid.lines[0] - 1)

    def add_comment(self, comment: str, line: int) -> None:
        """Hold a comment until its block ends. One that is a quoted string is plainly text."""
        if line != self.first_line + len(self.comments) or len(self.comments) == _LONGEST_BLOCK:
            self.check_comments()
            self.first_line = line
        text = unmarked(comment)
        self.comments.append(text.lstrip("#/% \t") if unquote(text) == text else "")

    def check_comments(self) -> None:
        """Search the block of comments that is held."""
        if self.comments:
            self.check("\n".join(self.comments), self.first_line, "in a comment")
            self.comments = []


def puzzles_in(
    text: str, options: ReadOptions, grids_in: GridsIn, own: Sequence[Grid] = ()
) -> Iterator[Grid]:
    """The whole puzzles in a text, but for those that are `own` or answer one of them.

    A full grid is taken for an answer, unless what was read beside it is another full grid.
    """
    if len(text) < FEWEST_CELLS or sum(map(text.count, ".0123456789")) < FEWEST_CELLS:
        return
    wants_full = bool(own) and not count_blanks(own[0].cells)
    if text.isdecimal() and "0" not in text and not wants_full:  # as most are, so be quick
        return
    try:
        found = grids_in(text, options)
    except ParseError:
        return
    for grid in found:
        if not isinstance(grid, Grid) or is_region_map(grid.cells):
            continue
        puzzle = _whole(grid)
        if puzzle and any(puzzle.cells) and (wants_full or 0 in puzzle.cells):
            cells = puzzle.text().decode()
            if not any(_belongs_to(other, cells) for other in own):
                yield grid


def _whole(grid: Grid) -> Puzzle | None:
    try:
        return make_puzzle(grid)
    except ParseError:
        return None


def _belongs_to(own: Grid, cells: str) -> bool:
    """Whether the cells are that grid again, or an attempt at it, or the puzzle that it solves."""
    if not (puzzle := _whole(own)):
        return False
    its = puzzle.text().decode()
    if "." not in its:
        return share_kept(cells, its) >= 0.75  # a wrong answer has most digits right
    return cells == its or is_attempt(its, cells)
