"""Reading free text, which may mix forms: lines, drawn grids, lists, titles and prose."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator

from ...errors import ParseError
from ...records.chunk import Chunk
from ..drawn.rows import (
    EMPTY_LINE,
    Row,
    gap_of,
    is_border,
    is_frame_border,
    plain_text,
    truncated_words,
)
from ..drawn.triples import clue_order
from ..grid.cells import SHEET_ERROR, Found, Grid, own_size
from ..grid.comments import is_comment, is_field_comment, rules_in_comment
from ..grid.rules import NO_RULES, Rules
from ..options import ReadOptions
from ..record.reader import Items, Reader, Record
from ..record.unread import FEWEST_CELLS, Unread
from ..stream.cursor import Cursor
from . import lines
from .cage_lines import refuse_untagged_cages, with_all_cages
from .cage_owners import CageOwners
from .games import SDK_HEADING, SIMPLE_SUDOKU_MOVE, SdkSection, without_play
from .held import HeldRows
from .kinds import before_data, refuse_other_family, row_or_grids
from .notes import Notes
from .pairs import Pairs
from .runs import Runs
from .scope import Scope
from .sides import texts_beside

_LOOK_AHEAD = 4096  # bytes, whose lines vote on the size of a list's puzzles

# Where a remark starts. `#149 ` may be pencil marks, and `#REF!` is a cell that must be reported.
_REMARK = rf"(?<!\S)//|(?!{SHEET_ERROR})#(?![0-9]+ +[0-9|*#])"
_LONE_NUMBER = r"\s*([1-9][0-9]{0,8})[\s,;]*"  # which may be a count of the puzzles
_PAIR_LENGTH = 81 + 1 + 81  # of a line with a puzzle and its answer


def read_text(cursor: Cursor, reader: Reader, is_terminal: bool) -> Iterator[Chunk]:
    """The chunks of a free text. A lone number on its first line is checked as their count."""
    text, count = Text(cursor, reader, is_terminal), 0
    for chunk in reader.gathered(text.items()):
        count += len(chunk)
        yield chunk
    promised = text.numbers.get(1)
    if text.list_size and len(text.numbers) == 1 and promised not in (None, count):
        cause = f"the first line promises {promised} puzzles, and {count} were found"
        if count < text.numbers[1]:
            cause += "; the file may be cut short"
        reader.warn(cause, 1)


def grids_in(text: str, options: ReadOptions) -> list[Found]:
    """The grids in a string, such as a table's cell, with no fields and no warnings."""
    cursor, reader = Cursor.of(text), Reader(None, options)
    reader.is_silent = True
    reading = Text(cursor, reader)
    reading.runs.next_try = sys.maxsize  # never, so that all come as records
    found = [_with_line(item) for item in reading.items() if isinstance(item, Record)]
    if cursor.error and not found:
        raise cursor.error
    return found


def _with_line(record: Record) -> Found:
    grid = record.grid
    return grid._replace(lines=[record.line]) if isinstance(grid, Grid) and not grid.lines else grid


class Text:
    """Reads a text from top to bottom. Rows are held until something else comes."""

    def __init__(self, cursor: Cursor, reader: Reader, is_terminal: bool = False) -> None:
        self.cursor, self.reader, self.is_terminal = cursor, reader, is_terminal
        self.scope, self.pairs = Scope(), Pairs(reader)
        self.notes = Notes(reader, self.scope, self.pairs)
        self.cages = CageOwners(self.notes, cursor)
        self.runs = Runs(cursor, reader)
        self.unread = Unread(reader, grids_in)
        self.remarks = Unread(reader, grids_in)  # beside the rows that are held
        self.held = HeldRows()
        self.clue_order = [0, 1, 2]  # of a row, a column and a digit
        self.list_size: int | None = None  # the size of the one-line puzzles so far
        self.numbers: dict[int, int] = {}  # by line: the first two lines of just a number
        self.section = SdkSection()
        self.is_under_frame = False  # a comment just under a frame is a field of that grid
        self.is_after_note = False  # a title or a comment is waiting for its puzzle
        self.last_line_with_cells = 0  # the number of the latest such line

    def items(self) -> Items:
        """The text's records, and whole chunks where `Runs` reads many puzzles at once."""
        cursor = self.cursor
        try:
            while cursor.has_more():
                yield from self._next()
        except ParseError as error:  # one that ends the file
            cursor.error = error
        yield from self._flush_rows()
        yield from self.cages.without_grid()
        self.unread.check_comments()
        self.reader.warn_of_unused(self.scope.unused(), self.scope.line)
        yield from self.notes.finish()

    def _next(self) -> Items:
        cursor, number = self.cursor, self.cursor.line
        try:
            typed = cursor.next_line()
        except ParseError:  # the line is too long, but a list of puzzles may be of any length
            if (before := before_data(cursor.peek(_LOOK_AHEAD))) is None:
                raise
            yield from self._data(before)
            return
        if typed is None:
            if cursor.must_wait:
                yield from self._pause()
            cursor.fill()
        elif runs := self._runs(typed):
            yield from self._flush_rows()
            yield from self.notes.add_runs(runs)
        elif (before := before_data(typed)) is not None:
            yield from self._data(before)
        else:
            cursor.skip(f"{typed}\n")
            yield from self._line(with_all_cages(typed, cursor), number)

    def _data(self, before: str) -> Items:
        """The puzzles in the list or dict that opens after this text."""
        from ..data.literals import read_value
        from ..data.search import Search

        yield from self._flush_rows()
        self.cursor.skip(before)
        for item in read_value(self.cursor, Search(self.reader, grids_in)):
            if isinstance(item, Record):
                yield from self.notes.add_value(item)
            else:
                yield from self._pause()
        self.is_after_note = False

    def _pause(self) -> Items:
        """Before waiting, give out the rows if they make whole grids with no sign of more."""
        if self.held.may_be_complete(self.is_terminal):
            grids = self.held.grids(self._stated_size(), self.list_size)
            is_whole = all(isinstance(found, Grid) for found in grids)
            has_given_up = self.is_terminal and self.held.gap > EMPTY_LINE  # after two empty lines
            if is_whole or has_given_up:
                yield from self._flush_rows()
        self.unread.check_comments()
        yield from self.notes.pause()

    def _runs(self, typed: str) -> list[Chunk]:
        """The many puzzles that start on this line, if a fast lane can take them."""
        is_next_special = self.is_after_note or self.scope.heading != NO_RULES
        is_skipped = typed.startswith("#") or self.section.is_players or self.scope.rules.cages
        if self.cursor.line < self.runs.next_try or is_next_special or is_skipped:
            return []
        if " cages=" in typed and not (self.held.rows or self.reader.options.answers):
            runs = self.runs.killers(self.scope.rules)
            self.list_size = 9 if runs else self.list_size
            return runs
        run = self._run(typed)
        return [run] if run else []

    def _run(self, typed: str) -> Chunk | None:
        """The many 9x9s of one geometry that start on this line, each on a line or in nine rows."""
        is_listed = len(typed) >= 81 and not self.held.rows
        is_drawn = self.held.may_precede_9x9(typed)
        if not (is_listed or is_drawn):
            return None
        if not (geometry := self.reader.geometry_of_lines(self.scope.rules)):
            return None
        if self.reader.options.answers:
            run = self.runs.answered_lines(geometry) if len(typed) == _PAIR_LENGTH else None
        elif is_drawn:
            return self.runs.grids(geometry)
        else:
            run = self.runs.lines(geometry, self.pairs.is_after_full_grid())
        self.list_size = 9 if run else self.list_size
        return run

    def _line(self, typed: str, number: int) -> Items:
        text = plain_text(typed)
        bare = text.strip()
        self.held.count_empty(bare, self.cursor)
        if re.fullmatch(SDK_HEADING, bare):
            yield from self._flush_rows()
            self.section = SdkSection(bare)
        elif self.section.has_ended_at(bare):
            self.section = SdkSection()
            yield from self._line(typed, number)
        elif self.section.is_players or re.fullmatch(SIMPLE_SUDOKU_MOVE, bare):
            if state := self.section.read_state(bare):
                self.notes.add_state(state)
            self.held.gap += EMPTY_LINE
        elif is_comment(bare):
            yield from self._comment(typed, bare, number)
        else:
            self.notes.typed[number] = typed
            self.unread.check_comments()
            self.is_under_frame = bool(self.held.rows) and is_frame_border(text)
            try:
                inside = self.held.inside_frame(text)
                yield from self._content(inside, number)
                if inside != text:
                    self.unread.check(text.replace(inside, " ", 1), number, "beside a frame")
            except ParseError as error:
                yield from self._flush_rows()
                yield from self.notes.add(error, number)
            refuse_other_family(bare, number, self.reader.options)

    def _comment(self, typed: str, bare: str, number: int) -> Items:
        """Take in a comment, whose rules hold for the puzzles below it."""
        self.notes.typed[number] = typed
        self.held.gap, self.is_after_note = self.held.gap + EMPTY_LINE, True
        if not (self.is_under_frame and is_field_comment(bare)):
            self.unread.add_comment(bare, number)
        if (rules := rules_in_comment(bare, self.is_under_frame)) != NO_RULES:
            yield from self._flush_rows()
            self.scope.add_list_rules(rules, number)
            if typed[:1].isspace() and bare[0].isalpha():  # as in one record of YAML
                self.reader.warn("this rule was taken for all the puzzles below it", number)

    def _content(self, text: str, number: int) -> Items:
        """Take in a line that is no comment: it holds puzzles, a row, a border or words."""
        whole, kept, rules = lines.split_line(text)
        if not rules.refusal:
            refuse_untagged_cages(whole if rules.cages else "\t".join([whole, *kept]))
        if rules.cages and not whole.strip():
            yield from self._flush_rows()
            is_touching = self.last_line_with_cells == number - 1
            yield from self.cages.add(rules, number, is_touching, self.is_after_note)
            return
        head = re.split(_REMARK, whole, maxsplit=1)[0]
        if head.partition("\t")[0].split() == ["-", "unreadable"]:  # what we write for a bad record
            raise ParseError("this line stands for a record that was unreadable")
        if len(self.numbers) < 2 and (count := re.fullmatch(_LONE_NUMBER, head)):
            self.numbers[number] = int(count[1])
        size = self._stated_size(rules)
        order = None if self.held.is_within_drawing() else self.clue_order
        row, grids = row_or_grids(head, rules, size, order)
        if not (row or grids) and head != whole:  # no remark after all, as in "Puzzle #3: ..."
            grids = row_or_grids(whole, rules, size, order)[1]
        elif head != whole and row:  # the remarks of several rows may draw a grid
            self.remarks.add_comment(whole[len(head) :], number)
        elif head != whole:
            self.unread.check(whole[len(head) :].lstrip("#/"), number, "in a remark", grids)
        if grids and len(head) >= len(grids[0].cells) + FEWEST_CELLS and not self.reader.is_silent:
            for side in texts_beside(head, grids):
                self.unread.check(side.strip(" ,;"), number, "beside another", grids)
        for value in kept:
            self.unread.check(value, number, "after a tab", grids)
        if text.strip():
            self.is_after_note = not (row or grids)
        if grids:
            yield from self._flush_rows()
            yield from self._listed(grids, text, number)
        elif row:
            yield from self._add_row(row, number)
        elif is_border(head) and rules == NO_RULES:
            self.held.gap += gap_of(head)
            if not (text.strip() or self.held.rows):
                self._end_heading(number)
        else:
            yield from self._words(head, rules, number)
        if row or grids or self.is_under_frame:
            self.last_line_with_cells = number

    def _words(self, text: str, rules: Rules, number: int) -> Items:
        """Take in a line of prose or tags. In a list, it may be what is left of a puzzle."""
        yield from self._flush_rows()
        self.clue_order = clue_order(text) or self.clue_order
        self.scope.add_heading(rules, number, is_alone=not text.strip())
        if self.list_size and (truncated := truncated_words(text)):
            yield from self.notes.add(Grid(truncated[0], self.list_size), number)

    def _end_heading(self, empty_line: int) -> None:
        """Tags with an empty line after them are for all the puzzles that follow."""
        if (
            self.last_line_with_cells
            and self.scope.line == self.last_line_with_cells + 1 == empty_line - 1
        ):
            cause = "this rule touches the puzzle above it, but was taken for those below"
            self.reader.warn(cause, self.scope.line)
        self.scope.promote_heading()

    def _stated_size(self, own: Rules = NO_RULES) -> int | None:
        return self.reader.rules.over(own).over(self.scope.current()).stated_size()

    def _listed(self, grids: list[Grid], text: str, number: int) -> Items:
        """Take in the puzzles that stand on one line."""
        if self.reader.options.answers:  # the second is the answer
            for _ in grids[2:]:
                self.reader.warn_of_unread("a third grid on this line", number)
            grids = grids[:1]
        if len(grids) > 1:
            self.reader.warn("this line holds several puzzles; all of them were read", number)
        for grid in grids:
            grid = lines.as_typed_in(text, grid, self.reader.is_string)
            if len(grid.cells) in (81, 9**3):
                self.list_size = self.list_size or 9
            elif grid.takes_list_size() and not self._stated_size():
                if not self.list_size:
                    ahead = self.cursor.peek(_LOOK_AHEAD).split("\n")[:-1]
                    self.list_size = lines.usual_size([text, *ahead]) or own_size(grid.cells)
                grid = grid._replace(size=self.list_size)
            yield from self.notes.add(grid, number, is_alone=len(grids) == 1)

    def _add_row(self, row: Row, number: int) -> Items:
        rows = self.held.rows
        is_under_heading = rows and self.held.gap and self.scope.heading != NO_RULES
        if is_under_heading and len(rows) >= (self._stated_size() or len(rows[0].cells)):
            yield from self._flush_rows()  # a heading is for one grid only
        self.held.add(row, number)
        if self.held.is_full():
            yield from self._release()

    def _release(self) -> Items:
        """Give out the start of a long block, cut at its widest gap or else after whole grids."""
        from ..drawn.cutting import where_to_cut

        rows = self.held.rows
        end, error = where_to_cut(rows)
        self.held.rows = rows[:end]
        yield from self.notes.add(error, rows[0].line) if error else self._flush_rows()
        self.held.rows = rows[end:]

    def _flush_rows(self) -> Items:
        """Make grids of the rows that are held."""
        if not self.is_under_frame:
            self.held.frame = None
        if not self.held.rows:
            return
        self.remarks.check_comments()
        found = self.held.grids(self._stated_size(), self.list_size)
        self.held.rows = []
        if not self.reader.options.all_grids:
            found = without_play(found, self.notes.typed)
        starts = [grid.lines[0] if isinstance(grid, Grid) else grid.line or 0 for grid in found]
        grids_on = Counter(starts)  # each line, where several stand side by side
        for grid, start in zip(found, starts, strict=True):
            yield from self.notes.add(grid, start, is_alone=grids_on[start] == 1)
