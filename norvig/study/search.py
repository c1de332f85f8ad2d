"""One traced search, from its first event to its verdict. A user's own solver is checked too."""

from __future__ import annotations

from functools import cached_property

from .. import engines
from ..puzzle import Puzzle
from ..solver import Solver
from ..timelimit import TimeLimit
from .attempts import attempt
from .checker import Checker, Halt
from .events import Event, Fault
from .reference import ENOUGH, Reference
from .shapes import Misuse
from .strategies import STRATEGIES, own_methods
from .tracer import Full, NotDepthFirst, Tracer
from .words import counted, joined

# A trace has a cap, so it always ends soon. The checks around it must too, even on a huge grid.
CHECK_SECONDS = 5.0

IN_FULL = (
    "Only a full solve shows this strategy's fault, so this trace takes the clues one by one, "
    "and goes on to look for a second solution."
)


class TracedSearch:
    """A search that has run. Its `outcome` says how it stopped, with or without a `fault`."""

    def __init__(
        self,
        puzzle: Puzzle,
        solver: Solver | type[Solver],
        timeout: float | None,
        max_events: int,
        *,
        in_full: bool = False,
    ) -> None:
        """`in_full` is the search of `attempt`: the clues one by one, and two solutions."""
        self.puzzle = puzzle
        self.strategy = solver if isinstance(solver, type) else type(solver)
        self.is_checked = solver not in STRATEGIES.values()  # an instance may have been changed
        self.check_seconds = min(timeout or CHECK_SECONDS, CHECK_SECONDS)
        self.fault: Fault | None = None
        self.is_fault_traced = True
        self.error: Exception | None = None  # one that the user's code raised
        self.is_solved = False
        reference = self.reference if self.is_checked else None  # before the clock starts
        self.tracer = Tracer(puzzle, max_events, TimeLimit(timeout))
        if in_full:
            self.tracer.takes_clues_together = False
            self.tracer.events[0] = Event("start", f"{self.tracer.events[0]} {IN_FULL}")
        try:
            if reference:
                self.run_checked(solver, reference, ENOUGH if in_full else 1)
            else:
                self.is_solved = any(self.tracer.solutions(self.strategy(puzzle.geometry)))
            self.outcome = "solved" if self.is_solved else self.without_solution()
        except Full:
            self.outcome = "capped"
        except TimeoutError:
            self.outcome = "timeout"

    @cached_property
    def reference(self) -> Reference:
        return Reference(self.puzzle, self.check_seconds)

    def run_checked(self, solver: Solver | type[Solver], reference: Reference, limit: int) -> None:
        tracer = self.tracer
        checker = Checker(self.puzzle, reference, tracer.time_limit, lambda: len(tracer.events))
        try:
            # The checker is inside the tracer, which therefore never sees a malformed value.
            checker.check_answers(tracer.solutions(checker.watch(solver)), limit)
        except (Full, TimeoutError, NotDepthFirst):
            raise  # no fault of the user's solver
        except (Halt, Misuse) as error:
            checker.report_error(error)
        except Exception as error:
            checker.report_error(error)
            self.error = error
        finally:
            self.fault, self.is_solved = checker.fault, bool(checker.found)

    def without_solution(self) -> str:
        if self.puzzle.conflicts():
            return "invalid"
        return "unchecked" if self.lacks_reference else "unsolvable"

    @property
    def lacks_reference(self) -> bool:
        """Whether a user's solver ran with no solution to hold it to, though there may be one."""
        return self.is_checked and self.reference.timed_out and not self.reference.solutions

    @property
    def has_other_solutions(self) -> bool:
        return self.is_solved and len(self.reference.solutions) > 1

    def verdict(self) -> str:
        if self.is_solved:
            return "solved"
        return "unsound" if self.fault else self.outcome

    def events(self) -> tuple[Event, ...]:
        events = list(self.tracer.events)
        ending = self.ending()
        if self.fault and self.is_fault_traced:
            self.fault.insert_into(events)
        elif self.fault:
            ending += f" No step of this trace is wrong, but one of a full solve is. {self.fault}"
        return (*events, Event("end", ending, depth=events[-1].depth))

    def ending(self) -> str:
        kinds = [event.kind for event in self.tracer.events]
        effort = " and ".join(counted(kinds.count(kind), kind) for kind in ("guess", "backtrack"))
        caveat = f" {self.why_unchecked()}" if self.lacks_reference and not self.fault else ""
        match self.outcome:
            case "capped":
                cap = counted(self.tracer.max_events, "event")
                return f"Stopped after {effort}: the trace is capped at {cap}.{caveat}"
            case "timeout":
                return f"Stopped after {effort}: the time limit ran out.{caveat}"
            case "solved" if self.has_other_solutions and self.fault and self.fault.digit:
                excuse = "To lose another solution is right only for a rule that adds a constraint"
                return f"Solved with {effort}. {excuse}."
            case "solved" if self.has_other_solutions:
                return f"Solved with {effort}, but this is only one of the puzzle's solutions."
            case "solved":
                return f"Solved with {effort}."
            case _ if self.fault:
                return f"No right answer after {effort}: the fault is the strategy's."
            case "invalid":
                return f"No solution: {self.puzzle.conflicts()[0]}."
            case "unchecked":
                return f"The strategy gave up after {effort}, but may be wrong.{caveat}"
        return f"No solution: nothing is left to try after {effort}."

    def why_unchecked(self) -> str:
        own = own_methods(self.strategy, self.tracer.rule_names)
        text = (
            f"Its steps rest on your own {joined(own) or 'solver'}, and could not be checked: "
            f"the trusted engine found no answer in {self.check_seconds:g} s. "
            "To check them, run `norvig solve` on this puzzle, or trace an easier one"
        )
        advice = engines.advice(self.puzzle.geometry)
        return f"{text}; {advice}." if advice else f"{text}."


def search_for_fault(
    puzzle: Puzzle, strategy: type[Solver], timeout: float | None, max_events: int
) -> TracedSearch:
    """The usual search; or the full one, if that shows a fault and the usual one does not.

    A user who comes to see a fault that `bench` found should not be told that all is well.
    """
    usual = TracedSearch(puzzle, strategy, timeout, max_events)
    if not usual.is_checked or usual.fault or usual.outcome not in ("solved", "unsolvable"):
        return usual
    fault = attempt(strategy, puzzle, timeout=usual.check_seconds).fault
    if fault is None:
        return usual
    full = TracedSearch(puzzle, strategy, timeout, max_events, in_full=True)
    if full.fault:
        return full
    usual.fault, usual.is_fault_traced = fault, False  # it lies past the cap, or comes by chance
    return usual
