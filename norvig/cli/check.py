"""Print True if the filled squares obey the rules, even if the puzzle cannot be
solved. Otherwise print False, and name each clash on standard error.

example: norvig check board.csv
"""

from __future__ import annotations

import argparse

from ..puzzle import Puzzle
from ..running.stream import each
from ..writing.writers import Entry
from . import options
from .inputs import Inputs
from .report import VERDICTS, Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, options.ANSWER_FORMATS)
    options.add_keep(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with Report(args, Inputs.of(args), ["valid", "conflicts"]) as report:
        for puzzle, conflicts in report.each(
            each(Puzzle.conflicts, report.puzzles(), report.workers)
        ):
            for conflict in conflicts:
                report.console.report(f"{puzzle.source}: {conflict}", VERDICTS)
            described = "; ".join(map(str, conflicts))
            listed = described if report.format == "csv" else [c._asdict() for c in conflicts]
            fields = {"source": puzzle.source, "puzzle": puzzle, "valid": not conflicts}
            entry = Entry(fields | {"conflicts": listed}, None, str(not conflicts))
            report.write(entry, "invalid" if conflicts else "valid")
    if report.done() > 1:
        report.summarise()
    return report.status()
