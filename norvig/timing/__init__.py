"""Timing tables.

collection              the puzzles of a row
measure, verdicts       timing them in this process, and checking the answers
race                    timing whole processes, ours and others'
table, plot, machine    showing the figures
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

from .. import api, engines
from ..engines.base import Engine
from ..engines.python import PythonEngine
from ..geometry import Geometry
from ..rows import chunks_of
from ..solver import Solver
from ..study.strategies import STRATEGIES
from .collection import Collection
from .machine import machine
from .measure import RowTimer, Settings
from .plot import Curve, plot
from .table import Row, slowest_table, timing_table

__all__ = ["Timings", "bench"]

SolverLike = str | type[Solver] | Solver
Solvers = Iterable[SolverLike] | Mapping[str, SolverLike] | None


class Timings:
    """`rows` holds a dict of figures, with times in seconds, for each collection and solver."""

    def __init__(self, timers: Sequence[RowTimer]) -> None:
        self.rows: list[Row] = [timer.row() | machine() for timer in timers]
        self._singles = [timer.singles for timer in timers]

    @property
    def each(self) -> list[Row]:
        """A dict for each puzzle that each solver was timed on."""
        return [
            {
                "source": single.source,
                "engine": row["engine"],
                "seconds": single.seconds,
                "guesses": single.guesses,
                "verdict": single.verdict,
            }
            for row, singles in zip(self.rows, self._singles, strict=True)
            for single in singles
        ]

    def table(self, tablefmt: str = "simple") -> str:
        """In any of tabulate's styles."""
        return timing_table(self.rows, tablefmt)

    def slowest(self, tablefmt: str = "simple") -> str:
        """A table of each row's slowest puzzles, by line."""
        return slowest_table(self.rows, tablefmt)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Save a picture of how the times of single puzzles are spread."""
        curves = [
            Curve(
                f"{row['collection']}, {row['engine']}",
                [single.seconds for single in singles],
                row["timeouts"],
            )
            for row, singles in zip(self.rows, self._singles, strict=True)
            if not row["unsound"]
        ]
        plot(curves, path)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def _faults(self) -> list[str]:
        """A sentence for each row that is marked as unsound."""
        return [f"{row['engine']} is unsound. {row['unsound']}" for row in self if row["unsound"]]

    def __str__(self) -> str:
        return "\n\n".join([self.table(), *self._faults()])

    def _repr_html_(self) -> str:
        return self.table("html") + "".join(f"<p>{escape(fault)}</p>" for fault in self._faults())


def bench(
    puzzles: Any,
    *,
    solvers: Solvers = None,
    first: bool = False,
    geometry: Geometry | None = None,
    timeout: float | None = None,
    sample: int | None = None,
) -> Timings:
    """Time some puzzles, a file or a bundled collection, or a dict of those by name.

    `solvers` are names of engines or strategies, or `Solver` subclasses; a dict gives them labels.
    By default they are the Python solver and the fastest engine at hand. Every answer is verified.
    """
    if sample is not None and sample < 1:
        raise ValueError(f"sample must be 1 or more, not {sample!r}")
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout must be a number of seconds, not {timeout!r}")
    named = puzzles if isinstance(puzzles, Mapping) else {"": puzzles}
    collections = [_collection(str(name), given, geometry) for name, given in named.items()]
    return compare(collections, solvers, Settings(first, timeout, sample))


def _collection(name: str, puzzles: Any, geometry: Geometry | None) -> Collection:
    if isinstance(puzzles, str | os.PathLike):
        batches = chunks_of(api.read(puzzles, geometry=geometry))
        return Collection(name or os.path.basename(puzzles), batches)
    collection = Collection(name or "puzzles", chunks_of(puzzles, geometry))
    collection.label = name
    return collection


def compare(collections: Sequence[Collection], solvers: Solvers, settings: Settings) -> Timings:
    if not collections or not all(map(len, collections)):
        raise ValueError("there are no puzzles to time")
    solvers = [solvers] if isinstance(solvers, str | type | Solver) else solvers or []
    labelled = list(solvers.items() if isinstance(solvers, Mapping) else (("", s) for s in solvers))
    timers = []
    for collection in collections:
        chosen = [_engine(label, solver, collection) for label, solver in labelled]
        usual = dict(_engine("", name, collection) for name in ("python", "auto"))
        timers += [RowTimer(collection, *named, settings) for named in chosen or usual.items()]
    for _ in range(settings.repeat):  # in turns, to even out a machine's changes of speed
        for timer in timers:
            timer.run()
    return Timings(timers)


def _engine(label: str, solver: SolverLike, collection: Collection) -> tuple[str, Engine]:
    """The engine that a solver stands for, with its name in the table."""
    if isinstance(solver, str) and solver in engines.NAMES:
        suited = {engines.choose(solver, geometry) for geometry in collection.geometries()}
        engine = suited.pop() if len(suited) == 1 else engines.load("python")
        return label if label not in ("", "auto") else engine.name, engine
    if isinstance(solver, str) and solver in STRATEGIES:
        return label or solver, PythonEngine(STRATEGIES[solver])
    strategy = type(solver) if isinstance(solver, Solver) else solver
    if not (isinstance(strategy, type) and issubclass(strategy, Solver)):
        names = ", ".join([*engines.NAMES, *STRATEGIES])
        raise ValueError(f"{solver!r} is neither a Solver subclass nor one of {names}")
    return label or strategy.__name__, PythonEngine(strategy)
