"""Keep the puzzles that pass every test, and write each record as it came. Puzzles
are equivalent up to symmetry and renaming. A RANGE is N, LOW-HIGH or LOW+.

example: norvig select new/*.txt --distinct --minimal --sort rating --top 20
"""

from __future__ import annotations

import argparse
from collections.abc import Iterable, Iterator

from ..batch import Batch
from ..collection.selection import Selection
from ..collection.sieves import SORTS, Criteria
from ..puzzle import Puzzle
from ..rating.scale import LEVELS
from ..writing.endings import ending
from . import options
from .console import plural, say
from .inputs import Inputs
from .report import Report

FORMATS = ("original", *options.PUZZLE_FORMATS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--distinct", action="store_true", help="not equivalent to an earlier one")
    add(
        "--not-in",
        action="append",
        metavar="SOURCE",
        help="not equivalent to any in this one file; repeatable",
    )
    add("--proper", action="store_true", help="with exactly one solution")
    add("--minimal", action="store_true", help="proper, and with no clue to spare")
    for name, what in (
        ("clues", "of clues"),
        ("rating", "of exact ratings"),
        ("depth", "of depths"),
    ):
        add(f"--{name}", type=options.number_range, metavar="RANGE", help=f"in this range {what}")
    add("--difficulty", choices=LEVELS, metavar="LEVEL", help=", ".join(LEVELS))
    add("--sort", choices=SORTS, metavar="KEY", help="rating, depth (hardest first) or clues")
    add("--top", type=options.positive, metavar="N", help="only the first N")
    options.add_output(parser, FORMATS)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)
    parser.set_defaults(keep=True)


def run(args: argparse.Namespace) -> int:
    inputs = Inputs.of(args)
    known = Inputs(args.not_in, inputs.hints, inputs.all_grids) if args.not_in else None
    if not args.format and _is_table_to_same_kind(inputs, args.output):
        args.format = "original"
    with Report(args, inputs, also_read=known) as report:
        args.not_in = known and _counted(known.batches(), report)
        wanted = Criteria(*(getattr(args, name) for name in Criteria._fields))
        selection = _Reported(wanted, report, args.timeout)
        for batch in selection.run(_readable(inputs.batches(), report)):
            if report.console.shares_screen:
                report.console.hide_bar()
            report.document.add_puzzles(batch)
            report.verdicts["selected"] += len(batch)
        if selection.removed.total() and not report.verdicts["selected"]:
            report.document.add([])  # so that no earlier selection is left in the file
    _summarise(report.verdicts["selected"], selection)
    return report.status()


def _is_table_to_same_kind(inputs: Inputs, output: str | None) -> bool:
    """Then the name of the output asks for no conversion."""
    kinds = [ending(source.path or "") for source in inputs.sources]
    return kinds == [ending(output or "")] and kinds[0] in ("csv", "tsv", "jsonl")


class _Reported(Selection):
    def __init__(self, wanted: Criteria, report: Report, timeout: float | None) -> None:
        super().__init__(wanted, report.workers, "auto", timeout)
        self.report = report

    def on_timeout(self, puzzle: Puzzle) -> None:
        self.report.report_verdict(puzzle, "timeout")
        self.report.verdicts["timeout"] += 1

    def on_progress(self, puzzles: int) -> None:
        self.report.console.advance(puzzles)


def _readable(batches: Iterable[Batch], report: Report) -> Iterator[Batch]:
    for batch in batches:
        report.report_problem(batch)
        yield batch


def _counted(batches: Iterable[Batch], report: Report) -> Iterator[Batch]:
    """The known puzzles take time too, so they move the progress bar, whose end is then unknown."""
    report.console.total = lambda: None
    for batch in _readable(batches, report):
        report.console.advance(len(batch))
        yield batch


def _summarise(selected: int, selection: Selection) -> None:
    removed = ", ".join(f"{number:,} {fault}" for fault, number in selection.removed.items())
    total = plural(selected + selection.removed.total(), "puzzle")
    if selected == selection.wanted.top and not selection.wanted.sort:
        chosen = f"selected the first {selected:,} that passed, and stopped"
    else:
        chosen = f"{selected:,} of {total} selected"
    say(chosen + (f"; removed {removed}" if removed else ""))
