"""Write each puzzle in another format. html is a sheet to print, with each
puzzle's level, and the answers on the last pages.

example: norvig convert forum-post.txt --format json
"""

from __future__ import annotations

import argparse
from functools import partial

from ..running.stream import each
from . import options
from .inputs import Inputs
from .report import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, (*options.PUZZLE_FORMATS, "html"))
    options.add_keep(parser)
    options.add_sheet(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with Report(args, Inputs.of(args)) as report:
        puzzles = report.puzzles()
        if report.format == "html":
            from ..writing.sheet import sheet_entry

            entries = each(partial(sheet_entry, timeout=args.timeout), puzzles, report.workers)
            for puzzle, entry in report.each(entries):
                report.report_verdict(puzzle, entry.fields["verdict"])
                report.write(entry, entry.fields["verdict"])
        elif args.timeout:
            raise ValueError("--timeout goes with --format html, which solves and rates")
        else:
            for batch, _ in report.parts(puzzles.parts):
                report.document.add_puzzles(batch)
                report.tally("converted", len(batch))
    return report.status()
