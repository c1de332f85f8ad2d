"""Count each puzzle's solutions. N+ means that the limit was reached.

example: norvig count classics:3 --limit 100000
"""

from __future__ import annotations

import argparse

from ..batch.solve import count_chunks
from ..records.chunk import Chunk
from ..records.results import Verdict
from ..render import View
from . import options
from .inputs import Inputs
from .job import Job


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
    view = View(("count", "count_is_bound", "verdict"), grid=None, notes=_notes)
    with Job(args, Inputs.of(args), view) as job:
        puzzles = job.read(args.engine)
        for chunk in count_chunks(puzzles, args.limit, job.workers, args.engine, args.timeout):
            job.write(chunk, excused=(Verdict.MULTIPLE,))
    job.summarise()
    return job.tally.status()


def _notes(chunk: Chunk) -> list[str]:
    """Each row's count as text: `3`, `1000+` or `timeout`."""
    counts, are_bounds = chunk.columns["count"], chunk.columns["count_is_bound"]
    note = {
        count: f"{count}+" if is_bound else str(count)
        for count, is_bound in set(zip(counts, are_bounds, strict=True))
    }
    note[None] = Verdict.TIMEOUT
    return [note[count] for count in counts]
