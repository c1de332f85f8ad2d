"""Divide: going through a text, and sending each part to the rule that reads its kind."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..errors import ParseError
from . import lines, literals, structures
from .batch import PAUSE, Batch, Record
from .blocks import Block
from .bulk import Loops
from .decoding import Cursor
from .drafts import Doubt, Draft, Found
from .hints import NO_HINTS, Hints, split_tags
from .records import Line
from .rows import EMPTY_LINE, is_rule, plain_text, read_row, weight_of
from .tables import MAX_ROW, Table, first_row

_EMPTY_LINES = re.compile(r"\n+")
_MARKUP = re.compile(r"[ \t]{0,200}<(?:\?xml|opensudoku|!doctype)", re.I)
_COMMENT = re.compile(r"#|(?<!\S)//")
_MOVE = re.compile(r"[IE](?:[0-9]{2}|[0-9]{4})[1-9]")  # in a saved game of Simple Sudoku
_HASHED_ID = re.compile(r"#(?:[0-9]{1,9}:?\s+|(\w{1,20}[,;\t]))[.0-9]{36}")
_COUNT = re.compile(r"\s*([1-9][0-9]{0,8})[\s,;]*")
_SECTION = re.compile(r"\[[A-Za-z ]{1,30}\]")
_PROGRESS = ("[state]", "[pencilmarks]", "[solution]", "[colours]", "[colors]", "[steps]")
_HASH_DOUBT = "this row starts with #, but was read, as its id may (delete it if it is a comment)"


class Divider:
    """Finds grids and damage in a text. `options` overrule what the text itself says."""

    def __init__(
        self, cursor: Cursor, options: Hints, all_grids: bool = False, answers: bool = False
    ) -> None:
        self.cursor, self.options, self.answers = cursor, options, answers
        self.loops = Loops(cursor) if options == NO_HINTS else None
        self.block = Block(all_grids)  # the drawn rows that are being gathered
        self.heading = NO_HINTS  # tags on a line of their own, for the next grid
        self.table: Table | None = None
        self.listed: int | None = None  # the size of the one-line puzzles so far
        self.numbers: list[tuple[int, int]] = []  # lines that hold just a number, such as a count
        self.in_progress = False  # within a section of an .sdk file that is not the puzzle

    def finds(self) -> Iterator[Found]:
        try:
            while self.cursor.unread() or not self.cursor.at_end:
                yield from self._next_part()
        except ParseError:  # one that ends the file
            yield from self._close_block()
            raise
        yield from self._close_block()

    def promised_count(self) -> int | None:
        """The number on the first line of a list, unless other lines are numbered too."""
        is_count = self.listed and [line for _, line in self.numbers] == [1]
        return self.numbers[0][0] if is_count else None

    def _next_part(self) -> Iterator[Found]:
        cursor, number = self.cursor, self.cursor.line
        if not cursor.has_line():
            yield from self._wait()
        elif empty := _EMPTY_LINES.match(cursor.text, cursor.position):
            self.block.gap += EMPTY_LINE * len(cursor.advance(empty.end()))
        elif batch := self._in_bulk():
            yield from self._close_block()
            self.block.forget()
            yield batch
        elif _MARKUP.match(cursor.text, cursor.position):
            from .markup import games

            yield from self._close_block()
            for text, record, line in games(cursor):
                yield from read_value(text, self.options, line, record)
        elif literals.opens_value(cursor):
            yield from self._close_block()
            for item in literals.values(cursor, self.loops):
                if isinstance(item, Batch):
                    yield item
                else:
                    yield from read_value(item.value, self.options, item.line, Record(item.text))
        else:
            typed = cursor.take_line()
            try:
                yield from self._line(typed, number)
            except ParseError as error:
                yield from self._close_block()
                yield ParseError(error.cause, None, number)

    def _wait(self) -> Iterator[Found]:
        if not self.cursor.ready():
            if self.block.is_finished(self._size(), self.listed, self.cursor.interactive):
                yield from self._close_block()
            yield PAUSE
        is_list = self.loops and self.listed and self._may_loop()
        if is_list and not (self.table or self.block.rows) and (batch := self.cursor.take_plain()):
            yield batch
        else:
            self.cursor.fill()

    def _may_loop(self) -> bool:
        return self.heading == NO_HINTS and self.listed in (None, 9) and not self.in_progress

    def _in_bulk(self) -> Batch | None:
        cursor, block = self.cursor, self.block
        if not self.loops or not self._may_loop():
            return None
        if cursor.text.find("\n", cursor.position, cursor.position + 81) >= 0:
            if self.table or len(block.rows) % 9:
                return None
            return self.loops.grids(block.has_title or bool(block.rows and block.gap < EMPTY_LINE))
        if block.rows:
            return None
        if self.table:
            batch = self.loops.lines(self.table.record)
        else:
            batch = self.loops.lines(Line) or self.loops.full_grids()
        if batch:
            self.listed = 9
        return batch

    def _size(self) -> int | None:
        return self.options.over(self.heading).stated_size()

    def _line(self, typed: str, number: int) -> Iterator[Found]:
        text = plain_text(typed)
        bare = text.strip()
        if _SECTION.fullmatch(bare):
            yield from self._close_block()
            is_wanted = self.answers and bare.lower() == "[solution]"
            self.in_progress = bare.lower() in _PROGRESS and not is_wanted
        if bare.split() == ["-", "unreadable"]:
            raise ParseError("this line stands for a record that was unreadable")
        if self.in_progress or _MOVE.fullmatch(bare):
            self.block.gap += EMPTY_LINE
        elif (finds := self._tabulated(typed, number)) is not None:
            yield from self._close_block()
            yield from finds
        elif (hashed := _HASHED_ID.match(bare)) or not _COMMENT.match(bare):
            yield from [Doubt(_HASH_DOUBT, number)] if hashed and hashed[1] else []
            yield from self._content(text, typed, number)
        else:
            self.block.note(typed, number, EMPTY_LINE)

    def _tabulated(self, typed: str, number: int) -> list[Found] | None:
        """What this line holds as the header or a row of a table. None if it is neither."""
        if not re.search('[,;\t"]', typed) or typed.startswith("//"):
            return None
        cursor, is_open = self.cursor, typed.count('"') % 2
        ahead = cursor.look_ahead(MAX_ROW, until='"' if is_open and self.table else "")
        if table := Table.under(typed, ahead, self.table):
            self.table = table
            return []
        lines_on = f"{typed}\n{ahead}"
        if not self.table and (is_open or len(typed) > 81):
            self.table = Table.without_header(lines_on)
        if not (table := self.table):
            return None
        row, text = first_row(lines_on if is_open else typed, table.delimiter)
        is_mere_line = not (table.is_named() or "\n" in text or text.startswith("#"))
        if is_mere_line or not table.fits(row):
            return None
        if finds := self._table_row(table, row, text, number):
            cursor.advance(cursor.position + len(text) - len(typed))
        return finds or None

    def _table_row(self, table: Table, row: list[str], text: str, number: int) -> list[Found]:
        puzzle = plain_text(table.puzzle_in(row))
        if puzzle.startswith("#"):
            return []
        cells, tags = split_tags(f"{puzzle} {table.geometry_in(row)}")
        finds = [] if "\n" in puzzle else list(self._listed(cells, tags, number, text))
        if not finds and len(puzzle) >= 16:
            finds = list(read_value(cells, self.options.over(tags), number, table.record(text)))
        if text.startswith("#"):
            has_grid = any(isinstance(found, Draft) for found in finds)
            return [Doubt(_HASH_DOUBT, number), *finds] if has_grid else []
        if finds or any(len(field) >= 16 and set(field) & set(".0") for field in row):
            return finds  # if there are none, the puzzle is in another column
        raise ParseError(f"the '{table.names[table.columns[0]]}' column holds no puzzle")

    def _content(self, text: str, typed: str, number: int) -> Iterator[Found]:
        head = _COMMENT.split(text, maxsplit=1)[0]
        cells, tags = split_tags(head)
        row = read_row(cells)
        finds: list[Found] = []
        if not (row and self.block.takes_wide(row, self.cursor, self._size())):
            finds = list(self._listed(cells, tags, number, typed))
        if not finds and not row and head != text:  # as in "Puzzle #3: ..."
            finds = list(self._listed(text, tags, number, typed))
        if finds:
            yield from finds
            self.block.forget()
        elif row:
            if self.heading != NO_HINTS and self.block.has_whole_grid(self.heading.stated_size()):
                yield from self._close_block()  # a heading is for one grid only
            if rest := self.block.add(row._replace(line=number), typed):
                yield from self._close_block(rest)
        elif is_rule(cells) and tags == NO_HINTS:
            self.block.note(typed, number, weight_of(cells))
        else:
            yield from self._close_block()
            self.heading = tags.over(self.heading)
            self.block.note(typed, number, 0)
            if self.listed and (stump := lines.find_stump(cells)):
                yield Draft(stump, self.listed, [number])
        if len(self.numbers) < 2 and (count := _COUNT.fullmatch(cells)):
            self.numbers.append((int(count[1]), number))

    def _listed(self, text: str, tags: Hints, number: int, typed: str) -> Iterator[Found]:
        """The puzzles that are written out on this one line, if any are."""
        size = self.options.over(tags).over(self.heading).stated_size()
        size = size or (None if tags.states_geometry() else self.listed)
        if not (grids := lines.find_grids(text, size, tags != NO_HINTS)):
            return
        yield from self._close_block()
        hints, self.heading = self.options.over(tags).over(self.heading), NO_HINTS
        if size is None and tags.states_geometry():
            size = lines.own_size(grids[0])
        elif size is None:
            size = self.listed = lines.likely_size(grids[0], self.cursor.look_ahead(16_000))
        yield from lines.drafts(
            text, grids, Draft("", size, [number], hints), partial(self._record, typed)
        )

    def _record(self, typed: str, cells: lines.Cells) -> Record:
        return self.table.record(typed, cells) if self.table else Line(typed, cells)

    def _close_block(self, keeping: int = 0) -> Iterator[Found]:
        for found in self.block.close(self._size(), self.listed, keeping):
            if isinstance(found, Draft):
                found = found._replace(hints=self.options.over(self.heading).over(found.hints))
            if not isinstance(found, Doubt):
                self.heading = NO_HINTS
            yield found


def read_value(value: Any, options: Hints, line: int, record: Record) -> Iterator[Found]:
    """The grids in a Python value, all credited to one line. The record is for a lone one."""

    def read_text(text: str, hints: Hints) -> list[Found]:
        if lines.PLAIN.fullmatch(text) and options.over(hints) == NO_HINTS:
            return [Draft(text, 9, [line])]
        divider = Divider(Cursor(text), options.over(hints))
        divider.loops = None
        return list(divider.finds())

    finds = list(structures.Search(read_text).find(value))
    for found in finds:
        if isinstance(found, Draft):
            hints, own = options.over(found.hints), found.record or Record()
            if len(finds) == 1:
                is_inner = isinstance(value, str) and (record.header or record.fields)
                own = record if is_inner else Record(record.text, own.fields)
            else:
                own = Record(fields=own.fields)
            size, numbers = hints.stated_size() or found.size, [line] * len(found.lines)
            yield found._replace(size=size, lines=numbers, hints=hints, record=own)
        elif isinstance(found, ParseError):
            yield ParseError(found.cause, None, line)
