"""Long runs of 9x9 puzzles in free text, taken a column at a time.

A pattern here takes only records that would be read the same way one by one, and stops at the
first other.
"""

from __future__ import annotations

import re
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from ...geometry import Geometry
from ...records.chunk import Chunk
from ...records.columns import MISSING, Column, Lazy
from ..grid.cells import RARE_BLANKS
from ..grid.rules import Rules
from ..grid.statements import TAG_SIGN, may_mention_rules, split_tags
from ..record.reader import Reader, has_values
from ..record.unread import FEWEST_CELLS
from ..stream.blocks import BLOCK
from ..stream.cursor import Cursor
from .bare import STRIDE, bare_chunk, python_plain_lines, starts_rounded
from .cage_lines import CAGE
from .sides import as_field

SHORTEST_RUN = 8  # fewer rows are gathered with their neighbours, so that chunks stay large
_FIRST_REACH = 8192  # bytes, which hold the shortest run of any form
_SMALL_CELLS = bytes.maketrans(b"012345678_*-x?", b"." * 14)  # those of a grid below 9x9

_GAP = r'[,;:|\t "]'  # between a puzzle and what stands beside it
_ID = rf'(?!:)[\w .,;:|\t"+-]{{0,15}}{_GAP}'  # `17,`: too short for a grid, and not HoDoKu's
_WORD_ID = r"[0-9a-z]{1,15}[ ,\t]"  # the commonest kind, which is quicker to match by itself
_REMARK = r'[#,;:|\t "].{0,79}\n|\n'  # ` ED=7.2/1.2`; too short to hide a 9x9
# One range is far quicker to match than `[.0-9]`. It lets in `/` and full grids, at which
# `plain_lines` stops.
_PUZZLE = "[.-9]{81}"
# A solution's first row has every digit. That of a map of regions has three or four labels.
_FULL = "".join(f"(?=.{{0,8}}{digit})" for digit in "56789") + "[1-9]{81}"
_SOLUTION = rf"{_GAP}{{1,3}}(?:[0-9]{{1,9}}{_GAP})??{_FULL}"  # perhaps after a count
_OTHER_LINE = r".*\n"  # it gives no puzzle, so the run stops there
_PUZZLE_LINE = rf"(|{_WORD_ID}|{_ID})({_PUZZLE})(?:|{_SOLUTION})({_REMARK})|{_OTHER_LINE}"
_ANSWERED_LINE = rf"({_PUZZLE}){_GAP}({_FULL})\n|{_OTHER_LINE}"
_FULL_LINE = rf"({_FULL})(?:\n|[ \t][\w ]{{0,15}}\n)|{_OTHER_LINE}"  # perhaps with a verdict

# The cells, the tags and perhaps a solution: `.....  variant=diagonal cages=3:A1+A2/... 123...`
_KILLER_LINE = rf"([.1-9]{{81}}) (?:(variant=[-a-z,]+) )?cages=([0-9][+/-:A-I]+)(?: ({_FULL}))?\n"

_WORD = r"(?:[A-Za-z]{1,20}|[0-9]{1,7}(?:\.[0-9]{1,2})?)\)?"  # `hard`, `01` or `7.2)`
_TITLE = rf"[A-Za-z][a-z]{{2,20}}(?:[-.,:#( ]{{1,4}}{_WORD}){{0,8}}:?\n"  # Grid 01 (hard)
_ROW = r"(?:[.0-9]{9}|(?: ?\| ?| )?(?:[.0-9](?: ?\| ?| {0,2})){9})\n"  # `53..7....`, `| 5 3 . |`
_BORDER = r"(?: ?[+|]?-{3}[-+| ]{8,40}\n)?"  # +-------+-------+-------+
_HEADER = r"[ |]*[01][ |]*[12][ |]*[23][ |]*[34]"  # a first row that counts up may be one
_BANDS = f"(?:(?:{_ROW}){{3}}{_BORDER}){{3}}"
_GRID = rf"\n*(?P<title>(?:{_TITLE})?){_BORDER}(?!{_HEADER})(?P<rows>{_BANDS})(?=\n|{_TITLE})"


class Runs:
    """The fast lanes of free text. Each takes the run at the cursor, if there is one."""

    def __init__(self, cursor: Cursor, reader: Reader) -> None:
        self.cursor, self.reader, self.name = cursor, reader, reader.name
        self.plain_lines = reader.hooks.plain_lines or python_plain_lines
        self.reach = _FIRST_REACH  # follows the length of recent runs, so that a miss costs little
        self.next_try = 0  # the line after a run that was too short

    def lines(self, geometry: Geometry, after_full_grid: bool) -> Chunk | None:
        """A run with a puzzle on each line. Full grids make one only `after_full_grid`.

        After a puzzle, a full grid may be its answer.
        """
        if count := self.plain_lines(self.cursor.data, self.cursor.position):
            run = bare_chunk(self.cursor, count, geometry, self.name)
            return self._taken(run, count * STRIDE, count)
        text = self._untagged_lines()
        typed = text.split("\n")[:-1]
        ids: list[str] = []
        if after_full_grid and re.match(_FULL, text):
            cells = re.findall(_FULL_LINE, text)
            block = _block(cells)
            count = [*cells, ""].index("")
        elif text[81:82] == "\n":  # bare lines with other blanks
            cells, block = typed, text.encode().partition(b"-" * 81)[0]  # that is a border
            block = block.translate(RARE_BLANKS)
            count = self.plain_lines(block, 0)
        else:
            ids, cells = _ids_and_puzzles(text)
            block = _block(cells)
            count = self.plain_lines(block, 0)
        del typed[count:]
        fields = _sides(typed, cells[:count], has_ids=any(ids[:count]))
        if "before" in fields and may_mention_rules("\n".join(ids)):
            fields["before"] = list(fields["before"])  # a lazy column is not searched for titles
        return self._take_lines(typed, block, geometry, fields)

    def killers(self, listed: Rules) -> list[Chunk]:
        """A chunk for each line of a list of killers, under the rules that the list has.

        Each line has a geometry of its own, so that all that can be saved is the search of it.
        """
        cursor, match = self.cursor, re.compile(_KILLER_LINE).match
        text, end = cursor.peek(self.reach), 0
        found: list[Chunk] = []
        while (line := match(text, end)) and "." in line[1]:
            rules = split_tags(line[2] or "")[1]._replace(cages=(line[3],))
            if not (geometry := self.reader.geometry_of_lines(rules.over(listed))):
                break
            killer = Chunk(
                f"{line[1]}\n".encode(),
                geometry,
                file=self.name,
                lines=[cursor.line + len(found)],
                fields={"after": [line[4]]} if line[4] else {},
                originals=[line[0][:-1]],
            )
            found.append(killer)
            end = line.end()
        del found[-1:]  # the line after it may belong to it
        end = text.rfind("\n", 0, max(0, end - 1)) + 1
        self.reach = min(4 * end + _FIRST_REACH, BLOCK)
        cursor.advance(end, len(found))
        return found

    def answered_lines(self, geometry: Geometry) -> Chunk | None:
        """A run with a puzzle and its answer on each line, for when answers are to be checked."""
        text = self._untagged_lines()
        pairs = re.findall(_ANSWERED_LINE, text)
        block = _block([puzzle for puzzle, _ in pairs])
        count = self.plain_lines(block, 0)
        answers = [answer for _, answer in pairs[:count]]
        return self._take_lines(text.split("\n")[:count], block, geometry, {"solution": answers})

    def _untagged_lines(self) -> str:
        """The whole lines within reach, up to the first that may state a rule."""
        text = self.cursor.peek(self.reach)
        if "=" in text and (tag := re.search(TAG_SIGN, text)):
            text = text[: tag.start()]
        if "+" in text and (cage := re.search(CAGE, text)):
            text = text[: cage.start()]
        return text[: text.rfind("\n") + 1]

    def _take_lines(
        self, typed: list[str], block: bytes, geometry: Geometry, fields: dict[str, Column]
    ) -> Chunk | None:
        count, first = len(typed), self.cursor.line
        cells, numbers = block[: count * STRIDE], range(first, first + count)
        run = Chunk(cells, geometry, file=self.name, lines=numbers, fields=fields, originals=typed)
        return self._taken(run, len("".join(typed).encode()) + count, count)

    def grids(self, geometry: Geometry) -> Chunk | None:
        """A run of grids in nine rows, with a title or an empty line between one and the next."""
        text, match = self.cursor.peek(self.reach), re.compile(_GRID).match
        grids: list[re.Match[str]] = []
        end = 0
        while grid := match(text, end):
            grids.append(grid)
            end = grid.end()
        rows = "/".join([*(grid["rows"] for grid in grids), ""]).encode()
        block = rows.translate(bytes.maketrans(b"/", b"\n"), b"-+| \n")
        del grids[self.plain_lines(block, 0) :]
        tops = pairwise([0, *(grid.start("rows") for grid in grids)])
        numbers = accumulate((text.count("\n", *top) for top in tops), initial=self.cursor.line)
        titles = [grid["title"].strip() or MISSING for grid in grids]
        run = Chunk(
            block[: len(grids) * STRIDE],
            geometry,
            file=self.name,
            lines=list(numbers)[1:],
            fields={"title": titles} if has_values(titles) else {},
            originals=Lazy(lambda row: grids[row][0].strip("\n"), range(len(grids))),
        )
        end = grids[-1].end() if grids else 0
        return self._taken(run, end, text.count("\n", 0, end))

    def _taken(self, run: Chunk, length: int, lines: int) -> Chunk | None:
        """Move past the run's bytes and lines and return it, unless it is not worth taking."""
        self.reach = min(4 * length + _FIRST_REACH, BLOCK)
        if len(run) < SHORTEST_RUN or starts_rounded(run):
            self.next_try = self.cursor.line + lines + 1
            return None
        self.cursor.advance(length, lines)
        return run


def _ids_and_puzzles(text: str) -> tuple[list[str], list[str]]:
    """Each line's id and 9x9, up to the first line that has no 9x9 or has a smaller grid too."""
    parts: list[Any] = re.split(_PUZZLE_LINE, text)  # four to a line
    parts += [None] * 3  # as if another kind of line came last
    ids, cells, remarks = parts[1::4], parts[2::4], parts[3::4]
    count = cells.index(None)
    marked = "".join(remarks[:count]).encode().translate(_SMALL_CELLS)
    if (start := marked.find(b"." * FEWEST_CELLS)) >= 0:
        count = marked.count(b"\n", 0, start)
    return ids[:count], cells[:count]


def _block(cells: list[str]) -> bytes:
    return "\n".join([*cells, ""]).encode()


def _sides(lines: list[str], cells: list[str], has_ids: bool) -> dict[str, Column]:
    """The fields `before` and `after`, if any line has them."""
    has_remarks = not all(map(str.endswith, lines, cells))
    fields: dict[str, Column] = {}
    for name, side, has_text in ("before", 0, has_ids), ("after", 2, has_remarks):
        column = Lazy(partial(_side, lines, cells, side), range(len(lines)))
        if has_text and has_values(column):
            fields[name] = column
    return fields


def _side(lines: list[str], cells: list[str], side: int, row: int) -> Any:
    return as_field(lines[row].partition(cells[row])[side])
