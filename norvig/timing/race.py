"""Our solvers against outside ones: whole process against whole process, in turns."""

from __future__ import annotations

import math
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import islice
from typing import IO, Any, NamedTuple

from .. import engines
from ..api import solve
from ..chunk import Chunk
from ..errors import ParseError
from ..formats import parse
from ..puzzle import Puzzle
from ..verify import unsolved
from .collection import Collection
from .measure import PYTHON_TIMEOUT, spread
from .table import duration, percentage, tabulated

RUNS = 3  # the fewest that have a median and a spread
_START_UP_SHARE = 0.25  # of a solver's time; from here on, the ratio is off by a third or more


class Runner(NamedTuple):
    """A command that reads puzzles, one a line, and starts a line with each solution."""

    name: str
    command: str | list[str]  # a string goes to the shell

    @property
    def is_ours(self) -> bool:
        return isinstance(self.command, list)


class ProcessTime(NamedTuple):
    """How a runner did on a collection. `start_up` is its time for just the first puzzle."""

    collection: Collection
    runner: Runner
    solved: int
    seconds: float
    spread: float | None
    start_up: float

    def ratio_to(self, ours: ProcessTime) -> float | None:
        """Its time divided by ours; or None, unless both solved the same number."""
        return self.seconds / ours.seconds if self.solved == ours.solved > 0 else None


def our_runner(name: str, solver: str, first: bool, jobs: int, timeout: float | None) -> Runner:
    """`norvig solve` on an engine, or the like of it on a strategy."""
    if solver in engines.NAMES:
        words = ["norvig", "solve", "--all-grids", f"--engine={solver}", f"--jobs={jobs}"]
        words += ["--first"] * first + [f"--timeout={timeout}"] * bool(timeout)
    else:
        numbers = 1 if first else 2, jobs, timeout or PYTHON_TIMEOUT
        words = [f"{__package__}.strategy_process", solver, *map(str, numbers)]
    return Runner(name, [sys.executable, "-m", *words])


def outside_runner(text: str) -> Runner:
    """`fast=./solve -q` is a name and a command, but `THREADS=1 ./solve` is all command."""
    if not (named := re.fullmatch(r"([^\s=/'\"]+)=(\S.*)", text, re.S)):
        return Runner(text, text)
    value, *rest = shlex.split(named[2])
    starts_a_command = bool(rest) and ("=" in rest[0] or shutil.which(rest[0]))
    sets_a_variable = starts_a_command and not shutil.which(value) and "=" not in value
    return Runner(text, text) if sets_a_variable else Runner(named[1], named[2])


def race(collection: Collection, runners: Sequence[Runner], runs: int) -> list[ProcessTime]:
    first = Collection(collection.name, [collection.batches[0][:1]])
    start_ups = _in_turns(first, runners, RUNS)
    times = []
    for runner, turns, starts in zip(
        runners, _in_turns(collection, runners, runs), start_ups, strict=True
    ):
        seconds, solved = zip(*turns, strict=True)
        median, start_up = statistics.median(seconds), min(seconds for seconds, _ in starts)
        times.append(
            ProcessTime(collection, runner, min(solved), median, spread(seconds), start_up)
        )
    return times


def _in_turns(
    collection: Collection, runners: Sequence[Runner], runs: int
) -> list[tuple[tuple[float, int], ...]]:
    """For each runner, each of its turns. Taking turns evens out a machine's changes of speed."""
    with tempfile.TemporaryFile() as puzzles:
        for batch in collection.batches:
            lines = batch.cells.replace(b"0", b".") if batch.is_plain else b""
            puzzles.write(lines or "".join(f"{puzzle}\n" for puzzle in batch).encode())
        rounds = [[_turn(runner, puzzles, collection) for runner in runners] for _ in range(runs)]
    return list(zip(*rounds, strict=True))


def _turn(runner: Runner, puzzles: IO[bytes], collection: Collection) -> tuple[float, int]:
    """The seconds that one run takes, and how many puzzles it solves."""
    puzzles.seek(0)
    puzzles.flush()
    with tempfile.TemporaryFile() as answers:
        start = time.perf_counter()
        process = subprocess.run(
            runner.command,
            shell=not runner.is_ours,
            stdin=puzzles,
            stdout=answers,
            stderr=subprocess.PIPE,
        )
        seconds = time.perf_counter() - start
        if process.returncode and not answers.seek(0, 2):
            said = process.stderr.decode(errors="replace").strip().splitlines() or ["no message"]
            raise OSError(f"{runner.name!r} failed with status {process.returncode}: {said[-1]}")
        answers.seek(0)
        counts = (_count_solved(b, answers, collection.is_random) for b in collection.batches)
        return seconds, sum(counts)


def _count_solved(batch: Chunk, answers: IO[bytes], is_random: bool) -> int:
    if not batch.is_plain:
        return sum(_solves(answers.readline().decode(errors="replace"), p) for p in batch)
    lines = [line[:81].ljust(82) for line in islice(answers, len(batch))]
    failed = unsolved(batch, b"".join(lines).ljust(len(batch.cells)))
    if is_random:  # for a grid that has no solution, any line is an answer
        failed = [n for n in failed if n >= len(lines) or solve(batch.puzzle(n))]
    return len(batch) - len(failed)


def _solves(line: str, puzzle: Puzzle) -> bool:
    grid = line.partition(" ")[0] if "," in str(puzzle) else line[: len(puzzle.cells)]
    try:
        return puzzle.is_solved_by(parse(grid, geometry=puzzle.geometry))
    except ParseError:
        return False


def race_table(races: Sequence[Sequence[ProcessTime]], style: str) -> str:
    """A row for each collection and runner. Ratios are to the first runner, which is ours."""
    table = []
    for times in races:
        for timed in times:
            ratio, ours = timed.ratio_to(times[0]), times[0].runner.name
            cells = {
                "collection": timed.collection.name,
                "solver": timed.runner.name,
                "puzzles": f"{len(timed.collection):,}",
                "solved": f"{timed.solved:,}",
                "whole process": duration(timed.seconds),
                "spread": percentage(timed.spread),
                "start-up": duration(timed.start_up),
                f"time / {ours}": _times(ratio) if ratio else "unequal work",
            }
            table.append(cells)
    return tabulated(table, style, names=2)


def _times(ratio: float) -> str:
    return f"{ratio:.2f}x" if ratio >= 0.1 else f"{ratio:#.2g}x"


def race_rows(times: Sequence[ProcessTime]) -> list[dict[str, Any]]:
    """The same as data: a row for each pair of one of ours and an outside one."""
    return [
        {
            "collection": ours.collection.name,
            "against": other.runner.command,
            "puzzles": len(ours.collection),
            "solved": ours.solved,
            "seconds": ours.seconds,
            "against_solved": other.solved,
            "against_seconds": other.seconds,
            "ratio": other.ratio_to(ours),
            "solver": ours.runner.name,
            "against_name": other.runner.name,
            "spread": ours.spread,
            "against_spread": other.spread,
            "start_up": ours.start_up,
            "against_start_up": other.start_up,
        }
        for ours in times
        for other in times
        if ours.runner.is_ours and not other.runner.is_ours
    ]


def copies_needed(times: Sequence[ProcessTime]) -> tuple[ProcessTime, int] | None:
    """If start-up decides the ratios: whose, and how many copies of the list would end that."""
    worst = max(times, key=lambda timed: timed.start_up / timed.seconds)
    if worst.start_up < _START_UP_SHARE * worst.seconds:
        return None
    solving = max(worst.seconds - worst.start_up, worst.start_up / 100)  # less is lost in noise
    copies = 9 * worst.start_up / solving  # start-up is then a tenth of the whole
    return worst, 10 ** math.ceil(math.log10(copies))
