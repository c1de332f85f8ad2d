"""The lines around a grid in free text: its comments, its title and its frame."""

from __future__ import annotations

import re
from collections import OrderedDict
from itertools import takewhile

from ...records.chunk import PAUSE, Chunk
from ...records.columns import COMMENT, FILE_COMMENT
from ...text.quoting import unquote
from ..drawn.rows import frame_of, is_border, is_frame_border, plain_text, read_row
from ..grid.cells import Found, Grid
from ..grid.comments import FIELD_COMMENT, comment_text, is_comment, rules_in_comment, unmarked
from ..grid.rules import NO_RULES
from ..grid.statements import rules_mentioned, split_tags
from ..record.reader import Items, Reader, Record
from .games import SDK_FIELDS, sdk_entries, sdk_metadata, sdx_entries
from .lines import grid_words
from .pairs import Pairs
from .scope import Scope
from .sides import fields_beside

_TITLE_REACH = 12  # lines above a grid, past its tags, labels and frame
_WORD = r"[^\W\d_]{2}"  # a line that has none is a count or a label


class Notes:
    """Makes records of grids, each with the fields and the text that are its own."""

    def __init__(self, reader: Reader, scope: Scope, pairs: Pairs) -> None:
        self.reader, self.scope, self.pairs = reader, scope, pairs
        self.typed: OrderedDict[int, str] = OrderedDict()  # the lines that no record has taken
        self.file_comment: str | None = None
        self.top_comments: list[str] = []  # the first puzzle's if the second has some too
        self.last: Record | None = None  # the last grid, even if it became another's answer
        self.end = 0  # its last line
        self.has_started = False  # whether any record has been met

    def add(self, found: Found, line: int, is_alone: bool = True) -> Items:
        """Make a record of a grid that starts on this line. If not alone there, it gets no text."""
        record = Record(found, line)
        end = found.lines[-1] if isinstance(found, Grid) and found.lines else line
        is_drawn = isinstance(found, Grid) and len(found.lines) > 1
        if self.last and line <= self.end:  # beside the last one
            record.fields = dict(self.last.fields)
            record.obey(self.scope.current())
        else:
            head = self._read_above(record, is_drawn)
            body = self._take(end + 1)
            if is_alone and body:
                if isinstance(found, Grid) or grid_words(body[0]):
                    record.original = "\n".join(head + body)
                if is_drawn:
                    record.fields |= sdx_entries(body)
                else:
                    record.fields |= fields_beside(body[0], found, self.reader.options.answers)
        self.last, self.end = record, max(end, self.end)
        yield from self._follow(record)

    def add_state(self, state: str) -> None:
        """Give the latest puzzle the player's digits, from the `[State]` of an .sdk file."""
        if self.pairs.latest and (grid := self.pairs.latest_grid()):
            self.pairs.latest.fields |= sdk_entries(grid.cells, state)
            self.pairs.part_from_run()

    def add_value(self, record: Record) -> Items:
        """Take in a record from a list or dict, and give it the comments above."""
        head = self._read_above(record, is_drawn=False)
        if head and record.original:
            record.original, record.is_json_line = "\n".join([*head, record.original]), False
        yield from self._follow(record)

    def add_runs(self, runs: list[Chunk]) -> Items:
        """Take in the chunks that a fast lane made of consecutive lines."""
        self._read_comments(self._take_above(runs[0].lines[0] if runs[0].lines else 0))
        self._settle_top_comments(are_own=False)
        yield from self.pairs.give()
        if comment := self.file_comment:
            runs = [r.replace(fields={**r.fields, FILE_COMMENT: [comment] * len(r)}) for r in runs]
        if not self.reader.adds_nothing(self.scope.rules):
            runs = [run.replace(originals=None) for run in runs]
        runs = [part for run in runs for part in self.reader.with_titles(run, self.scope.rules)]
        yield from runs[:-1]
        self.pairs.hold_run(runs[-1], self.scope.take(is_drawn=False))
        self.last = None

    def pause(self) -> Items:
        """Before waiting for input, give out the latest puzzle if it can be answered as it is."""
        if not self.pairs.awaits_more():
            self._read_below(list(self.typed.values()))
            self._settle_top_comments(are_own=False)
            yield from self.pairs.give()
        yield PAUSE

    def finish(self) -> Items:
        """Give out the last puzzle, with any comments that stand after it."""
        below = self._read_below(list(self.typed.values()))
        # Prose there is not kept, unless it may be a title that names the puzzle's rule.
        below = [f"# {n}" if _is_title(n) and rules_mentioned(n) else n for n in below]
        comments = list(filter(is_comment, below))
        if (text := comment_text(comments)) and (last := self.pairs.latest):
            _append(last, COMMENT, text)
            last.original = last.original and "\n".join([last.original, *comments])
            self.pairs.part_from_run()
        yield from self.pairs.give()

    def _take(self, stop: int) -> list[str]:
        """Remove and return the lines before line `stop` that no record has taken."""
        taken = []
        while self.typed and next(iter(self.typed)) < stop:
            taken.append(self.typed.popitem(last=False)[1])
        return taken

    def _take_above(self, line: int, is_drawn: bool = False) -> list[str]:
        """The lines between the last grid and this line, less those that belong to that grid."""
        above = self._read_below(self._take(line), is_before_grid=True)
        if not self.has_started:  # prose here may be the file's licence or credit
            self.has_started = True
            return _prose_as_comments(above, has_title=is_drawn)
        if is_drawn:
            return above
        start = _after_last_blank(above)
        return above[:start] + _prose_as_comments(above[start:], has_title=False)

    def _read_below(self, below: list[str], is_before_grid: bool = False) -> list[str]:
        """Give the last grid its closing border, and the comments right under that as fields.

        Returns the other lines.
        """
        record = self.last
        is_drawn = record and record.line < self.end
        if not (record and is_drawn and below and is_frame_border(below[0])):
            return below
        comments = list(takewhile(is_comment, below[1:]))
        rest = below[len(comments) + 1 :]
        runs_on = rest[0].strip() if rest else is_before_grid
        states_rules = any(
            rules_in_comment(line, is_under_frame=True) != NO_RULES for line in comments
        )
        if runs_on or states_rules:  # then they are for what follows
            comments, rest = [], below[1:]
        if self.pairs.held and record is self.pairs.latest:
            for text in map(unmarked, comments):
                named = re.fullmatch(FIELD_COMMENT, text)
                name, value = (named[1], named[2] or "") if named else ("verdict", text)
                _append(record, unquote(name), unquote(value))
            if record.original:
                record.original = "\n".join([record.original, below[0], *comments])
        return rest

    def _read_comments(self, lines: list[str]) -> None:
        """Make the comments among these lines the `file_comment` of the puzzles that follow."""
        text = comment_text(list(filter(is_comment, lines)))
        if text is not None:
            self.file_comment = text

    def _read_above(self, record: Record, is_drawn: bool) -> list[str]:
        """Give the record its rules, comment and title. Returns the lines that are its own."""
        record.obey(self.scope.take(is_drawn))
        above = self._take_above(record.line, is_drawn)
        after_blank = _after_last_blank(above)
        apart, touching = above[:after_blank], above[after_blank:]
        self._read_comments(apart)
        comments = list(filter(is_comment, touching))
        metadata = sdk_metadata(comments, self.reader.has_extension("sdk")) if is_drawn else []
        for line in metadata:
            _append(record, SDK_FIELDS[line[:2]], line[2:].strip())
        remarks = [line for line in comments if not metadata or line[:2] not in SDK_FIELDS]
        if text := comment_text(remarks):
            _append(record, COMMENT, text)
        is_on_top = not self.pairs.latest and not any(map(str.strip, apart))
        if is_on_top and not metadata:
            self.top_comments = comments
        if not is_drawn:
            title = _lone_title(apart)
            record.fields |= {"title": title} if title else {}
            return comments
        titles = list(filter(_is_title, above[-_TITLE_REACH:]))
        if titles:
            record.fields.setdefault("title", split_tags(titles[-1])[0].strip(",; \t"))
        return comments + titles[-1:] + list(filter(_is_frame, touching))

    def _settle_top_comments(self, are_own: bool) -> None:
        """Make the comments on top of the first puzzle the file's, unless they `are_own`."""
        first = self.pairs.latest
        comments, self.top_comments = self.top_comments, []
        if are_own or not (first and comments):
            return
        if text := first.fields.pop(COMMENT, None):
            first.fields[FILE_COMMENT] = text
            if self.file_comment is None:  # a later block may have replaced it already
                self.file_comment = text
        if first.original:
            first.original = first.original.split("\n", len(comments))[-1]

    def _follow(self, record: Record) -> Items:
        """Join the record to the one before, as its regions or answer, or else hold it as new."""
        rules = self.scope.rules
        has_cages = isinstance(record.grid, Grid) and record.grid.rules.cages
        lacks_cages = has_cages and "cages=" not in (record.original or "").lower()
        if lacks_cages or (rules != NO_RULES and not self.reader.adds_nothing(rules)):
            record.original = None
        if self.pairs.join(record):
            return
        if self.pairs.latest:
            self._settle_top_comments(are_own=COMMENT in record.fields)
        yield from self.pairs.give()
        if self.file_comment:
            record.fields.setdefault(FILE_COMMENT, self.file_comment)
        self.pairs.hold(record)


def _append(record: Record, name: str, text: str) -> None:
    record.fields[name] = f"{record.fields[name]}\n{text}" if name in record.fields else text


def _after_last_blank(lines: list[str]) -> int:
    return max((n + 1 for n, line in enumerate(lines) if not line.strip()), default=0)


def _lone_title(lines: list[str]) -> str | None:
    """The last of these lines, if it is words with an empty line on either side."""
    paragraph = "\n".join(["-", *(line.strip() for line in lines[-_TITLE_REACH:])]).rstrip()
    *above, last = paragraph.split("\n\n")
    is_title = above and "\n" not in last.strip() and re.search(_WORD, last) and _is_title(last)
    return split_tags(last)[0].strip() if is_title else None


def _prose_as_comments(lines: list[str], has_title: bool) -> list[str]:
    """The lines, with # before the prose, so that it is kept. A title, if any, is left as it is."""
    titles = [n for n, line in enumerate(lines) if _is_title(line) and line.strip()]
    prose = {n for n in (titles[:-1] if has_title else titles) if re.search(_WORD, lines[n])}
    return [f"# {line}" if n in prose else line for n, line in enumerate(lines)]


def _is_title(line: str) -> bool:
    words = plain_text(split_tags(line)[0])
    if is_comment(line) or is_border(words) or frame_of(words):
        return False
    row = read_row(words)
    return not row or row.is_uncertain


def _is_frame(line: str) -> bool:
    """Whether this belongs to the drawing below it: as its tags, its labels or its top border."""
    return not (is_comment(line) or _is_title(line)) and bool(line.strip(",;\t |="))
