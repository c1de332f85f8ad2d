"""Show the search for each puzzle's first solution: every guess, why there, what
it forced and how it ended. html is a page that replays one puzzle. If a class
of your own goes wrong, the trace names its first wrong step.

example: norvig trace hard:2 --strategy essay -o replay.html
"""

from __future__ import annotations

import argparse
import shlex
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import islice
from typing import Any

from ..puzzle import Puzzle
from ..records.results import CAUSES, Verdict, cause
from ..render import View
from ..study import STRATEGIES, Trace, load_strategy
from ..study.tracing import MAX_EVENTS, TracedSearch, trace_in_depth
from ..text.quoting import printable
from . import options
from .inputs import Inputs, strategy_files
from .job import IMPROPER_PUZZLES, Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-v", "--verbose", action="store_true", help="text: every elimination and its cause")
    strategies = f"{', '.join(STRATEGIES)}; or FILE.py:Class, your own subclass of Solver"
    add("--strategy", default="default", metavar="NAME", help=strategies)
    cap = f"stop a trace at N (default {MAX_EVENTS})"
    add("--max-events", type=options.positive, default=MAX_EVENTS, metavar="N", help=cap)
    options.add_output(parser, ("text", "jsonl", "html"))
    options.add_timeout(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    with redirect_stdout(sys.stderr):
        strategy = load_strategy(args.strategy)
    view, also_read = View(("verdict",), grid=None), strategy_files([args.strategy])
    with Job(args, Inputs.of(args), view, also_read, own_formats=["html"]) as job:
        if args.verbose and job.format != "text":
            raise ValueError(f"-v goes with --format text; {job.format} has every event")
        for puzzle in _at_most_one(job) if job.format == "html" else _puzzles(job):
            with redirect_stdout(sys.stderr):  # what a rule prints is no part of the trace
                result, search = trace_in_depth(puzzle, strategy, args.timeout, args.max_events)
            _write(job, result, args.verbose)
            _report(job, result, search)
    if job.tally.total() > 1:
        job.summarise()
    return job.tally.status(Verdict.UNSOUND, Verdict.UNCHECKED)


def _puzzles(job: Job) -> Iterator[Puzzle]:
    for chunk in job.read():
        if chunk.is_unreadable and job.format != "html":
            job.write(chunk)
        else:
            job.report_errors(chunk)
        yield from chunk


def _at_most_one(job: Job) -> list[Puzzle]:
    """The input's one puzzle, or none. If there are more, say how to pick one."""
    first = list(islice(_puzzles(job), 2))
    if first and len(first) + job.tally.verdicts[Verdict.UNREADABLE] > 1:
        is_file = job.inputs.sources[0].path is not None
        example = shlex.quote(str(first[0].source)) if is_file else "FILE:LINE"
        raise ValueError(
            "a replay page shows one puzzle, and the input has more; "
            f"pick one by its line, as in `norvig trace {example} -o replay.html`"
        )
    return first


def _write(job: Job, result: Trace, verbose: bool) -> None:
    puzzle = result.puzzle
    if job.format == "html":
        job.write_text(result.html())
    elif job.format == "jsonl":
        job.destination.writer.write_records(_records(result))
    else:
        space = "\n" if job.destination.output.is_started else ""
        heading = f"# {puzzle.source}: strategy={result.strategy} {puzzle.geometry.tags}".rstrip()
        job.write_text(f"{space}{printable(heading)}\n{result.text(verbose=verbose)}\n")
    job.progress.advance(1)


def _records(result: Trace) -> list[dict[str, Any]]:
    """A JSON record for each event. The first also has the puzzle, and the last the verdict."""
    from ..render.json_records import puzzle_members

    records = [{"source": result.puzzle.source, **event.as_dict()} for event in result.events]
    records[0] |= puzzle_members(result.puzzle) | {"strategy": result.strategy}
    records[-1]["verdict"] = result.verdict
    return records


def _report(job: Job, result: Trace, search: TracedSearch) -> None:
    source, last_event, report = result.puzzle.source, result.events[-1], job.messages.report
    fault = next((event for event in result.events if event.kind == "fault"), None)
    if fault:
        report(f"{source}: {result.strategy} is unsound. {fault}", "the strategy")
    if search.outcome == Verdict.CAPPED:
        report(f"{source}: {last_event} --max-events raises the cap.", IMPROPER_PUZZLES)
    elif search.outcome == Verdict.TIMEOUT or result.verdict == Verdict.UNCHECKED:
        report(f"{source}: {last_event}", IMPROPER_PUZZLES)
    elif result.verdict in CAUSES:
        why, proviso = cause(result.puzzle, result.verdict), search.about_constraints()
        report(f"{source}: {why}.{proviso}" if proviso else f"{source}: {why}", IMPROPER_PUZZLES)
    job.tally.verdicts[Verdict.UNSOUND if fault else result.verdict] += 1
