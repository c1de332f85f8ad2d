"""Show the steps that a person would take, each with its rating. For a puzzle
without exactly one solution, say what is wrong and how to mend it.

example: norvig explain puzzle.txt --hint
"""

from __future__ import annotations

import argparse
import textwrap
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from ..chunk import Chunk
from ..parallel import map_step
from ..puzzle import Puzzle
from ..quoting import printable
from ..rating import NOTATIONS, Step, explain
from ..rating.diagnosis import VERDICTS
from ..rating.ladder import STUCK
from ..rating.techniques.singles import SINGLES
from ..render import View
from . import options
from .inputs import Inputs
from .job import Job
from .messages import say

WIDTH = 80  # of a run of singles: it fits any terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, amount = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    amount("--hint", action="store_true", help="only the next step")
    amount("-v", "--verbose", action="store_true", help="text: do not fold runs of singles")
    add("--exact", action="store_true", help="go on through nested chains, for puzzles above 9.0")
    add("--notation", choices=NOTATIONS, default="A1", metavar="NAME", help="squares: A1 or r1c1")
    options.add_output(parser, ("text", "json", "jsonl"))
    options.add_keep(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_engine(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    settings = {"engine": args.engine, "timeout": args.timeout, "notation": args.notation}
    step = partial(_explain_step, hint=args.hint, exact=args.exact, **settings)
    described = ("invalid", "unsolvable", "multiple")  # by the steps themselves
    is_stuck = False
    with Job(args, Inputs.of(args), View(("verdict", "steps"), grid=None)) as job:
        if args.verbose and job.format != "text":
            raise ValueError(f"-v goes with --format text; {job.format} has every step")
        for chunk in map_step(step, job.read(args.engine), job.workers, one_at_a_time=args.exact):
            explanations = chunk.columns.get("steps", ())
            is_stuck |= any(step.technique == STUCK for steps in explanations for step in steps)
            if job.format == "text" and chunk.cells:
                for puzzle, steps in zip(chunk, explanations, strict=True):
                    space = "\n" if job.output.is_started else ""
                    job.write_text(space + _text(puzzle, steps, args.verbose))
                job.report_verdicts(chunk, chunk.columns["verdict"], described)
                job.progress.advance(len(chunk))
            else:
                as_data = [[step.as_dict() for step in steps] for steps in explanations]
                job.write(chunk.add(steps=as_data) if chunk.cells else chunk, described)
    if job.done() > 1:
        job.summarise()
    if is_stuck and not args.exact:
        say("--exact goes on where the ladder ends, through nested chains")
    return job.status()


def _explain_step(chunk: Chunk, **settings: Any) -> Chunk:
    verdicts, steps = zip(*(_explain(puzzle, **settings) for puzzle in chunk), strict=True)
    return chunk.add(verdict=verdicts, steps=steps)


def _explain(
    puzzle: Puzzle, hint: bool, exact: bool, engine: str, timeout: float | None, notation: str
) -> tuple[str, list[Step]]:
    """The verdict and the steps. If time runs out, those found until then are kept."""
    steps = []
    try:
        for step in explain(puzzle, exact=exact, engine=engine, timeout=timeout, notation=notation):
            steps.append(step)
            if hint and step.value:
                break
    except TimeoutError:
        return "timeout", steps
    return VERDICTS.get(steps[0].technique, "unique"), steps


def _text(puzzle: Puzzle, steps: list[Step], verbose: bool) -> str:
    heading = printable(f"# {puzzle.source} {puzzle.geometry.tags}".rstrip())
    lines = map(_line, steps) if verbose else _folded(steps)
    return "".join(f"{line}\n" for line in (heading, *lines))


def _folded(steps: list[Step]) -> Iterator[str]:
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
    """The same width for 1.2 and for 10.6."""
    return f"{value:<4} "
