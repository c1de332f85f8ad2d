"""Show the search for each puzzle's first solution: every guess, why there, what
it forced and how it ended. html is a page that replays one puzzle.

example:
  norvig trace puzzle.txt --strategy essay -o replay.html
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import islice

from ..study import STRATEGIES, Trace
from ..study.tracing import MAX_EVENTS, record
from ..writing.writers import Entry, printable
from . import options
from .job import VERDICTS, Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-v", "--verbose", action="store_true", help="text: every elimination and its cause")
    add("--strategy", choices=STRATEGIES, metavar="NAME", help=", ".join(STRATEGIES))
    cap = f"stop a trace at N (default {MAX_EVENTS})"
    add("--max-events", type=options.positive, default=MAX_EVENTS, metavar="N", help=cap)
    options.add_output(parser, ("text", "jsonl", "html"))
    options.add_timeout(parser)
    options.add_input(parser)


def run(args: argparse.Namespace) -> int:
    limits = {"timeout": args.timeout, "max_events": args.max_events}
    work = partial(record, solver=args.strategy, geometry=None, **limits)
    with Job(args, ["verdict"]) as job:
        if args.verbose and job.format != "text":
            raise options.UsageError(f"-v goes with --format text; {job.format} has every event")
        traces = job.each(work)
        for result in _at_most_one(job, traces) if job.format == "html" else traces:
            job.write_text(_render(job, result))
            _report(job, result)
    if job.done() > 1:
        job.summarise()
    return job.status()


def _at_most_one(job: Job, traces: Iterator[Trace]) -> list[Trace]:
    first = list(islice(traces, 2))
    if len(first) + job.verdicts["unreadable"] > 1:
        raise options.UsageError("a replay page shows one puzzle, and the input has more")
    return first


def _render(job: Job, result: Trace) -> str:
    if job.format == "html":
        return result.html()
    if job.format == "jsonl":
        return "".join(map(job.writer.write, _entries(result)))
    puzzle, space = result.puzzle, "\n" * bool(job.done())
    heading = f"# {puzzle.source}: strategy={result.strategy} {puzzle.geometry.tags}".rstrip()
    return f"{space}{printable(heading)}\n{result.text(verbose=job.args.verbose)}\n"


def _entries(result: Trace) -> Iterator[Entry]:
    """One for each event. The first also gives the puzzle, and the last the verdict."""
    extras: dict[str, dict[str, object]] = {
        "start": {"puzzle": result.puzzle, "strategy": result.strategy},
        "end": {"verdict": result.verdict},
    }
    for event in result.events:
        yield Entry(
            {"source": result.puzzle.source, **event.as_dict()} | extras.get(event.kind, {})
        )


def _report(job: Job, result: Trace) -> None:
    if result.verdict == "capped":
        note = f"the trace stops at {job.args.max_events:,} events; --max-events raises the cap"
        job.console.report(f"{result.puzzle.source}: {note}", VERDICTS)
    job.report_verdict(result.puzzle, result.verdict)
    job.tally(result.verdict)
