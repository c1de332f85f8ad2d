"""Checking a solver at work: a subclass that mixes into any other, and reports to a `Referee`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..engines.meters import Timed
from ..geometry import Square
from ..reading import PuzzleLike
from ..solver import Contradiction, Option, Rule, Solver, Values
from .mixing import mixed_into, name_of
from .referee import Referee
from .strategies import unsolved

OPTIONS = "a list of (square, digit) pairs, each digit a string of one symbol: [('A1', '2')]"


@dataclass
class Call:
    """A method that is running, the grid that it works on, and the solutions that it must keep."""

    name: str
    values: Values | None
    fitting: list[Values]


class Checker(Timed):
    """Checks that each method returns what it should, and loses no solution on the way.

    Calls nest, so the innermost method that loses a solution is the first to be blamed.
    """

    # The double underscores keep these apart from whatever the checked class calls its own.
    __referee: Referee
    __calls: list[Call]

    @staticmethod
    def watching(solver: Solver | type[Solver], referee: Referee) -> Checker:
        if isinstance(solver, type):
            if not _can_take(solver, "geometry"):
                referee.misuse("__init__", "should take (self, geometry)")
            solver = solver(referee.puzzle.geometry)
        if not hasattr(solver, "geometry"):
            referee.misuse("__init__", "should call super().__init__(geometry)")
        checker = mixed_into(solver, Checker)
        checker.__referee, checker.__calls = referee, []
        return checker

    # Methods that return a grid

    def parse_grid(self, grid: PuzzleLike) -> Values | None:
        call = Call("parse_grid", None, self.__referee.solutions)
        with self.__running(call):
            outcome = self.__grid(call, super().parse_grid(grid))
        if outcome and not self.__calls:
            self.__referee.arrive(outcome)
        return outcome

    def assign(self, values: Values, square: Square, digit: str) -> Values | None:
        others = [(square, other) for other in values[square] if other != digit]
        with self.__removing("assign", values, others) as call:
            return self.__grid(call, super().assign(values, square, digit))

    def eliminate(self, values: Values, square: Square, digits: str) -> Values | None:
        with self.__removing("eliminate", values, [(square, digit) for digit in digits]) as call:
            return self.__grid(call, super().eliminate(values, square, digits))

    def propagate(self, values: Values, options: list[Option]) -> Values | None:
        options = list(options)
        with self.__removing("propagate", values, options) as call:
            return self.__grid(call, super().propagate(values, options))

    def guess(self, values: Values, square: Square, digit: str) -> Values | None:
        referee, searching = self.__referee, not self.__calls  # else a method is looking ahead
        if searching:
            referee.descend(values, (square, digit))
        fitting = referee.fitting(values)
        agreeing = [solution for solution in fitting if solution[square] == digit]
        call = Call("guess", {}, agreeing)  # it works in a copy that we do not see
        with self.__running(call):
            outcome = self.__grid(call, super().guess(values, square, digit))
        referee.check_kept("guess", values, fitting)  # the original must be left as it was
        if outcome and searching:
            referee.arrive(outcome)
        return outcome

    # Methods that return options

    def remove(self, values: Values, options: list[Option]) -> list[Option]:
        options = list(options)
        with self.__removing("remove", values, options):
            return self.__options("remove", super().remove(values, options))

    def naked_single(self, values: Values, square: Square) -> list[Option]:
        with self.__removing("naked_single", values, []) as call:
            options = self.__options(call.name, super().naked_single(values, square))
        self.__referee.check_removals(call.name, options, call.fitting, f" as {square} is solved")
        return options

    def rules(self) -> list[Rule]:
        rules = super().rules()
        if not isinstance(rules, Iterable) or not all(map(callable, rules := list(rules))):
            wanted = "a list of methods, as in [*super().rules(), self.my_rule]"
            self.__referee.malformed("rules", rules, wanted)
        return [self.__checked(rule) for rule in rules]

    def __checked(self, rule: Rule) -> Rule:
        referee, name = self.__referee, name_of(rule)
        if not _can_take(rule, "values", "square", "lost"):
            referee.misuse(name, "should take (self, values, square, lost), as every rule does")

        def checked(values: Values, square: Square, lost: str) -> list[Option]:
            with self.__removing(name, values, []) as call:
                options = self.__options(name, rule(values, square, lost) or [])
            cause = f" on hearing that {square} lost {referee.symbol.get(lost)}"
            referee.check_removals(name, options, call.fitting, cause)
            return options

        checked.__name__ = name
        return checked

    def choose(self, values: Values) -> list[Option]:
        with self.__removing("choose", values, []):
            options = self.__options("choose", super().choose(values))
        self.__referee.check_choice(options, values)
        return options

    def two_places(self, values: Values) -> list[Option]:
        return self.__options("two_places", super().two_places(values) or [])

    def fewest_candidates(self, values: Values) -> Square:
        square = super().fewest_candidates(values)
        if square not in self.geometry.squares:
            self.__referee.malformed("fewest_candidates", square, "a square, such as 'A1'")
        if len(values[square]) == 1 and unsolved(values):
            self.__referee.malformed("fewest_candidates", square, "a square that is not yet solved")
        return square

    def search(self, values: Values | None) -> Iterator[Values]:
        solutions: Any = super().search(values)
        if isinstance(solutions, dict) or not isinstance(solutions, Iterable):
            self.__referee.malformed("search", solutions, "an iterator: `yield` each solution")
        return iter(solutions)

    # The checks

    @contextmanager
    def __removing(self, name: str, values: Values, options: list[Option]) -> Iterator[Call]:
        """Run a method that is asked to remove these options, and so must keep all else."""
        referee = self.__referee
        if self.__calls:
            caller = self.__calls[-1]
            if caller.values is None:  # `parse_grid` makes its own grid, and this is it
                caller.values = values
            if caller.values is values:  # else it is trying something out in a copy
                referee.check_kept(caller.name, values, caller.fitting)
                referee.check_removals(caller.name, options, caller.fitting)
        fitting = [
            solution
            for solution in referee.fitting(values)
            if not any(solution[square] == digit for square, digit in options)
        ]
        with self.__running(Call(name, values, fitting)) as call:
            yield call
        if set(map(type, values.values())) != {str}:
            referee.misuse(name, "should leave each square's candidates a string, such as '1679'")
        referee.check_kept(name, values, fitting)

    @contextmanager
    def __running(self, call: Call) -> Iterator[Call]:
        """Keep the call on the stack. It may raise Contradiction only if no solution fits."""
        self.time_limit.check()  # here too, since a rule may loop without ever making a guess
        self.__calls.append(call)
        try:
            yield call
        except Contradiction:
            self.__rejects(call, "raises Contradiction")
            raise
        finally:
            self.__calls.pop()

    def __rejects(self, call: Call, how: str) -> None:
        """The method gave up on its grid. If a solution fitted, blame a removal, or else that."""
        if call.fitting:
            if call.values:
                self.__referee.check_kept(call.name, call.values, call.fitting)
            self.__referee.fault(call.name, f"{how}, but the grid still has a solution")

    def __grid(self, call: Call, returned: object) -> Values | None:
        """What a method returned, if it is a grid that keeps the solutions, or rightly None."""
        if not returned:
            self.__rejects(call, f"returns {returned} in place of values")
            return None
        if not isinstance(returned, dict) or returned.keys() != self.geometry.index.keys():
            self.__referee.malformed(call.name, returned, "values, or None for a contradiction")
        self.__referee.check_kept(call.name, returned, call.fitting)
        return returned

    def __options(self, name: str, returned: Any) -> list[Option]:
        """What a method returned, if it is options. A generator or a set of them will do."""
        if isinstance(returned, str) or not isinstance(returned, Iterable):
            self.__referee.malformed(name, returned, OPTIONS)
        options = list(returned)
        for option in options:
            match option:
                case [str(square), str(digit)] if digit in self.__referee.symbol:
                    if square not in self.geometry.index:
                        squares = f"squares from 'A1' to {self.geometry.squares[-1]!r}"
                        self.__referee.malformed(name, [option], f"only {squares}")
                case [_, _]:
                    self.__referee.malformed(name, [option], OPTIONS)
                case _:
                    shown = options if isinstance(returned, Iterator) else returned
                    self.__referee.malformed(name, shown, OPTIONS)
        return [(square, digit) for square, digit in options]


def _can_take(function: Callable[..., object], *arguments: str) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    return True
