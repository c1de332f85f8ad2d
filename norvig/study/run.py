"""One traced search, from its first event to its verdict. A user's own solver is checked too."""

from __future__ import annotations

from functools import cached_property

from ..puzzle import Puzzle
from ..solver import Solver, Values
from ..timelimit import TimeLimit
from .blame import blame, trusted_solutions
from .checker import Checker
from .events import Event
from .recorder import Full, NotDepthFirst, Recorder
from .referee import Blame, Halt, Referee
from .strategies import STRATEGIES
from .tracer import Tracer
from .user_code import describe
from .words import counted

# A trace has a cap, so it always ends soon. The checks around it must too, even on a huge grid.
CHECK_SECONDS = 5.0


class TracedRun:
    """With `second_run`, a solver in which the trace shows no fault is tried as `bench` would."""

    def __init__(
        self,
        puzzle: Puzzle,
        solver: Solver | type[Solver],
        timeout: float | None,
        max_events: int,
        second_run: bool,
    ) -> None:
        self.puzzle = puzzle
        self.solver = solver
        self.strategy = solver if isinstance(solver, type) else type(solver)
        self.timeout = timeout
        self.second_run = second_run
        self.check_seconds = min(timeout or CHECK_SECONDS, CHECK_SECONDS)
        self.recorder = Recorder(puzzle, max_events)
        self.referee: Referee | None = None  # the built-in strategies need none
        self.error: Exception | None = None
        self.has_other_solutions = False

    @cached_property
    def solutions(self) -> list[Values]:
        return trusted_solutions(self.puzzle, self.check_seconds)

    def to_the_end(self) -> tuple[str, tuple[Event, ...]]:
        """Search, and return the verdict and the events."""
        if self.strategy not in STRATEGIES.values():
            self.referee = Referee(self.puzzle, self.solutions, clock=self.recorder.clock)
        self.recorder.add(self.opening())
        verdict = self.search()
        if fault := self.fault(verdict):
            self.recorder.insert_fault(fault)
            verdict = "solved" if verdict == "solved" else "unsound"
        self.has_other_solutions = verdict == "solved" and len(self.solutions) > 1
        end = Event("end", self.ending(verdict, fault), depth=self.recorder.events[-1].depth)
        if verdict == "timeout":
            self.error = TimeoutError(end.text)
        return verdict, (*self.recorder.events, end)

    def search(self) -> str:
        try:
            tracer = self.watched_solver()
            solution = next(tracer.traced_search(tracer.parse_grid(self.puzzle)), None)
            if self.referee and solution is None:
                self.referee.check_none_missed()
            elif self.referee:
                self.referee.check_solution(solution)
        except Full:
            return "capped"
        except Halt:
            return "unsound"
        except TimeoutError:
            return "timeout"
        except Exception as error:
            if isinstance(error, NotDepthFirst) or not self.referee:
                raise  # it is no fault of the user's solver
            self.error = error
            return "unsound"
        return "solved" if solution else "invalid" if self.puzzle.conflicts() else "unsolvable"

    def watched_solver(self) -> Tracer:
        """The checker is inside the tracer, which therefore never sees a malformed value."""
        solver = self.solver
        if self.referee:
            solver = Checker.watching(solver, self.referee)
        elif isinstance(solver, type):
            solver = solver(self.puzzle.geometry)
        tracer = Tracer.watching(solver, self.recorder)
        tracer.time_limit = TimeLimit(self.timeout)
        return tracer

    def fault(self, verdict: str) -> Blame | None:
        if self.referee is None:
            return None
        if self.error:
            return Blame(describe(self.error), step=self.recorder.clock())
        if self.referee.blame or verdict in ("capped", "timeout"):
            return self.referee.blame
        # `bench` puts the clues in one by one, and goes on to a second solution. A fault may show
        # only then, and a user who comes here to see it should not be told that all is well.
        if self.second_run and (
            unseen := blame(self.strategy, self.puzzle, timeout=self.check_seconds)
        ):
            where = "In a full solve, which takes the clues one by one and seeks a second solution"
            return Blame(f"{where}: {unseen}", unseen.rule, step=self.recorder.clock())
        return None

    def opening(self) -> Event:
        clues = counted(sum(map(bool, self.puzzle.cells)), "clue")
        rest = "any of its pencil marks" if self.puzzle.marks else "any digit"
        return Event("start", f"Start from {clues}; every other square may hold {rest}.")

    def ending(self, verdict: str, fault: Blame | None) -> str:
        kinds = [event.kind for event in self.recorder.events]
        effort = " and ".join(counted(kinds.count(kind), kind) for kind in ("guess", "backtrack"))
        match verdict:
            case "solved" if self.has_other_solutions and fault:
                excuse = "To lose another solution is right only for a rule that adds a constraint"
                return f"Solved with {effort}. {excuse}."
            case "solved" if self.has_other_solutions:
                return f"Solved with {effort}, but this is only one of the puzzle's solutions."
            case "solved":
                return f"Solved with {effort}."
            case "invalid":
                return f"No solution: {self.puzzle.conflicts()[0]}."
            case "unsolvable":
                return f"No solution: nothing is left to try after {effort}."
            case "capped":
                cap = f"{self.recorder.max_events:,}"
                return f"Stopped after {effort}: the trace is capped at {cap} events."
            case "timeout":
                return f"Stopped after {effort}: the time limit ran out."
        return f"No right answer after {effort}: the fault is the strategy's."
