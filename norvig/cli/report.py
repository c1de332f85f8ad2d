"""What a command shows as it runs: its output, its messages, then a summary and a status."""

from __future__ import annotations

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import TypeVar

from .. import engines
from ..batch import Answers, Batch
from ..errors import ParseError
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..results import CAUSES
from ..running.stream import Stream
from ..running.workers import Workers
from ..writing import endings
from ..writing.document import Document, writer_for
from ..writing.output import Output
from ..writing.writers import Entry, Writer
from .console import Console, plural, say
from .inputs import Inputs

T = TypeVar("T")
Items = TypeVar("Items", bound=Iterable[object])

IMPROPER_PUZZLES = "improper puzzles"  # the topic of messages about them
_FAILURES = ("invalid", "unsolvable", "timeout")
_CLASHES_NAMED = 3  # more would not fit a line


class Report:
    """Use it in a `with` block, and return `status()` after it.

    It takes the options of `options.add_output`, and `--jobs`. `columns` are the fields of each
    entry after `source` and `puzzle`, so that an unreadable record can have them too. A command
    with formats of its own gives the `writer` for its entries. The output may overwrite neither
    the `inputs` nor what is `also_read`.
    """

    def __init__(
        self,
        args: argparse.Namespace,
        inputs: Inputs,
        columns: Sequence[str] = (),
        writer: Writer | None = None,
        also_read: Inputs | None = None,
    ) -> None:
        self.inputs = inputs
        self.columns = columns
        self.format = chosen_format(args, for_a_person=inputs.is_typed)
        self.writer = writer or writer_for(self.format, args.keep, args.title, args.per_page)
        if not args.output and sys.stdout is None:
            raise ValueError("standard output is closed")
        protected = inputs.files() + (also_read.files() if also_read else [])
        self.output = Output(args.output or sys.stdout.buffer, protected)
        self.document = Document(self.writer, self.output)
        self.console = Console(inputs.estimate_count, wants_bar=not inputs.is_typed)
        self.console.shares_screen = not args.output and sys.stdout.isatty()
        self.workers = Workers(args.jobs)
        self.verdicts: Counter[str] = Counter()
        self.engines_used: dict[str, None] = {}
        self.has_unreadable = False

    def __enter__(self) -> Report:
        if notice := endings.misleading_ending(self.output.path or "", self.format):
            say(f"norvig: {notice}")
        self._stack = ExitStack()
        for context in (self.console, self.document, self.workers):
            self._stack.enter_context(context)
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.__exit__(*exception)  # type: ignore[arg-type]

    def puzzles(self, engine: str | None = None) -> Stream[Puzzle]:
        """The input. If it is bound for an engine, the summary says which one it went to."""

        def noted(batch: Batch) -> Batch:
            if engine and batch:
                self.note_engine(engine, batch.geometry)
            return batch

        if engine and engine != "auto":
            engines.load(engine)  # so that a missing one is refused before any input is read
        return Stream.of_puzzles(map(noted, self.inputs.batches()))

    def note_engine(self, engine: str, geometry: Geometry) -> None:
        self.engines_used[str(engines.load(engines.resolve(engine, geometry)))] = None
        if engine == "auto":
            self.console.advise(engines.advice(geometry))

    def parts(self, parts: Iterable[tuple[Batch, Items]]) -> Iterator[tuple[Batch, Items]]:
        """The parts that hold puzzles. Damage between them is reported, and keeps its place."""
        for batch, items in parts:
            if self.console.shares_screen:
                self.console.hide_bar()
            if batch:
                yield batch, items
            self.report_problem(batch)
            if isinstance(batch.problem, ParseError) and batch.problem.line:
                self.document.add_unreadable(batch.problem, self.columns)
                self.tally("unreadable")

    def each(self, stream: Stream[T]) -> Iterator[tuple[Puzzle, T]]:
        """The same, one puzzle at a time."""
        for batch, items in self.parts(stream.parts):
            yield from zip(batch, items, strict=True)

    def report_problem(self, batch: Batch) -> None:
        if batch.problem:
            self.has_unreadable |= isinstance(batch.problem, ParseError)
            self.console.report(str(batch.problem))

    def write(self, entry: Entry, verdict: str) -> None:
        self.document.add([entry])
        self.tally(verdict)

    def tally(self, verdict: str, number: int = 1) -> None:
        self.verdicts[verdict] += number
        self.console.advance(number)

    def done(self) -> int:
        return self.verdicts.total()

    def report_verdict(self, puzzle: Puzzle, verdict: str) -> None:
        """Say on standard error what is wrong with the puzzle, if its verdict says anything is."""
        if verdict not in CAUSES:
            return
        clashes = list(map(str, puzzle.conflicts())) if verdict == "invalid" else []
        if len(clashes) > _CLASHES_NAMED:
            clashes[_CLASHES_NAMED:] = [f"and {len(clashes) - _CLASHES_NAMED} more"]
        self.console.report(
            f"{puzzle.source}: {'; '.join(clashes) or CAUSES[verdict]}", IMPROPER_PUZZLES
        )

    def tally_answers(self, answers: Answers, excused: str = "") -> None:
        """Count a batch's verdicts, and report the improper puzzles, but for those `excused`."""
        verdicts = answers.verdicts()
        improper = sum(verdicts[verdict] for verdict in CAUSES if verdict != excused)
        if improper and self.console.has_room(IMPROPER_PUZZLES):
            for result in answers:
                if result.verdict != excused:
                    self.report_verdict(result.puzzle, result.verdict)
        else:
            self.console.withhold(improper, IMPROPER_PUZZLES)
        for verdict, number in verdicts.items():
            self.tally(verdict, number)

    def summarise(self) -> None:
        if self.verdicts:
            counts = ", ".join(f"{n:,} {verdict}" for verdict, n in (+self.verdicts).most_common())
            seconds = f"{time.perf_counter() - self.console.started:.2f} s"
            used = f"{' and '.join(self.engines_used)} engine, " if self.engines_used else ""
            say(f"{plural(self.done(), 'puzzle')}: {counts} ({used}{seconds})")

    def status(self, *other_failures: str) -> int:
        if self.has_unreadable:
            return 2
        return int(any(self.verdicts[verdict] for verdict in (*_FAILURES, *other_failures)))


def chosen_format(args: argparse.Namespace, for_a_person: bool = False) -> str:
    """--format, or what the -o file's name asks for, or a grid for one puzzle on a terminal."""
    if args.format or args.output:
        return str(args.format or endings.format_for(args.output, args.formats))
    on_screen = sys.stdout is not None and sys.stdout.isatty()
    return "grid" if for_a_person and on_screen and "grid" in args.formats else args.formats[0]
