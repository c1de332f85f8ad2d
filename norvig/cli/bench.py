"""Time solvers on each collection (by default, bundled ones), and check every
answer. Speeds are relative to the first solver named.

example: norvig bench hard --first --strategy essay --strategy mine.py:solve
"""

from __future__ import annotations

import argparse
import math
import os
import re
import shlex
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import engines
from ..generator.runs import new_seed
from ..render import Output
from ..render.extensions import promised_format
from ..study import STRATEGIES
from ..timing import Timings, compare
from ..timing.baseline import TOLERANCE, Baseline, Figures
from ..timing.collection import Collection, random_grids
from ..timing.plot import check_plot
from ..timing.solvers import Contender, Settings, command, contender
from ..timing.table import check_style, duration, each_table
from . import options
from .inputs import Inputs, strategy_files
from .job import Job
from .messages import say

BUNDLED = ["easy", "hard", "extreme"]
_STYLE_OF = {"markdown": "github", "latex": "latex"}  # by the format that a file's name promises
_NAMED = r"([^=/\\]+)=(.+)"  # NAME=FILE.py:function
_START_UP_SHARE = 0.25  # of a solver's time; from here on, a ratio is off by a third or more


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
    add("--plot", metavar="FILE", help="draw the times, as .png, .svg or .pdf")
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
        sample = args.sample or (max(map(len, collections)) if args.each else None)
        settings = Settings(
            args.first, args.timeout, sample, args.repeat, args.jobs or 1, job.progress.advance
        )
        timings = compare(collections, contenders, settings, baseline)
        _write(args, job, timings)
    if args.plot:
        timings.plot(args.plot)
    for text in [*timings.warnings, *timings.problems(), *_advice(timings, collections)]:
        say(text)
    return job.tally.status() or int(not timings.ok)


def _check_options(args: argparse.Namespace, job: Job) -> None:
    if args.tablefmt and job.format != "table":
        raise ValueError("--tablefmt goes with --format table")
    check_style(_style(args))
    promised = promised_format(args.output or "")
    fitting = {"markdown": ("github", "pipe"), "latex": ("latex",)}.get(promised or "")
    if fitting and not _style(args).startswith(fitting):
        raise ValueError(f"the name {args.output} promises {promised}, not {args.tablefmt}")
    if args.jobs and not any(kind == "against" for kind, _ in args.solvers):
        raise ValueError("--jobs goes with --against; figures in memory are for one core")
    if args.seed and not args.random:
        raise ValueError("--seed goes with --random")
    if args.tolerance is not None and not args.baseline:
        raise ValueError("--tolerance goes with --baseline")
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
        collections.append(Collection(short_name, chunks))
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
    tables = [each_table(timings.each, style) if args.each else timings.table(style)]
    is_to_paste = args.output and style.startswith(("github", "pipe", "latex"))
    are_timed_alone = args.each or args.plot or all(row["timing"] == "memory" for row in timings)
    if are_timed_alone and not is_to_paste and any(row["rate"] for row in timings):
        tables.append(timings.slowest(style))
    job.write_text("\n\n".join(tables) + "\n")


def _flattened(rows: list[Figures]) -> list[dict[str, Any]]:
    """For CSV: a list of puzzles as their sources, and no column that is empty in every row."""

    def cell(value: Any) -> Any:
        return " ".join(puzzle["source"] for puzzle in value) if isinstance(value, list) else value

    def is_filled(name: str) -> bool:
        return any(row[name] not in (None, []) for row in rows)

    names = [name for row in rows[:1] for name in row if is_filled(name)]
    return [{name: cell(row[name]) for name in names} for row in rows]


def _advice(timings: Timings, collections: list[Collection]) -> list[str]:
    """For each list on which start-up decides the ratios: how to make it long enough."""
    advice = []
    for collection in collections:
        rows = [r for r in timings if r["collection"] == collection.name and r["start_up"]]
        worst = max(rows, key=lambda r: r["start_up"] * r["rate"] / r["puzzles"], default=None)
        if worst is None or worst["start_up"] < _START_UP_SHARE * worst["puzzles"] / worst["rate"]:
            continue
        start_up, seconds = worst["start_up"], worst["puzzles"] / worst["rate"]
        solving = max(seconds - start_up, start_up / 100)  # less is lost in noise
        copies = 10 ** math.ceil(math.log10(9 * start_up / solving))  # to make it a tenth at most
        advice.append(
            f"{collection.name} is so short that start-up decides the ratios: {worst['engine']} "
            f"takes {duration(start_up)} to start and {duration(seconds)} in all. "
            f"{_how_to_lengthen(collection, copies)}"
        )
    return advice


def _how_to_lengthen(collection: Collection, copies: int) -> str:
    if collection.is_random:
        return f"Try --random {copies * len(collection)}"
    path = collection.chunks[0].file or ""
    if path.startswith(("stdin", "argument")) or not all(c.is_plain for c in collection.chunks):
        return f"Time a list {copies} times as long; `norvig convert --shuffle` can often make one"
    shuffle = f"norvig convert {shlex.quote(path)} --shuffle {copies} --seed 1 -o longer.txt"
    return f"Time a longer list: {shuffle}"
