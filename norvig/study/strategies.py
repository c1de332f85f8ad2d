"""Other ways to solve, each a few lines away from `Solver`, to show what each idea buys."""

from __future__ import annotations

from collections.abc import Iterable

from ..geometry import Square
from ..solver import Option, Rule, Solver, Values
from . import user_code
from .watching import CONSTRAINTS, METHODS


class Essay(Solver):
    """The rules and order of Norvig's essay: the first square with the fewest candidates."""

    def choose(self, values: Values) -> list[Option]:
        square = min(unsolved(values), key=lambda square: len(values[square]))
        return [(square, digit) for digit in values[square]]


class Forward(Essay):
    """Forward checking: solved squares clear their peers, but hidden singles go unseen."""

    def rules(self) -> list[Rule]:
        return []


class Backtrack(Solver):
    """The tutorials' way: try each digit in the first empty square, and only look for a clash."""

    def naked_single(self, values: Values, square: Square) -> list[Option]:
        # Only a peer that is the same digit loses it, which leaves that peer nothing.
        digit = values[square]
        return [(peer, digit) for peer in self.peers[square] if values[peer] == digit]

    def rules(self) -> list[Rule]:
        return []

    def choose(self, values: Values) -> list[Option]:
        square = unsolved(values)[0]
        return [(square, digit) for digit in values[square]]


class Twins(Solver):
    """`Solver` with one more rule: naked twins, which players also call a naked pair."""

    def rules(self) -> list[Rule]:
        return [*super().rules(), self.naked_twins]

    def naked_twins(self, values: Values, square: Square, lost: str) -> list[Option]:
        """Two squares of a unit with the same two candidates keep them from the rest of it."""
        pair = values[square]
        if len(pair) != 2:
            return []
        options = []
        for unit in self.units[square]:
            twins = [other for other in unit if values[other] == pair][:2]
            if len(twins) == 2:
                options += [(s, d) for s in unit if s not in twins for d in pair if d in values[s]]
        return options


def unsolved(values: Values) -> list[Square]:
    """The squares that have more than one candidate, in reading order."""
    return [square for square, candidates in values.items() if len(candidates) > 1]


STRATEGIES: dict[str, type[Solver]] = {
    "backtrack": Backtrack,
    "forward": Forward,
    "essay": Essay,
    "default": Solver,
    "twins": Twins,
}


def load_strategy(name: str) -> type[Solver]:
    """A built-in strategy by its name, or a user's own as `FILE.py:Class`."""
    if name in STRATEGIES:
        return STRATEGIES[name]
    if not user_code.is_address(name):
        known = ", ".join(STRATEGIES)
        raise ValueError(f"unknown strategy {name!r}: give FILE.py:Class, or {known}")
    loaded = user_code.load(name)
    if not (isinstance(loaded, type) and issubclass(loaded, Solver)):
        raise ValueError(f"{name} is not a subclass of norvig.solver.Solver")
    return loaded


def own_methods(strategy: type[Solver], rules: Iterable[str]) -> list[str]:
    """The names of the rules and methods that a user's class does not share with any of ours."""
    ours = [method for built_in in STRATEGIES.values() for method in vars(built_in).values()]
    passed_over = ("rules", "constraints", *CONSTRAINTS)
    names = [name for name in dict.fromkeys([*rules, *METHODS]) if name not in passed_over]
    return [name for name in names if getattr(strategy, name, name) not in ours]
