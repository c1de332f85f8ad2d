"""Count each puzzle's solutions. N+ means that the limit was reached.

example: norvig count puzzles.txt --limit 100000
"""

from __future__ import annotations

import argparse

from ..results import Result
from ..running.solving import count_all
from ..writing.writers import Entry
from . import options
from .inputs import Inputs
from .report import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--limit", type=options.positive, default=1000, metavar="N", help="stop at N (default 1000)"
    )
    options.add_output(parser, options.ANSWER_FORMATS)
    options.add_keep(parser)
    options.add_engine(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with Report(args, Inputs.of(args), ["count", "count_is_bound", "verdict"]) as report:
        puzzles = report.puzzles(args.engine)
        counted = count_all(puzzles, args.limit, report.workers, args.engine, args.timeout)
        for _, answers in report.parts(counted):
            report.document.add(_entry(result, args.limit) for result in answers)
            report.tally_answers(answers, excused="multiple")
    report.summarise()
    return report.status()


def _entry(result: Result, limit: int) -> Entry:
    found = 0 if result.verdict == "invalid" else result.found
    fields = {"count": found, "count_is_bound": found == limit, "verdict": result.verdict}
    note = result.verdict if found is None else f"{found}{'+' * (found == limit)}"
    return Entry({"source": result.source, "puzzle": result.puzzle} | fields, None, note)
