"""Timing tables. A solver under test is given puzzles and gives answers, which are then checked.

solvers                 the four sorts: an engine, a strategy, a function and a command
collection, row         the puzzles; one solver's figures on them, from `singles` or `processes`
singles, in_memory      timing one puzzle at a time; code that is not ours runs in a `child`
processes, commands     timing a whole list as one process; `__main__` makes one of any solver
judging                 the independent check of every answer
timings, table, plot    showing the figures
baseline, machine       comparing them with an earlier run's
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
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

_RUNS_FOR_A_SPREAD = 3  # the fewest that have a median too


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
    """An outside command can only be timed as a whole process. Beside one, so are the others."""
    if not collections or not all(map(len, collections)):
        raise ValueError("there are no puzzles to time")
    has_commands = any(each.shell_command for each in contenders)
    if all(each.shell_command for each in contenders):
        usual = ["auto"] if has_commands else ["python", "auto"]
        contenders = [*map(contender, usual), *contenders]
    rows = []
    for collection in collections:
        suited = dict.fromkeys(each.on(collection) for each in contenders)
        rows += [Row(collection, each, settings, has_commands) for each in suited]
    if baseline:
        baseline.check([row.setup() for row in rows])
    for _ in range(settings.repeat or (_RUNS_FOR_A_SPREAD if has_commands or baseline else 1)):
        for row in rows:  # in turns, to even out a machine's changes of speed
            row.run()
    return Timings(rows, baseline)


def _collection(name: str, puzzles: Any, geometry: Geometry | None) -> Collection:
    if isinstance(puzzles, str | os.PathLike):
        chunks = read(puzzles, geometry=geometry).chunks()
        return Collection(name or os.path.basename(puzzles), chunks)
    return Collection(name or "puzzles", chunks_of(puzzles, geometry))


def _labelled(given: Any) -> list[tuple[str, Any]]:
    if isinstance(given, Mapping):
        return list(given.items())
    is_one = isinstance(given, str | Solver) or callable(given)
    return [("", each) for each in ([given] if is_one else given)]
