"""Putting a solver's steps into words.

A solver says what it does, never why. So each reason is looked up in the grid, and one that the
grid does not bear out is not given: a subclass may have changed any rule.
"""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

from ..geometry import Square
from ..puzzle import Puzzle
from ..solver import Contradiction, Option, Values
from ..text.english import counted
from .events import Event


class Reason(NamedTuple):
    """Why a candidate went or a guess was made: a clause, and the fields of its `Event`."""

    clause: str
    rule: str
    unit: str | None = None
    because: tuple[Square, ...] = ()


class Narrator:
    """Words the reasons and the events of one puzzle, in that puzzle's own symbols."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        geometry = puzzle.geometry
        self.symbol = dict(zip(geometry.symbols, puzzle.alphabet, strict=True))
        self.units = geometry.named_units
        self.unit_name = {unit: name for name, unit in self.units.items()}
        self.units_of = {
            square: [self.unit_name[unit] for unit in units]
            for square, units in geometry.units.items()
        }

    # Why a candidate went

    def by_solved_square(self, values: Values, solved: Square, option: Option) -> Reason:
        square, digit = option
        clause = f"{solved} is {self.symbol[values[solved]]}"
        for unit in self.units_of[square]:
            if digit == values[solved] and solved in self.units[unit]:
                return Reason(f"its peer {clause}, in {unit}", "naked_single", unit, (solved,))
        return Reason(clause, "naked_single", None, (solved,))

    def by_rule(self, values: Values, rule: str, loss: Option, option: Option) -> Reason:
        """Why `rule`, called with `loss`, took `option` away."""
        square, lost = loss
        if rule == "hidden_single" and (reason := self.only_place(values, loss, option[0])):
            return reason
        if rule == "naked_twins" and (reason := self.twins(values, option)):
            return reason
        clause = f"the rule {rule} says so, when {square} loses {self.symbol[lost]}"
        return Reason(clause, rule, None, (square,))

    def only_place(self, values: Values, loss: Option, place: Square) -> Reason | None:
        square, lost = loss
        for unit in self.units_of[square]:
            if self.places(values, lost, unit) == [place]:
                clause = f"it is the only place for {self.symbol[lost]} in {unit}"
                return Reason(clause, "hidden_single", unit)
        return None

    def twins(self, values: Values, option: Option) -> Reason | None:
        square, digit = option
        for unit in self.units_of[square]:
            others = [other for other in self.places(values, digit, unit) if other != square]
            for one, two in combinations(others, 2):
                if values[one] == values[two] and len(values[one]) == 2:
                    pair = " and ".join(self.symbol[digit] for digit in values[one])
                    clause = f"the naked twins {one} and {two} take {pair} in {unit}"
                    return Reason(clause, "naked_twins", unit, (one, two))
        return None

    # Events

    def start(self, in_full: bool = False) -> Event:
        clues = counted(sum(map(bool, self.puzzle.cells)), "clue")
        rest = "any of its pencil marks" if self.puzzle.marks else "any digit"
        text = f"Start from {clues}; every other square may hold {rest}."
        if in_full:
            text += " To show the fault, this takes the clues one by one, and seeks two solutions."
        return Event("start", text)

    def elimination(self, option: Option, reason: Reason) -> Event:
        square, digit = option[0], self.symbol[option[1]]
        text = f"{square} loses {digit}: {reason.clause}."
        return Event("eliminate", text, square, digit, *reason[1:])

    def placement(self, option: Option, last: Reason) -> Event:
        """A square is down to one digit, having lost the one before for the `last` reason."""
        square, digit = option[0], self.symbol[option[1]]
        if last.rule == "hidden_single":
            text = f"{square} is {digit}, a hidden single: {last.clause}."
            return Event("place", text, square, digit, *last[1:])
        text = f"{square} is {digit}, a naked single: it has no other candidate."
        return Event("place", text, square, digit, "naked_single")

    def guess(self, option: Option, options: list[Option], reason: Reason) -> Event:
        square, digit = option[0], self.symbol[option[1]]
        number = options.index(option) + 1
        text = f"Guess {self.equation(option)} ({number} of {len(options)})"
        text += f": {reason.clause}." if number == 1 else " instead."
        others = tuple(other for other in reason.because if other != square)
        return Event("guess", text, square, digit, reason.rule, reason.unit, others)

    def last_loss(self, option: Option, reason: Reason, is_clue: bool) -> Event:
        """A square loses its only digit. One that clashes, or is a clue, stays on the board."""
        loss = self.elimination(option, reason)
        if reason.rule == "naked_single" and reason.unit:
            clause = f"{loss.square} and {reason.because[0]} are both {loss.digit}, in {loss.unit}"
        elif is_clue:
            clause = f"{reason.rule} would take the clue {loss.digit} from {loss.square}"
        else:
            return loss
        return loss._replace(kind="contradiction", text=f"Contradiction: {clause}.")

    def contradiction(self, error: Contradiction) -> Event:
        match error.args:
            case [str(square)] if square in self.units_of:
                text = f"Contradiction: {square} has no candidate left."
                return Event("contradiction", text, square)
            case [str(digit), tuple(unit)] if digit in self.symbol and unit in self.unit_name:
                digit, name = self.symbol[digit], self.unit_name[unit]
                text = f"Contradiction: {digit} has no place left in {name}."
                return Event("contradiction", text, digit=digit, unit=name)
        clause = str(error) or "the solver rejects this grid"
        return Event("contradiction", f"Contradiction: {clause}.")

    def backtrack(self, guess: Option, why: str) -> Event:
        text = f"Backtrack: undo {self.equation(guess)}{why}."
        return Event("backtrack", text, guess[0], self.symbol[guess[1]])

    def equation(self, option: Option) -> str:
        return f"{option[0]} = {self.symbol[option[1]]}"

    def places(self, values: Values, digit: str, unit: str) -> list[Square]:
        return [square for square in self.units[unit] if digit in values[square]]
