"""Solve each puzzle, and prove its solution unique. Otherwise a verdict follows:
multiple, invalid (clues clash), unsolvable, timeout or unreadable.

example: norvig solve puzzles.txt -o solutions.txt
"""

from __future__ import annotations

import argparse

from ..running.solving import solve_all
from ..writing.document import RESULT_COLUMNS
from . import options
from .inputs import Inputs
from .report import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    proof = parser.add_mutually_exclusive_group()
    options.add_first(proof)
    proof.add_argument("--require-unique", action="store_true", help="fail on several solutions")
    options.add_output(parser, options.PUZZLE_FORMATS)
    options.add_keep(parser)
    options.add_engine(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with Report(args, Inputs.of(args), RESULT_COLUMNS) as report:
        results = solve_all(
            report.puzzles(args.engine),
            first=args.first,
            executor=report.workers,
            engine=args.engine,
            timeout=args.timeout,
        )
        for _, answers in report.parts(results.parts):
            report.document.add_answers(answers)
            report.tally_answers(answers)
    report.summarise()
    return report.status("multiple") if args.require_unique else report.status()
