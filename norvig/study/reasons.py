"""Why a candidate went.

A solver says what it does, never why. So each reason is looked up in the grid, and one that the
grid does not bear out is not given: a subclass may have changed any rule.
"""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from .. import constraints
from ..constraints import NUMBER
from ..geometry import SYMBOLS, Cage, Square
from ..puzzle import Puzzle
from ..solver import Option, Values
from ..text.english import joined, listed

_MOST_SUMS_SHOWN = 3  # more would not fit a line


class Reason(NamedTuple):
    """Why a candidate went or a guess was made: a clause, and the fields of its `Event`."""

    clause: str
    rule: str
    unit: str | None = None
    because: tuple[Square, ...] = ()


class Reasons:
    """Finds the reasons for one puzzle's removals, and words them in that puzzle's own symbols."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.geometry = geometry = puzzle.geometry
        self.given = puzzle.candidates()
        self.symbol = dict(zip(geometry.symbols, puzzle.alphabet, strict=True))
        self.units = geometry.named_units
        self.unit_name = {unit: name for name, unit in self.units.items()}
        self.units_of = {
            square: [self.unit_name[unit] for unit in units]
            for square, units in geometry.units.items()
        }
        self.cage_of = {square: cage for cage in geometry.cages for square in cage.squares}

    def by_solved_square(self, values: Values, solved: Square, option: Option) -> Reason:
        """Why a square that is down to one digit took `option` away."""
        square, digit = option
        clause = f"{solved} is {self.symbol[values[solved]]}"
        where, unit = self.bond(square, solved)
        if where and digit == values[solved]:
            return Reason(f"its peer {clause}, {where}", "naked_single", unit, (solved,))
        return Reason(clause, "naked_single", None, (solved,))

    def by_rule(self, values: Values, rule: str, loss: Option, option: Option) -> Reason:
        """Why the rule of this name, called with the square and digit of `loss`, took `option`."""
        look_up = {
            "hidden_single": self.only_place,
            "naked_twins": self.twins,
            "non_consecutive": self.neighbour,
            "cage_sum": self.cage,
            "unit_sum": self.rest_of_unit,
        }.get(rule)
        if look_up and (reason := look_up(values, loss, option)):
            return reason
        return Reason(f"the rule {rule} says so, {self.occasion(*loss)}", rule, None, (loss[0],))

    def by_singles(self, values: Values, option: Option) -> Reason | None:
        """A naked or hidden single that accounts for a removal for which no rule spoke up."""
        square, digit = option
        for peer in self.geometry.peers[square]:
            if values[peer] == digit:
                return self.by_solved_square(values, peer, option)
        others = values[square].replace(digit, "")
        return next(
            filter(None, (self.only_place(values, (square, d), option) for d in others)), None
        )

    def occasion(self, square: Square, lost: str) -> str:
        """When a rule was called with this square and lost digit: `when A3 loses 1`."""
        if lost not in self.symbol:  # `enforce` calls a constraint with no lost digit
            return f"when it looks at {square}"
        given, digit = self.given[square], self.symbol[lost]
        if lost in given:
            return f"when {square} loses {digit}"
        if len(given) == 1:
            return f"when the clue {self.symbol[given]} in {square} rules out {digit} there"
        return f"when the pencil marks of {square} rule out {digit}"

    def bond(self, one: Square, other: Square) -> tuple[str, str | None]:
        """What makes two squares peers, such as `in row A`, and the name of any unit or cage."""
        for unit in self.units_of[one]:
            if other in self.units[unit]:
                return f"in {unit}", unit
        for group in self.geometry.groups:
            if one in group.squares and other in group.squares:
                is_cage = one in self.cage_of and self.cage_of[one].name == group.name
                return group.phrase, group.name if is_cage else None
        return "", None

    def places(self, values: Values, digit: str, unit: str) -> list[Square]:
        """The squares of the named unit that may still hold the digit."""
        return [square for square in self.units[unit] if digit in values[square]]

    # The rules that we know. Each gives None if the grid does not bear the removal out.

    def only_place(self, values: Values, loss: Option, option: Option) -> Reason | None:
        square, lost = loss
        for unit in self.units_of[square]:
            if self.places(values, lost, unit) == [option[0]]:
                clause = f"it is the only place for {self.symbol[lost]} in {unit}"
                return Reason(clause, "hidden_single", unit)
        return None

    def twins(self, values: Values, loss: Option, option: Option) -> Reason | None:
        square, digit = option
        for unit in self.units_of[square]:
            others = [other for other in self.places(values, digit, unit) if other != square]
            for one, two in combinations(others, 2):
                if values[one] == values[two] and len(values[one]) == 2:
                    pair = " and ".join(self.symbol[digit] for digit in values[one])
                    clause = f"the naked twins {one} and {two} take {pair} in {unit}"
                    return Reason(clause, "naked_twins", unit, (one, two))
        return None

    def neighbour(self, values: Values, loss: Option, option: Option) -> Reason | None:
        (cause, _), (square, digit) = loss, option
        is_near = all(abs(NUMBER[digit] - NUMBER[other]) <= 1 for other in values[cause])
        if not is_near or cause not in self.geometry.neighbours[square]:
            return None
        held = joined([self.symbol[other] for other in values[cause]], "or")
        clause = f"its neighbour {cause} is {held}, and neighbours differ by more than 1"
        return Reason(clause, "non_consecutive", None, (cause,))

    def cage(self, values: Values, loss: Option, option: Option) -> Reason | None:
        cage = self.cage_of.get(option[0])
        if cage and (sums := self.sums_without(values, cage, option[1])):
            return Reason(f"{cage.name} {sums}", "cage_sum", cage.name)
        return None

    def rest_of_unit(self, values: Values, loss: Option, option: Option) -> Reason | None:
        whole = sum(range(self.geometry.size + 1))
        for unit in self.units_of[option[0]]:
            rest = self.implied_cages.get(unit)
            if not rest or option[0] not in rest.squares:
                continue
            if sums := self.sums_without(values, rest, option[1]):
                clause = (
                    f"{unit} adds up to {whole} and the cages inside it to {whole - rest.total}, "
                    f"which leaves {rest.total} for {listed(rest.squares, 'squares')}"
                )
                clause += f"; that {sums}" if len(rest.squares) > 1 else ""
                others = tuple(square for square in rest.squares if square != option[0])
                return Reason(clause, "unit_sum", unit, others)
        return None

    def sums_without(self, values: Values, cage: Cage, digit: str) -> str | None:
        """How the cage can still be made, as in `can only be 1+6 or 3+4`, if never with `digit`."""
        ways = _ways(cage.total, tuple(values[square] for square in cage.squares))
        if ways is None or any(digit in way for way in ways):
            return None
        if not ways:
            return "cannot be made from the candidates that are left"
        if len(ways) > _MOST_SUMS_SHOWN:
            return f"can be made in {len(ways)} ways, and none has {self.symbol[digit]}"
        sums = ["+".join(str(NUMBER[term]) for term in way) for way in ways]
        return f"can only be {joined(sums, 'or')}"

    @cached_property
    def implied_cages(self) -> dict[str, Cage]:
        """By a unit's name: the squares that the cages inside it leave over, and their total."""
        found = {}
        for rest in constraints.implied_cages(self.geometry):
            for name in self.units_of[rest.squares[0]]:
                unit = set(self.units[name])
                inside = [cage for cage in self.geometry.cages if unit.issuperset(cage.squares)]
                if unit.difference(*(cage.squares for cage in inside)) == set(rest.squares):
                    found[name] = rest
        return found


@lru_cache(maxsize=256)  # a cage mostly loses several candidates at once
def _ways(total: int, cage: tuple[str, ...]) -> list[str] | None:
    """The sets of digits that make the total and suit these candidates, or None if too many."""
    ways = constraints.ways_to_make(total, cage)
    if any(len(way) > len(cage) for way in ways):
        return None
    return ["".join(SYMBOLS[number - 1] for number in sorted(way)) for way in ways]
