"""One run of a command. It joins the inputs, the destination, the messages and the tally."""

from __future__ import annotations

import argparse
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext

from .. import engines, render
from ..geometry import Geometry
from ..records.chunk import Chunk
from ..records.columns import Column, is_constant
from ..records.results import CAUSES, Verdict, cause
from ..runtime.workers import Workers
from .destination import Destination
from .inputs import Inputs, look_ahead
from .messages import Messages, say
from .progress import Progress
from .tally import Tally

IMPROPER_PUZZLES = "improper puzzles"  # the topic of messages about them


class Job:
    """A command reads chunks from its job, works on them, and gives them back to be written:

        with Job(args, Inputs.of(args), view) as job:
            for chunk in some_step(job.read(), job.workers):
                job.write(chunk)
        job.summarise()
        return job.tally.status()

    The output may overwrite neither the `inputs` nor the files that are `also_read`. The command
    writes its `own_formats` itself, with `write_text`.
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
        self.destination = Destination(args, [*inputs.files(), *also_read], own_formats)
        self.tally = Tally()
        self.progress = Progress(inputs.estimate_count)
        self.messages = Messages(self.progress)
        self.workers = Workers(args.jobs)
        self._stack = ExitStack()
        if inputs.is_typed:
            self.destination.switch_to_grids()

    @property
    def format(self) -> str:
        """The name of the format that the results are written in."""
        return self.destination.format

    def __enter__(self) -> Job:
        self._stack.push(self._close_messages)
        self._stack.enter_context(self.destination)
        self._stack.callback(self.progress.close)
        self._stack.enter_context(self.workers)
        if not self.inputs.is_a_keyboard():
            self.progress.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.__exit__(*exception)  # type: ignore[arg-type]

    def read(self, engine: str | None = None) -> Iterator[Chunk]:
        """The chunks of the input. Give the `engine` that they are for, to have it named."""
        if engine and engine != "auto":
            engines.load(engine)  # so that a missing one is refused before any input is read
        chunks = self.inputs.chunks(self.messages.report)
        # A view without sources shows new puzzles, whose number the input does not decide.
        if self.destination.can_switch_to_grids and self.view.has_source:
            is_one_puzzle, chunks = look_ahead(chunks)
            if is_one_puzzle:
                self.destination.switch_to_grids()
        for chunk in chunks:
            if engine and chunk.has_puzzles:
                self.note_engine(engine, chunk.geometry)
            yield chunk

    def note_engine(self, engine: str, geometry: Geometry) -> None:
        """Record which engine takes this geometry, and advise a faster one if the run is long."""
        self.tally.add_engine(engines.choose(engine, geometry).label(geometry))
        if engine == "auto":
            self.messages.advise(engines.advice(geometry))

    def write(self, chunk: Chunk, excused: tuple[str, ...] = ()) -> None:
        """Write the rows, count their verdicts, and report those that are not `excused`."""
        self.report_errors(chunk)
        if verdicts := chunk.columns.get("verdict"):
            self.report_verdicts(chunk, verdicts, excused)
        self.write_rows(chunk)
        self.progress.advance(len(chunk))

    def write_rows(self, chunk: Chunk) -> None:
        """Write the rows, without counting or reporting them."""
        with self._clear_of_the_bar():
            self.destination.writer.write(chunk, self.view)

    def write_text(self, text: str) -> None:
        """Write output that is not a row for each puzzle, such as a timing table."""
        with self._clear_of_the_bar():
            self.destination.write_text(text)

    def report_errors(self, chunk: Chunk) -> None:
        """If the chunk could not be read, say why and count it."""
        if chunk.is_unreadable:
            self.messages.report_many(map(str, chunk.errors), len(chunk), "the input")
            self.tally.has_unreadable = True
            self.tally.verdicts[Verdict.UNREADABLE] += sum(1 for e in chunk.errors if e.line)

    def report_verdicts(
        self, chunk: Chunk, verdicts: Column, excused: tuple[str, ...] = ()
    ) -> None:
        """Count the rows' verdicts, and say what is wrong with each row that is not `excused`."""
        counts = {verdicts[0]: len(verdicts)} if is_constant(verdicts) else Counter(verdicts)
        self.tally.verdicts.update(counts)
        reported = [verdict for verdict in counts if verdict in CAUSES and verdict not in excused]
        if reported:
            rows = (row for row, verdict in enumerate(verdicts) if verdict in reported)
            texts = (
                f"{chunk.source(row)}: {cause(chunk.puzzle(row), verdicts[row])}" for row in rows
            )
            self.messages.report_many(texts, sum(counts[v] for v in reported), IMPROPER_PUZZLES)

    def summarise(self) -> None:
        """Print the tally's summary on standard error, unless there were no puzzles."""
        if self.tally.total():
            say(self.tally.summary())

    def _clear_of_the_bar(self) -> AbstractContextManager[None]:
        return self.progress.hidden() if self.destination.is_terminal else nullcontext()

    def _close_messages(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.messages.close(is_finished=error is None)
        output = self.destination.output
        if output.partial:
            say(f"norvig: {output.name} is unchanged; the results so far are in {output.partial}")
