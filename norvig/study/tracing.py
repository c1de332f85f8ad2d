"""`trace`: solve one puzzle, and keep everything that the solver did."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..geometry import Geometry
from ..puzzle import Puzzle
from ..reading import PuzzleLike, parse, parse_for
from ..solver import Solver
from . import outline, replay
from .events import Event
from .search import TracedSearch
from .strategies import STRATEGIES, strategy_name

MAX_EVENTS = 100_000  # more than anyone will read, and still a page of a few megabytes


@dataclass(frozen=True)
class Trace:
    """A search for a first solution. `str()` draws it as a tree, and a notebook replays it.

    The `verdict` is solved, invalid or unsolvable; timeout or capped, if the search was cut short;
    unsound, if a fault of the solver's kept it from a right answer; or unchecked, if a user's
    solver found no solution, and no trusted engine could say in time whether there is one.
    """

    puzzle: Puzzle
    strategy: str
    verdict: str
    events: tuple[Event, ...] = field(repr=False)
    _rules: tuple[str, ...] = field(repr=False)
    _badge: str = field(repr=False)

    @classmethod
    def of(cls, search: TracedSearch) -> Trace:
        name, rules = strategy_name(search.strategy), tuple(search.tracer.rule_names)
        badge = search.verdict()
        if search.fault:
            badge = "unsound"
        elif search.has_other_solutions:
            badge = "multiple"
        return cls(search.puzzle, name, search.verdict(), search.events(), rules, badge)

    def text(self, *, verbose: bool = False) -> str:
        """The candidates that the clues leave, then the search. `verbose` adds every step."""
        return outline.text(self.puzzle, self.events, self._rules, verbose)

    def html(self) -> str:
        """A page that replays the search, and needs no other file."""
        return replay.page(self.puzzle, self.events, self.strategy, self._badge)

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return replay.framed(self.html(), self.events)


def trace(
    puzzle: PuzzleLike,
    *,
    solver: Solver | type[Solver] | str | None = None,
    geometry: Geometry | None = None,
    timeout: float | None = None,
    max_events: int = MAX_EVENTS,
) -> Trace:
    """Watch `solver`, which may be a subclass, an instance or the name of a strategy.

    The search stops at its first solution, or after `max_events`; one more event says which. If
    a solver of your own goes wrong, an event of the kind "fault" says where and how.
    """
    if max_events < 1:
        raise ValueError(f"max_events must be at least 1, not {max_events}")
    if isinstance(solver, Solver):
        if geometry not in (None, solver.geometry):
            raise ValueError(f"the solver is for {solver.geometry}, not {geometry}")
        if geometry:
            puzzle = parse(puzzle, geometry=geometry)
        puzzle = parse_for(puzzle, solver.geometry)
    else:
        puzzle, solver = parse(puzzle, geometry=geometry), _strategy(solver)
    search = TracedSearch(puzzle, solver, timeout, max_events)
    if search.error:
        raise search.error
    result = Trace.of(search)
    if result.verdict == "timeout":
        raise TimeoutError(result.events[-1].text)
    return result


def _strategy(solver: type[Solver] | str | None) -> type[Solver]:
    if isinstance(solver, type) and issubclass(solver, Solver):
        return solver
    if solver is None or solver in STRATEGIES:
        return STRATEGIES[solver or "default"]
    raise ValueError(f"unknown solver {solver!r}: give a Solver or one of {', '.join(STRATEGIES)}")
