"""`trace`: solve one puzzle, and keep everything that the solver did."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial

from .. import engines
from ..clues import parse_for
from ..formats import PuzzleLike, parse
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.results import Verdict
from ..runtime.timelimit import TimeLimit, checked_seconds
from ..solver import Solver
from ..text.english import counted, joined
from . import outline, replay
from .answers import check_answers
from .checker import Checker
from .events import Event
from .reference import ENOUGH, Reference
from .shapes import Halt
from .strategies import STRATEGIES, own_methods
from .tracer import Full, NotDepthFirst, Tracer
from .watchdog import Interrupted, call_within

MAX_EVENTS = 100_000  # more than anyone will read, and still a page of a few megabytes
# A trace has a cap, so it always ends soon. The checks around it must too, even on a huge grid.
CHECK_SECONDS = 5.0
_NAMES = {strategy: name for name, strategy in STRATEGIES.items()}


@dataclass(frozen=True)
class Trace:
    """A search for a first solution. `str()` draws it as a tree, and a notebook replays it.

    The `verdict` is solved, invalid or unsolvable; timeout or capped, if the search was cut short;
    unsound, if a fault of the solver's kept it from a right answer; or unchecked, if a user's
    solver found no solution, and no trusted engine could say in time whether there is one.
    """

    puzzle: Puzzle
    strategy: str
    verdict: Verdict
    events: tuple[Event, ...] = field(repr=False)
    _rules: tuple[str, ...] = field(repr=False)
    _badge: Verdict = field(repr=False)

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
    checked_seconds(timeout)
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
    result = search.run()
    if search.error:
        raise search.error
    if result.verdict == Verdict.TIMEOUT:
        raise TimeoutError(result.events[-1].text)
    return result


def _strategy(solver: type[Solver] | str | None) -> type[Solver]:
    if isinstance(solver, type) and issubclass(solver, Solver):
        return solver
    if solver is None or solver in STRATEGIES:
        return STRATEGIES[solver or "default"]
    raise ValueError(f"unknown solver {solver!r}: give a Solver or one of {', '.join(STRATEGIES)}")


def trace_in_depth(
    puzzle: Puzzle, strategy: type[Solver], timeout: float | None, max_events: int
) -> tuple[Trace, TracedSearch]:
    """A trace, and the search that made it. Errors in the user's code are in it, and not raised.

    `bench` puts the clues in one by one and seeks two solutions, and may so meet a fault that the
    usual trace does not. Then that longer search is the one returned.
    """
    usual = TracedSearch(puzzle, strategy, timeout, max_events)
    result = usual.run()
    is_finished = usual.outcome in (Verdict.SOLVED, Verdict.UNSOLVABLE)
    if usual.reference and is_finished and not usual.fault:
        full = TracedSearch(puzzle, strategy, usual.check_seconds, max(max_events, MAX_EVENTS))
        in_full = full.run(in_full=True)
        if full.fault:
            return in_full, full
    return result, usual


class TracedSearch:
    """One search with a tracer, and for a user's solver also a checker.

    Once it has run, `outcome` says how it stopped, and `fault` is its first wrong step, if any.
    """

    def __init__(
        self, puzzle: Puzzle, solver: Solver | type[Solver], timeout: float | None, max_events: int
    ) -> None:
        self.puzzle = puzzle
        self.solver = solver
        self.strategy = solver if isinstance(solver, type) else type(solver)
        is_built_in = solver in STRATEGIES.values()  # an instance may have been changed
        self.check_seconds = min(timeout or CHECK_SECONDS, CHECK_SECONDS)
        self.reference = None if is_built_in else Reference(puzzle, self.check_seconds)
        self.timeout = timeout
        self.tracer = Tracer(puzzle, max_events)
        self.stuck_in = ""  # the user's line that was running, if it had to be interrupted
        self.fault: Event | None = None
        self.error: BaseException | None = None  # one that the user's code raised
        self.is_solved = False

    def run(self, *, in_full: bool = False) -> Trace:
        """Search, and give the trace. `in_full` takes the clues one by one, for two solutions."""
        try:
            if self.reference:
                self.search_and_check(self.reference, in_full)
            else:
                self.tracer.time_limit = TimeLimit(self.timeout)
                self.is_solved = any(self.tracer.solutions(self.strategy(self.puzzle.geometry)))
            self.outcome = self.conclusion()
        except Full:
            self.outcome = Verdict.CAPPED
        except TimeoutError as error:
            self.outcome = Verdict.TIMEOUT
            self.stuck_in = str(error) if isinstance(error, Interrupted) else ""
        verdict = badge = Verdict.UNSOUND if self.fault else self.outcome
        has_others = False
        if self.is_solved:
            verdict = Verdict.SOLVED
            reference = self.reference or Reference(self.puzzle, self.check_seconds)
            has_others = len(reference.solutions) > 1
        if has_others and not self.fault:
            badge = Verdict.MULTIPLE
        end = Event(
            "end",
            self.ending(has_others) + self.about_constraints(),
            depth=self.tracer.events[-1].depth,
        )
        events, rules = (*self.tracer.events, end), tuple(self.tracer.rule_names)
        name = _NAMES.get(self.strategy, self.strategy.__name__)
        return Trace(self.puzzle, name, verdict, events, rules, badge)

    def search_and_check(self, reference: Reference, in_full: bool) -> None:
        tracer = self.tracer
        checker = Checker(reference, lambda: len(tracer.events))
        try:
            reference.adopt_constraints(self.solver)
            call_within(self.timeout, partial(self.search, checker, in_full))
        except (Full, TimeoutError, NotDepthFirst):
            raise  # no fault of the user's solver
        except (Exception, SystemExit) as error:
            checker.report_error(error)
            self.error = None if isinstance(error, Halt) else error
        finally:
            self.fault, self.is_solved = checker.fault, bool(checker.found)
            if self.fault:
                tracer.insert_fault(self.fault, checker.fault_step)

    def search(self, checker: Checker, in_full: bool) -> None:
        self.tracer.time_limit = time_limit = TimeLimit(self.timeout)
        # The checker is inside the tracer, which therefore never sees a malformed value.
        answers = self.tracer.solutions(checker.watch(self.solver, time_limit), in_full)
        check_answers(checker, answers, ENOUGH if in_full else 1)

    def conclusion(self) -> Verdict:
        """The verdict of a search that ran to its end."""
        if self.is_solved:
            return Verdict.SOLVED
        if self.puzzle.conflicts():
            return Verdict.INVALID
        return Verdict.UNCHECKED if self.lacks_reference() else Verdict.UNSOLVABLE

    def lacks_reference(self) -> bool:
        """Whether a user's solver went unchecked, as no solution was found for it in time."""
        return bool(self.reference and self.reference.timed_out and not self.reference.solutions)

    def ending(self, has_other_solutions: bool) -> str:
        """The sentence of the last event."""
        kinds = [event.kind for event in self.tracer.events]
        effort = " and ".join(counted(kinds.count(kind), kind) for kind in ("guess", "backtrack"))
        caveat = f" {self.why_unchecked()}" if self.lacks_reference() and not self.fault else ""
        match self.outcome:
            case Verdict.CAPPED:
                cap = counted(self.tracer.max_events, "event")
                return f"Stopped after {effort}: the trace is capped at {cap}.{caveat}"
            case Verdict.TIMEOUT:
                where = f" in {self.stuck_in}, which does not return" if self.stuck_in else ""
                return f"Stopped after {effort}: the time limit ran out{where}.{caveat}"
            case Verdict.SOLVED if has_other_solutions and self.fault and self.fault.digit:
                excuse = "To lose another solution is right only for a rule in constraints()"
                return f"Solved with {effort}. {excuse}."
            case Verdict.SOLVED if has_other_solutions:
                return f"Solved with {effort}, but this is only one of the puzzle's solutions."
            case Verdict.SOLVED:
                return f"Solved with {effort}."
            case _ if self.fault:
                return f"No right answer after {effort}: the fault is the strategy's."
            case Verdict.INVALID:
                return f"No solution: {self.puzzle.conflicts()[0]}."
            case Verdict.UNCHECKED:
                return f"The strategy gave up after {effort}, but may be wrong.{caveat}"
        return f"No solution: nothing is left to try after {effort}."

    def about_constraints(self) -> str:
        """A sentence to follow the ending, if it rests on constraints that the user has added."""
        if not (self.reference and self.reference.own_constraints):
            return ""
        return f" The puzzle's rules here include your {joined(self.reference.own_constraints)}."

    def why_unchecked(self) -> str:
        own = joined(own_methods(self.strategy, self.tracer.rule_names)) or "solver"
        advice = engines.advice(self.puzzle.geometry)
        text = (
            f"Its steps rest on your code ({own}), and could not be checked: "
            f"the trusted engine found no answer in {self.check_seconds:g} s. "
            "To check them, run `norvig solve` on this puzzle, or trace an easier one"
        )
        return f"{text}; {advice}." if advice else f"{text}."
