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
from typing import NamedTuple

from ..puzzle import Puzzle
from ..rating import NOTATIONS, Step, explain
from ..rating.diagnosis import VERDICTS
from ..rating.ladder import STUCK
from ..rating.techniques.singles import SINGLES
from ..running.stream import each
from ..writing.text import printable
from ..writing.writers import Entry
from . import options
from .console import say
from .inputs import Inputs
from .report import Report

WIDTH = 80  # of a run of singles: it fits any terminal


class Explanation(NamedTuple):
    puzzle: Puzzle
    verdict: str
    steps: list[Step]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, amount = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    amount("--hint", action="store_true", help="only the next step")
    amount("-v", "--verbose", action="store_true", help="text: do not fold runs of singles")
    add("--exact", action="store_true", help="go on through nested chains, for puzzles above 9.0")
    add("--notation", choices=NOTATIONS, default="A1", metavar="NAME", help="squares: A1 or r1c1")
    options.add_output(parser, ("text", "json", "jsonl"))
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_engine(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    settings = {"engine": args.engine, "timeout": args.timeout, "notation": args.notation}
    is_stuck = False
    with Report(args, Inputs.of(args), ["verdict", "steps"]) as report:
        if args.verbose and report.format != "text":
            raise ValueError(f"-v goes with --format text; {report.format} has every step")
        work = partial(_explain, hint=args.hint, exact=args.exact, **settings)
        results = each(work, report.puzzles(args.engine), report.workers, singly=args.exact)
        for _, result in report.each(results):
            if report.format == "text":
                report.output.write("\n" * bool(report.done()) + _text(result, args.verbose))
            else:
                report.document.add([_entry(result)])
            report.tally(result.verdict)
            if result.verdict == "timeout":  # the steps themselves say what else can be wrong
                report.report_verdict(result.puzzle, result.verdict)
            is_stuck |= any(step.technique == STUCK for step in result.steps)
    if report.done() > 1:
        report.summarise()
    if is_stuck and not args.exact:
        say("--exact goes on where the ladder ends, through nested chains")
    return report.status()


def _explain(
    puzzle: Puzzle, hint: bool, exact: bool, engine: str, timeout: float | None, notation: str
) -> Explanation:
    """If time runs out, the steps found until then are kept."""
    steps = []
    try:
        for step in explain(puzzle, exact=exact, engine=engine, timeout=timeout, notation=notation):
            steps.append(step)
            if hint and step.value:
                break
    except TimeoutError:
        return Explanation(puzzle, "timeout", steps)
    return Explanation(puzzle, VERDICTS.get(steps[0].technique, "unique"), steps)


def _entry(result: Explanation) -> Entry:
    fields = {"source": result.puzzle.source, "puzzle": result.puzzle, "verdict": result.verdict}
    return Entry(fields | {"steps": [step.as_dict() for step in result.steps]})


def _text(result: Explanation, verbose: bool) -> str:
    puzzle = result.puzzle
    heading = printable(f"# {puzzle.source} {puzzle.geometry.tags}".rstrip())
    lines = map(_line, result.steps) if verbose else _folded(result.steps)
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
