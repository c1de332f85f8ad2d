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
from ..writing.writers import Entry
from . import options
from .console import say
from .inputs import Inputs
from .report import Report

COLUMNS = ("rating", "rating_is_bound", "level", "technique", "verdict")
LONGEST_BAR = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, options.PUZZLE_FORMATS)
    options.add_keep(parser)
    options.add_engine(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    levels: Counter[str] = Counter()
    with Report(args, Inputs.of(args), COLUMNS) as report:
        settings = {"engine": args.engine, "timeout": args.timeout}
        ratings = rate_all(report.puzzles(args.engine), executor=report.workers, **settings)
        for puzzle, rating in report.each(ratings):
            report.report_verdict(puzzle, rating.verdict)
            report.write(_entry(puzzle, rating), rating.verdict)
            if rating.level:
                levels[rating.level] += 1
    if report.done() > 1:
        for line in _histogram(levels).splitlines() if levels else ():
            say(line)
        report.summarise()
    return report.status()


def _entry(puzzle: Puzzle, rating: Rating) -> Entry:
    values = rating.value, rating.is_bound, rating.level, rating.technique, rating.verdict
    fields = {"source": puzzle.source, "puzzle": puzzle} | dict(zip(COLUMNS, values, strict=True))
    note = " ".join(filter(None, [str(rating), rating.level, rating.technique]))
    return Entry(fields, puzzle, note)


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
