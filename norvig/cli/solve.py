"""Solve each puzzle, and prove its solution unique. Otherwise a verdict follows:
multiple, invalid (clues clash), unsolvable, timeout or unreadable.

example: norvig solve hard -o solutions.txt
         norvig solve 12343412........ --all
"""

from __future__ import annotations

import argparse

from ..batch.solve import solve_chunks
from ..records.results import Verdict
from ..render import RESULTS
from . import options
from .inputs import Inputs
from .job import IMPROPER_PUZZLES, Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    extent = parser.add_mutually_exclusive_group()
    options.add_first(extent)
    extent.add_argument("--require-unique", action="store_true", help="fail on several solutions")
    extent.add_argument("--all", action="store_true", help="every solution, a line or row for each")
    parser.add_argument(
        "--limit", type=options.positive, metavar="N", help="--all stops at N (default 1000)"
    )
    options.add_output(parser, options.PICTURE_FORMATS)
    options.add_keep(parser)
    options.add_engine(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    if args.all:
        return _list_solutions(args)
    if args.limit:
        raise ValueError("--limit goes with --all")
    with Job(args, Inputs.of(args), RESULTS) as job:
        puzzles = job.read(args.engine)
        for chunk in solve_chunks(puzzles, args.first, job.workers, args.engine, args.timeout):
            job.write(chunk)
    job.summarise()
    return job.tally.status(Verdict.MULTIPLE) if args.require_unique else job.tally.status()


def _list_solutions(args: argparse.Namespace) -> int:
    """Run `solve --all`. A list that the limit cuts short is reported, and gives status 1."""
    from ..batch.listing import DEFAULT_LIMIT, last_rows, list_chunks

    limit, is_cut_short = args.limit or DEFAULT_LIMIT, False
    if not (args.format or args.output):
        args.format = "line"  # even at a terminal, where hundreds of grids would scroll away
    view = RESULTS._replace(columns=(*RESULTS.columns, "solution_number", "has_more"))
    with Job(args, Inputs.of(args), view) as job:
        puzzles = job.read(args.engine)
        for chunk in list_chunks(puzzles, limit, job.workers, args.engine, args.timeout):
            job.report_errors(chunk)
            job.write_rows(chunk)
            if chunk.has_puzzles and (ended := last_rows(chunk, limit)):
                job.report_verdicts(ended, ended.columns["verdict"], excused=(Verdict.MULTIPLE,))
                job.progress.advance(len(ended))
                if ended.columns["has_more"][-1]:  # a puzzle with several has chunks of its own
                    is_cut_short = True
                    text = f"stopped at solution {limit:,}, and there are more; raise --limit"
                    job.messages.report(f"{ended.source(0)}: {text}", IMPROPER_PUZZLES)
    job.summarise()
    return job.tally.status() or int(is_cut_short)
