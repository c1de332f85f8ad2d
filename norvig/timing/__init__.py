"""Timing tables. A solver under test is given puzzles and gives answers, which are then checked.

solvers, collection        what is timed (an engine, a strategy, a function or a command), on what
row                        one solver on one collection: it picks a `Timer`, and sums up its runs
per_puzzle, in_memory      the timers for one puzzle at a time; a user's code runs in a `child`
whole_process, commands    the timer for a whole list; `__main__` makes a command of any solver
judging                    the independent check of every answer
measurement, timings       the figures of a row, and of the whole table
table, notes, plot, figure showing them
baseline, machine          comparing them with an earlier run's
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..api import read
from ..batch.iterators import chunks_of
from ..geometry import Geometry
from ..runtime.timelimit import checked_seconds
from ..solver import Solver
from .baseline import TOLERANCE, Baseline
from .collection import Collection
from .row import Row
from .solvers import Contender, Settings, SolverLike, command, contender
from .timings import Timings

__all__ = ["Timings", "bench"]

RUNS_FOR_A_SPREAD = 3  # the fewest that have a median too


def bench(
    puzzles: Any,
    *,
    solvers: Iterable[SolverLike] | Mapping[str, SolverLike] | None = None,
    against: str | Iterable[str] | Mapping[str, str] = (),
    first: bool = False,
    geometry: Geometry | None = None,
    timeout: float | None = None,
    sample: int | None = None,
    repeat: int | None = None,
    baseline: str | os.PathLike[str] | None = None,
    tolerance: float = TOLERANCE,
) -> Timings:
    """Time some puzzles, a file or a bundled collection, or a dict of those by name.

    `solvers` are names of engines or strategies, `Solver` subclasses, functions from a line to its
    solution, or `FILE.py:name` for either of those. `against` are shell commands. A dict gives
    them labels. `baseline` is the JSON of an earlier run, and `tolerance` a percentage.
    """
    for name, number in (("sample", sample), ("repeat", repeat)):
        if number is not None and number < 1:
            raise ValueError(f"{name} must be 1 or more, not {number!r}")
    checked_seconds(timeout)
    named = puzzles if isinstance(puzzles, Mapping) else {"": puzzles}
    collections = [_collection(str(name), given, geometry) for name, given in named.items()]
    contenders = [contender(solver, label) for label, solver in _labelled(solvers or ())]
    contenders += [command(text, label) for label, text in _labelled(against)]
    earlier = None if baseline is None else Baseline(baseline, tolerance)
    return compare(collections, contenders, Settings(first, timeout, sample, repeat), earlier)


def compare(
    collections: Sequence[Collection],
    contenders: list[Contender],
    settings: Settings,
    baseline: Baseline | None = None,
) -> Timings:
    """Time each contender on each collection.

    An outside command can only be timed as a whole process, so beside one the others are too. With
    commands alone, the fastest engine is added as a yardstick. With no contender at all, that
    engine is timed against the Python one.
    """
    if not collections or not all(map(len, collections)):
        raise ValueError("there are no puzzles to time")
    has_commands = any(each.shell_command for each in contenders)
    if all(each.shell_command for each in contenders):  # or there are none
        yardstick = replace(contender("auto" if has_commands else "python"), is_yardstick=True)
        contenders = [yardstick, *(contenders or [contender("auto")])]
    rows = []
    for collection in collections:
        # Without the kernel, "auto" is the Python engine, whose row is then no mere yardstick.
        suited = {replace(c, is_yardstick=False): c for c in (c.on(collection) for c in contenders)}
        rows += [Row(collection, each, settings, has_commands) for each in suited.values()]
    if baseline:
        baseline.check([row.setup for row in rows])
    _run(rows, settings.repeat or (RUNS_FOR_A_SPREAD if has_commands or baseline else 1))
    if baseline and not settings.repeat:  # a row that looks slower gets a second chance
        gated = [row for row in rows if not row.setup.is_yardstick]
        _run([r for r in gated if not baseline.is_matched(r.setup, r.rates)], RUNS_FOR_A_SPREAD)
    return Timings(rows, baseline)


def _run(rows: list[Row], times: int) -> None:
    for _ in range(times):
        for row in rows:  # in turns, to even out a machine's changes of speed
            row.run()


def _collection(name: str, puzzles: Any, geometry: Geometry | None) -> Collection:
    if isinstance(puzzles, str | os.PathLike):
        chunks = read(puzzles, geometry=geometry).chunks()
        return Collection(name or os.path.basename(puzzles), chunks, os.fspath(puzzles))
    return Collection(name or "puzzles", chunks_of(puzzles, geometry))


def _labelled(given: Any) -> list[tuple[str, Any]]:
    """The (label, solver) pairs of a dict, a list or one solver. Only a dict gives labels."""
    if isinstance(given, Mapping):
        return list(given.items())
    is_one = isinstance(given, str | Solver) or callable(given)
    return [("", each) for each in ([given] if is_one else given)]
