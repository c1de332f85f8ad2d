"""Checking the answers that were timed, after the clock has stopped."""

from __future__ import annotations

from collections.abc import Sequence

from .. import engines
from ..engines.base import Answer, Engine
from ..engines.python import PythonEngine
from ..puzzle import Puzzle
from ..results import TIMED_OUT, verdict_of
from ..solver import Solver
from ..study import STRATEGIES, attempt

SOLVED = ("unique", "multiple", "solved")

_WATCHED = 100  # puzzles on which a user's class is watched, even if its answers are right


def strategy_of(engine: Engine) -> type[Solver] | None:
    """The class behind an engine, unless it is the plain `Solver` or no `Solver` at all."""
    if isinstance(engine, PythonEngine) and engine.strategy is not Solver:
        return engine.strategy
    return None


def verdicts(
    engine: Engine, puzzles: Sequence[Puzzle], answers: Sequence[Answer], limit: int, timeout: float
) -> list[str]:
    """Each answer's verdict; or "wrong", if its solution or its count does not stand the check."""
    pairs = list(zip(puzzles, answers, strict=True))
    not_solved = {
        n for n, (p, a) in enumerate(pairs) if a.solution and not p.is_solved_by(a.solution)
    }
    return [
        "wrong"
        if (answer.found > 0 and n in not_solved)
        or _is_disputed(engine, puzzle, answer, limit, timeout)
        else verdict_of(answer.found, limit, answer.found <= 0 and bool(puzzle.conflicts()))
        for n, (puzzle, answer) in enumerate(pairs)
    ]


def _is_disputed(
    engine: Engine, puzzle: Puzzle, answer: Answer, limit: int, timeout: float
) -> bool:
    """A count cannot be checked as a solution can, so ask another engine for its own.

    Every count of a strategy is checked. An engine's is checked only where it finds nothing.
    """
    if answer.found == TIMED_OUT or (answer.found > 0 and not strategy_of(engine)):
        return False
    trusted = engines.choose("auto", puzzle.geometry)
    trusted = engines.load("python") if trusted is engine else trusted
    return trusted.answer(puzzle, limit, timeout).found not in (answer.found, TIMED_OUT)


def first_fault(
    engine: Engine, judged: Sequence[tuple[str, Puzzle, str]], timeout: float
) -> str | None:
    """Where and how a solver first goes wrong, given each puzzle's source and verdict."""
    strategy = strategy_of(engine)
    suspects = [entry for entry in judged if entry[2] == "wrong"][:1]
    if strategy not in (None, *STRATEGIES.values()):
        suspects += [entry for entry in judged[:_WATCHED] if entry[2] != "timeout"]
        suspects += [entry for entry in judged if entry[2] == "timeout"][:1]  # it may go in circles
    for source, puzzle, verdict in suspects:
        if strategy and (fault := attempt(strategy, puzzle, timeout=timeout).fault):
            return f"{source}: {fault}"
        if verdict == "wrong":
            return f"{source}: its answer is wrong"
    return None
