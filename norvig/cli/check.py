"""Print True if the filled squares obey the rules, even if the puzzle cannot be
solved. Otherwise print False, and name each clash on standard error.

example: norvig check board.csv
"""

from __future__ import annotations

import argparse
from functools import partial
from typing import Any

from ..puzzle import Conflict, Puzzle
from ..running.stream import each
from ..writing.writers import Entry
from . import options
from .inputs import Inputs
from .report import IMPROPER_PUZZLES, Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--answers", action="store_true", help="True only if the answer that came with it is right"
    )
    options.add_output(parser, options.ANSWER_FORMATS)
    options.add_keep(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    if args.answers and args.all_grids:
        raise ValueError("--answers takes a full grid for an answer, and --all-grids for a record")
    columns = ["valid", "conflicts", *["fault"] * args.answers]
    with Report(args, Inputs.of(args, args.answers), columns) as report:
        checked = each(partial(_check, args.answers), report.puzzles(), report.workers)
        for puzzle, (conflicts, fault) in report.each(checked):
            for problem in [*conflicts, fault] if fault else conflicts:
                report.console.report(f"{puzzle.source}: {problem}", IMPROPER_PUZZLES)
            is_valid, described = not (conflicts or fault), "; ".join(map(str, conflicts))
            listed = described if report.format == "csv" else [c._asdict() for c in conflicts]
            fields: dict[str, Any] = {"source": puzzle.source, "puzzle": puzzle}
            fields |= zip(columns, (is_valid, listed, fault), strict=False)
            report.write(Entry(fields, None, str(is_valid)), "valid" if is_valid else "invalid")
    if report.done() > 1:
        report.summarise()
    return report.status()


def _check(answers: bool, puzzle: Puzzle) -> tuple[list[Conflict], str | None]:
    if not answers:
        return puzzle.conflicts(), None
    from ..answers import fault_of_answer

    fault = fault_of_answer(puzzle)
    return puzzle.conflicts() if fault else [], fault
