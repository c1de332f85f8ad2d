"""One run of a command: records in, work spread over the cores, entries out, then a summary."""

from __future__ import annotations

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from .. import engines
from ..errors import Notice, ParseError
from ..geometry import CLASSIC, Geometry
from ..puzzle import Puzzle
from ..reading.records import Record, Run
from ..results import Result, Results
from ..running import ordered as batch
from ..running.solving import solve_records
from ..running.workers import Workers
from ..writing.writers import WRITERS, Entry, Writer
from . import inputs, options
from .console import Console, plural, say
from .output import Output, chosen_format, protect_writes

T = TypeVar("T")

VERDICTS = "improper puzzles"  # the topic of messages about them
_FAILURES = ("invalid", "unsolvable", "timeout")
_CAUSES = {
    "multiple": "more than one solution",
    "unsolvable": "no clues clash, but there is no solution",
    "timeout": "no answer within the time limit",
}


class Job:
    """Use it in a `with` block, and return `status()` after it.

    `columns` are the fields of each entry after `source` and `puzzle`, for an unreadable record
    to have them too.
    """

    def __init__(self, args: argparse.Namespace, columns: Iterable[str] = ()) -> None:
        self.args = args
        self.columns = ("source", "puzzle", *columns)
        self.inputs = inputs.resolve(args.sources) if "sources" in args else []
        options.hints(args)
        self.engine: str = getattr(args, "engine", None) or "auto"
        if self.engine != "auto":
            engines.load(self.engine)
        one_by_one = len(self.inputs) == 1 and self.inputs[0].is_typed()
        self.format = chosen_format(args, one_by_one or getattr(args, "n", None) == 1)
        self.writer = self._writer()
        self.output = Output(args.output, self.inputs)
        self.console = Console(lambda: getattr(args, "n", 0) or inputs.estimate_count(self.inputs))
        self.console.wants_bar &= not one_by_one
        self.workers = Workers(getattr(args, "jobs", 1))
        self.verdicts: Counter[str] = Counter()
        self.engines_used: dict[str, None] = {}
        self.has_unreadable = False

    def _writer(self) -> Writer:
        title, per_page = getattr(self.args, "title", None), getattr(self.args, "per_page", None)
        if self.format == "html" and "per_page" in self.args:
            from ..writing.sheet import SheetWriter

            return SheetWriter(title or "Sudoku", per_page or 4)
        if title or per_page:
            raise options.UsageError("--title and --per-page go with --format html")
        return WRITERS.get(self.format, Writer)()

    def __enter__(self) -> Job:
        protect_writes()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.console.close()
        self.workers.close(finished=error is None)
        try:
            if (error is None or self.writer.written) and not isinstance(error, OSError):
                self.output.write(self.writer.finish(), is_result=False)
        finally:
            self.output.close()
        if self.workers.has_broken(error):
            raise OSError(f"a worker process died; results stop after {self.done():,}") from error
        if error is None:
            self.console.summarise_withheld()

    def records(self) -> Iterator[Record]:
        for source in self.inputs:
            for record in inputs.records(source, self.args):
                if "engine" in self.args and isinstance(record, Puzzle | Run):
                    self.note_engine(record.geometry if isinstance(record, Puzzle) else CLASSIC)
                yield record

    def solved(self, limit: int) -> Iterator[Result | Results]:
        """Every puzzle's solutions, counted up to the limit."""

        def records() -> Iterator[Record]:
            for record in self.records():
                kernel_only = all(name.startswith("native") for name in self.engines_used)
                self.workers.kind = "threads" if kernel_only else "processes"
                yield record

        work = partial(solve_records, limit=limit, engine=self.engine, timeout=self.args.timeout)
        return self.outputs(work, records())

    def note_engine(self, geometry: Geometry) -> None:
        """Remember, for the summary, which engine this geometry goes to."""
        name = engines.best(geometry) if self.engine == "auto" else self.engine
        name = name if engines.is_installed(name) else "python"
        self.engines_used[str(engines.load(name))] = None
        if self.engine == "auto":
            self.console.advise(engines.advice(geometry))

    def outputs(self, work: batch.Work[Any], records: Iterable[Any]) -> Iterator[Any]:
        """What `work` makes of each chunk of records, in order. Damage is dealt with here."""
        for output in batch.in_order(work, records, self.workers, 4 * self.workers.jobs):
            if not isinstance(output, ParseError | Notice):
                yield output
                continue
            self.report_input(output)
            if isinstance(output, ParseError) and output.line:  # a record, not the whole file
                self._write_unreadable(output)

    def each(self, function: Callable[[Puzzle], T]) -> Iterator[T]:
        """What a function, which must pickle, makes of each puzzle, in order."""
        return self.outputs(partial(_apply, function), self.records())

    def report_input(self, record: Record) -> None:
        """Pass on what the reader says of damage or doubt."""
        if isinstance(record, ParseError | Notice):
            self.has_unreadable |= isinstance(record, ParseError)
            self.console.report(str(record))

    def _write_unreadable(self, error: ParseError) -> None:
        fields = dict.fromkeys(self.columns) | {"source": error.source}
        fields |= {"verdict": "unreadable"} if "verdict" in fields else {}
        self.write_text(self.writer.write(Entry(fields, None, "- unreadable")), is_result=False)
        self.tally("unreadable")

    def write(self, entry: Entry, verdict: str) -> None:
        self.write_text(self.writer.write(entry))
        self.tally(verdict)

    def write_text(self, text: str | bytes, is_result: bool = True) -> None:
        if self.output.is_terminal:
            with self.console.bar_hidden():
                self.output.write(text, is_result)
        else:
            self.output.write(text, is_result)

    def tally(self, verdict: str, number: int = 1) -> None:
        self.verdicts[verdict] += number
        self.console.advance(number)

    def done(self) -> int:
        return sum(self.verdicts.values())

    def report_verdict(self, puzzle: Puzzle, verdict: str) -> None:
        """Say on standard error what is wrong with the puzzle, if its verdict says anything is."""
        if verdict != "invalid" and verdict not in _CAUSES:
            return
        clashes = list(map(str, puzzle.conflicts())) if verdict == "invalid" else []
        more = [f"and {len(clashes) - 3} more"] if len(clashes) > 3 else []
        cause = _CAUSES.get(verdict) or "; ".join(clashes[:3] + more)
        self.console.report(f"{puzzle.source}: {cause}", VERDICTS)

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


def _apply(function: Callable[[Puzzle], Any], records: list[Record]) -> list[Any]:
    singly = (
        one for record in records for one in (record if isinstance(record, Run) else [record])
    )
    return [function(record) if isinstance(record, Puzzle) else record for record in singly]
