"""Print True if the filled squares obey the rules, even if the puzzle cannot be
solved. Otherwise print False, and name each clash on standard error.

example: norvig check hard:2
         norvig generate -n 5 --difficulty easy -o new.csv
         norvig check new.csv --answer-field solution --by clues
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator

from ..batch.check import check_chunks
from ..batch.score import Scores
from ..records.chunk import Chunk
from ..records.fields import require_fields
from ..render import View
from . import options
from .inputs import Inputs
from .job import IMPROPER_PUZZLES, Job
from .messages import say

_ABOUT_BOARDS = ("valid", "conflicts")
_ABOUT_ANSWERS = (*_ABOUT_BOARDS, "fault", "geometry", "blanks", "blanks_right")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--answers", action="store_true", help="True only if the answer that came with it is right")
    add("--answer-field", metavar="NAME", help="the field that holds it; implies --answers")
    add("--by", metavar="FIELD", help="a table of scores, with a row for each value")
    options.add_output(parser, options.ANSWER_FORMATS)
    options.add_keep(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    answers = args.answers or args.answer_field is not None
    if answers and args.all_grids:
        raise ValueError("--answers takes a full grid for an answer, and --all-grids for a record")
    view = View(_ABOUT_ANSWERS if answers else _ABOUT_BOARDS, grid=None, notes=_notes)
    inputs = Inputs.of(args, answers=answers, answer_field=args.answer_field)
    table_alone = args.by and not (args.output or args.format or args.keep)
    scores = Scores(args.by)
    with Job(args, inputs, view) as job:
        puzzles = require_fields(job.read(), [args.by] if args.by else [])
        for chunk in check_chunks(puzzles, answers, args.answer_field, job.workers):
            _report(job, chunk)
            scores.add(chunk)
            if table_alone:
                job.report_errors(chunk)
                job.progress.advance(len(chunk))
            else:
                job.write(chunk)
    if args.by and scores.groups:
        show = print if table_alone or args.output else say
        for line in _table(scores).splitlines():
            show(line)
    if job.tally.total() > 1:
        job.summarise()
        if answers and not args.by and scores.groups:
            say(_summary(scores.total()))
    return job.tally.status()


def _notes(chunk: Chunk) -> list[str]:
    return ["True" if is_valid else "False" for is_valid in chunk.columns["valid"]]


def _report(job: Job, chunk: Chunk) -> None:
    valid = chunk.columns.get("valid", ())
    failures = valid.count(False)
    job.tally.verdicts.update(valid=len(valid) - failures, invalid=failures)
    if failures:
        job.messages.report_many(_problems(chunk), failures, IMPROPER_PUZZLES)


def _problems(chunk: Chunk) -> Iterator[str]:
    for row, is_valid in enumerate(chunk.columns["valid"]):
        if not is_valid:
            for clash in chunk.puzzle(row).conflicts():
                yield f"{chunk.source(row)}: {clash}"
            if "fault" in chunk.columns:
                yield f"{chunk.source(row)}: {chunk.columns['fault'][row]}"


def _summary(total: Counter[str]) -> str:
    right, blanks = total["blanks_right"], total["blanks"]
    return (
        f"{_share(total['valid'], total['puzzles'])} of puzzles right; "
        f"{right:,} of {blanks:,} blanks right ({_share(right, blanks)})"
    )


def _table(scores: Scores) -> str:
    from ..render.tables import tabulated

    groups = [(value or "(none)", scores.groups[value]) for value in scores.values()]
    has_answers = "blanks" in scores.total()
    header = [str(scores.by), "puzzles", "valid", "share"]
    if has_answers:
        header += ["blanks", "blanks right", "share"]
    rows = []
    for value, group in [*groups, ("(all)", scores.total())]:
        row = [value, *_figures(group["valid"], group["puzzles"])]
        if has_answers:
            row += _figures(group["blanks_right"], group["blanks"])
        rows.append(row)
    return tabulated(header, rows)


def _figures(part: int, whole: int) -> list[str]:
    return [f"{whole:,}", f"{part:,}", _share(part, whole)]


def _share(part: int, whole: int) -> str:
    """A percentage, which is rounded up to 100% only if nothing is wrong."""
    if part == whole:
        return "100.0%"
    return f"{min(part / whole, 0.999):.1%}"
