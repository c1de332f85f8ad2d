"""Write each puzzle in another format. html is a sheet to print, with each
puzzle's level, and the answers on the last pages.

example:
  norvig convert forum-post.txt --format json
"""

from __future__ import annotations

import argparse
from contextlib import suppress
from functools import partial

from ..puzzle import Puzzle
from ..reading.records import Run
from ..running.solving import judge
from ..writing.writers import Entry
from . import options
from .job import Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, (*options.PUZZLE_FORMATS, "html"))
    options.add_sheet(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with Job(args) as job:
        if job.format == "html":
            _print_sheet(job)
        elif args.timeout:
            raise options.UsageError("--timeout goes with --format html, which solves and rates")
        else:
            _convert(job)
    return job.status()


def _convert(job: Job) -> None:
    for record in job.outputs(list, job.records()):
        if isinstance(record, Run) and job.format == "line":
            job.write_text(record.grids.replace(b"0", b"."))
            job.tally("converted", len(record))
            continue
        for puzzle in record if isinstance(record, Run) else [record]:
            job.write(Entry({"source": puzzle.source, "puzzle": puzzle}, puzzle), "converted")


def _print_sheet(job: Job) -> None:
    for puzzle, entry, verdict in job.each(partial(_with_answer, timeout=job.args.timeout)):
        job.report_verdict(puzzle, verdict)
        job.write(entry, verdict)


def _with_answer(puzzle: Puzzle, timeout: float | None) -> tuple[Puzzle, Entry, str]:
    from ..rating import LEVELS, rate_unique

    result = judge(puzzle, timeout=timeout)
    label = "unrated" if result.verdict == "unique" else result.verdict
    if result.verdict == "unique":
        with suppress(TimeoutError):  # past fiendish, rating on would not change the level
            label = str(rate_unique(puzzle, ceiling=LEVELS["fiendish"][1], timeout=timeout).level)
    return puzzle, Entry({"solution": result.solution, "level": label}, puzzle), result.verdict
