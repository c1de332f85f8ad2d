"""Judging a solver's steps against solutions that are known to be right.

A sound step never rules out a solution that still fits the grid. After a wrong guess none fits,
so nothing that follows it can be blamed for losing one.
"""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable
from operator import contains
from typing import Any, NamedTuple, NoReturn

from ..geometry import Square
from ..puzzle import Puzzle
from ..solver import Option, Values
from .words import joined


class Blame(NamedTuple):
    """The first step that went wrong. `str()` says it in a sentence."""

    text: str
    rule: str | None = None  # the name of the rule or method at fault
    square: Square | None = None
    digit: str | None = None  # the square's true digit, in the puzzle's own symbols
    step: int = 0  # how many events of a trace came before it

    def __str__(self) -> str:
        return self.text


class Halt(Exception):
    """The search need not, or cannot, go on past the fault that was just found."""


class Position(NamedTuple):
    """A grid that the search has reached."""

    guesses: tuple[Option, ...]
    values: Values
    step: int  # how many events of a trace it took to get here


class Referee:
    """Keeps the first `blame` of one search. `clock` counts the events of a trace, if any."""

    def __init__(
        self,
        puzzle: Puzzle,
        solutions: list[Values],
        *,
        halt_at_fault: bool = False,
        clock: Callable[[], int] = lambda: 0,
    ) -> None:
        self.puzzle = puzzle
        self.solutions = solutions
        self.halt_at_fault = halt_at_fault
        self.clock = clock
        self.symbol = dict(zip(puzzle.geometry.symbols, puzzle.alphabet, strict=True))
        self.blame: Blame | None = None
        self.found: list[Values] = []
        self.guesses: tuple[Option, ...] = ()  # those in force
        self.path: list[Position] = []  # from the clues to the latest grid
        self.nearest: dict[int, Position] = {}  # for each solution, the last grid that it fitted

    # Following the search

    def fitting(self, values: Values) -> list[Values]:
        """The trusted solutions that these candidates still allow."""
        return [
            solution
            for solution in self.solutions
            if all(map(contains, map(values.__getitem__, solution), solution.values()))
        ]

    def descend(self, values: Values, guess: Option) -> None:
        """A guess is about to be made in this grid."""
        while len(self.path) > 1 and self.path[-1].values != values:
            self.path.pop()
        self.guesses = (*(self.path[-1].guesses if self.path else ()), guess)

    def arrive(self, values: Values) -> None:
        """The clues or the latest guess have propagated without a contradiction."""
        self.path.append(Position(self.guesses, values, self.clock()))
        for solution in self.fitting(values):
            self.nearest[self.solutions.index(solution)] = self.path[-1]

    # Checking steps

    def check_removals(
        self, rule: str, options: Iterable[Option], fitting: list[Values], how: str = ""
    ) -> None:
        """None of the options that the rule removes may be part of these solutions."""
        for square, digit in options:
            if any(solution[square] == digit for solution in fitting):
                deed = f"removes {self.symbol[digit]} from {square}{how}"
                self.fault(rule, f"{deed}, but {self.truth(square, digit)}", square, digit)

    def check_kept(self, rule: str, values: Values, fitting: list[Values]) -> None:
        """These solutions fitted the grid before the rule ran, and must still."""
        if fitting and (now := self.fitting(values)) != fitting:
            lost = [solution for solution in fitting if solution not in now]
            gone = [(s, d) for solution in lost for s, d in solution.items() if d not in values[s]]
            self.check_removals(rule, gone, lost, " by changing values itself")

    def check_choice(self, options: list[Option], values: Values) -> None:
        """Every solution must take exactly one of the options, and each must decide something."""
        offer = f"offers {self.listed(options) or 'nothing'}"
        for solution in self.fitting(values):
            taken = [(square, digit) for square, digit in options if solution[square] == digit]
            if not taken:
                square = options[0][0] if options else max(values, key=lambda s: len(values[s]))
                truth = self.truth(square, solution[square])
                self.fault("choose", f"{offer}, but {truth}", square, solution[square])
            elif len(taken) > 1:
                twice = f"one solution has {self.listed(taken, 'and')}, so it is found twice"
                self.fault("choose", f"{offer}, but {twice}", *taken[0])
        for square, digit in options:
            if values[square] == digit:
                endless = f"{square} is already solved, so the search would never end"
                self.fault("choose", f"{offer}, but {endless}", square, digit)
                raise Halt

    # Checking answers

    def check_solution(self, values: Any) -> None:
        """The search gave this as a solution."""
        squares = self.puzzle.geometry.squares
        if not isinstance(values, dict) or any(
            values.get(s) not in [*self.symbol] for s in squares
        ):
            self.malformed("search", values, "values with one digit in every square", "yields")
        for position in [*self.path, Position(self.guesses, values, self.clock())]:
            self.check_lawful(position, values)
        if values in self.found:
            self.fault("search", "gives the same solution twice")
        self.found.append(dict(values))

    def check_lawful(self, position: Position, answer: Values) -> None:
        """Blame this position if it already has a flaw of the answer: a lost clue or a clash."""
        solved = {s: digit for s, digit in position.values.items() if digit == answer[s]}
        for square, allowed in self.puzzle.candidates().items():
            if square in solved and solved[square] not in allowed:
                deed = f"lets {square} be {self.symbol[solved[square]]}, which the puzzle forbids"
                self.wrong_answer("parse_grid", deed, position, [square], answer)
        for name, unit in self.puzzle.geometry.named_units.items():
            for digit, symbol in self.symbol.items():
                pair = [square for square in unit if solved.get(square) == digit][:2]
                if len(pair) == 2:
                    deed = f"lets {pair[0]} and {pair[1]} both be {symbol}, in {name}"
                    self.wrong_answer("naked_single", deed, position, pair, answer)

    def wrong_answer(
        self, rule: str, deed: str, position: Position, squares: list[Square], answer: Values
    ) -> NoReturn:
        """Of the `squares` that share the flaw, name one that differs from the true solution."""
        square, digit, deed = squares[0], None, f"{deed}, so the answer is wrong"
        if self.solutions:
            true = self.solutions[0]
            square = next(square for square in squares if true[square] != answer[square])
            digit = true[square]
            deed += f": {self.truth(square, digit)}"
        self.fault(rule, deed, square, digit, position)
        raise Halt

    def check_none_missed(self) -> None:
        """The search has ended, so it must have found every trusted solution."""
        for number, solution in enumerate(self.solutions):
            if solution in self.found:
                continue
            position = self.nearest.get(number)
            values = position.values if position else solution
            if unsolved := [square for square in solution if len(values[square]) > 1]:
                square = min(unsolved, key=lambda square: len(values[square]))
                deed = f"never tries the right guess: {self.truth(square, solution[square])}"
                self.fault("search", deed, square, solution[square], position)
            self.fault("search", "ends without giving a solution that exists", at=position)

    # Saying what is wrong

    def fault(
        self,
        rule: str,
        deed: str,
        square: Square | None = None,
        digit: str | None = None,
        at: Position | None = None,
    ) -> None:
        """Blame the rule for this deed, unless something went wrong earlier."""
        guesses, step = (at.guesses, at.step) if at else (self.guesses, self.clock())
        when = f"After guessing {self.listed(guesses, 'and')}" if guesses else "Before any guess"
        symbol = self.symbol.get(digit or "")
        self._keep(Blame(f"{when}, {rule} {deed}.", rule, square, symbol, step))

    def malformed(self, rule: str, value: object, wanted: str, verb: str = "returns") -> NoReturn:
        self.misuse(rule, f"{verb} {reprlib.repr(value)}, but should {verb[:-1]} {wanted}")

    def misuse(self, rule: str, complaint: str) -> NoReturn:
        """A mistake of form, and not of logic. The search cannot go on after it."""
        self._keep(Blame(f"{rule} {complaint}.", rule, step=self.clock()))
        raise Halt

    def _keep(self, blame: Blame) -> None:
        self.blame = self.blame or blame
        if self.halt_at_fault:
            raise Halt

    def truth(self, square: Square, digit: str) -> str:
        which = "the solution" if len(self.solutions) == 1 else "one of the solutions"
        return f"{square} is {self.symbol[digit]} in {which}"

    def listed(self, options: Iterable[Option], conjunction: str = "or") -> str:
        return joined([f"{s} = {self.symbol.get(d, d)}" for s, d in options], conjunction)
