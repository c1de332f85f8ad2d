"""`trace`: solve one puzzle, and keep everything that the solver did."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..geometry import Geometry
from ..puzzle import Puzzle
from ..reading import PuzzleLike, parse, parse_for
from ..solver import Solver
from . import outline, replay
from .events import Event
from .recorder import Full, Recorder
from .strategies import STRATEGIES
from .tracer import Tracer

MAX_EVENTS = 100_000


@dataclass(frozen=True)
class Trace:
    """A search for a first solution. `str()` draws it as a tree, and a notebook replays it.

    The `verdict` is solved, invalid or unsolvable, or, if the search was cut short, timeout or
    capped.
    """

    puzzle: Puzzle
    strategy: str
    verdict: str
    events: tuple[Event, ...] = field(repr=False)

    def text(self, *, verbose: bool = False) -> str:
        """The candidates that the clues leave, then the search. `verbose` adds every step."""
        return outline.text(self.puzzle, self.events, verbose)

    def html(self) -> str:
        """A page that replays the search, and needs no other file."""
        return replay.page(self.puzzle, self.events, self.strategy, self.verdict == "solved")

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return replay.framed(self.html())


def trace(
    puzzle: PuzzleLike,
    *,
    solver: Solver | type[Solver] | str | None = None,
    geometry: Geometry | None = None,
    timeout: float | None = None,
    max_events: int = MAX_EVENTS,
) -> Trace:
    """Watch `solver`, which may be a subclass, an instance or the name of a strategy.

    The search stops at its first solution, or after `max_events`; one more event says which.
    """
    result = record(puzzle, solver, geometry, timeout, max_events)
    if result.verdict == "timeout":
        raise TimeoutError(result.events[-1].text)
    return result


def record(
    puzzle: PuzzleLike,
    solver: Solver | type[Solver] | str | None,
    geometry: Geometry | None,
    timeout: float | None,
    max_events: int,
) -> Trace:
    """The same, but if time runs out, the trace holds what had happened by then."""
    if max_events < 1:
        raise ValueError(f"max_events must be at least 1, not {max_events}")
    if isinstance(solver, Solver):
        if geometry not in (None, solver.geometry):
            raise ValueError(f"the solver is for {solver.geometry}, not {geometry}")
        puzzle = parse_for(
            parse(puzzle, geometry=geometry) if geometry else puzzle, solver.geometry
        )
    else:
        puzzle = parse(puzzle, geometry=geometry)
        solver = _strategy(solver)(puzzle.geometry)
    recorder = Recorder(puzzle, max_events)
    verdict, outcome = _run(Tracer.watching(solver, recorder, timeout), puzzle, recorder)
    end = Event("end", outcome, depth=recorder.events[-1].depth)
    return Trace(puzzle, _name(type(solver)), verdict, (*recorder.events, end))


def _strategy(solver: type[Solver] | str | None) -> type[Solver]:
    if isinstance(solver, type) and issubclass(solver, Solver):
        return solver
    if solver is None or solver in STRATEGIES:
        return STRATEGIES[solver or "default"]
    raise ValueError(f"unknown solver {solver!r}: give a Solver or one of {', '.join(STRATEGIES)}")


def _name(strategy: type[Solver]) -> str:
    return next((name for name in STRATEGIES if STRATEGIES[name] is strategy), strategy.__name__)


def _run(tracer: Tracer, puzzle: Puzzle, recorder: Recorder) -> tuple[str, str]:
    """Search, and return the verdict and a sentence on it."""
    clues = _counted(sum(map(bool, puzzle.cells)), "clue", "clues")
    rest = "any of its pencil marks" if puzzle.marks else "any digit"
    recorder.add(Event("start", f"Start from {clues}; every other square may hold {rest}."))
    try:
        solution = next(tracer.search(tracer.parse_grid(puzzle)), None)
    except Full:
        cap = f"{recorder.max_events:,}"
        return "capped", f"Stopped after {_effort(recorder)}: the trace is capped at {cap} events."
    except TimeoutError:
        return "timeout", f"Stopped after {_effort(recorder)}: the time limit ran out."
    if solution:
        return "solved", f"Solved with {_effort(recorder)}."
    if conflicts := puzzle.conflicts():
        return "invalid", f"No solution: {conflicts[0]}."
    return "unsolvable", f"No solution: nothing is left to try after {_effort(recorder)}."


def _effort(recorder: Recorder) -> str:
    kinds = [event.kind for event in recorder.events]
    guesses = _counted(kinds.count("guess"), "guess", "guesses")
    return f"{guesses} and {_counted(kinds.count('backtrack'), 'backtrack', 'backtracks')}"


def _counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"
