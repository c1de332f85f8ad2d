"""Time each collection (by default, bundled ones) and verify every answer.

example: norvig bench hard --strategy all --first
"""

from __future__ import annotations

import argparse
import os
from typing import Any

from .. import timing
from ..study.strategies import STRATEGIES
from ..timing.collection import Collection
from ..timing.duel import duel
from ..timing.measure import Settings
from ..timing.table import check_style, duel_table, figure_class
from ..writing.output import check_target
from ..writing.writers import Entry
from . import inputs, options
from .inputs import Inputs
from .report import Report

BUNDLED = ["easy", "hard", "extreme"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_first(parser)
    names = (*STRATEGIES, "all")
    add("--strategy", action="append", choices=names, metavar="NAME", help=", ".join(names))
    add("--against", metavar="COMMAND", help="also time this solver, process against process")
    add("--sample", type=options.positive, metavar="N", help="time at most N of each collection")
    add("--plot", metavar="FILE", help="draw the times, as .png, .svg or .pdf")
    add("--tablefmt", metavar="STYLE", help="a style of tabulate's, such as github")
    options.add_output(parser, ("table", "json", "jsonl", "csv"))
    options.add_engine(parser, default=None)
    options.add_timeout(parser)
    parser.add_argument("--jobs", type=options.positive, metavar="N", help="our cores in --against")
    parser.set_defaults(jobs=None)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    args.sources = args.sources or BUNDLED
    with Report(args, Inputs.of(args)) as report:
        _check_options(report, args)
        report.console.total = lambda: None  # samples make the number of puzzles no guide
        collections = [
            c for source in report.inputs.sources if len(c := _collection(report, source))
        ]
        if not collections:
            return 2
        settings = Settings(args.first, args.timeout, args.sample, report.console.advance)
        timings = timing.compare(collections, _solvers(args), settings)
        duels = [duel(c, args.against, _our_options(args)) for c in collections if args.against]
        _write(report, args, timings, duels)
        if args.plot:
            timings.plot(args.plot)
    # That a slow strategy runs out of time is a finding, not a failure.
    excused = bool(args.strategy)
    unsolved = any(r["solved"] + r["timeouts"] * excused < r["puzzles"] for r in timings)
    return report.status() or int(unsolved or any(row["ratio"] is None for row in duels))


def _check_options(report: Report, args: argparse.Namespace) -> None:
    if args.tablefmt and report.format != "table":
        raise ValueError("--tablefmt goes with --format table")
    check_style(args.tablefmt or "simple")
    if args.jobs and not args.against:
        raise ValueError("--jobs goes with --against; the table's figures are for one core")
    if args.plot:
        check_target(args.plot, report.inputs.files())
        kinds = figure_class()().canvas.get_supported_filetypes()
        if os.path.splitext(args.plot)[1][1:].lower() not in kinds:
            raise ValueError("the --plot file's name must end in .png, .svg or .pdf")


def _collection(report: Report, source: inputs.Input) -> Collection:
    batches = list(report.inputs.read(source))
    for batch in batches:
        report.report_problem(batch)
    return Collection(os.path.basename(source.name), batches)


def _solvers(args: argparse.Namespace) -> list[str]:
    named = args.strategy or []
    strategies = list(STRATEGIES if "all" in named else dict.fromkeys(named))
    return [*strategies, args.engine] if args.engine else strategies


def _our_options(args: argparse.Namespace) -> list[str]:
    words = ["--jobs", str(args.jobs or 1), "--engine", args.engine or "auto"]
    words += ["--timeout", str(args.timeout)] if args.timeout else []
    return [*words, "--first"] if args.first else words


def _write(
    report: Report, args: argparse.Namespace, timings: timing.Timings, duels: list[dict[str, Any]]
) -> None:
    report.console.hide_bar()
    if report.format == "table":
        is_markdown = (args.output or "").endswith(".md")
        style = args.tablefmt or ("github" if is_markdown else "simple")
        tables = [timings.table(style), timings.slowest(style)]
        tables += [duel_table(duels, style)] if duels else []
        report.output.write("\n\n".join(tables) + "\n")
        return
    rows = [*timings, *duels]
    columns = dict.fromkeys(name for row in rows for name in row)
    for row in rows:
        if report.format == "csv":
            slowest = " ".join(puzzle["source"] for puzzle in row.get("slowest", []))
            row = columns | row | {"slowest": slowest}
        report.output.write(report.writer.write(Entry(row)))
