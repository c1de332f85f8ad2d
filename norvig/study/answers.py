"""Checking the answers of a watched search: that each is right, and that none is missed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NoReturn

from ..constraints import NUMBER
from ..geometry import Square
from ..solver import Values
from . import shapes
from .checker import Checker, Position
from .shapes import Halt
from .strategies import unsolved


def check_answers(checker: Checker, answers: Iterator[Values], limit: int) -> None:
    """Take up to `limit` answers from the search, and keep them in `checker.found`."""
    for answer in islice(answers, limit):
        answer = shapes.solution(answer, checker.geometry)
        for position in [*checker.path, Position(checker.guesses, answer, checker.clock())]:
            _check_lawful(checker, position, answer)
        if answer in checker.found:
            raise shapes.Misuse("search", "gives the same solution twice")
        checker.found.append(answer)
    if len(checker.found) < limit:
        _check_none_missed(checker)


def _check_lawful(checker: Checker, position: Position, answer: Values) -> None:
    """Reject the answer if, at this position on the way to it, it breaks a clue or a rule."""
    solved = {s: digit for s, digit in position.values.items() if digit == answer[s]}
    for square, allowed in checker.reference.puzzle.candidates().items():
        if square in solved and solved[square] not in allowed:
            flaw = f"lets {square} be {checker.symbol[solved[square]]}, which the puzzle forbids"
            _reject(checker, "parse_grid", flaw, position, [square])
    cells = bytes(NUMBER.get(solved.get(square, ""), 0) for square in checker.geometry.squares)
    for clash in checker.reference.puzzle.with_cells(cells).conflicts():
        squares = [square for square in clash.squares if square in solved] or [*clash.squares]
        if clash.digit is None:
            _reject(checker, "constraints", f"lets a rule be broken ({clash})", position, squares)
        where, _ = checker.reasons.bond(*squares[:2])
        flaw = f"lets {squares[0]} and {squares[1]} both be {clash.digit}, {where}"
        _reject(checker, "naked_single", flaw, position, squares)


def _check_none_missed(checker: Checker) -> None:
    """Report a fault if the search has ended without a solution that is known."""
    for number, solution in enumerate(checker.reference.solutions):
        if solution in checker.found:
            continue
        position = checker.nearest.get(number)
        values = position.values if position else solution
        if unsolved(values):
            square = min(unsolved(values), key=lambda square: len(values[square]))
            missing = (square, solution[square])
            mistake = f"never tries the right guess: {checker.truth(*missing)}"
            checker.report("search", mistake, missing, position)
        else:
            checker.report("search", "ends without giving a solution that exists", at=position)


def _reject(
    checker: Checker, method: str, flaw: str, at: Position, squares: list[Square]
) -> NoReturn:
    """Report a wrong answer and halt. Of the squares, name one that a solution contradicts."""
    mistake, option = f"{flaw}, so the answer is wrong", (squares[0], "")
    if checker.reference.solutions:
        solution = checker.reference.solutions[0]
        square = next(square for square in squares if solution[square] != at.values[square])
        option = (square, solution[square])
        mistake += f": {checker.truth(*option)}"
    checker.report(method, mistake, option, at)
    raise Halt
