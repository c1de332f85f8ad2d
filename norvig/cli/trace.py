"""Show the search for each puzzle's first solution: every guess, why there, what
it forced and how it ended. html is a page that replays one puzzle. If a class
of your own goes wrong, the trace names its first wrong step.

example: norvig trace hard:2 --strategy mine.py:Mine -o replay.html
"""

from __future__ import annotations

import argparse
import shlex
from collections.abc import Iterator
from itertools import islice

from ..puzzle import Puzzle
from ..study import STRATEGIES, Trace, load_strategy
from ..study.tracing import MAX_EVENTS, trace_in_depth
from ..writing.text import printable
from ..writing.writers import Entry, JsonLinesWriter, LineWriter
from . import options
from .inputs import Inputs
from .report import IMPROPER_PUZZLES, Report, chosen_format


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
    strategy = load_strategy(args.strategy)
    writer = JsonLinesWriter() if chosen_format(args) == "jsonl" else LineWriter()
    with Report(args, Inputs.of(args), ["verdict"], writer) as report:
        if args.verbose and report.format != "text":
            raise ValueError(f"-v goes with --format text; {report.format} has every event")
        puzzles = (puzzle for puzzle, _ in report.each(report.puzzles()))
        for puzzle in _at_most_one(report, puzzles) if report.format == "html" else puzzles:
            result, outcome = trace_in_depth(puzzle, strategy, args.timeout, args.max_events)
            report.output.write(_render(report, result, args.verbose))
            _report(report, result, outcome)
    if report.done() > 1:
        report.summarise()
    return report.status("unsound", "unchecked")


def _at_most_one(report: Report, puzzles: Iterator[Puzzle]) -> list[Puzzle]:
    first = list(islice(puzzles, 2))
    if first and len(first) + report.verdicts["unreadable"] > 1:
        is_file = report.inputs.sources[0].path is not None
        example = shlex.quote(str(first[0].source)) if is_file else "FILE:LINE"
        raise ValueError(
            "a replay page shows one puzzle, and the input has more; "
            f"pick one by its line, as in `norvig trace {example} -o replay.html`"
        )
    return first


def _render(report: Report, result: Trace, verbose: bool) -> str:
    if report.format == "html":
        return result.html()
    if report.format == "jsonl":
        return "".join(map(report.writer.write, _entries(result)))
    puzzle, space = result.puzzle, "\n" * bool(report.done())
    heading = f"# {puzzle.source}: strategy={result.strategy} {puzzle.geometry.tags}".rstrip()
    return f"{space}{printable(heading)}\n{result.text(verbose=verbose)}\n"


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


def _report(report: Report, result: Trace, outcome: str) -> None:
    source, ending = result.puzzle.source, result.events[-1]
    fault = next((event for event in result.events if event.kind == "fault"), None)
    if fault:
        message = f"{source}: {result.strategy} is unsound. {fault}"
        report.console.report(message, "the strategy")
    if outcome == "capped":
        report.console.report(f"{source}: {ending} --max-events raises the cap.", IMPROPER_PUZZLES)
    elif outcome == "timeout" or result.verdict == "unchecked":
        report.console.report(f"{source}: {ending}", IMPROPER_PUZZLES)
    else:
        report.report_verdict(result.puzzle, result.verdict)
    report.tally("unsound" if fault else result.verdict)
