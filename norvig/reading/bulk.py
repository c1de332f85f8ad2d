"""The tight loops: many classic puzzles of one common form at once, with no object for each.

Each loop takes only records that the stages would read the same way, and stops at the first other.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, pairwise, takewhile

from .batch import STRIDE, Batch, Record
from .decoding import BLOCK, Cursor
from .drafts import is_region_map
from .hints import TAG_NAMES
from .records import Line, Records

_GAP = r'[,;:|\t "]'
_ID = rf'[\w .,;:|\t"+-]{{0,60}}{_GAP}'  # too short to hide a grid
_REMARK = rf"(?:\n|{_GAP}.{{0,75}}\n|#.{{0,75}}\n)"  # too short, again
# A solution's first row has every digit. That of a jigsaw's region map has three or four labels.
_NO_REGIONS = "".join(f"(?=.{{0,8}}{digit})" for digit in "56789")
_SOLUTION = rf"{_GAP}{{1,3}}(?:[0-9]{{1,9}}{_GAP})??{_NO_REGIONS}[1-9]{{81}}"  # or count:solution
# One range is far quicker to match than `[.0-9]`. It lets in `/`, at which `count_plain` stops.
_CELLS = "[.-9]{81}"
# The last branch matches any other line, and so leaves an empty puzzle to stop at.
_LISTED = rf"(?:|{_ID})((?![1-9]{{81}}){_CELLS})(?:{_REMARK}|{_SOLUTION}{_REMARK})|.*\n"
_FULL_GRIDS = r"(?m)^(?:[1-9]{81}\n){2,500}"
_TAG = "=(?<=[a-z]=)(?:" + "|".join(f"(?<={name}=)" for name in TAG_NAMES) + ")"

_WORD = r"(?:[A-Za-z]{1,20}|[0-9]{1,7}(?:\.[0-9]{1,2})?)\)?"
_TITLE = rf"(?:[A-Za-z][a-z]{{2,20}}(?:[-.,:#( ]{{1,4}}{_WORD}){{0,8}}:?|# [\w ]{{1,60}})\n"
_ROW = r"(?:[.0-9]{9}|(?: ?\| ?| )?(?:[.0-9](?: ?\| ?| {0,2})){9})\n"
_RULE = r"(?: ?[+|]?-{3}[-+| ]{8,40}\n)?"
_BANDS = f"(?:(?:{_ROW}){{3}}{_RULE}){{3}}"
_HEADER = r"\W*[01]\W*[12]\W*[23]\W*[34]"  # a first row that counts up may be one
_GRID = rf"\n*((?:{_TITLE})?)({_RULE}(?!{_HEADER})({_BANDS}))(?=\n|{_TITLE})"

_RARE_BLANKS = bytes.maketrans(b"_*xX?-", b"......")
_pattern = cache(re.compile)


class Loops:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.reach = 0  # follows the length of recent batches, so that a failed try costs little

    def lines(self, make_record: Callable[[str, str], Record] = Line) -> Batch:
        """One puzzle a line: bare, or with no more than an id, a solution and a remark."""
        cursor, text = self.cursor, self._window(may_read=False)
        if "=" in text and (tag := _pattern(_TAG).search(text)):
            text = text[: tag.start()]
        text = text[: text.rfind("\n") + 1]
        typed = text.split("\n")[:-1]
        if '"' in text:  # an open quote may go on over the next lines
            del typed[next((n for n, t in enumerate(typed) if t.count('"') % 2), len(typed)) :]
        if text[81:82] == "\n":
            cells, lines = typed, text.encode().translate(_RARE_BLANKS)
            lines = lines.partition(b"." * 81)[0]  # that may be a rule
        else:
            cells = _pattern(_LISTED).findall(text)[: len(typed)]
            lines = "\n".join([*cells, ""]).encode()
        numbers = range(cursor.line, cursor.line + len(typed))
        batch = self._batch(lines, numbers, Records(make_record, typed, cells))
        return self._taken(batch, sum(map(len, typed[: len(batch)])) + len(batch))

    def full_grids(self) -> Batch:
        """Full grids on the lines after another. One that follows a puzzle may be its answer."""
        cursor, previous = self.cursor, self.cursor.position - STRIDE
        if previous < 0 or not (run := _pattern(_FULL_GRIDS).match(cursor.text, previous)):
            return Batch()
        grids = takewhile(lambda cells: not is_region_map(cells), run[0].split())
        lines = "\n".join([*grids, ""]).encode()[STRIDE:]
        numbers = range(cursor.line, cursor.line + len(lines) // STRIDE)
        return self._taken(Batch(lines, cursor.name, numbers), len(lines))

    def grids(self, needs_title: bool) -> Batch:
        """Nine rows at a time, with a title or an empty line between one grid and the next."""
        text, match, starts = self._window(), _pattern(_GRID).match, [0]
        grids: list[re.Match[str]] = []
        while (grid := match(text, starts[-1])) and (grid[1] or grids or not needs_title):
            grids.append(grid)
            starts.append(grid.end())
        tops = pairwise([0, *(grid.start(3) for grid in grids)])
        numbers = [*accumulate((text.count("\n", *top) for top in tops), initial=self.cursor.line)]
        titles, rows = [grid[1] for grid in grids], [grid[2] for grid in grids]
        lines = "/".join([*rows, ""]).encode().translate(bytes.maketrans(b"/", b"\n"), b"-+| \n")
        batch = self._batch(lines, numbers[1:], Records(_titled, titles, rows))
        return self._taken(batch, starts[len(batch)])

    def strings(self) -> Batch:
        """The evenly spaced strings of a JSON or Python list."""
        text, line = self._window(), self.cursor.line
        if not (run := _pattern(r"""(["'])[.0-9]{81}\1(,\s*)(?:\1[.0-9]{81}\1\2)+""").match(text)):
            return Batch()
        lines = "\n".join([*run[0].split(run[1])[1::2], ""]).encode()
        count, step = len(lines) // STRIDE, run[2].count("\n")
        numbers = range(line, line + count * step, step) if step else [line] * count
        batch = self._batch(lines, numbers, None)
        return self._taken(batch, len(batch) * (83 + len(run[2])))

    def _window(self, may_read: bool = True) -> str:
        length = min(4 * self.reach + 1024, BLOCK)
        return self.cursor.look_ahead(length if may_read else min(length, self.cursor.unread()))

    def _batch(self, lines: bytes, numbers: Sequence[int], records: Records | None) -> Batch:
        return Batch(lines, self.cursor.name, numbers, records)[: self.cursor.count_plain(lines, 0)]

    def _taken(self, batch: Batch, length: int) -> Batch:
        self.cursor.advance(self.cursor.position + length)
        self.reach = length
        return batch


def _titled(title: str, rows: str) -> Record:
    return Record((title + rows).rstrip("\n"), {"title": title.strip("# \n")} if title else {})
