"""Long runs of 9x9 puzzles in free text, taken a column at a time.

A pattern here takes only records that would be read the same way one by one, and stops at the
first other. Bare lines go to the kernel as the bytes that they came in.
"""

from __future__ import annotations

import re
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from ..chunk import Chunk
from ..columns import MISSING, Column, Lazy, Lines
from ..geometry import Geometry
from .cells import RARE_BLANKS
from .lines import as_field
from .records import has_values
from .rules import TAG_SIGN
from .streams import BLOCK, Cursor

SHORTEST_RUN = 8  # fewer rows are gathered with their neighbours, so that chunks stay large
_STRIDE = 82
_FIRST_REACH = 8192  # bytes, which hold the shortest run of any form

_GAP = r'[,;:|\t "]'
_ID = rf'[\w .,;:|\t"+-]{{0,15}}{_GAP}'  # too short to hide a grid
_REMARK = rf"(?:\n|{_GAP}.{{0,79}}\n|#.{{0,79}}\n)"  # too short to hide a 9x9
# A solution's first row has every digit. That of a map of regions has three or four labels.
_FULL = "".join(f"(?=.{{0,8}}{digit})" for digit in "56789") + "[1-9]{81}"
_SOLUTION = rf"{_GAP}{{1,3}}(?:[0-9]{{1,9}}{_GAP})??{_FULL}"  # perhaps after a count
# One range is far quicker to match than `[.0-9]`. It lets in `/`, at which `plain_lines` stops.
# The last branch matches any other line, and so leaves an empty puzzle to stop at.
_PUZZLE_LINE = rf"(?:|{_ID})((?![1-9]{{81}})[.-9]{{81}})(?:{_REMARK}|{_SOLUTION}{_REMARK})|.*\n"
_FULL_LINE = rf"({_FULL})(?:\n|[ \t][\w ]{{0,15}}\n)|.*\n"

_WORD = r"(?:[A-Za-z]{1,20}|[0-9]{1,7}(?:\.[0-9]{1,2})?)\)?"
_TITLE = rf"[A-Za-z][a-z]{{2,20}}(?:[-.,:#( ]{{1,4}}{_WORD}){{0,8}}:?\n"
_ROW = r"(?:[.0-9]{9}|(?: ?\| ?| )?(?:[.0-9](?: ?\| ?| {0,2})){9})\n"
_RULE = r"(?: ?[+|]?-{3}[-+| ]{8,40}\n)?"
_HEADER = r"\W*[01]\W*[12]\W*[23]\W*[34]"  # a first row that counts up may be one
_BANDS = f"(?:(?:{_ROW}){{3}}{_RULE}){{3}}"
_GRID = rf"\n*((?:{_TITLE})?)({_RULE}(?!{_HEADER})({_BANDS}))(?=\n|{_TITLE})"


def python_plain_lines(text: bytes, start: int, /) -> int:
    """How many lines of 81 digits and dots stand at `start`. The kernel has a faster twin.

    A line with no dot and under 14 zeros ends the count: it may be a solution or a map of regions.
    """
    for place in range(start, len(text), _STRIDE):
        line = text[place : place + _STRIDE]
        is_whole = line[81:] == line.translate(None, b".0123456789") == b"\n"
        if not is_whole or (b"." not in line and line.count(b"0") < 14):
            return (place - start) // _STRIDE
    return (len(text) - start) // _STRIDE


try:
    from ..engines._kernel import plain_lines
except ImportError:
    plain_lines = python_plain_lines


class Runs:
    """Each method gives the run at the cursor and moves past it, or gives None."""

    def __init__(self, cursor: Cursor, name: str | None) -> None:
        self.cursor, self.name = cursor, name
        self.reach = _FIRST_REACH  # follows the length of recent runs, so that a miss costs little
        self.next_try = 0  # the line after a run that was too short

    def lines(self, geometry: Geometry, after_full_grid: bool) -> Chunk | None:
        """A puzzle a line. A full grid that follows a puzzle may be its answer, and so is none."""
        cursor = self.cursor
        if count := plain_lines(cursor.data, cursor.position):
            block = cursor.data[cursor.position : cursor.position + count * _STRIDE]
            numbers = range(cursor.line, cursor.line + count)
            run = Chunk(block, geometry, file=self.name, lines=numbers, originals=Lines(block, 81))
            return self._taken(run, len(block), count)
        text = cursor.peek(self.reach)
        if "=" in text and (tag := re.search(TAG_SIGN, text)):
            text = text[: tag.start()]
        text = text[: text.rfind("\n") + 1]
        typed = text.split("\n")[:-1]
        if after_full_grid and re.match(_FULL, text):
            cells = re.findall(_FULL_LINE, text)
            block = "\n".join([*cells, ""]).encode()
            count = [*cells, ""].index("")
        elif text[81:82] == "\n":  # bare lines with other blanks
            cells, block = typed, text.encode().partition(b"-" * 81)[0]  # that is a rule
            block = block.translate(RARE_BLANKS)
            count = plain_lines(block, 0)
        else:
            cells = re.findall(_PUZZLE_LINE, text)
            block = "\n".join([*cells, ""]).encode()
            count = plain_lines(block, 0)
        del typed[count:]
        run = Chunk(
            block[: count * _STRIDE],
            geometry,
            file=self.name,
            lines=range(cursor.line, cursor.line + count),
            fields=_sides(typed, cells[:count]),
            originals=typed,
        )
        return self._taken(run, len("".join(typed).encode()) + count, count)

    def grids(self, geometry: Geometry) -> Chunk | None:
        """Nine rows at a time, with a title or an empty line between one grid and the next."""
        text, match = self.cursor.peek(self.reach), re.compile(_GRID).match
        grids: list[re.Match[str]] = []
        end = 0
        while grid := match(text, end):
            grids.append(grid)
            end = grid.end()
        rows = "/".join([*(grid[3] for grid in grids), ""]).encode()
        block = rows.translate(bytes.maketrans(b"/", b"\n"), b"-+| \n")
        del grids[plain_lines(block, 0) :]
        tops = pairwise([0, *(grid.start(3) for grid in grids)])
        numbers = accumulate((text.count("\n", *top) for top in tops), initial=self.cursor.line)
        titles = [grid[1].strip() or MISSING for grid in grids]
        run = Chunk(
            block[: len(grids) * _STRIDE],
            geometry,
            file=self.name,
            lines=list(numbers)[1:],
            fields={"title": titles} if has_values(titles) else {},
            originals=Lazy(lambda row: grids[row][0].strip("\n"), range(len(grids))),
        )
        end = grids[-1].end() if grids else 0
        return self._taken(run, end, text.count("\n", 0, end))

    def _taken(self, run: Chunk, length: int, lines: int) -> Chunk | None:
        self.reach = min(4 * length + _FIRST_REACH, BLOCK)
        if len(run) < SHORTEST_RUN:
            self.next_try = self.cursor.line + lines + 1
            return None
        self.cursor.position += length
        self.cursor.line += lines
        return run


def _sides(lines: list[str], cells: list[str]) -> dict[str, Column]:
    """The fields `before` and `after`, if any line has them."""
    fields: dict[str, Column] = {}
    for name, side, is_at_edge in ("before", 0, str.startswith), ("after", 2, str.endswith):
        column = Lazy(partial(_side, lines, cells, side), range(len(lines)))
        if not all(map(is_at_edge, lines, cells)) and has_values(column):
            fields[name] = column
    return fields


def _side(lines: list[str], cells: list[str], side: int, row: int) -> Any:
    return as_field(lines[row].partition(cells[row])[side])
