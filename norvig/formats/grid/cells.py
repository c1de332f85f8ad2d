"""The cells of a grid as they were written, and what can be told from them alone."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from typing import Any, NamedTuple

from ...errors import ParseError
from ...geometry import SIZES
from ...text.alphabets import BLANKS, is_blank
from .rules import NO_RULES, Rules

Cells = Sequence[str]  # a plain string if each cell is one character, with nothing between them
USUAL_SIZES = (4, 6, 9, 12, 16, 25)
NEARLY_81 = range(72, 91)  # cells in a 9x9 that lost or gained up to a row
_WHOLE_FLOAT = r"([0-9]{1,2})(?:[.,]0*|(?:[.,]0+)?[Ee][+]0+)"  # 5.0, 5,0 or 5.00E+00
ROUNDED_END = b"0" * 64 + b"\n"  # a spreadsheet keeps 17 of 81 digits at most
SHEET_ERROR = r"#(?:[A-Z][A-Z/0]{2,7}[!?]|N/A)"  # what a failed formula shows, such as #REF!
RARE_BLANKS = bytes.maketrans(b"_*xX?-", b"......")


class Grid(NamedTuple):
    """The cells of one grid as a family found them, not yet checked."""

    cells: Cells
    size: int  # as its shape suggests; the rules may state another
    rules: Rules = NO_RULES
    lines: Sequence[int] = ()  # of each row, if it has rows
    is_numeric: bool = False  # the cells were a program's ints, so they have no alphabet
    warning: str | None = None  # what was assumed in finding it
    drawn_box: tuple[int, int] | None = None  # as its frame shows; a stated box overrules it
    removed: Sequence[tuple[int, int]] = ()  # candidates that are ruled out, as square and digit
    is_quoted: bool = False  # it was a string, so no program has taken it for a number

    def takes_list_size(self) -> bool:
        """Whether it must be of its list's size. A 9x9 need not, nor one with its own geometry."""
        states_geometry = self.rules._replace(symbols=None) != NO_RULES
        return not states_geometry and len(self.cells) not in (81, 9**3)

    def overruled(self, rules: Rules) -> Grid:
        """The grid with these rules in place of any of its own that they contradict."""
        return self._replace(rules=rules.replacing(self.rules))


Found = Grid | ParseError  # a grid, or why what stands in its place is none


def classic_block(texts: Sequence[Any]) -> bytes | None:
    """The texts as a chunk's cells, if every one is 81 digits and blanks."""
    try:
        text = "\n".join([*texts, ""])
        block = (text if text.isascii() else re.sub(f"[{re.escape(BLANKS)}]", ".", text)).encode(
            "ascii"
        )
    except (TypeError, UnicodeError):
        return None
    block, newlines = block.translate(RARE_BLANKS), b"\n" * len(texts)
    is_classic = block[81::82] == newlines == block.translate(None, b".0123456789")
    return block if is_classic else None


def as_text(cells: Cells) -> str | None:
    """The cells run together, if each is one character."""
    if isinstance(cells, str):
        return cells
    text = "".join(cells)
    return text if len(text) == len(cells) and all(cells) else None


@lru_cache(maxsize=1024)
def plain_cell(text: str) -> str:
    """Undo what programs do to a cell that they take for a number: 5.0 is 5, and NaN a blank."""
    text = text.strip()
    if text.lower() in ("", "nan", "none", "null", "na", "<na>", "__", "-1", "-1.0"):
        return "."
    whole = re.fullmatch(_WHOLE_FLOAT, text)
    return whole[1] if whole else text


def own_size(cells: Cells) -> int:
    """The size that these cells come nearest to. Where that is unclear, 9 is the likeliest."""
    count = len(cells)
    size = round(count**0.5)
    is_square = size * size == count
    if count == 9**3:  # a slot for each candidate
        return 9
    if "9" not in cells:
        return size if is_square else 9
    is_too_few = count < 10 * 10  # for the next size that has a 9
    is_run_together = not is_square and count < 3 * 81 and max(cells) <= "9"  # with a solution
    return 9 if is_too_few or is_run_together else size


def count_blanks(cells: Cells) -> int:
    return sum(map(cells.count, filter(is_blank, set(cells))))


def share_kept(puzzle: Cells, grid: Cells) -> float:
    """The share of the puzzle's clues that the grid has in their places."""
    kept = [clue == cell for clue, cell in zip(puzzle, grid, strict=False) if not is_blank(clue)]
    return sum(kept) / len(kept) if kept and len(grid) == len(puzzle) else 0


def is_attempt(puzzle: Cells, grid: Cells) -> bool:
    """Whether the grid is meant as an answer to the puzzle, though it may be wrong or partial."""
    blanks, left = count_blanks(puzzle), count_blanks(grid)
    # Neighbours in a sorted list share most clues too, but then neither has many more.
    needed = 0.75 if left * 2 <= blanks else 1
    return left < blanks and share_kept(puzzle, grid) >= needed


def is_region_map(cells: Cells) -> bool:
    """Whether the cells label a jigsaw's regions: no blanks, and most equal a neighbour."""
    size, labels = isqrt(len(cells)), set(cells)
    is_grid = size * size == len(cells) and size in SIZES
    if "." in labels or not is_grid or abs(len(labels) - size) > 1:  # one label may be mistyped
        return False
    has_blanks = max(map(cells.count, labels)) > size * 3 // 2  # far more than a mistyped region
    starts_like_solution = len(set(cells[:size])) == size
    if has_blanks or starts_like_solution or not all(map(str.isalnum, labels)):
        return False
    alike = sum(map(operator.eq, cells, cells[1:])) + sum(map(operator.eq, cells, cells[size:]))
    return alike >= len(cells) * 2 // 3  # a connected region of n has at least n - 1 such pairs


def is_small_grid(cells: Cells) -> bool:
    """Whether 16 or 25 cells are a whole 4x4 or 5x5, by their symbols, and not one row."""
    digits = tuple("12345"[: isqrt(len(cells))])
    return len(cells) in (16, 25) and all(is_blank(cell) or cell in digits for cell in cells)


def checked(grid: Found) -> Grid:
    """The grid. If an error stands in its place, that is raised."""
    if isinstance(grid, ParseError):
        raise grid
    return grid
