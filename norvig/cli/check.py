"""Print True if the filled squares obey the rules, even if the puzzle cannot be
solved. Otherwise print False, and name each clash on standard error.

example: norvig check board.csv
"""

from __future__ import annotations

import argparse
from functools import partial
from typing import Any

from ..batch import Batch
from ..puzzle import Conflict, Puzzle
from ..running.ordered import in_order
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
        work = partial(_faults, args.answers)
        for batch, faults in report.parts(in_order(work, report.inputs.batches(), report.workers)):
            if faults or args.keep or report.format != "line":
                for n, puzzle in enumerate(batch):
                    _report(report, puzzle, *faults.get(n, ([], None)))
            else:
                report.output.write("True\n" * len(batch))
                report.tally("valid", len(batch))
    if report.done() > 1:
        report.summarise()
    return report.status()


def _faults(answers: bool, batch: Batch) -> dict[int, tuple[list[Conflict], str | None]]:
    """For each puzzle that fails, by its index: its clashes, and what is wrong with its answer."""
    if not answers:
        return {n: (found, None) for n, puzzle in enumerate(batch) if (found := puzzle.conflicts())}
    from ..answers import fault_of_answer, suspects

    faults = {n: fault_of_answer(batch.puzzle(n)) for n in suspects(batch)}
    return {n: (batch.puzzle(n).conflicts(), fault) for n, fault in faults.items() if fault}


def _report(report: Report, puzzle: Puzzle, conflicts: list[Conflict], fault: str | None) -> None:
    for problem in [*conflicts, fault] if fault else conflicts:
        report.console.report(f"{puzzle.source}: {problem}", IMPROPER_PUZZLES)
    is_valid, described = not (conflicts or fault), "; ".join(map(str, conflicts))
    listed = described if report.format == "csv" else [c._asdict() for c in conflicts]
    fields: dict[str, Any] = {"source": puzzle.source, "puzzle": puzzle}
    fields |= zip(report.columns, (is_valid, listed, fault), strict=False)
    report.write(Entry(fields, None, str(is_valid)), "valid" if is_valid else "invalid")
