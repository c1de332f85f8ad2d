"""Going through a text line by line, and sending each line to the rule that reads it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ..errors import ParseError
from . import blocks, lines, literals, structures
from .blocks import Doubt
from .bulk import FastLane
from .drafts import Draft, is_region_map
from .hints import NO_HINTS, Hints, split_tags
from .markup import Markup
from .records import Pause, Run
from .rows import DOUBLE_RULE, EMPTY_LINE, RULE, Row, is_rule, read_row, without_floats
from .streams import Cursor
from .tables import Header

Found = Draft | Run | ParseError | Doubt | Pause

MAX_ROWS = 9_000  # held back at most, in case a later row shows that the block is damaged

_EMPTY_LINES = re.compile(r"\n+")
_COMMENT = re.compile(r"#|(?<!\S)//")
_NUMBERED = re.compile(r"#[0-9]{1,9}:?\s+[.0-9]{36}")  # an id, and not a comment
_COUNT = re.compile(r"\s*([1-9][0-9]{0,8})[\s,;]*")
_SECTION = re.compile(r"\[[A-Za-z ]{1,30}\]")
_PROGRESS = ("[state]", "[pencilmarks]", "[solution]", "[colours]", "[colors]", "[steps]")


class Scanner:
    """Finds grids and damage in a text. `options` overrule what the text itself says."""

    def __init__(self, cursor: Cursor, options: Hints) -> None:
        self.cursor = cursor
        self.options = options
        self.rows: list[Row] = []  # the block that is being gathered
        self.gap = 0  # the weight of the empty and ruled lines since its last row
        self.heading = NO_HINTS  # tags on a line of their own, for the next grid
        self.header: Header | None = None
        self.listed: int | None = None  # the size of the one-line puzzles so far
        self.numbers: list[tuple[int, int]] = []  # lines that hold just a number, such as a count
        self.in_progress = False  # within a section of an .sdk file that is not the puzzle
        self.markup: Markup | None = None

    def scan(self) -> Iterator[Found]:
        try:
            yield from self._scan()
        except ParseError as error:  # one that ends the file
            yield from self._close_block()
            yield ParseError(error.cause, None, self.cursor.line)

    def _scan(self) -> Iterator[Found]:
        cursor, lane = self.cursor, FastLane(self.cursor)
        while not cursor.at_end or cursor.unread():
            number = cursor.line
            if not cursor.has_line():
                yield from self._wait()
            elif blank := _EMPTY_LINES.match(cursor.text, cursor.position):
                cursor.advance(blank.end())
                self.gap += EMPTY_LINE * (cursor.line - number)
            elif self._is_plain_list() and (grids := lane.take()):
                self.listed = 9
                yield Run(grids, None, number)
            elif literals.opens_value(cursor):
                yield from self._close_block()
                for value, line in literals.values(cursor):
                    yield from self.read_value(value, line)
                    yield from [Pause()] if cursor.unread() < 8 and not cursor.ready() else []
            else:
                yield from self._line(_normalised(cursor.take_line()), number)
        yield from self._close_block()

    def _wait(self) -> Iterator[Found]:
        if not self.cursor.ready():
            if self._block_is_finished():
                yield from self._close_block()
            yield Pause()
        self.cursor.fill()

    def _is_plain_list(self) -> bool:
        busy = self.rows or self.in_progress or self.markup or self.heading != NO_HINTS
        return not busy and self.listed in (None, 9) and self.options == NO_HINTS

    def _line(self, text: str, number: int) -> Iterator[Found]:
        bare = text.strip()
        if _SECTION.fullmatch(bare):
            yield from self._close_block()
            self.in_progress = bare.lower() in _PROGRESS
        self.markup = self.markup or Markup.opened_by(bare)
        if self.markup:
            for puzzle in self.markup.puzzles(text):
                yield from self.read_value(puzzle, number)
        elif self.in_progress or (_COMMENT.match(bare) and not _NUMBERED.match(bare)):
            self.gap += EMPTY_LINE
        else:
            try:
                yield from self._content(text, number)
            except ParseError as error:
                yield from self._close_block()
                yield ParseError(error.cause, None, number)

    def _content(self, text: str, number: int) -> Iterator[Found]:
        if text.split() == ["-", "unreadable"]:
            raise ParseError("this line stands for a record that was unreadable")
        if self.header:
            text = self.header.puzzle_field(text)
        head = _COMMENT.split(text, 1)[0]
        cells, tags = split_tags(without_floats(head))
        size = self.options.over(tags).over(self.heading).stated_size()
        expected = size or (None if tags.states_geometry() else self.listed)
        grids = lines.find_grids(cells, expected, tags != NO_HINTS)
        row = None if grids else read_row(cells)
        if not grids and not row and head != text:
            grids = lines.find_grids(text, expected, False)  # as in "Puzzle #3: ..."
        if row and tags != NO_HINTS and len(row.cells) in (16, 25):
            grids = [row.cells]
        if grids:
            yield from self._close_block()
            if doubt := lines.doubt_about_title(cells, grids[0]):
                yield Doubt(doubt, number)
            yield from self._one_liners(grids, tags, number, expected)
        elif row:
            yield from self._gather(row._replace(line=number, gap=self.gap))
        elif is_rule(cells) and tags == NO_HINTS:
            self.gap += {"": EMPTY_LINE, "=": DOUBLE_RULE}.get("".join(set(cells.strip())), RULE)
        else:
            yield from self._title(cells, tags, number)
        if len(self.numbers) < 2 and (count := _COUNT.fullmatch(cells)):
            self.numbers.append((int(count[1]), number))

    def _one_liners(
        self, grids: list[lines.Cells], tags: Hints, number: int, size: int | None
    ) -> Iterator[Found]:
        hints, self.heading = self.options.over(tags).over(self.heading), NO_HINTS
        if size is None and tags.states_geometry():
            size = lines.own_size(grids[0])
        elif size is None:
            ahead = self.cursor.text[self.cursor.position : self.cursor.position + 16_000]
            size = self.listed = lines.likely_size(grids[0], ahead)
        if sum(not is_region_map(grid) for grid in grids) > 1:
            yield Doubt("this line holds several puzzles; all of them were read", number)
        for cells in grids:
            half = size * size
            attached = cells[half:] if len(cells) == 2 * half else ""
            if attached and (is_region_map(attached) or not set(attached) & set(".0")):
                yield Draft(cells[:half], size, [number], hints)
                yield from [Draft(attached, size, [number])] if is_region_map(attached) else []
            else:
                yield Draft(cells, size, [number], hints)

    def _title(self, text: str, tags: Hints, number: int) -> Iterator[Found]:
        yield from self._close_block()
        self.heading = tags.over(self.heading)
        self.header = Header.read(text) or self.header
        if self.listed and (stump := lines.find_stump(text)):
            yield Draft(stump, self.listed, [number])

    def _gather(self, row: Row) -> Iterator[Found]:
        headed = self.heading != NO_HINTS and self.rows and row.gap
        if headed and len(self.rows) >= (self.heading.stated_size() or len(self.rows[0].cells)):
            yield from self._close_block()  # a heading is for one grid only
        self.rows.append(row)
        self.gap = 0
        if len(self.rows) >= MAX_ROWS:
            self.rows, rest = blocks.part_early(self.rows)
            if rest[0].gap or not blocks.is_out_of_step(self.rows):
                yield from self._close_block()
            else:
                cause = f"the rows up to line {rest[0].line} are out of step; a grid lost a row"
                yield ParseError(cause, None, self.rows[0].line)
            self.rows = rest

    def _block_is_finished(self) -> bool:
        """While input pauses: do the rows make whole grids, with no sign of more to come?"""
        if not self.rows or not (self.gap or self.cursor.interactive):
            return False
        found = [item for item in self._read_block() if not isinstance(item, Doubt)]
        grids = [f for f in found if isinstance(f, Draft) and len(f.cells) == f.size**2]
        whole = 0 < len(grids) == len(found)
        return whole or (self.cursor.interactive and self.gap > EMPTY_LINE)

    def _read_block(self) -> Iterator[blocks.Found]:
        size = self.options.over(self.heading).stated_size()
        return blocks.read_block(self.rows, size, self.listed)

    def _close_block(self) -> Iterator[Found]:
        if not self.rows:
            return
        for found in self._read_block():
            if isinstance(found, Draft):
                found = found._replace(hints=self.options.over(self.heading).over(found.hints))
            if not isinstance(found, Doubt):
                self.heading = NO_HINTS
            yield found
        self.rows = []

    def read_value(self, value: Any, line: int) -> Iterator[Found]:
        """The grids in a Python value, all credited to one line."""
        for found in [value] if isinstance(value, ParseError) else structures.find(value):
            if isinstance(found, structures.Text):
                yield from self._read_string(found, line)
            elif isinstance(found, Draft):
                hints = self.options.over(found.hints)
                size = hints.stated_size() or found.size
                yield found._replace(size=size, lines=[line] * len(found.lines), hints=hints)
            else:
                yield ParseError(found.cause, None, line)

    def _read_string(self, string: structures.Text, line: int) -> Iterator[Found]:
        found = list(Scanner(Cursor(string.text), self.options.over(string.hints)).scan())
        if string.sure and not found:
            yield ParseError(f"expected a puzzle, found {string.text[:30]!r}", None, line)
        for item in found:
            if isinstance(item, Run):
                yield from (Draft(grid, 9, [line]) for grid in item.grids.decode().split())
            elif isinstance(item, Draft):
                yield item._replace(lines=[line] * len(item.lines))
            elif isinstance(item, ParseError) and string.sure:
                yield ParseError(item.cause, None, line)


def _normalised(text: str) -> str:
    """Plain characters for the fancy ones of word processors and Windows code pages."""
    if text.isascii():
        return text.rstrip("\x1a")
    import unicodedata

    text = re.sub("[\udc80-\udcff]", _windows_character, text)
    return unicodedata.normalize("NFKC", re.sub("[\ufeff\u200b-\u200f\u2060]", "", text))


def _windows_character(match: re.Match[str]) -> str:
    return bytes([ord(match[0]) - 0xDC00]).decode("cp1252", "replace")
