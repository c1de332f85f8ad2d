"""What stands around a grid in free text: comments, a title, rules, its answer or its regions."""

from __future__ import annotations

import re
from collections import OrderedDict
from dataclasses import replace
from itertools import takewhile

from ..chunk import PAUSE, Chunk
from ..columns import COMMENT, FILE_COMMENT
from ..errors import ParseError
from ..quoting import unquote
from .cells import make_puzzle
from .comments import FIELD_COMMENT, comment_text, is_comment, rules_in_comment, unmarked
from .games import SDK_FIELDS, sdk_entries, sdk_metadata, sdx_entries
from .grids import Found, Grid, as_text, is_attempt, is_region_map
from .lines import grid_words
from .records import Items, Reader, Record
from .rows import frame_of, is_border, is_frame_border, plain_text, read_row
from .rules import NO_RULES, Rules, split_tags
from .sides import around

_ANSWER_WARNING = (
    "this full grid completes the puzzle before it, so it was taken as its solution "
    "(--all-grids reads such grids too)"
)
_MAP_WARNING = (
    "this looks like a map of regions, but follows no puzzle; read as a grid "
    "(each map goes after its puzzle)"
)
_TITLE_REACH = 12  # lines above a grid, past its tags, labels and frame


class Notes:
    """Makes records of grids. The latest is held back, as what follows may belong to it."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.typed: OrderedDict[int, str] = OrderedDict()  # the lines that no record has taken
        self.rules = NO_RULES  # for the list from here on
        self.heading = NO_RULES  # for the next grid, unless a list follows
        self.is_heading_alone = False  # on its line
        self.has_puzzles = False  # since the rules were stated
        self.file_comment: str | None = None
        self.latest: Record | Chunk | None = None
        self.is_held = False  # it has not been given out yet
        self.end = 0  # its last line
        self.top_comments: list[str] = []  # which are the first puzzle's or the file's
        self.last: Record | None = None  # the latest, or one beside it, as made from those lines

    def around(self) -> Rules:
        return self.heading.over(self.rules)

    def state(self, rules: Rules) -> None:
        """Rules for the list that follows. They replace those of the list before."""
        self.rules = rules if self.has_puzzles else rules.plus(self.rules)
        self.has_puzzles = False

    def add_heading(self, rules: Rules, is_alone: bool) -> None:
        if rules != NO_RULES:
            self.heading, self.is_heading_alone = rules.plus(self.heading), is_alone

    def promote_heading(self) -> None:
        """Tags alone on a line are for a whole list, unless they stand right on a drawn grid."""
        if self.heading != NO_RULES and self.is_heading_alone:
            self.state(self.heading)
            self.heading = NO_RULES

    def is_after_full_grid(self) -> bool:
        last = self._latest_record()
        grid = last.grid if last else None
        return isinstance(grid, Grid) and {".", "0"}.isdisjoint(grid.cells)

    def add(self, found: Found, line: int, is_alone: bool = True) -> Items:
        """A grid that starts on this line. One that is not alone there has no text of its own."""
        record = Record(found, line)
        end = found.lines[-1] if isinstance(found, Grid) and found.lines else line
        is_drawn = isinstance(found, Grid) and len(found.lines) > 1
        if self.last and line <= self.end:  # beside the last one
            record.fields = dict(self.last.fields)
            record.obey(self.around())
        else:
            head = self._read_above(record, is_drawn)
            body = self._take(end + 1)
            if is_alone and body and (isinstance(found, Grid) or grid_words(body[0])):
                record.original = "\n".join(head + body)
            if is_alone and body and not is_drawn:
                record.fields |= self._beside(body[0], found)
            if is_alone and is_drawn:
                record.fields |= sdx_entries(body)
        self.last, self.end = record, max(end, self.end)
        yield from self._follow(record)

    def add_state(self, state: str) -> None:
        """The game so far, from an .sdk file, belongs to the latest puzzle."""
        record = self.latest
        if isinstance(record, Record) and isinstance(record.grid, Grid):
            record.fields |= sdk_entries(record.grid.cells, state)

    def add_value(self, record: Record | Chunk) -> Items:
        """A record from a bracketed value, which has brought its own text."""
        assert isinstance(record, Record)
        head = self._read_above(record, is_drawn=False)
        if head and record.original:
            record.original, record.is_json_line = "\n".join([*head, record.original]), False
        yield from self._follow(record)

    def add_run(self, run: Chunk) -> Items:
        self._read_comments(self._take_above(run.lines[0] if run.lines else 0))
        self._settle_top_comments(are_own=False)
        yield from self._give()
        if self.file_comment:
            run = replace(run, fields={**run.fields, FILE_COMMENT: [self.file_comment] * len(run)})
        if not self.reader.leaves_alone(self.rules):
            run = replace(run, originals=None)
        self.latest, self.is_held = run, True
        self.has_puzzles, self.last = True, None

    def pause(self) -> Items:
        """Give out the latest now, unless it must have its regions or its answer."""
        grid = self.latest.grid if isinstance(self.latest, Record) else None
        rules = self.reader.rules.over(grid.rules) if isinstance(grid, Grid) else NO_RULES
        awaits_regions = rules.variant == "jigsaw" and not rules.regions
        if not (awaits_regions or self.reader.options.answers):
            self._read_below(list(self.typed.values()))
            self._settle_top_comments(are_own=False)
            yield from self._give()
        yield PAUSE

    def finish(self) -> Items:
        """Comments that no puzzle follows go with the last one."""
        below = list(self.typed.values())
        comments = list(filter(is_comment, below[self._read_below(below) :]))
        if (text := comment_text(comments)) and (last := self._latest_record()):
            yield from self._hold_alone(last)
            _append(last, COMMENT, text)
            last.original = last.original and "\n".join([last.original, *comments])
        yield from self._give()

    def _give(self) -> Items:
        if self.is_held and self.latest:
            yield self.latest
        self.is_held = False

    def _take(self, stop: int) -> list[str]:
        taken = []
        while self.typed and next(iter(self.typed)) < stop:
            taken.append(self.typed.popitem(last=False)[1])
        return taken

    def _take_above(self, line: int) -> list[str]:
        """The lines between the last grid and this line, less those that belong to that grid."""
        above = self._take(line)
        return above[self._read_below([*above, "the next grid"]) :]

    def _read_below(self, below: list[str]) -> int:
        """A frame's last rule, and a block of comments on it, are its own. Gives their number."""
        record = self.last
        if not (record and record.line < self.end and below and is_frame_border(below[0])):
            return 0
        comments = list(takewhile(is_comment, below[1:]))
        is_ended = not "".join(below[len(comments) + 1 :][:1]).strip()
        if not is_ended or any(rules_in_comment(line, True) != NO_RULES for line in comments):
            comments = []
        if self.is_held and record is self.latest:
            for text in map(unmarked, comments):
                named = re.fullmatch(FIELD_COMMENT, text)
                name, value = (named[1], named[2] or "") if named else ("verdict", text)
                _append(record, unquote(name), unquote(value))
            if record.original:
                record.original = "\n".join([record.original, below[0], *comments])
        return len(comments) + 1

    def _read_comments(self, lines: list[str]) -> None:
        """These comments are for all the puzzles that follow."""
        text = comment_text(list(filter(is_comment, lines)))
        if text is not None:
            self.file_comment = text

    def _read_above(self, record: Record, is_drawn: bool) -> list[str]:
        """Give the record its comment, title and rules. Returns the lines that are its own."""
        if not is_drawn:
            self.promote_heading()
        record.obey(self.around())
        self.heading, self.has_puzzles = NO_RULES, True
        above = self._take_above(record.line)
        start = max((n + 1 for n, line in enumerate(above) if not line.strip()), default=0)
        self._read_comments(above[:start])
        comments = list(filter(is_comment, above[start:]))
        metadata = sdk_metadata(comments, self.reader.has_extension("sdk")) if is_drawn else []
        for line in metadata:
            _append(record, SDK_FIELDS[line[:2]], line[2:].strip())
        remarks = [line for line in comments if not metadata or line[:2] not in SDK_FIELDS]
        if text := comment_text(remarks):
            _append(record, COMMENT, text)
        if not self.latest and not any(map(str.strip, above[:start])) and not metadata:
            self.top_comments = comments
        titles = list(filter(_is_title, above[-_TITLE_REACH:]))[-1:] if is_drawn else []
        for title in titles:
            record.fields.setdefault("title", split_tags(title)[0].strip(",; \t"))
        frame = [line for line in above[start:] if is_drawn and _is_frame(line)]
        return comments + titles + frame

    def _beside(self, line: str, found: Found) -> dict[str, str]:
        """The text around a grid on its line. To be checked, the next grid there is its answer."""
        if isinstance(found, Grid) and found.cells == line:
            return {}
        words = grid_words(line) if self.reader.options.answers or type(found) is not Grid else []
        cells = found.cells if isinstance(found, Grid) else "".join(words[:1])
        later = words[words.index(cells) + 1 :] if cells in words else []
        answers = [word for word in later if not is_region_map(word)]
        if answers and self.reader.options.answers:
            before, _, after = line.rpartition(answers[0])
            return around(before + after, cells) | {"solution": answers[0]}
        return around(line, cells) if cells else {}

    def _settle_top_comments(self, are_own: bool) -> None:
        """Comments on top of the first puzzle are the file's, unless the next has some too."""
        first, comments, self.top_comments = self.latest, self.top_comments, []
        if are_own or not comments or not isinstance(first, Record):
            return
        if text := first.fields.pop(COMMENT, None):
            first.fields[FILE_COMMENT] = text
            if self.file_comment is None:  # a later block may have replaced it already
                self.file_comment = text
        if first.original:
            first.original = first.original.split("\n", len(comments))[-1]

    def _follow(self, record: Record) -> Items:
        """The record is the regions or the answer of the one before, or else a new one."""
        grid, before = record.grid, self._latest_record()
        if self.rules != NO_RULES and not self.reader.leaves_alone(self.rules):
            record.original = None
        if isinstance(grid, Grid) and is_region_map(grid.cells):
            if before and isinstance(before.grid, Grid) and _lacks_regions(before.grid, grid.size):
                yield from self._hold_alone(before)
                before.grid = before.grid.overruled(Rules(regions=tuple(grid.cells)))
                before.original = None
                return
            record.grid = grid._replace(warning=_MAP_WARNING)
        elif before and self._is_answer(record, before):
            yield from self._hold_alone(before)
            self._join_answer(before, record)
            return
        if self.latest:
            self._settle_top_comments(are_own=COMMENT in record.fields)
        yield from self._give()
        if self.file_comment:
            record.fields.setdefault(FILE_COMMENT, self.file_comment)
        self.latest, self.is_held = record, True

    def _latest_record(self) -> Record | None:
        run = self.latest
        if not isinstance(run, Chunk):
            return run
        grid = Grid(run.grids()[-1], 9, self.rules)
        original = run.originals[-1] if run.originals else None
        return Record(grid, run.lines[-1] if run.lines else 1, run.values(-1), original)

    def _hold_alone(self, record: Record) -> Items:
        """Make the last row of a run a record, so that something can be added to it."""
        if isinstance(self.latest, Chunk) and self.is_held:
            yield self.latest[:-1]
        self.latest = record

    def _is_answer(self, record: Record, before: Record) -> bool:
        """Whether the record is the answer to the one before. A puzzle has one answer at most."""
        options, grid = self.reader.options, record.grid
        if options.all_grids or "solution" in before.fields or "solution" in record.fields:
            return False
        if not (isinstance(grid, Grid) and isinstance(before.grid, Grid)):
            return False
        has_blanks = "." in grid.cells or grid.cells.count("0") > grid.size  # 0 may be a digit
        if grid.size != before.grid.size or (has_blanks and not options.answers):
            return False
        try:
            answer = make_puzzle(grid.overruled(self.reader.rules))
            puzzle = make_puzzle(before.grid.overruled(self.reader.rules))
        except ParseError:
            return False
        if 0 not in puzzle.cells:
            return False
        if options.answers:
            is_full = 0 not in answer.cells
            return is_full or is_attempt(puzzle.text().decode(), answer.text().decode())
        # After an empty grid, any full one would do; it is more likely a record of its own.
        return any(puzzle.cells) and puzzle.is_solved_by(answer)

    def _join_answer(self, record: Record, answer: Record) -> None:
        assert isinstance(answer.grid, Grid)
        cells = answer.grid.cells
        record.fields.setdefault("solution", as_text(cells) or ",".join(cells))
        for name in answer.fields.keys() - {"title"}:
            record.fields.setdefault(f"solution_{name}", answer.fields[name])
        if record.original and answer.original:
            between = "\n\n" if len(answer.grid.lines) > 1 else "\n"
            record.original, record.is_json_line = (
                record.original + between + answer.original,
                False,
            )
        else:
            record.original = None
        if not self.reader.options.answers:
            self.reader.warn(_ANSWER_WARNING, answer.line)


def _lacks_regions(grid: Grid, size: int) -> bool:
    return grid.size == size and not grid.rules.regions


def _append(record: Record, name: str, text: str) -> None:
    record.fields[name] = f"{record.fields[name]}\n{text}" if name in record.fields else text


def _is_title(line: str) -> bool:
    words = plain_text(split_tags(line)[0])
    if is_comment(line) or is_border(words) or frame_of(words):
        return False
    row = read_row(words)
    return not row or row.is_uncertain


def _is_frame(line: str) -> bool:
    """Whether this belongs to the drawing below it: as its tags, its labels or its top rule."""
    return not (is_comment(line) or _is_title(line)) and bool(line.strip(",;\t |="))
