"""The measurements behind the timing tables."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from .. import engines, sources
from ..engines.base import Engine
from ..engines.python import PythonEngine
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..running.stream import batches_of
from ..solver import Solver
from ..study.strategies import STRATEGIES
from .collection import Collection
from .measure import Settings, measure
from .table import Timings

__all__ = ["Timings", "bench"]

SolverLike = str | type[Solver] | Solver


def bench(
    puzzles: Any,
    *,
    solvers: Iterable[SolverLike] | Mapping[str, SolverLike] | None = None,
    first: bool = False,
    geometry: Geometry | None = None,
    timeout: float | None = None,
    sample: int | None = None,
) -> Timings:
    """Time some puzzles, a file or a bundled collection, and verify every answer.

    `solvers` are names of engines or strategies, or `Solver` subclasses; a dict gives them labels.
    By default they are the Python solver and the fastest engine at hand.
    """
    if sample is not None and sample < 1:
        raise ValueError(f"sample must be 1 or more, not {sample!r}")
    if isinstance(puzzles, Puzzle):
        raise TypeError("bench takes many puzzles, such as a list, a path or a collection's name")
    if isinstance(puzzles, str | os.PathLike):
        name = os.path.basename(sources.name_of(puzzles))
        collection = Collection(name, batches_of(sources.read(puzzles, geometry=geometry)))
    else:
        collection = Collection("puzzles", batches_of(puzzles, geometry))
    return compare([collection], solvers, Settings(first, timeout, sample))


def compare(
    collections: Iterable[Collection],
    solvers: Iterable[SolverLike] | Mapping[str, SolverLike] | None,
    settings: Settings,
) -> Timings:
    solvers = [solvers] if isinstance(solvers, str | type | Solver) else solvers or []
    labelled = solvers.items() if isinstance(solvers, Mapping) else [("", s) for s in solvers]
    measurements = []
    for collection in collections:
        if not len(collection):
            raise ValueError("there are no puzzles to time")
        chosen = [_engine(solver, label, collection) for label, solver in labelled]
        for engine in chosen or _default_engines(collection):
            measurements.append(measure(collection, engine, settings))
    return Timings(measurements)


def _default_engines(collection: Collection) -> list[Engine]:
    return list(dict.fromkeys(_engine(name, "", collection) for name in ("python", "auto")))


def _engine(solver: SolverLike, label: str, collection: Collection) -> Engine:
    if isinstance(solver, str) and solver in engines.NAMES:
        suited = {engines.choose(solver, geometry) for geometry in collection.geometries()}
        return suited.pop() if len(suited) == 1 else engines.load("python")
    if isinstance(solver, str) and solver in STRATEGIES:
        return PythonEngine(STRATEGIES[solver], label or solver)
    strategy = type(solver) if isinstance(solver, Solver) else solver
    if not (isinstance(strategy, type) and issubclass(strategy, Solver)):
        names = ", ".join([*engines.NAMES, *STRATEGIES])
        raise ValueError(f"{solver!r} is neither a Solver subclass nor one of {names}")
    return PythonEngine(strategy, label or strategy.__name__)
