"""`norvig rate --depth`."""

from __future__ import annotations

import argparse
from collections import Counter

from ..rating.depth import depth_all
from ..writing.writers import Entry
from .console import say
from .inputs import Inputs
from .report import Report


def run(args: argparse.Namespace) -> int:
    if args.exact or args.format == "forum":
        raise ValueError("--depth gives no rating, so --exact and --format forum do not go with it")
    depths: Counter[int] = Counter()
    with Report(args, Inputs.of(args), ("depth", "verdict")) as report:
        measured = depth_all(report.puzzles(args.engine), report.workers, args.engine, args.timeout)
        for puzzle, (depth, verdict) in report.each(measured):
            report.report_verdict(puzzle, verdict)
            fields = {"source": puzzle.source, "puzzle": puzzle, "depth": depth, "verdict": verdict}
            report.write(Entry(fields, puzzle, verdict if depth is None else str(depth)), verdict)
            depths.update([] if depth is None else [depth])
    if report.done() > 1:
        if depths:
            say(", ".join(f"{depths[depth]:,} of depth {depth}" for depth in sorted(depths)))
        report.summarise()
    return report.status()
