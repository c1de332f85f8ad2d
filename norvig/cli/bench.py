"""Time solvers on each collection (by default, bundled ones), and check every
answer. Speeds are relative to the first solver named.

example: norvig bench hard --sample 20 --strategy essay --engine auto
"""

from __future__ import annotations

import argparse
import os
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import engines
from ..generator.runs import new_seed
from ..render import Output
from ..render.extensions import promised_format
from ..study import STRATEGIES
from ..timing import RUNS_FOR_A_SPREAD, Timings, compare
from ..timing.baseline import TOLERANCE, Baseline
from ..timing.collection import RANDOM, Collection, random_grids
from ..timing.figure import check_plot
from ..timing.plot import KINDS, checked_kind
from ..timing.solvers import Contender, Settings, command, contender
from ..timing.table import check_style
from . import options
from .inputs import Inputs, strategy_files
from .job import Job
from .messages import say

BUNDLED = ["easy", "hard", "extreme"]
_STYLE_OF = {"markdown": "github", "latex": "latex"}  # by the format that a file's name promises
_NAMED = r"([^=/\\]+)=(.+)"  # NAME=FILE.py:function


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_number = partial(add, type=options.positive, metavar="N")
    for kind, metavar, help in (
        ("engine", "NAME", ", ".join(engines.NAMES)),
        ("strategy", "[NAME=]S", "essay, all..., FILE.py:Class or FILE.py:function"),
        ("against", "[NAME=]CMD", "a command; then all are timed as whole processes"),
    ):
        # They share one list, so that the rows come in the order that they were named in.
        tagged = partial(lambda kind, text: (kind, text), kind)
        add(f"--{kind}", action="append", dest="solvers", type=tagged, metavar=metavar, help=help)
    options.add_first(parser)
    add_number("--repeat", help="the median and spread of N runs")
    add_number("--sample", help="time at most N of each collection")
    options.add_timeout(parser)
    add("--each", action="store_true", help="a row for each puzzle")
    add("--plot", metavar="FILE", help="draw a plot, as .png, .svg or .pdf")
    add("--plot-kind", choices=KINDS, metavar="KIND", help="times, speed or guesses")
    options.add_output(parser, ("table", "json", "jsonl", "csv"))
    add("--tablefmt", metavar="STYLE", help="a style of tabulate's; -o x.md or x.tex sets one")
    add("--baseline", metavar="FILE", help="an earlier run's JSON: fail if a row is slower")
    percentage = options.checked(lambda text: float(text.removesuffix("%")))
    add("--tolerance", type=percentage, metavar="PERCENT", help="by more than this (default 10)")
    add_number("--random", help="time N of the essay's random grids")
    add("--seed", help="for --random")
    add_number("--jobs", help="our engines' cores in --against")
    parser.set_defaults(jobs=None, keep=False, solvers=[])
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    inputs = Inputs(args.sources or ([] if args.random else BUNDLED), options.read_options(args))
    strategies = [text for kind, text in args.solvers if kind == "strategy"]
    also_read = strategy_files(re.sub(_NAMED, r"\2", text) for text in strategies)
    baseline = None
    if args.baseline:
        baseline = Baseline(args.baseline, TOLERANCE if args.tolerance is None else args.tolerance)
        also_read.append(os.stat(args.baseline))
    job = Job(args, inputs, also_read=also_read)
    job.progress.total = lambda: None  # samples make the number of puzzles no guide
    _check_options(args, job)
    contenders = _contenders(args.solvers)
    with job:
        collections = _collections(args, job)
        if not collections:
            return 2
        timings = compare(collections, contenders, _settings(args, job, collections), baseline)
        _write(args, job, timings)
    if args.plot:
        timings.plot(args.plot, kind=args.plot_kind)
    is_note_shown = job.format == "table" and not (args.output or args.each)
    for text in [
        *timings.warnings,
        *timings.problems(),
        *([] if is_note_shown else "\n".join(timings.advice).splitlines()),
    ]:
        say(text)
    return job.tally.status() or int(not timings.ok)


def _settings(args: argparse.Namespace, job: Job, collections: list[Collection]) -> Settings:
    """How to time. --each takes every puzzle, and bars of speed need several runs for a spread."""
    sample = args.sample or (max(map(len, collections)) if args.each else None)
    repeat = args.repeat or (RUNS_FOR_A_SPREAD if _plot_kind(args) == "speed" else None)
    return Settings(args.first, args.timeout, sample, repeat, args.jobs or 1, job.progress.advance)


def _plot_kind(args: argparse.Namespace) -> str | None:
    return checked_kind(args.plot_kind, _has_commands(args)) if args.plot else None


def _has_commands(args: argparse.Namespace) -> bool:
    return any(kind == "against" for kind, _ in args.solvers)


def _check_options(args: argparse.Namespace, job: Job) -> None:
    if args.tablefmt and job.format != "table":
        raise ValueError("--tablefmt goes with --format table")
    check_style(_style(args))
    promised = promised_format(args.output or "")
    fitting = {"markdown": ("github", "pipe"), "latex": ("latex",)}.get(promised or "")
    if fitting and not _style(args).startswith(fitting):
        raise ValueError(f"the name {args.output} promises {promised}, not {args.tablefmt}")
    if args.jobs and not _has_commands(args):
        raise ValueError("--jobs goes with --against; figures in memory are for one core")
    if args.seed and not args.random:
        raise ValueError("--seed goes with --random")
    if args.tolerance is not None and not args.baseline:
        raise ValueError("--tolerance goes with --baseline")
    if args.plot_kind and not args.plot:
        raise ValueError("--plot-kind goes with --plot")
    if args.plot:
        if args.output and os.path.abspath(args.plot) == os.path.abspath(args.output):
            raise ValueError("the table and the plot need a file each")
        Output(args.plot, lambda: job.destination.protected)  # it refuses what cannot be written
        check_plot(args.plot)


def _style(args: argparse.Namespace) -> str:
    return str(args.tablefmt or _STYLE_OF.get(promised_format(args.output or "") or "", "simple"))


def _contenders(solvers: list[tuple[str, str]]) -> list[Contender]:
    ours = [text for kind, text in solvers if kind != "against"]
    labels = _short_names(ours, lambda name: name.rpartition(":")[2])
    contenders = []
    for kind, text in solvers:
        if kind == "against":
            contenders.append(command(text))
        elif kind == "engine" and text not in engines.NAMES:
            raise ValueError(f"unknown engine {text!r}: choose from {', '.join(engines.NAMES)}")
        elif named := re.fullmatch(_NAMED, text):
            contenders.append(contender(named[2], named[1]))
        elif text == "all":
            contenders += map(contender, STRATEGIES)
        else:
            contenders.append(contender(text, labels[text]))
    return contenders


def _short_names(names: list[str], shorten: Callable[[str], str]) -> dict[str, str]:
    """The short form of each name, unless that would stand for two of them."""
    uses = Counter(map(shorten, set(names)))
    return {name: shorten(name) if uses[shorten(name)] == 1 else name for name in names}


def _collections(args: argparse.Namespace, job: Job) -> list[Collection]:
    sources = {source.name: source for source in job.inputs.sources}
    collections = []
    for name, short_name in _short_names(list(sources), os.path.basename).items():
        chunks = list(job.inputs.read(sources[name], job.messages.report))
        for chunk in chunks:
            job.report_errors(chunk)
        is_file = not name.startswith(("stdin", "argument"))
        collections.append(Collection(short_name, chunks, name if is_file else None))
    if args.random:
        if (seed := args.seed) is None:
            job.messages.report(f"seed {(seed := new_seed())}")
        collections.append(random_grids(args.random, seed))
    return [collection for collection in collections if len(collection)]


def _write(args: argparse.Namespace, job: Job, timings: Timings) -> None:
    if job.format != "table":
        rows = timings.each if args.each else timings.rows
        job.progress.close()
        job.destination.writer.write_records(_flattened(rows) if job.format == "csv" else rows)
        return
    style = _style(args)
    tables = [timings.each_table(style) if args.each else timings.table(style)]
    is_to_paste = args.output and style.startswith(("github", "pipe", "latex"))
    are_timed_alone = args.each or _plot_kind(args) == "times" or not _has_commands(args)
    if are_timed_alone and not is_to_paste and any(row.speed for row in timings.measurements):
        tables.append(timings.slowest(style))
    job.write_text("\n\n".join(tables) + "\n")


def _flattened(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """For CSV: a list of puzzles as their sources, and no column that is empty in every row."""

    def cell(row: dict[str, Any], name: str) -> Any:
        if not isinstance(row[name], list):
            return row[name]
        known_by = "puzzle" if row["collection"] == RANDOM else "source"
        return " ".join(puzzle[known_by] for puzzle in row[name])

    def is_filled(name: str) -> bool:
        return any(row[name] not in (None, []) for row in rows)

    names = [name for row in rows[:1] for name in row if is_filled(name)]
    return [{name: cell(row, name) for name in names} for row in rows]
