"""Solve each puzzle, and prove its solution unique. Otherwise a verdict follows:
multiple, invalid (clues clash), unsolvable, timeout or unreadable.

example:
  norvig solve puzzles.txt -o solutions.txt
"""

from __future__ import annotations

import argparse

from ..results import Result, Results, verdict_of_solved
from ..writing.writers import Entry
from . import options
from .job import VERDICTS, Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    proof = parser.add_mutually_exclusive_group()
    options.add_first(proof)
    proof.add_argument("--require-unique", action="store_true", help="fail on several solutions")
    options.add_output(parser, options.PUZZLE_FORMATS)
    options.add_engine(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with Job(args, ["solution", "verdict"]) as job:
        for output in job.solved(limit=1 if args.first else 2):
            if isinstance(output, Results) and job.format == "line":
                _write_lines(job, output)
            else:
                for result in output.each() if isinstance(output, Results) else [output]:
                    job.write_text(_render(job, result))
    job.summarise()
    return job.status("multiple") if args.require_unique else job.status()


def _render(job: Job, result: Result) -> str:
    puzzle, solution, verdict = result.puzzle, result.solution, result.verdict
    job.report_verdict(puzzle, verdict)
    job.tally(verdict)
    fields = {"source": result.source, "puzzle": puzzle, "solution": solution, "verdict": verdict}
    note = "" if verdict in ("unique", "solved") else verdict
    return job.writer.write(Entry(fields, solution or puzzle, note))


def _write_lines(job: Job, results: Results) -> None:
    """The engine's own block of solutions, with only the lines that need a verdict touched."""
    counts, text = results.answers
    ones = counts.count(1)
    several = 0 if ones == len(counts) or job.console.has_room(VERDICTS) else counts.count(2)
    if several == len(counts):
        text = text.replace(b"\n", b" multiple\n")
    elif ones < len(counts):
        lines = text.splitlines(keepends=True)
        for index, found in enumerate(counts):
            if found == 2 and several:
                lines[index] = lines[index][:-1] + b" multiple\n"
            elif found != 1:
                lines[index] = _render(job, results.at(index)).encode()
        text = b"".join(lines)
    job.write_text(text)
    job.tally(verdict_of_solved(1, results.limit), ones)
    job.tally("multiple", several)
    job.console.withhold(several, VERDICTS)
