"""Rate each puzzle by its hardest step, on the Sudoku Explainer scale. Prints the
puzzle, its rating, its level and that step's technique. 9.3+ is a lower bound.

example: norvig rate medium -o ratings.csv
"""

from __future__ import annotations

import argparse
import math
from collections import Counter

from ..rating import LEVELS, Rating
from ..rating.many import RATINGS, depth_chunks, rate_chunks, ratings_of
from ..rating.native import is_exact
from ..records.chunk import Chunk
from ..records.results import Verdict
from ..render import View
from ..text.english import counted
from . import options
from .destination import chosen_format
from .inputs import Inputs
from .job import Job
from .messages import say

LONGEST_BAR = 40  # with the other columns, it fits a line of 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_exact(parser)
    parser.add_argument("--depth", action="store_true", help="trial-and-error depth, not a rating")
    options.add_output(parser, (*options.PUZZLE_FORMATS, "forum"))
    options.add_keep(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_engine(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    return _run_depth(args) if args.depth else _run_rating(args)


def _run_rating(args: argparse.Namespace) -> int:
    is_forum = chosen_format(args) == "forum"
    exact = True if is_forum and args.exact is None else args.exact
    view = View(RATINGS.columns, notes=_forum_notes) if is_forum else RATINGS
    levels: Counter[str] = Counter()
    bounds, could_go_on = 0, False
    with Job(args, Inputs.of(args), view) as job:
        puzzles = job.read(args.engine)
        for chunk in rate_chunks(puzzles, exact, job.workers, args.engine, args.timeout):
            job.write(chunk)
            levels.update(filter(None, chunk.columns.get("level", ())))
            if more := sum(chunk.columns.get("rating_is_bound", ())):
                bounds += more
                could_go_on |= not is_exact(chunk.geometry, exact)
    if job.tally.total() > 1:
        if levels:
            for line in _histogram(levels).splitlines():
                say(line)
        job.summarise()
    if bounds:
        say(_about_bounds(bounds, could_go_on))
    return job.tally.status(Verdict.MULTIPLE)


def _run_depth(args: argparse.Namespace) -> int:
    if args.exact is not None or args.format == "forum":
        raise ValueError("--depth gives no rating, so --exact and --format forum do not go with it")
    depths: Counter[int] = Counter()
    with Job(args, Inputs.of(args), View(("depth", "verdict"), notes=_depth_notes)) as job:
        for chunk in depth_chunks(job.read(args.engine), job.workers, args.engine, args.timeout):
            job.write(chunk)
            depths.update(depth for depth in chunk.columns.get("depth", ()) if depth is not None)
    if job.tally.total() > 1:
        if depths:
            say(", ".join(f"{depths[depth]:,} of depth {depth}" for depth in sorted(depths)))
        job.summarise()
    return job.tally.status(Verdict.MULTIPLE)


def _depth_notes(chunk: Chunk) -> list[str]:
    rows = zip(chunk.columns["depth"], chunk.columns["verdict"], strict=True)
    return [verdict if depth is None else str(depth) for depth, verdict in rows]


def _forum_notes(chunk: Chunk) -> list[str]:
    return list(map(_forum_note, ratings_of(chunk)))


def _forum_note(rating: Rating) -> str:
    """ER, EP and ED as the forums write them, with `?` for one that the rater did not reach."""
    if rating.value is None:
        return rating.verdict
    ep, ed = ("?" if value is None else value for value in (rating.ep, rating.ed))
    return f"ED={rating}/{ep}/{ed}"


def _about_bounds(bounds: int, could_go_on: bool) -> str:
    warning = f"{counted(bounds, 'lower bound')} (+): bounds do not rank puzzles"
    if could_go_on:
        return f"{warning}; --exact goes on through nested chains"
    return f"{warning}; no technique here goes further, not even nested chains"


def _histogram(levels: Counter[str]) -> str:
    from tabulate import tabulate

    rows = []
    for level, (low, high) in LEVELS.items():
        number = levels[level]
        span = f"{low} up" if high == math.inf else f"{low}-{high}"
        bar = "#" * math.ceil(LONGEST_BAR * number / max(levels.values()))
        rows.append([level, span, number, f"{number / levels.total():.1%}", bar])
    headers = "level", "rating", "puzzles", "share", ""
    return tabulate(rows, headers, intfmt=",", colalign=("left", "left", "right", "right"))
