"""Rate each puzzle by its hardest step, on the Sudoku Explainer scale. Prints the
puzzle, its rating, its level and that step's technique. 9.3+ is a lower bound.

example: norvig rate puzzles.txt -o ratings.csv
"""

from __future__ import annotations

import argparse
import math
from collections import Counter

from ..puzzle import Puzzle
from ..rating import LEVELS, Rating
from ..rating.many import rate_all
from ..writing.document import writer_for
from ..writing.writers import Entry
from . import depth, options
from .console import plural, say
from .inputs import Inputs
from .report import Report, chosen_format

COLUMNS = ("rating", "rating_is_bound", "level", "technique", "verdict")
OPENING_COLUMNS = ("ep", "ed")  # CSV has them only if exact, so that its default header stays
LONGEST_BAR = 40  # with the other columns, it fits a line of 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--exact", action="store_true", help="slower, but with no lower bounds")
    parser.add_argument("--depth", action="store_true", help="trial-and-error depth, not a rating")
    options.add_output(parser, (*options.PUZZLE_FORMATS, "forum"))
    options.add_keep(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_engine(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    if args.depth:
        return depth.run(args)
    form = chosen_format(args)
    exact = args.exact or form == "forum"
    columns = COLUMNS if form == "csv" and not exact else COLUMNS + OPENING_COLUMNS
    writer = writer_for("line", args.keep) if form == "forum" else None
    note = _forum_note if form == "forum" else _note
    levels: Counter[str] = Counter()
    bounds = 0
    with Report(args, Inputs.of(args), columns, writer) as report:
        settings = {"exact": exact, "engine": args.engine, "timeout": args.timeout}
        ratings = rate_all(report.puzzles(args.engine), executor=report.workers, **settings)
        for puzzle, rating in report.each(ratings):
            report.report_verdict(puzzle, rating.verdict)
            entry = Entry(_fields(puzzle, rating, columns), puzzle, note(rating))
            report.write(entry, rating.verdict)
            levels.update([rating.level] if rating.level else [])
            bounds += rating.is_bound
    if report.done() > 1:
        for line in _histogram(levels).splitlines() if levels else ():
            say(line)
        report.summarise()
    if bounds:
        say(_about_bounds(bounds, exact, args.timeout))
    return report.status()


def _fields(puzzle: Puzzle, rating: Rating, columns: tuple[str, ...]) -> dict[str, object]:
    values = rating.value, rating.is_bound, rating.level, rating.technique, rating.verdict
    ours = zip(columns, (*values, rating.ep, rating.ed), strict=False)
    return {"source": puzzle.source, "puzzle": puzzle, **dict(ours)}


def _note(rating: Rating) -> str:
    return " ".join(filter(None, [str(rating), rating.level, rating.technique]))


def _forum_note(rating: Rating) -> str:
    """ER, EP and ED as the forums write them, with `?` for one that time did not allow."""
    if rating.value is None:
        return rating.verdict
    ep, ed = ("?" if value is None else value for value in (rating.ep, rating.ed))
    return f"ED={rating}/{ep}/{ed}"


def _about_bounds(bounds: int, exact: bool, timeout: float | None) -> str:
    warning = f"{plural(bounds, 'lower bound')} (+): bounds do not rank puzzles"
    if not exact:
        return f"{warning}; --exact finishes them"
    return f"{warning}; a longer --timeout may finish them" if timeout else warning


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
