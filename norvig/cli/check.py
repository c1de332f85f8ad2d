"""Print True if the filled squares obey the rules, even if the puzzle cannot be
solved. Otherwise print False, and name each clash on standard error.

example:
  norvig check board.csv
"""

from __future__ import annotations

import argparse

from ..puzzle import Conflict, Puzzle
from ..writing.writers import Entry
from . import options
from .job import VERDICTS, Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, options.ANSWER_FORMATS)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with Job(args, ["valid", "conflicts"]) as job:
        for puzzle, conflicts in job.each(_check):
            for conflict in conflicts:
                job.console.report(f"{puzzle.source}: {conflict}", VERDICTS)
            described = "; ".join(map(str, conflicts))
            listed = described if job.format == "csv" else [c._asdict() for c in conflicts]
            fields = {"source": puzzle.source, "puzzle": puzzle, "valid": not conflicts}
            entry = Entry(fields | {"conflicts": listed}, None, str(not conflicts))
            job.write(entry, "invalid" if conflicts else "valid")
    if job.done() > 1:
        job.summarise()
    return job.status()


def _check(puzzle: Puzzle) -> tuple[Puzzle, list[Conflict]]:
    return puzzle, puzzle.conflicts()
