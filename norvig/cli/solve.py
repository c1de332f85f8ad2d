"""Solve each puzzle, and prove its solution unique. Otherwise a verdict follows:
multiple, invalid (clues clash), unsolvable, timeout or unreadable.

example: norvig solve puzzles.txt -o solutions.txt
"""

from __future__ import annotations

import argparse

from ..batch.solve import solve_chunks
from ..records.results import Verdict
from ..render import RESULTS
from . import options
from .inputs import Inputs
from .job import Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    proof = parser.add_mutually_exclusive_group()
    options.add_first(proof)
    proof.add_argument("--require-unique", action="store_true", help="fail on several solutions")
    options.add_output(parser, options.PICTURE_FORMATS)
    options.add_keep(parser)
    options.add_engine(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with Job(args, Inputs.of(args), RESULTS) as job:
        puzzles = job.read(args.engine)
        for chunk in solve_chunks(puzzles, args.first, job.workers, args.engine, args.timeout):
            job.write(chunk)
    job.summarise()
    return job.tally.status(Verdict.MULTIPLE) if args.require_unique else job.tally.status()
