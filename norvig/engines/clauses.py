"""A puzzle as the clauses of a SAT problem.

There is a variable for each candidate that singles leave, numbered from 1. A clause is a list of
variables of which at least one is true; a negative number stands for "not that one".
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, count

from ..constraints import implied_cages
from ..geometry import Cage, Square
from ..puzzle import Puzzle

Clause = Sequence[int]


class Encoding:
    """The `clauses` of one puzzle, and the way back from their solution to a grid."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.geometry = puzzle, puzzle.geometry
        self.unused = count(1)
        self.digits = range(1, self.geometry.size + 1)
        # variables["A1"][5] is true if A1 holds 5.
        self.variables = {
            square: {digit: next(self.unused) for digit in self.digits if mask >> digit - 1 & 1}
            for square, mask in _without_solved_peers(puzzle).items()
        }
        self.digit_of = [digit for square in self.variables.values() for digit in square]

    def clauses(self) -> Iterator[list[Clause]]:
        """The clauses, in batches small enough for a caller to watch the time between them."""
        geometry = self.geometry
        for square in self.variables.values():
            yield _exactly_one(list(square.values()))
        for unit in geometry.named_units.values():
            for digit in self.digits:
                yield _exactly_one(self._places(digit, unit))
        for group in geometry.groups:
            yield [c for d in self.digits for c in _at_most_one(self._places(d, group.squares))]
        for pair in geometry.non_consecutive:
            one, other = (self.variables[square] for square in pair)
            yield [(-one[d], -other[e]) for d in one for e in (d - 1, d + 1) if e in other]
        for cage in (*geometry.cages, *implied_cages(geometry)):
            yield from self._running_totals(cage)

    def chosen(self, model: list[int]) -> list[int]:
        """Of a SAT solver's solution, the variable that is true for each square."""
        return [variable for variable in model[: len(self.digit_of)] if variable > 0]

    def grid(self, chosen: list[int]) -> Puzzle:
        return self.puzzle.with_cells(bytes(self.digit_of[variable - 1] for variable in chosen))

    def _places(self, digit: int, squares: Sequence[Square]) -> list[int]:
        return [self.variables[s][digit] for s in squares if digit in self.variables[s]]

    def _running_totals(self, cage: Cage) -> Iterator[list[Clause]]:
        """A cage's sum, added up square by square, with a variable for each subtotal on the way."""
        before = {0: next(self.unused)}
        yield [[before[0]]]
        for done, square in enumerate(cage.squares, 1):
            left, digits = len(cage.squares) - done, self.variables[square]
            low, high = sum(self.digits[:left]), sum(self.digits[::-1][:left])
            reached = {subtotal + digit for subtotal in before for digit in digits}
            after = {n: next(self.unused) for n in sorted(reached) if low <= cage.total - n <= high}
            yield _exactly_one(list(after.values()))
            for subtotal, so_far in before.items():
                yield [
                    [-so_far, -variable, *([after[subtotal + d]] if subtotal + d in after else [])]
                    for d, variable in digits.items()
                ]
            before = after


def _exactly_one(variables: list[int]) -> list[Clause]:
    return [variables, *_at_most_one(variables)]


def _at_most_one(variables: list[int]) -> list[Clause]:
    return list(combinations([-variable for variable in variables], 2))


def _without_solved_peers(puzzle: Puzzle) -> dict[Square, int]:
    """Each square's candidates as a bit mask, once naked singles have been followed."""
    masks = dict(zip(puzzle.geometry.squares, puzzle.masks(), strict=True))
    solved = [square for square, mask in masks.items() if mask.bit_count() == 1]
    for square in solved:  # it grows as we walk it
        digit = masks[square]
        for peer in puzzle.geometry.peers[square]:
            if masks[peer] & digit:
                masks[peer] ^= digit
                if masks[peer].bit_count() == 1:
                    solved.append(peer)
    return masks
