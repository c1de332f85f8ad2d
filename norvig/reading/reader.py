"""From a file to batches: each grid joined by its regions or its answer, checked, and named."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import IO, Any

from ..errors import Notice, ParseError, locate
from .batch import PAUSE, Batch, Puzzle, Record
from .decoding import Cursor, LineCounter, plain_lines
from .drafts import Doubt, Draft, Found, doubt_about_symbols, is_region_map, make_puzzle
from .hints import NO_HINTS, Hints

_LARGEST_BATCH = 256  # of puzzles that were read singly: enough to share the cost of a write
_ANSWER_DOUBT = (
    "this full grid completes the puzzle before it, so it was taken as its solution "
    "(--all-grids reads such grids too)"
)


class Reader:
    """Reads one file. Damage comes out in its place among the puzzles, and is not raised.

    With `answers`, any full grid after a puzzle is its answer, even a wrong one. `check_box` is
    asked about puzzles whose boxes had to be assumed wide, until it has a doubt.
    """

    def __init__(
        self,
        name: str | None = None,
        options: Hints = NO_HINTS,
        *,
        all_grids: bool = False,
        answers: bool = False,
        check_box: Callable[[Puzzle], str | None] | None = None,
    ) -> None:
        self.name, self.options = name, options
        self.all_grids, self.answers, self.check_box = all_grids, answers, check_box
        self.count = 0  # of puzzles, damaged ones too
        self.promised: int | None = None  # by a number on the first line
        self.doubts: set[str] = set()

    def batches(
        self, source: IO[Any] | str, count_plain: LineCounter = plain_lines
    ) -> Iterator[Batch]:
        cursor = Cursor(source, self.name, count_plain)
        yield from self.assemble(self._finds(cursor))
        if not self.count:
            cause = f"{'the input is empty: ' * (cursor.line == 1)}no puzzles found"
            yield Batch.reporting(ParseError(cause, self.name))
        elif self.promised not in (None, self.count):
            cause = f"the first line promises {self.promised} puzzles, and {self.count} were found"
            short = "; the file may be cut short" * (self.count < (self.promised or 0))
            yield Batch.reporting(Notice(cause + short, locate(self.name, 1)))

    def assemble(self, finds: Iterable[Found]) -> Iterator[Batch]:
        singles: list[Puzzle] = []
        for item in self._with_answers(self._checked(_with_regions(finds))):
            if isinstance(item, Puzzle):
                singles.append(item)
            if isinstance(item, Batch) or len(singles) == _LARGEST_BATCH:
                yield from _batched(singles)
                yield from [item] if isinstance(item, Batch) else []
                singles = []
        yield from _batched(singles)

    def _finds(self, cursor: Cursor) -> Iterator[Found]:
        """A list that is plain throughout never needs the other stages, nor their imports."""
        is_list = False
        try:
            while self.options == NO_HINTS:
                yield from [] if cursor.ready() else [PAUSE]
                if batch := cursor.take_plain():
                    is_list = True
                    yield batch
                elif comments := re.match(rb"(?:# [^\r\n]*\r?\n)+(?=[.0-9]{81})", cursor.raw):
                    cursor.raw = cursor.raw[comments.end() :]
                    cursor.line += comments[0].count(b"\n")
                elif not cursor.raw:
                    return
                elif len(cursor.raw) > 81 or b"\n" in cursor.raw:  # more than the start of a line
                    break
            from .sections import Divider

            divider = Divider(cursor, self.options, self.all_grids, self.answers)
            divider.listed = 9 if is_list else None
            yield from divider.finds()
            self.promised = divider.promised_count()
        except ParseError as error:  # one that ends the file
            yield ParseError(error.cause, None, cursor.line)

    def _checked(self, finds: Iterable[Found]) -> Iterator[Puzzle | Batch]:
        for found in finds:
            if isinstance(found, Draft):
                yield from self._puzzle(found)
            elif isinstance(found, ParseError):
                self.count += 1
                yield Batch.reporting(ParseError(found.cause, self.name, found.line))
            elif isinstance(found, Doubt):
                yield from self._notice(found.cause, locate(self.name, found.line))
            else:
                self.count += len(found)
                yield found

    def _puzzle(self, draft: Draft) -> Iterator[Puzzle | Batch]:
        try:
            puzzle = Puzzle(make_puzzle(draft), draft.lines[0], self.name, draft.record)
        except ParseError as error:
            yield from self._checked([ParseError(error.cause, None, error.line or draft.lines[0])])
            return
        yield from self._notice(doubt_about_symbols(draft, puzzle), puzzle.source)
        box, is_stated = puzzle.geometry.box, draft.hints.box or draft.hints.geometry
        is_assumed = box and box[0] != box[1] and not is_stated and 0 in puzzle.cells
        if is_assumed and self.check_box and (doubt := self.check_box(puzzle)):
            self.check_box = None
            yield from self._notice(doubt, puzzle.source)
        self.count += 1
        yield puzzle

    def _with_answers(self, items: Iterable[Puzzle | Batch]) -> Iterator[Puzzle | Batch]:
        """Hold the latest puzzles back for a moment, in case the next grid is an answer."""
        latest: Puzzle | Batch | None = None
        held: list[Puzzle | Batch] = []  # the latest, unless a pause let it go; then any notices
        for item in items:
            if isinstance(item, Puzzle) and latest and self._is_answer(item, _last(latest)):
                yield from [*_answered(latest, item), *held[1:]] if held else []
                yield from [] if self.answers else self._notice(_ANSWER_DOUBT, item.source)
                self.count -= 1
                latest, held = None, []
            elif isinstance(item, Puzzle) or len(item):
                yield from held
                latest, held = item, [item]
            elif held and isinstance(item.problem, Notice):
                held.append(item)
            elif not (held and self.answers and item is PAUSE):  # a check waits for the answer
                yield from (*held, item)
                latest, held = None if isinstance(item.problem, ParseError) else latest, []
        yield from held

    def _is_answer(self, grid: Puzzle, puzzle: Puzzle) -> bool:
        if self.all_grids or 0 in grid.cells or 0 not in puzzle.cells:
            return False
        if self.answers:
            return len(grid.cells) == len(puzzle.cells)
        # After an empty grid, any full one would do; it is more likely a record of its own.
        return any(puzzle.cells) and puzzle.is_solved_by(grid)

    def _notice(self, cause: str | None, source: str | None) -> Iterator[Batch]:
        if cause and cause not in self.doubts:
            self.doubts.add(cause)
            yield Batch.reporting(Notice(cause, source))


def _with_regions(finds: Iterable[Found]) -> Iterator[Found]:
    """Hold each grid back for a moment, in case the next is the map of its regions."""
    held: Draft | Batch | None = None
    for found in finds:
        if isinstance(found, Draft) and is_region_map(found.cells):
            if isinstance(held, Batch) and found.size == 9:
                yield from [held[:-1]] if len(held) > 1 else []
                held = Draft(held.line(len(held) - 1).decode(), 9, held.numbers[-1:])
            if isinstance(held, Draft) and found.size == held.size:
                hints = Hints(regions=tuple(found.cells)).over(held.hints)
                record = held.record and Record(fields=held.record.fields)  # its text lacks the map
                yield held._replace(
                    hints=hints, record=held.record if found.lines == held.lines else record
                )
            else:
                cause = "this looks like a map of regions, but follows no puzzle; read as a grid"
                yield from [held] if held else []
                yield Doubt(f"{cause} (each map goes after its puzzle)", found.lines[0])
                yield found
            held = None
        elif found is PAUSE and isinstance(held, Draft) and held.hints.awaits_regions():
            yield found
        else:
            yield from [held] if held else []
            held = found if isinstance(found, Draft | Batch) and found else None
            yield from [] if held else [found]
    yield from [held] if held else []


def _last(puzzles: Puzzle | Batch) -> Puzzle:
    return puzzles if isinstance(puzzles, Puzzle) else puzzles.puzzle(len(puzzles) - 1)


def _answered(puzzles: Puzzle | Batch, answer: Puzzle) -> Iterator[Puzzle | Batch]:
    """The same puzzles, the last of them with the answer among its fields."""
    if isinstance(puzzles, Batch) and len(puzzles) > 1:
        yield puzzles[:-1]
    last = _last(puzzles)
    fields = {"solution": str(answer).split()[0], **last.record.fields}
    record = Record(last.record.text, fields, last.record.header)
    yield Puzzle(last, last.line, last.name, record)


def _batched(puzzles: list[Puzzle]) -> Iterator[Batch]:
    for _, alike in groupby(puzzles, lambda puzzle: (puzzle.geometry, puzzle.is_plain)):
        yield Batch.of(list(alike))
