"""Count each puzzle's solutions. N+ means that the limit was reached.

example:
  norvig count puzzles.txt --limit 100000
"""

from __future__ import annotations

import argparse

from ..results import Result, Results
from ..writing.writers import Entry
from . import options
from .job import Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--limit", type=options.positive, default=1000, metavar="N", help="stop at N (default 1000)"
    )
    options.add_output(parser, options.ANSWER_FORMATS)
    options.add_engine(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with Job(args, ["count", "count_is_bound", "verdict"]) as job:
        for output in job.solved(args.limit):
            results = output.each() if isinstance(output, Results) else [output]
            job.write_text("".join(_render(job, result) for result in results))
    job.summarise()
    return job.status()


def _render(job: Job, result: Result) -> str:
    puzzle, verdict = result.puzzle, result.verdict
    found = 0 if verdict == "invalid" else result.found
    is_bound = found == job.args.limit
    if not found:
        job.report_verdict(puzzle, verdict)
    job.tally(verdict)
    fields = {"count": found, "count_is_bound": is_bound, "verdict": verdict}
    note = verdict if found is None else f"{found}{'+' * is_bound}"
    return job.writer.write(Entry({"source": result.source, "puzzle": puzzle} | fields, None, note))
