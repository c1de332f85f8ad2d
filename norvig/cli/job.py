"""One run of a command: chunks come in, and go out with their messages, a summary and a status."""

from __future__ import annotations

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, nullcontext

from .. import engines, render
from ..geometry import Geometry
from ..records.chunk import Chunk
from ..records.columns import Column, is_constant
from ..records.results import CAUSES, Verdict, cause
from ..runtime.workers import Workers
from ..text.english import counted, joined
from .inputs import Inputs
from .messages import Messages, say
from .progress import Progress

IMPROPER_PUZZLES = "improper puzzles"  # the topic of messages about them
_FAILURES = (Verdict.INVALID, Verdict.UNSOLVABLE, Verdict.TIMEOUT)


class Job:
    """Use it in a `with` block, and return `status()` after it.

    It takes the options of `options.add_output`, and `--jobs`. The output may overwrite neither
    the `inputs` nor the files that are `also_read`. A format that `render` does not have, or that
    is among `own_formats`, is the command's own: lines with its view's notes, or `write_text`.
    """

    def __init__(
        self,
        args: argparse.Namespace,
        inputs: Inputs,
        view: render.View = render.PUZZLES,
        also_read: Iterable[os.stat_result] = (),
        own_formats: Sequence[str] = (),
    ) -> None:
        self.inputs, self.view = inputs, view
        self.format = chosen_format(args, for_a_person=inputs.is_typed)
        self.protected = [*inputs.files(), *also_read]
        self.output = render.Output(args.output or _standard_output(), lambda: self.protected)
        self.shares_screen = not args.output and sys.stdout.isatty()
        if self.shares_screen and self.format in ("parquet", "npy"):
            raise ValueError(f"{self.format} is not text; write it to a file with -o")
        is_own = self.format in own_formats or self.format not in render.FORMATS
        writer = "line" if is_own else self.format
        self.writer = render.open_writer(writer, self.output, args.keep, args.title, args.per_page)
        self.progress = Progress(inputs.estimate_count)
        self.messages = Messages(self.progress)
        self.workers = Workers(args.jobs)
        self.verdicts: Counter[str] = Counter()
        self.has_unreadable = False
        self._engines_used: dict[str, None] = {}
        self._started = time.perf_counter()
        self._stack = ExitStack()

    def __enter__(self) -> Job:
        self._stack.push(self._say_last_words)
        self._stack.enter_context(self.writer)
        self._stack.callback(self.progress.close)
        self._stack.enter_context(self.workers)
        if not self.inputs.is_a_keyboard():
            self.progress.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.__exit__(*exception)  # type: ignore[arg-type]

    def read(self, engine: str | None = None) -> Iterator[Chunk]:
        """The input. If it is bound for an engine, the summary says which one it went to."""
        if engine and engine != "auto":
            engines.load(engine)  # so that a missing one is refused before any input is read
        for chunk in self.inputs.chunks(self.messages.report):
            if engine and chunk.has_puzzles:
                self.note_engine(engine, chunk.geometry)
            yield chunk

    def note_engine(self, engine: str, geometry: Geometry) -> None:
        self._engines_used[str(engines.load(engines.resolve(engine, geometry)))] = None
        if engine == "auto":
            self.messages.advise(engines.advice(geometry))

    def write(self, chunk: Chunk, excused: tuple[str, ...] = ()) -> None:
        """Write the rows, count their verdicts, and report those that are not `excused`."""
        self.report_errors(chunk)
        if verdicts := chunk.columns.get("verdict"):
            self.report_verdicts(chunk, verdicts, excused)
        with self.progress.hidden() if self.shares_screen else nullcontext():
            self.writer.write(chunk, self.view)
        self.progress.advance(len(chunk))

    def write_text(self, text: str) -> None:
        """For a command whose output is not a row for each puzzle."""
        self.output.has_results = True
        with self.progress.hidden() if self.shares_screen else nullcontext():
            self.output.write(text)

    def report_errors(self, chunk: Chunk) -> None:
        if chunk.is_unreadable:
            self.has_unreadable = True
            self.messages.report_many(map(str, chunk.errors), len(chunk), "the input")
            self.verdicts[Verdict.UNREADABLE] += sum(1 for error in chunk.errors if error.line)

    def report_verdicts(
        self, chunk: Chunk, verdicts: Column, excused: tuple[str, ...] = ()
    ) -> None:
        counts = {verdicts[0]: len(verdicts)} if is_constant(verdicts) else Counter(verdicts)
        self.verdicts.update(counts)
        reported = [verdict for verdict in counts if verdict in CAUSES and verdict not in excused]
        if reported:
            rows = (row for row, verdict in enumerate(verdicts) if verdict in reported)
            texts = (
                f"{chunk.source(row)}: {cause(chunk.puzzle(row), verdicts[row])}" for row in rows
            )
            self.messages.report_many(texts, sum(counts[v] for v in reported), IMPROPER_PUZZLES)

    def done(self) -> int:
        return self.verdicts.total()

    def summarise(self) -> None:
        if self.done():
            counts = ", ".join(f"{n:,} {verdict}" for verdict, n in (+self.verdicts).most_common())
            seconds = f"{time.perf_counter() - self._started:.2f} s"
            noun = "engines" if len(self._engines_used) > 1 else "engine"
            used = f"{joined(list(self._engines_used))} {noun}, " if self._engines_used else ""
            say(f"{counted(self.done(), 'puzzle')}: {counts} ({used}{seconds})")

    def status(self, *other_failures: str) -> int:
        if self.has_unreadable:
            return 2
        return int(any(self.verdicts[verdict] for verdict in (*_FAILURES, *other_failures)))

    def _say_last_words(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.messages.close(is_finished=error is None)
        if partial := self.output.partial:
            say(f"norvig: {self.output.name} is unchanged; the results so far are in {partial}")


def chosen_format(args: argparse.Namespace, for_a_person: bool = False) -> str:
    """--format, or what the -o file's name promises, or a grid for one puzzle on a terminal."""
    if args.format or args.output:
        return render.choose_format(args.format, args.output or "", args.formats)
    on_screen = sys.stdout is not None and sys.stdout.isatty()
    return "grid" if for_a_person and on_screen and "grid" in args.formats else args.formats[0]


def _standard_output() -> render.Target:
    if sys.stdout is None:
        raise ValueError("standard output is closed")
    return sys.stdout.buffer
