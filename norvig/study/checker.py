"""Finding a solver's first wrong step, by running it beside solutions that are known to be right.

A sound step never rules out a solution that still fits the grid. After a wrong guess none fits,
so nothing that follows it can be at fault for losing one. Calls nest, so the innermost method
that loses a solution is the one that is named.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from ..geometry import Square
from ..puzzle import Puzzle
from ..runtime.timelimit import NO_LIMIT, TimeLimit
from ..solver import Contradiction, Option, Rule, Solver, Values
from ..text.english import joined
from . import shapes
from .events import Event
from .reasons import Reasons
from .reference import Reference
from .shapes import Halt
from .user_code import describe
from .watching import intercept, name_of


@dataclass
class Call:
    """A method that is running, the grid that it works on, and the solutions that it must keep."""

    name: str
    values: Values | None
    must_keep: list[Values]


class Position(NamedTuple):
    """A grid that the search has reached."""

    guesses: tuple[Option, ...]
    values: Values
    step: int  # how many events of a trace it took to get here


class Checker:
    """Watches one search, and keeps its first `fault`.

    It stands in for the solver's methods of the same names: each calls the real one, and checks
    what that did. Without a `clock`, the search halts at the fault. With one, which counts the
    events of a trace, the search goes on, to show what the fault leads to.
    """

    def __init__(self, reference: Reference, clock: Callable[[], int] | None = None) -> None:
        self.geometry = reference.puzzle.geometry
        self.reasons = Reasons(reference.puzzle)
        self.symbol = self.reasons.symbol
        self.reference = reference
        self.time_limit = NO_LIMIT
        self.halts_at_fault = clock is None
        self.clock = clock or (lambda: 0)
        self.fault: Event | None = None
        self.fault_step = 0  # how many events of a trace came before it
        self.found: list[Values] = []
        self.guess_count = 0
        self.calls: list[Call] = []
        self.guesses: tuple[Option, ...] = ()  # those in force
        self.path: list[Position] = []  # from the clues to the latest grid
        self.nearest: dict[int, Position] = {}  # for each solution, the last grid that it fitted

    def watch(self, solver: Solver | type[Solver], time_limit: TimeLimit) -> Solver:
        """A solver like this one, whose every call is checked, and may raise TimeoutError."""
        self.time_limit = time_limit
        watched = shapes.instance(solver, self.geometry)
        self.solver = intercept(watched, self)
        return watched

    # The solver's methods that return a grid

    def parse_grid(self, grid: Puzzle) -> Values | None:
        with self.running(Call("parse_grid", None, self.reference.solutions)) as call:
            outcome = self.check_grid(call, self.solver.parse_grid(grid))
        if outcome and not self.calls:
            self.arrive(outcome)
        return outcome

    def assign(self, values: Values, square: Square, digit: str) -> Values | None:
        others = [(square, other) for other in values[square] if other != digit]
        with self.removing("assign", values, others) as call:
            return self.check_grid(call, self.solver.assign(values, square, digit))

    def eliminate(self, values: Values, square: Square, digits: str) -> Values | None:
        with self.removing("eliminate", values, [(square, digit) for digit in digits]) as call:
            return self.check_grid(call, self.solver.eliminate(values, square, digits))

    def propagate(self, values: Values, options: list[Option]) -> Values | None:
        options = list(options)
        with self.removing("propagate", values, options) as call:
            return self.check_grid(call, self.solver.propagate(values, options))

    def enforce(self, values: Values) -> Values | None:
        with self.removing("enforce", values, []) as call:
            return self.check_grid(call, self.solver.enforce(values))

    def guess(self, values: Values, square: Square, digit: str) -> Values | None:
        self.guess_count += 1
        is_look_ahead = bool(self.calls)
        if not is_look_ahead:
            self.descend(values, (square, digit))
        fitting = self.reference.fitting(values)
        agreeing = [solution for solution in fitting if solution[square] == digit]
        with self.running(Call("guess", {}, agreeing)) as call:  # in a copy that we do not see
            outcome = self.check_grid(call, self.solver.guess(values, square, digit))
        self.check_kept(Call("guess", values, fitting))  # the original must be left as it was
        if outcome and not is_look_ahead:
            self.arrive(outcome)
        return outcome

    # Its other methods

    def remove(self, values: Values, options: list[Option]) -> list[Option]:
        options = list(options)
        with self.removing("remove", values, options):
            return shapes.options("remove", self.solver.remove(values, options), self.geometry)

    def naked_single(self, values: Values, square: Square) -> list[Option]:
        with self.removing("naked_single", values, []) as call:
            returned = self.solver.naked_single(values, square)
            options = shapes.options(call.name, returned, self.geometry)
        self.check_removals(call, options, f" as {square} is solved")
        return options

    def rules(self) -> list[Rule]:
        return [self.checked(rule) for rule in shapes.rules("rules", self.solver.rules())]

    def constraints(self) -> list[Rule]:
        rules = shapes.rules("constraints", self.solver.constraints())
        return [self.checked(rule) for rule in rules]

    def checked(self, rule: Rule) -> Rule:
        """The rule, wrapped so that what it returns and removes is checked."""

        def checked_rule(values: Values, square: Square, lost: str) -> list[Option]:
            with self.removing(name_of(rule), values, []) as call:
                options = shapes.options(call.name, rule(values, square, lost) or [], self.geometry)
            if options:
                self.check_removals(call, options, f" {self.reasons.occasion(square, lost)}")
            return options

        checked_rule.__name__ = name_of(rule)
        return checked_rule

    def choose(self, values: Values) -> list[Option]:
        with self.removing("choose", values, []):
            options = shapes.options("choose", self.solver.choose(values), self.geometry)
        self.check_choice(options, values)
        return options

    def two_places(self, values: Values) -> list[Option]:
        return shapes.options("two_places", self.solver.two_places(values) or [], self.geometry)

    def fewest_candidates(self, values: Values) -> Square:
        return shapes.square(self.solver.fewest_candidates(values), values)

    def search(self, values: Values | None) -> Iterator[Values]:
        return shapes.solutions(self.solver.search(values))

    # Following the calls and the search

    @contextmanager
    def removing(self, name: str, values: Values, options: list[Option]) -> Iterator[Call]:
        """A block that runs a method which is asked to remove these options.

        The method must keep every solution that fits the grid and takes none of them.
        """
        if self.calls:
            caller = self.calls[-1]
            if caller.values is None:  # `parse_grid` makes its own grid, and this is it
                caller.values = values
            if caller.values is values:  # else it is trying something out in a copy
                self.check_kept(caller)
                self.check_removals(caller, options)
        fitting = self.reference.fitting(values)
        must_keep = [solution for solution in fitting if not _taken_by(solution, options)]
        with self.running(Call(name, values, must_keep)) as call:
            yield call
        shapes.grid(name, values, self.geometry)
        self.check_kept(call)

    @contextmanager
    def running(self, call: Call) -> Iterator[Call]:
        """A block that runs one call. If it raises Contradiction, no solution may fit its grid."""
        self.time_limit.check()  # at every call, since a rule may loop without ever guessing
        self.calls.append(call)
        try:
            yield call
        except Contradiction:
            self.check_dead_end(call, "raises Contradiction")
            raise
        finally:
            self.calls.pop()

    def descend(self, values: Values, guess: Option) -> None:
        """Note that a guess is about to be made in this grid, perhaps after a backtrack."""
        while len(self.path) > 1 and self.path[-1].values != values:
            self.path.pop()
        earlier = self.path[-1].guesses if self.path else ()
        self.guesses = (*earlier, guess)

    def arrive(self, values: Values) -> None:
        """Note the grid that the clues or the latest guess have led to, without a contradiction."""
        self.path.append(Position(self.guesses, values, self.clock()))
        for solution in self.reference.fitting(values):
            self.nearest[self.reference.solutions.index(solution)] = self.path[-1]

    # Checking steps

    def check_removals(self, call: Call, options: list[Option], how: str = "") -> None:
        """Report a fault if one of these options is in a solution that the call must keep."""
        for square, digit in options:
            if any(solution[square] == digit for solution in call.must_keep):
                removal = f"removes {self.symbol[digit]} from {square}{how}"
                truth = self.truth(square, digit)
                self.report(call.name, f"{removal}, but {truth}", (square, digit))

    def check_kept(self, call: Call) -> None:
        """Report a fault if the call's grid no longer allows a solution that it must keep."""
        if not call.values or not call.must_keep:
            return
        fitting = self.reference.fitting(call.values)
        for solution in call.must_keep:
            if solution not in fitting:
                gone = [(s, digit) for s, digit in solution.items() if digit not in call.values[s]]
                self.check_removals(call, gone, " by changing values itself")

    def check_grid(self, call: Call, returned: object) -> Values | None:
        """Check the grid, or the None, that a method returned, and give it back."""
        if not returned:
            self.check_dead_end(call, f"returns {returned} in place of values")
            return None
        values = shapes.grid(call.name, returned, self.geometry)
        self.check_kept(Call(call.name, values, call.must_keep))
        return values

    def check_dead_end(self, call: Call, how: str) -> None:
        """Report a fault if a method gave up on a grid that still had a solution."""
        if call.must_keep:
            self.check_kept(call)
            self.report(call.name, f"{how}, but the grid still has a solution")

    def check_choice(self, options: list[Option], values: Values) -> None:
        """Report a fault unless each solution takes just one option, and none is solved already."""
        offer = f"offers {self.equations(options, 'or') or 'nothing'}"
        for solution in self.reference.fitting(values):
            taken = _taken_by(solution, options)
            if not taken:
                square = options[0][0] if options else max(values, key=lambda s: len(values[s]))
                missing = (square, solution[square])
                self.report("choose", f"{offer}, but {self.truth(*missing)}", missing)
            elif len(taken) > 1:
                twice = f"one solution has {self.equations(taken)}, so it is found twice"
                self.report("choose", f"{offer}, but {twice}", taken[0])
        for square, digit in options:
            if values[square] == digit:
                endless = f"{square} is already solved, so the search would never end"
                self.report("choose", f"{offer}, but {endless}", (square, digit))
                raise Halt

    # Saying what is wrong

    def report(
        self, method: str, mistake: str, option: Option = ("", ""), at: Position | None = None
    ) -> None:
        """Say what the method did wrong, and when. `option` is a square and its true digit."""
        guesses, step = (at.guesses, at.step) if at else (self.guesses, self.clock())
        when = f"After guessing {self.equations(guesses)}" if guesses else "Before any guess"
        square, digit = option
        text = f"{when}, {method} {mistake}."
        self.keep(Event("fault", text, square or None, self.symbol.get(digit), method), step)
        if self.halts_at_fault:
            raise Halt

    def report_error(self, error: BaseException) -> None:
        """Keep an exception from the user's code as a fault."""
        if isinstance(error, shapes.Misuse):
            self.keep(Event("fault", str(error), rule=error.method), self.clock())
        else:
            self.keep(Event("fault", describe(error)), self.clock())

    def keep(self, fault: Event, step: int) -> None:
        """Keep this fault, which came after so many events of a trace, unless there is one."""
        if self.found:
            preface = "The first solution is right, but the search for a second goes wrong."
            fault = fault._replace(text=f"{preface} {fault}")
        if self.fault is None:
            self.fault, self.fault_step = fault, step

    def truth(self, square: Square, digit: str) -> str:
        """A clause such as `C2 is 1 in the solution`."""
        which = "a solution" if self.reference.timed_out else "the solution"
        if len(self.reference.solutions) > 1:
            which = "one of the solutions"
        return f"{square} is {self.symbol[digit]} in {which}"

    def equations(self, options: Iterable[Option], conjunction: str = "and") -> str:
        return joined([f"{s} = {self.symbol.get(d, d)}" for s, d in options], conjunction)


def _taken_by(solution: Values, options: list[Option]) -> list[Option]:
    return [(square, digit) for square, digit in options if solution[square] == digit]
