"""Time each collection (by default, bundled ones) and verify every answer.

example: norvig bench hard --strategy all --first
"""

from __future__ import annotations

import argparse
import os
import shlex
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import engines, timing
from ..generator import new_seed
from ..render import Output
from ..render.extensions import extension
from ..results import CAUSES
from ..study import STRATEGIES, load_strategy
from ..timing import race
from ..timing.collection import Collection, random_grids
from ..timing.measure import Settings
from ..timing.plot import check_plot
from ..timing.table import MARKDOWN, Row, check_style, duration, each_table
from . import options
from .inputs import Inputs, strategy_files
from .job import IMPROPER_PUZZLES, Job
from .messages import say

BUNDLED = ["easy", "hard", "extreme"]
STYLE_BY_ENDING = {"md": "github", "tex": "latex"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_number = partial(add, type=options.positive, metavar="N")

    def repeatable(name: str, metavar: str, help: str, **rest: Any) -> None:
        add(name, action="append", default=[], metavar=metavar, help=help, **rest)

    repeatable("--engine", "NAME", ", ".join(engines.NAMES) + "; repeatable", choices=engines.NAMES)
    repeatable("--strategy", "NAME", "essay, twins, all, FILE.py:Class...; repeatable")
    repeatable("--against", "[NAME=]CMD", "an outside solver, by whole process; repeatable")
    options.add_first(parser)
    add_number("--repeat", help="the median and spread of N runs")
    add_number("--sample", help="time at most N of each collection")
    add("--each", action="store_true", help="a row for each puzzle")
    add("--plot", metavar="FILE", help="draw the times, as .png, .svg or .pdf")
    options.add_output(parser, ("table", "json", "jsonl", "csv"))
    add("--tablefmt", metavar="STYLE", help="a style of tabulate's; -o x.md or x.tex sets one")
    add_number("--random", help="time N of the essay's random grids")
    add("--seed", help="for --random")
    options.add_timeout(parser)
    add_number("--jobs", help="our cores in --against")
    parser.set_defaults(jobs=None)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    words = args.sources or ([] if args.random else BUNDLED)
    inputs, args.keep = Inputs(words, options.read_options(args)), False
    with Job(args, inputs, also_read=strategy_files(args.strategy)) as report:
        report.progress.total = lambda: None  # samples make the number of puzzles no guide
        _check_options(args, report)
        solvers = _solvers(args)
        loaded = {
            name: s if s in engines.NAMES else load_strategy(s) for name, s in solvers.items()
        }
        collections = _collections(args, report)
        if not collections:
            return 2
        sample = args.sample or (max(map(len, collections)) if args.each else None)
        settings = Settings(
            args.first,
            args.timeout,
            sample,
            args.repeat or 1,
            report.progress.advance,
        )
        timings = timing.compare(collections, loaded, settings)
        is_sound = not any(row["unsound"] for row in timings)  # or else a race would mean nothing
        races = [_race(args, c, solvers) for c in collections if args.against and is_sound]
        report.progress.close()
        _write(args, report, timings, races)
        _write_notes(args, report, timings, races)
        if args.plot:
            timings.plot(args.plot)
    return report.status() or int(not is_sound or _has_failures(timings, races))


def _has_failures(timings: timing.Timings, races: list[list[race.ProcessTime]]) -> bool:
    """That a slow strategy runs out of time is a finding, and no failure."""
    unsolved = any(
        puzzle["verdict"] != "timeout" or row["engine"] in engines.NAMES
        for row in timings
        for puzzle in row["unsolved"]
    )
    pairs = [row for times in races for row in race.race_rows(times)]
    return unsolved or any(pair["against_solved"] < max(pair["solved"], 1) for pair in pairs)


def _check_options(args: argparse.Namespace, report: Job) -> None:
    if args.tablefmt and report.format != "table":
        raise ValueError("--tablefmt goes with --format table")
    check_style(args.tablefmt or "simple")
    if args.jobs and not args.against:
        raise ValueError("--jobs goes with --against; the table's figures are for one core")
    if args.seed and not args.random:
        raise ValueError("--seed goes with --random")
    if args.each and args.against:
        raise ValueError("--each cannot go with --against, which times whole processes")
    if args.plot:
        if args.output and os.path.abspath(args.plot) == os.path.abspath(args.output):
            raise ValueError("the table and the plot need a file each")
        Output(args.plot, lambda: report.protected)
        check_plot(args.plot)


def _solvers(args: argparse.Namespace) -> dict[str, str]:
    """The strategies and engines that were asked for, by their names in the table."""
    strategies = [s for name in args.strategy for s in (STRATEGIES if name == "all" else [name])]
    return _by_short_name([*strategies, *args.engine], lambda name: name.rpartition(":")[2])


def _by_short_name(names: list[str], shorten: Callable[[str], str]) -> dict[str, str]:
    """Each name under its short form, unless that would stand for two of them."""
    uses = Counter(map(shorten, set(names)))
    return {shorten(name) if uses[shorten(name)] == 1 else name: name for name in names}


def _collections(args: argparse.Namespace, report: Job) -> list[Collection]:
    sources = {source.name: source for source in report.inputs.sources}
    collections = []
    for name, full_name in _by_short_name(list(sources), os.path.basename).items():
        batches = list(report.inputs.read(sources[full_name], report.messages.report))
        for batch in batches:
            report.report_errors(batch)
        collections.append(Collection(name, batches))
    if args.random:
        if (seed := args.seed) is None:
            say(f"seed {(seed := new_seed())}")
        collections.append(random_grids(args.random, seed))
    return [collection for collection in collections if len(collection)]


def _race(
    args: argparse.Namespace, collection: Collection, solvers: dict[str, str]
) -> list[race.ProcessTime]:
    first = args.first or collection.is_random
    runners = []
    for name, solver in (solvers or {"auto": "auto"}).items():
        if solver == "auto":
            name = "+".join(sorted({engines.resolve(solver, g) for g in collection.geometries()}))
        runners.append(
            race.our_runner(f"norvig {name}", solver, first, args.jobs or 1, args.timeout)
        )
    runners += map(race.outside_runner, args.against)
    return race.race(collection, runners, args.repeat or race.RUNS)


def _write(
    args: argparse.Namespace,
    report: Job,
    timings: timing.Timings,
    races: list[list[race.ProcessTime]],
) -> None:
    if report.format != "table":
        pairs = [row for times in races for row in race.race_rows(times)]
        rows = timings.each if args.each else [*timings, *pairs]
        report.writer.write_records(_flattened(rows) if report.format == "csv" else rows)
        return
    style = args.tablefmt or STYLE_BY_ENDING.get(extension(args.output or ""), "simple")
    if args.each:
        tables = [each_table(timings.each, style)]
    else:
        tables = [timings.table(style), timings.slowest(style)]
        tables += [race.race_table(races, style)] if races else []
    if args.output and (style in MARKDOWN or style.startswith("latex")):
        tables = [tables[-1 if races else 0]]  # the one that has every solver, ready to paste
    report.write_text("\n\n".join(tables) + "\n")


def _flattened(rows: list[Row]) -> list[Row]:
    """For CSV: the same columns in every row, and a list of puzzles as their sources."""
    names = dict.fromkeys(name for row in rows for name in row)
    columns = names
    lists = [name for name in ("slowest", "unsolved") if name in columns]
    return [
        columns | row | {name: " ".join(p["source"] for p in row.get(name, [])) for name in lists}
        for row in rows
    ]


def _write_notes(
    args: argparse.Namespace,
    report: Job,
    timings: timing.Timings,
    races: list[list[race.ProcessTime]],
) -> None:
    for row in timings:
        if row["unsound"]:
            say(f"{row['engine']} is unsound. {row['unsound']}")
        for puzzle in [] if row["unsound"] else row["unsolved"]:
            cause = CAUSES[puzzle["verdict"]]
            report.messages.report(
                f"{puzzle['source']}: {row['engine']}: {cause}", IMPROPER_PUZZLES
            )
    for timed, copies in filter(None, map(race.copies_needed, races)):
        say(
            f"{timed.collection.name} is so short that start-up decides the ratios: "
            f"{timed.runner.name} takes {duration(timed.start_up)} for one puzzle and "
            f"{duration(timed.seconds)} for all. {_how_to_lengthen(timed.collection, copies)}"
        )
    if any(row["batched"] for row in timings) and not races and not args.each:
        say("A batched rate is for many puzzles at once; all other figures are for one at a time.")
    say("{cpu}; {python}; norvig {version}; vector path {vector_path}".format_map(timings.rows[0]))


def _how_to_lengthen(collection: Collection, copies: int) -> str:
    if collection.is_random:
        return f"Try --random {copies * len(collection)}"
    path = (collection.batches[0].puzzle(0).source or "").rpartition(":")[0]
    if path.startswith(("stdin", "argument")) or not all(b.is_plain for b in collection.batches):
        return f"Time a list {copies} times as long; `norvig convert --shuffle` can often make one"
    command = f"norvig convert {shlex.quote(path)} --shuffle {copies} --seed 1 -o longer.txt"
    return f"Time a longer list: {command}"
