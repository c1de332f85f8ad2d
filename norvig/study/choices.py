"""Why the search branches where it does, and why in that order, with the numbers behind it.

A solver says what it chooses, never why. So each reason is worked out from the grid, and one that
the grid does not bear out is not given: a subclass may choose in any way.
"""

from __future__ import annotations

from ..geometry import Square
from ..solver import Option, Suggestion, Values
from ..text.english import counted, listed
from .narrator import Narrator
from .reasons import Reason
from .strategies import unsolved


class Choice:
    """The options that one call of `choose` gave in one grid, and the reasons for them."""

    def __init__(self, narrator: Narrator, values: Values, options: list[Option]) -> None:
        self.narrator = narrator
        self.geometry = narrator.puzzle.geometry
        self.values = values
        self.options = options
        self.squares = list(dict.fromkeys(square for square, _ in options))

    def reason(self) -> Reason:
        """Why these options, and in this order. Its `because` has the squares that tied."""
        reason = self.why_square(self.squares[0]) if len(self.squares) == 1 else self.why_places()
        if reason is None:
            equations = ", ".join(map(self.narrator.equation, self.options))
            return Reason(f"the solver chose among {equations}", "choose", None, (*self.squares,))
        return reason._replace(clause=". ".join([reason.clause, *self.why_first()]))

    def why_square(self, square: Square) -> Reason:
        """Why the search branches on the digits of this square."""
        squares = unsolved(self.values) or [square]
        fewest = min(len(self.values[other]) for other in squares)
        tied = [other for other in squares if len(self.values[other]) == fewest]
        if tied == [square]:
            return Reason(f"no other square has as few as {fewest} candidates", "choose")
        is_first = square == squares[0] and not isinstance(square, Suggestion)
        if is_first and (square not in tied or tied == squares):
            return Reason("it is the first empty square", "choose")
        if square not in tied:
            clause = f"the solver chose this square, though {tied[0]} has fewer candidates"
        else:
            clause = f"{listed(tied, 'squares')} have the fewest candidates, {fewest} each"
            clause += f". {self.tie_break(square, tied)}"
        return Reason(clause, "choose", None, tuple(tied))

    def tie_break(self, square: Square, tied: list[Square]) -> str:
        """How this square won among those with equally few candidates."""
        if isinstance(square, Suggestion):
            total = {other: len(self.around(other)) for other in tied}
            rival = max((other for other in tied if other != square), key=total.__getitem__)
            own = f"The peers of {square} have {total[square]} candidates in all"
            if total[square] > total[rival]:
                return f"{own}, the most; next are those of {rival}, with {total[rival]}"
            if total[square] == total[rival] and tied.index(square) < tied.index(rival):
                return f"{own}, as do those of {rival}: a tie, so the first is taken"
        winner = "the first" if square == tied[0] else square
        return f"It is a tie, and {winner} is taken"

    def why_places(self) -> Reason | None:
        """The reason, if the options are all the places of one digit in some unit."""
        digit, *other_digits = {digit for _, digit in self.options}
        if other_digits:
            return None
        for unit in self.narrator.reasons.units_of[self.squares[0]]:
            if set(self.narrator.reasons.places(self.values, digit, unit)) == set(self.squares):
                places = " or ".join(self.squares)
                clause = f"in {unit}, {self.narrator.symbol[digit]} fits only {places}"
                if all(len(self.values[s]) > len(self.squares) for s in unsolved(self.values)):
                    clause += ", and no square has so few options"
                return Reason(clause, "choose", unit, tuple(self.squares))
        return None

    def why_first(self) -> list[str]:
        """A sentence on the order of the options, if there are several."""
        if len(self.options) < 2:
            return []
        one_square = len(self.squares) == 1
        first, second = (
            f"digit {self.narrator.symbol[digit]}" if one_square else f"square {square}"
            for square, digit in self.options[:2]
        )
        index = self.geometry.index
        in_order = sorted(self.options, key=lambda option: (index[option[0]], option[1]))
        # A subclass that goes in order may agree with `Solver` by chance, and not for its reason.
        is_solvers_own = isinstance(self.squares[0], Suggestion) or not one_square
        if is_solvers_own or self.options != in_order:
            taken = {(s, d): self.around(s).count(d) for s, d in self.options}
            if self.options == sorted(in_order, key=lambda option: -taken[option]):
                most, next_most = (taken[option] for option in self.options[:2])
                if most > next_most:
                    numbers = f"{most}, against {next_most} for {second}"
                    return [f"First comes {first}, as more peers would lose a candidate: {numbers}"]
                effect = f"{counted(most, 'peer')} would lose a candidate"
                return [f"With {first} or {second}, {effect}: a tie, so they go in order"]
        if self.options == in_order:
            return [f"The {'digits' if one_square else 'squares'} are tried in order"]
        return [f"The solver puts {first} before {second}"]

    def around(self, square: Square) -> str:
        """The candidates of all the square's peers, strung together."""
        return "".join(self.values[peer] for peer in self.geometry.peers[square])
