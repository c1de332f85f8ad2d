"""Write each puzzle in another format. html is a sheet to print, with each
puzzle's level, and the answers on the last pages.

example: norvig convert forum-post.txt --format json
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from functools import partial

from ..batch import Batch
from ..running.stream import Stream, each
from ..running.workers import Workers
from . import options
from .inputs import Inputs
from .report import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, (*options.PUZZLE_FORMATS, "html"))
    options.add_keep(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--canonical", action="store_true", help="the minlex form, which all disguises share")
    add("--shuffle", type=options.positive, metavar="N", help="N random disguises of each")
    parser.add_argument("--seed", type=int, metavar="N", help="for --shuffle")
    options.add_sheet(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    if args.seed is not None and not args.shuffle:
        raise ValueError("--seed goes with --shuffle")
    with Report(args, Inputs.of(args)) as report:
        report.console.total = lambda: (report.inputs.estimate_count() or 0) * (args.shuffle or 1)
        puzzles = Stream.of_puzzles(_changed(report.inputs.batches(), args, report.workers))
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


def _changed(
    batches: Iterator[Batch], args: argparse.Namespace, workers: Workers
) -> Iterator[Batch]:
    if args.canonical:
        from ..collection.canonical import canonical_all

        return canonical_all(batches, workers)
    if args.shuffle:
        from ..collection.symmetry import shuffle_all

        return shuffle_all(batches, args.shuffle, args.seed)
    return batches
