"""From a text to records: the scanner's finds, joined up, checked and given their place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from ..batch import PAUSE, Batch
from ..errors import Notice, ParseError, locate
from ..puzzle import Puzzle
from .blocks import Doubt
from .drafts import Draft, doubt_about_symbols, is_region_map, make_puzzle
from .hints import NO_HINTS, Hints
from .records import Pause, Record, Run
from .scanner import Found, Scanner
from .streams import Cursor

BoxCheck = Callable[[Puzzle], str | None]


class Reader:
    """Reads one text. Damage comes out as a `ParseError` among the records, and is not raised.

    `check_box` is asked about puzzles whose boxes had to be assumed wide, until it has a doubt.
    """

    def __init__(
        self,
        name: str | None = None,
        options: Hints = NO_HINTS,
        *,
        all_grids: bool = False,
        check_box: BoxCheck | None = None,
    ) -> None:
        self.name = name
        self.options = options
        self.all_grids = all_grids
        self.check_box = check_box
        self.count = 0  # of puzzles, damaged ones too
        self.previous: Puzzle | Run | None = None
        self.doubts: set[str] = set()

    def batches(self, source: IO[Any] | str) -> Iterator[Batch]:
        for record in self.read(source):
            if isinstance(record, Run):
                yield Batch(record.grids, self.name, range(record.line, record.line + len(record)))
            elif isinstance(record, Puzzle):
                yield Batch.of([record])
            else:
                yield PAUSE if isinstance(record, Pause) else Batch.reporting(record)

    def read(self, source: IO[Any] | str) -> Iterator[Record]:
        scanner = Scanner(Cursor(source), self.options)
        yield from self._records(scanner.scan())
        if not self.count:
            empty = scanner.cursor.line == 1
            yield ParseError(f"{'the input is empty: ' * empty}no puzzles found", self.name)
        elif scanner.listed and len(scanner.numbers) == 1:
            yield from self._check_count(*scanner.numbers[0])

    def read_value(self, value: Any) -> Iterator[Record]:
        """The same for nested lists, dicts and arrays."""
        return self._records(Scanner(Cursor(""), self.options).read_value(value, 1))

    def _check_count(self, promised: int, line: int) -> Iterator[Notice]:
        if line == 1 and promised != self.count:
            cause = f"the first line promises {promised} puzzles, and {self.count} were found"
            short = "; the file may be cut short" * (self.count < promised)
            yield Notice(cause + short, locate(self.name, line))

    def _records(self, finds: Iterable[Found]) -> Iterator[Record]:
        for found in _with_regions(finds):
            if isinstance(found, Draft):
                yield from self._puzzle(found)
            elif isinstance(found, Run):
                found.name, self.previous = self.name, found
                self.count += len(found)
                yield found
            elif isinstance(found, ParseError):
                yield self._damage(found, found.line)
            elif isinstance(found, Doubt):
                yield from self._doubt(found.cause, found.line)
            else:
                yield found

    def _puzzle(self, draft: Draft) -> Iterator[Record]:
        line = draft.lines[0]
        try:
            puzzle = make_puzzle(draft, self.name)
        except ParseError as error:
            yield self._damage(error, error.line or line)
            return
        if not self.all_grids and self._answers_previous(puzzle):
            self.previous = None
            cause = "this full grid completes the puzzle before it, so it was taken as its solution"
            yield from self._doubt(f"{cause} (--all-grids reads such grids too)", line)
            return
        yield from self._doubt(doubt_about_symbols(draft, puzzle), line)
        box = puzzle.geometry.box
        assumed = box and box[0] != box[1] and not (draft.hints.box or draft.hints.geometry)
        if assumed and self.check_box and (doubt := self.check_box(puzzle)):
            self.check_box = None
            yield from self._doubt(doubt, line)
        self.previous = puzzle
        self.count += 1
        yield puzzle

    def _answers_previous(self, grid: Puzzle) -> bool:
        previous = self.previous
        if previous is None or 0 in grid.cells:
            return False
        if isinstance(previous, Run):
            previous = previous[len(previous) - 1]
        # After an empty grid, any full one would do; it is more likely a record of its own.
        return 0 in previous.cells and any(previous.cells) and previous.is_solved_by(grid)

    def _damage(self, error: ParseError, line: int | None) -> ParseError:
        self.previous = None
        self.count += 1
        return ParseError(error.cause, self.name, line)

    def _doubt(self, cause: str | None, line: int) -> Iterator[Notice]:
        if cause and cause not in self.doubts:
            self.doubts.add(cause)
            yield Notice(cause, locate(self.name, line))


def _with_regions(finds: Iterable[Found]) -> Iterator[Found]:
    """Hold each grid back for a moment, in case the next is the map of its regions."""
    held: Draft | None = None
    for found in finds:
        is_map = isinstance(found, Draft) and is_region_map(found.cells)
        if held and is_map and isinstance(found, Draft) and found.size == held.size:
            yield held._replace(hints=Hints(regions=tuple(found.cells)).over(held.hints))
            held = None
            continue
        awaited = held and held.hints.variant == "jigsaw" and not held.hints.regions
        if held and not (awaited and isinstance(found, Pause)):
            yield held
            held = None
        if isinstance(found, Draft) and is_map:
            cause = "this looks like a map of regions, but follows no puzzle; read as a grid"
            yield Doubt(f"{cause} (each map goes after its puzzle)", found.lines[0])
        if isinstance(found, Draft) and not is_map:
            held = found
        else:
            yield found
    if held:
        yield held
