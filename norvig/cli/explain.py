"""Show the steps that a person would take, each with its rating. For a puzzle
without exactly one solution, say what is wrong and how to fix it.

example: norvig explain hard:2 --hint
"""

from __future__ import annotations

import argparse
import textwrap
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from ..puzzle import Puzzle
from ..rating import NOTATIONS, Step, explain
from ..rating.diagnosis import VERDICTS
from ..rating.ladder import STUCK
from ..rating.native import is_exact
from ..rating.techniques.singles import SINGLES
from ..records.chunk import Chunk
from ..records.columns import MISSING
from ..records.results import Verdict
from ..render import View
from ..render.cells import as_text
from ..runtime.parallel import map_step
from ..text.quoting import printable
from . import options
from .inputs import Inputs
from .job import Job
from .messages import say

WIDTH = 80  # a run of singles is wrapped to this many columns, which fit any terminal
_DESCRIBED = tuple(VERDICTS.values())  # the steps say what is wrong, so these get no message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, amount = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    amount("--hint", action="store_true", help="only the next step, and the position after it")
    amount("-v", "--verbose", action="store_true", help="text: do not fold runs of singles")
    options.add_exact(parser)
    add("--notation", choices=NOTATIONS, default="A1", metavar="NAME", help="squares: A1 or r1c1")
    options.add_output(parser, ("text", "json", "jsonl"))
    options.add_keep(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_engine(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    settings = {"engine": args.engine, "timeout": args.timeout, "notation": args.notation}
    work = partial(_explain_step, hint=args.hint, exact=args.exact, **settings)
    has_stopped_early = could_go_on = False
    with Job(args, Inputs.of(args), View(("verdict", "steps"), grid=None)) as job:
        if args.verbose and job.format != "text":
            raise ValueError(f"-v goes with --format text; {job.format} has every step")
        for chunk in map_step(work, job.read(args.engine), job.workers):
            explanations = chunk.columns.get("steps", ())
            if any(map(_stops_early, explanations)):
                has_stopped_early = True
                could_go_on |= not is_exact(chunk.geometry, args.exact)
            if not chunk.has_puzzles:
                job.write(chunk)
            elif job.format == "text":
                _write_text(job, chunk, args)
            else:
                as_data = [[step.as_dict() for step in steps] for steps in explanations]
                job.write(chunk.add(steps=as_data), _DESCRIBED)
    if job.tally.total() > 1:
        job.summarise()
    if could_go_on:
        say("--exact goes on where the ladder ends, through nested chains")
    return max(job.tally.status(Verdict.MULTIPLE), int(has_stopped_early))


def _stops_early(steps: list[Step]) -> bool:
    """Whether the steps end before the grid is full, as no technique helps."""
    return any(step.technique == STUCK for step in steps)


def _explain_step(chunk: Chunk, **settings: Any) -> Chunk:
    verdicts, steps = zip(*(_explain(puzzle, **settings) for puzzle in chunk), strict=True)
    return chunk.add(verdict=verdicts, steps=steps)


def _explain(
    puzzle: Puzzle,
    hint: bool,
    exact: bool | None,
    engine: str,
    timeout: float | None,
    notation: str,
) -> tuple[Verdict, list[Step]]:
    """The verdict and the steps. If time runs out, those found until then are kept."""
    steps = []
    try:
        for step in explain(puzzle, exact=exact, engine=engine, timeout=timeout, notation=notation):
            steps.append(step)
            if hint and step.value:
                break
    except TimeoutError:
        return Verdict.TIMEOUT, steps
    return VERDICTS.get(steps[0].technique, Verdict.UNIQUE), steps


def _write_text(job: Job, chunk: Chunk, args: argparse.Namespace) -> None:
    fields = chunk.own_fields() if args.keep else {}
    for row, (puzzle, steps) in enumerate(zip(chunk, chunk.columns["steps"], strict=True)):
        lines = [""] if job.destination.output.is_started else []
        lines.append(printable(f"# {puzzle.source} {puzzle.geometry.tags}".rstrip()))
        for name, column in fields.items():
            if column[row] is not MISSING:
                lines.append(printable(f"# {name}: {as_text(column[row])}"))
        lines += map(_line, steps) if args.verbose else _folded(steps)
        if args.hint and steps and steps[-1].position:
            lines.append(str(steps[-1].position))
        job.write_text("".join(f"{line}\n" for line in lines))
    job.report_verdicts(chunk, chunk.columns["verdict"], _DESCRIBED)
    job.progress.advance(len(chunk))


def _folded(steps: list[Step]) -> Iterator[str]:
    """The lines for the steps, with each run of singles folded into one paragraph."""
    for are_singles, group in groupby(steps, key=lambda step: step.technique in SINGLES):
        run = list(group)
        if are_singles and len(run) > 1:
            yield _singles(run)
        else:
            yield from map(_line, run)


def _singles(run: list[Step]) -> str:
    placed = ", ".join(f"{square}={digit}" for step in run for square, digit in step.placed)
    margin = _margin(max(step.value or 0 for step in run))
    text = f"{margin}{len(run)} singles: {placed}"
    return textwrap.fill(text, WIDTH, subsequent_indent=" " * len(margin))


def _line(step: Step) -> str:
    if step.value is None:
        return str(step)
    margin = _margin(step.value)
    return margin + str(step).replace("\n", "\n" + " " * len(margin))


def _margin(value: float) -> str:
    """A step's value, padded so that 1.2 and 10.6 take the same width."""
    return f"{value:<4} "
