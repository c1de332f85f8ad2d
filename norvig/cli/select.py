"""Keep the puzzles that pass every test, and write each record as it came. Puzzles
are equivalent up to symmetry and renaming. A RANGE is N, LOW-HIGH or LOW+.

example: norvig select hard --distinct --clues 20-23 --sort rating --top 20
"""

from __future__ import annotations

import argparse
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import fields

from ..collection.filters import MEASURES, Criteria
from ..collection.selection import Selection, conditions
from ..rating.scale import LEVELS
from ..records.chunk import Chunk
from ..records.results import Verdict
from ..text.english import counted
from . import options
from .inputs import Inputs
from .job import Job
from .messages import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--where", action="append", metavar="FIELD=VALUE", help="a text or a RANGE; repeatable")
    add("--distinct", action="store_true", help="not equivalent to an earlier one")
    add("--not-in", action="append", nargs="+", metavar="FILE", help="nor to any in these")
    add("--duplicates", action="store_true", help="only those that these two would remove")
    add("--proper", action="store_true", help="with exactly one solution")
    add("--minimal", action="store_true", help="proper, and with no clue to spare")
    for name, what in ("clues", "clues"), ("rating", "exact ratings"), ("depth", "depths"):
        add(
            f"--{name}", type=options.number_range, metavar="RANGE", help=f"in this range of {what}"
        )
    add("--difficulty", choices=LEVELS, metavar="LEVEL", help=", ".join(LEVELS))
    add("--sample", type=options.positive, metavar="N", help="N at random; --seed S repeats them")
    add("--seed", type=int, help=argparse.SUPPRESS)
    add("--sort", metavar="FIELD", help="rating, depth, clues or any field; highest first")
    add("--reverse", action="store_true", help="sort the other way")
    add("--top", type=options.positive, metavar="N", help="only the first N")
    options.add_output(parser, ("original", *options.GRID_FORMATS))
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    inputs = Inputs.of(args)
    known = Inputs(_excluded_files(args), inputs.options)
    may_be_text = args.format in ("line", "grid") or not (args.format or args.output)
    args.keep = True if may_be_text else None
    job = Job(args, inputs, also_read=known.files())
    if known.sources:  # they take time too, so they move the bar, whose end is then unknown
        job.progress.total = lambda: None
    selected = 0
    tables: list[Chunk] = []
    with job:
        args.not_in = _counted(known.chunks(job.messages.report), job) if args.not_in else None
        args.where = conditions(args.where or [])
        wanted = Criteria(**{field.name: getattr(args, field.name) for field in fields(Criteria)})
        selection = _Reported(wanted, job, args.timeout)
        for chunk in selection.run(_read(job, args.sort, tables)):
            job.write(chunk)
            selected += len(chunk)
        if selection.removed.total() and not selected:
            job.destination.output.has_results = (
                True  # so that no earlier selection is left in the file
            )
            if tables and job.format in ("original", "csv", "tsv", "parquet"):
                job.destination.writer.write_rows(
                    tables[0], job.view
                )  # an empty table still has its header
    _summarise(selected, selection)
    return job.tally.status()


def _excluded_files(args: argparse.Namespace) -> list[str]:
    """The files of every --not-in. `--not-in A B` with no SOURCE is refused, as B may be one."""
    for files in args.not_in or []:
        if len(files) > 1 and not args.sources:
            *most, last = map(shlex.quote, files)
            raise ValueError(
                f"is {last} to be excluded, or selected from? Write "
                f"`norvig select - --not-in {' '.join(most)} {last}` to read standard input, or "
                f"`norvig select {last} --not-in {' '.join(most)}`"
            )
    return [file for files in args.not_in or [] for file in files]


class _Reported(Selection):
    """A selection that moves the progress bar, and reports a timeout where it would raise."""

    def __init__(self, wanted: Criteria, job: Job, timeout: float | None) -> None:
        super().__init__(wanted, job.workers, "auto", timeout)
        self.job = job
        job.progress.dropped = lambda: sum(list(self.removed.values()))

    def on_timeout(self, chunk: Chunk, row: int) -> None:
        self.job.report_verdicts(chunk[row : row + 1], [Verdict.TIMEOUT])


def _counted(chunks: Iterable[Chunk], job: Job) -> Iterator[Chunk]:
    """Pass on the chunks of --not-in, reporting their errors and moving the progress bar."""
    for chunk in chunks:
        job.report_errors(chunk)
        job.progress.advance(len(chunk))
        yield chunk


def _read(job: Job, sort: str | None, tables: list[Chunk]) -> Iterator[Chunk]:
    """The input's chunks. The first table among them is put in `tables`, without its rows."""
    is_warned = False
    for chunk in job.read():
        if chunk.table and chunk.has_puzzles and not tables:
            tables.append(chunk[:0])
        if sort in MEASURES and sort in chunk.fields and not is_warned:
            is_warned = True
            advice = f"--sort input_{sort} sorts by the input's"
            job.messages.report(f"norvig: sorting by our own {sort}; {advice}")
        job.report_errors(chunk)
        yield chunk


def _summarise(selected: int, selection: Selection) -> None:
    wanted = selection.wanted
    removed = ", ".join(f"{number:,} {label}" for label, number in selection.removed.items())
    if selected == wanted.top and not wanted.sort:
        chosen = f"selected the first {selected:,} that passed, and stopped"
    else:
        chosen = (
            f"{selected:,} of {counted(selected + selection.removed.total(), 'puzzle')} selected"
        )
    say(f"{chosen}; removed {removed}" if removed else chosen)
