"""Solve a Sudoku by constraint propagation and depth-first search.

The method is that of Peter Norvig's essay "Solving Every Sudoku Puzzle". Its words:

    square      one place in the grid, such as 'C2'
    digit       what a square holds, as one character, such as '7'
    unit        squares that must hold each digit once: a row, a column or a box
    peers       the squares that cannot hold the same digit, such as those that share a unit
    candidates  the digits that a square may still hold, as a string, such as '1679'
    values      the candidates of every square: {'A1': '4', 'A2': '1679', ...}
    option      a (square, digit) pair: something to guess, or to eliminate

To change how it solves, or to watch it, subclass `Solver` and override one method.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from .clues import Grid, clues_of
from .constraints import constraints_of
from .geometry import CLASSIC, Geometry, Square, check_geometry
from .text import drawing

Values = dict[Square, str]
Option = tuple[Square, str]
Rule = Callable[[Values, Square, str], list[Option]]


class Contradiction(Exception):
    """A square has no candidate left, or a digit has no place left in a unit."""


class Suggestion(str):
    """A square that `Solver` itself picked, which `choose` may pass over. A subclass's stands."""


class Solver:
    """The algorithm, for any geometry. `Solver()` solves the classic 9x9."""

    def __init__(self, geometry: Geometry = CLASSIC) -> None:
        self.geometry = check_geometry(geometry)
        self.units = dict(geometry.units)
        self.peers = dict(geometry.peers)
        self._constraints = constraints_of(geometry)

    def solve(self, grid: Grid) -> Values | None:
        """The first solution that the search finds, or None if there is none."""
        return next(self.search(self.parse_grid(grid)), None)

    def parse_grid(self, grid: Grid) -> Values | None:
        """The candidates that the clues leave, or None if they lead to a contradiction."""
        digits = self.geometry.symbols
        values = dict.fromkeys(self.geometry.squares, digits)
        for square, given in clues_of(grid, self.geometry).items():
            if len(given) == 1:  # a clue
                if not self.assign(values, square, given):
                    return None
            elif given != digits:  # pencil marks
                unmarked = "".join(digit for digit in digits if digit not in given)
                if not self.eliminate(values, square, unmarked):
                    return None
        return self.enforce(values)

    def display(self, values: Values) -> str:
        """The candidates, drawn as a grid."""
        grid = drawing.text(self.geometry, list(values.values()))
        return f"{self.geometry.tags}\n{grid}".lstrip()

    # Propagation. `assign`, `eliminate` and `propagate` change `values` and return it, or None
    # if it turns out to have no solution.

    def assign(self, values: Values, square: Square, digit: str) -> Values | None:
        """Put the digit in the square, by eliminating its other candidates."""
        return self.eliminate(values, square, values[square].replace(digit, ""))

    def eliminate(self, values: Values, square: Square, digits: str) -> Values | None:
        """Take one or more digits from the square's candidates."""
        return self.propagate(values, [(square, digit) for digit in digits])

    def propagate(self, values: Values, options: list[Option]) -> Values | None:
        """Remove these options, and all that the rules say must follow them."""
        rules = [*self.rules(), *self.constraints()]
        try:
            removed = self.remove(values, options)
            for square, digit in removed:  # it grows as we walk it; recursion could go too deep
                for rule in rules:
                    if options := rule(values, square, digit):
                        removed += self.remove(values, options)
        except Contradiction:
            return None
        return values

    def remove(self, values: Values, options: list[Option]) -> list[Option]:
        """Remove options, following naked singles at once as they are cheap. Say which went."""
        agenda, removed = list(options), []
        for square, digit in agenda:  # it grows as we walk it
            if digit in values[square]:
                left = values[square] = values[square].replace(digit, "")
                removed.append((square, digit))
                if not left:
                    raise Contradiction(square)
                if len(left) == 1:
                    agenda += self.naked_single(values, square)
        return removed

    def naked_single(self, values: Values, square: Square) -> list[Option]:
        """A square is down to one digit, so its peers cannot hold that digit."""
        digit = values[square]
        return [(peer, digit) for peer in self.peers[square] if digit in values[peer]]

    def rules(self) -> list[Rule]:
        """The rules beyond naked singles. Each is told of a lost digit, and says what else goes."""
        return [self.hidden_single]

    def hidden_single(self, values: Values, square: Square, lost: str) -> list[Option]:
        """If the lost digit is down to one place in a unit, that place can hold no other."""
        options = []
        for unit in self.units[square]:
            place = None
            for other in unit:
                if lost in values[other]:
                    if place:
                        break  # a second place, so nothing follows in this unit
                    place = other
            else:
                if not place:
                    raise Contradiction(lost, unit)
                if values[place] != lost:
                    options += [(place, digit) for digit in values[place] if digit != lost]
        return options

    def constraints(self) -> list[Rule]:
        """The rules of the puzzle that units and peers cannot state, such as a cage's sum."""
        return self._constraints

    def enforce(self, values: Values) -> Values | None:
        """Apply the constraints at every square, whether or not it has lost a digit."""
        options = []
        try:
            for rule in self.constraints():
                for square in values:
                    options += rule(values, square, "")
        except Contradiction:
            return None
        return self.propagate(values, options) if options else values

    # Search

    def search(self, values: Values | None) -> Iterator[Values]:
        """Yield every solution, depth first. `next(search(values), None)` takes just one."""
        # The stack holds the guesses still to come, for each choice made on the way here.
        stack: list[Iterator[Values]] = [iter([values] if values else [])]
        while stack:
            values = next(stack[-1], None)
            if values is None:
                stack.pop()
            elif not self.enforce(values):  # in case a subclass propagates in a way of its own
                continue
            elif all(len(candidates) == 1 for candidates in values.values()):
                yield values
            else:
                stack.append(self.branch(values))

    def branch(self, values: Values) -> Iterator[Values]:
        """Guess each option of one choice in turn, and yield the outcomes that survive."""
        for square, digit in self.choose(values):
            if outcome := self.guess(values, square, digit):
                yield outcome

    def guess(self, values: Values, square: Square, digit: str) -> Values | None:
        """Assign the digit in a copy, so that a wrong guess leaves nothing to undo."""
        return self.assign(values.copy(), square, digit)

    def choose(self, values: Values) -> list[Option]:
        """A few options, of which every solution takes exactly one, in the order to try them."""
        square = self.fewest_candidates(values)
        options = [(square, digit) for digit in values[square]]
        if len(options) > 2 and isinstance(square, Suggestion):
            options = self.two_places(values) or options
        # The guess that takes most from its peers is the quickest to prove right or wrong.
        return sorted(options, key=lambda option: -self.around(values, option[0]).count(option[1]))

    def fewest_candidates(self, values: Values) -> Square:
        """An unsolved square with fewest candidates; in a tie, the one whose peers have most."""
        fewest = min(set(map(len, values.values())) - {1})
        tied = [square for square, candidates in values.items() if len(candidates) == fewest]
        return Suggestion(max(tied, key=lambda square: len(self.around(values, square))))

    def two_places(self, values: Values) -> list[Option]:
        """A digit with just two places in a unit, if any: the one whose guess removes most."""
        pairs = []
        for unit in self.geometry.named_units.values():
            candidates = "".join([values[square] for square in unit])
            for digit in self.geometry.symbols:
                if candidates.count(digit) == 2:
                    pairs.append([(square, digit) for square in unit if digit in values[square]])
        return max(pairs, key=lambda pair: sum(len(values[s]) for s, _ in pair), default=[])

    def around(self, values: Values, square: Square) -> str:
        """The candidates of all the square's peers, strung together."""
        return "".join([values[peer] for peer in self.peers[square]])
