"""Putting a solver's steps into words, as events."""

from __future__ import annotations

from ..geometry import Square
from ..puzzle import Puzzle
from ..solver import Contradiction, Option, Values
from ..text.english import counted
from .events import Event
from .reasons import Reason, Reasons


class Narrator:
    """Makes the events of one puzzle, in that puzzle's own symbols."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.reasons = Reasons(puzzle)
        self.symbol = self.reasons.symbol

    def start(self, in_full: bool = False) -> Event:
        """The first event. `in_full` says that the search is the longer one of `attempt`."""
        number = sum(map(bool, self.puzzle.cells))
        given = counted(number, "clue") if number else "no clues"
        if cages := self.puzzle.geometry.cages:
            given = f"{counted(len(cages), 'cage')} and {given}"
        rest = "any of its pencil marks" if self.puzzle.marks else "any digit"
        text = f"Start from {given}; every {'other ' if number else ''}square may hold {rest}."
        if in_full:
            text += " To show the fault, this takes the clues one by one, and seeks two solutions."
        return Event("start", text)

    def elimination(self, option: Option, reason: Reason) -> Event:
        """A square loses a candidate."""
        square, digit = option[0], self.symbol[option[1]]
        text = f"{square} loses {digit}: {reason.clause}."
        return Event("eliminate", text, square, digit, *reason[1:])

    def placement(self, option: Option, last: Reason) -> Event:
        """A square is down to one digit. `last` is why it lost its last other candidate."""
        square, digit = option[0], self.symbol[option[1]]
        if last.rule == "hidden_single":
            text = f"{square} is {digit}, a hidden single: {last.clause}."
            return Event("place", text, square, digit, *last[1:])
        text = f"{square} is {digit}, a naked single: it has no other candidate."
        return Event("place", text, square, digit, "naked_single")

    def guess(self, option: Option, options: list[Option], reason: Reason) -> Event:
        """The search tries one of the options of a choice. Only the first gives the reason."""
        square, digit = option[0], self.symbol[option[1]]
        number = options.index(option) + 1
        text = f"Guess {self.equation(option)} ({number} of {len(options)})"
        text += f": {reason.clause}." if number == 1 else " instead."
        others = tuple(other for other in reason.because if other != square)
        return Event("guess", text, square, digit, reason.rule, reason.unit, others)

    def last_loss(self, option: Option, reason: Reason, is_clue: bool) -> Event:
        """A square loses its only digit.

        If a peer has that digit too, or it is a clue, the event is a contradiction and no removal,
        so that the digit stays on the board.
        """
        loss = self.elimination(option, reason)
        if reason.rule == "naked_single" and reason.clause.startswith("its peer"):
            where, _ = self.reasons.bond(option[0], reason.because[0])
            clause = f"{loss.square} and {reason.because[0]} are both {loss.digit}, {where}"
        elif is_clue:
            clause = f"the clue {loss.digit} cannot stay in {loss.square}: {reason.clause}"
        else:
            return loss
        return loss._replace(kind="contradiction", text=f"Contradiction: {clause}.")

    def contradiction(self, error: Contradiction, values: Values) -> Event:
        """The grid has no solution. The error's arguments may say why, or name squares."""
        unit_name = self.reasons.unit_name
        match error.args:
            case [str(square)] if values.get(square) == "":
                text = f"Contradiction: {square} has no candidate left."
                return Event("contradiction", text, square)
            case [str(digit), tuple(unit)] if digit in self.symbol and unit in unit_name:
                digit, name = self.symbol[digit], unit_name[unit]
                text = f"Contradiction: {digit} has no place left in {name}."
                return Event("contradiction", text, digit=digit, unit=name)
        clause = str(error) or "the solver rejects this grid"
        return Event("contradiction", f"Contradiction: {clause}.")

    def rejection(self, error: Contradiction, values: Values, rule: str, loss: Option) -> Event:
        """A rule, called with `loss`, raised the error.

        The event marks the squares that the error names, or else the one that the rule was given.
        """
        event = self.contradiction(error, values)
        if event.square or event.unit:
            return event
        named = self._squares_in(error)
        if not error.args or len(named) == len(error.args):  # it has no words of its own
            at = f" at {', '.join(named)}" if named else ""
            clause = f"the rule {rule} rejects this grid{at}, {self.reasons.occasion(*loss)}"
            event = event._replace(text=f"Contradiction: {clause}.")
        square, *others = named or [loss[0]]
        return event._replace(square=square, rule=rule, because=tuple(others))

    def backtrack(self, guess: Option, why: str) -> Event:
        """The search takes a guess back. `why` is empty, or a clause that starts with a comma."""
        text = f"Backtrack: undo {self.equation(guess)}{why}."
        return Event("backtrack", text, guess[0], self.symbol[guess[1]])

    def equation(self, option: Option) -> str:
        """An option in words, such as `A2 = 7`."""
        return f"{option[0]} = {self.symbol[option[1]]}"

    def _squares_in(self, error: Contradiction) -> list[Square]:
        return [word for word in error.args if word in self.puzzle.geometry.squares]
