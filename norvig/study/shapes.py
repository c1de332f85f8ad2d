"""What each method of a solver must take and return. Each check gives back what it accepts."""

from __future__ import annotations

import copy
import inspect
import reprlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..geometry import Geometry, Square
from ..solver import Option, Rule, Solver, Values
from .strategies import unsolved
from .watching import name_of

OPTIONS = "a list of (square, digit) pairs, each digit a string of one symbol: [('A1', '2')]"


class Halt(Exception):
    """The search need not, or cannot, go on past the fault that was just found."""


class Misuse(Halt):
    """A method takes or returns the wrong kind of thing, such as an int for a digit."""

    def __init__(self, method: str, complaint: str) -> None:
        super().__init__(f"{method} {complaint}.")
        self.method = method


def instance(strategy: Solver | type[Solver], geometry: Geometry) -> Solver:
    """A solver to watch: a new one of this class, or a copy of this one."""
    if isinstance(strategy, Solver):
        return copy.copy(strategy)  # the user's own is left as it was
    if not _can_take(strategy, "geometry"):
        raise Misuse("__init__", "should take (self, geometry)")
    solver = strategy(geometry)
    if not hasattr(solver, "geometry"):
        raise Misuse("__init__", "should call super().__init__(geometry)")
    return solver


def rules(method: str, returned: Any) -> list[Rule]:
    """The list that `rules` or `constraints` returned, if each item can be called as a rule."""
    found = list(returned) if isinstance(returned, Iterable) else None
    if found is None or not all(map(callable, found)):
        wanted = f"a list of methods, as in [*super().{method}(), self.my_rule]"
        raise _wrong_return(method, returned, wanted)
    for rule in found:
        if not _can_take(rule, "values", "square", "lost"):
            complaint = "should take (self, values, square, lost), as every rule does"
            raise Misuse(name_of(rule), complaint)
    return found


def options(method: str, returned: Any, geometry: Geometry) -> list[Option]:
    """The (square, digit) pairs that a method returned, as a list. Any iterable will do."""
    if isinstance(returned, str) or not isinstance(returned, Iterable):
        raise _wrong_return(method, returned, OPTIONS)
    found = list(returned)
    for option in found:
        match option:
            case [str(square), str(digit)] if len(digit) == 1 and digit in geometry.symbols:
                if square not in geometry.index:
                    wanted = f"only squares from 'A1' to {geometry.squares[-1]!r}"
                    raise _wrong_return(method, [option], wanted)
            case [_, _]:
                raise _wrong_return(method, [option], OPTIONS)
            case _:
                shown = found if isinstance(returned, Iterator) else returned
                raise _wrong_return(method, shown, OPTIONS)
    return [(square, digit) for square, digit in found]


def grid(method: str, returned: object, geometry: Geometry) -> Values:
    """The values that a method returned, if they have a string for every square."""
    if not isinstance(returned, dict) or returned.keys() != geometry.index.keys():
        raise _wrong_return(method, returned, "values, or None for a contradiction")
    if set(map(type, returned.values())) != {str}:
        raise Misuse(method, "should leave each square's candidates a string, such as '1679'")
    return returned


def square(returned: object, values: Values) -> Square:
    """The square that `fewest_candidates` returned, if it is one that is still unsolved."""
    if not isinstance(returned, str) or returned not in values:
        raise _wrong_return("fewest_candidates", returned, "a square, such as 'A1'")
    if len(values[returned]) == 1 and unsolved(values):
        raise _wrong_return("fewest_candidates", returned, "a square that is not yet solved")
    return returned


def solutions(returned: object) -> Iterator[Values]:
    """The iterator of solutions that `search` returned."""
    if isinstance(returned, dict) or not isinstance(returned, Iterable):
        raise _wrong_return("search", returned, "an iterator: `yield` each solution")
    return iter(returned)


def solution(yielded: object, geometry: Geometry) -> Values:
    """The values that `search` yielded, if they have one digit in every square."""
    digits = list(geometry.symbols)
    if isinstance(yielded, dict) and all(yielded.get(s) in digits for s in geometry.squares):
        return {square: yielded[square] for square in geometry.squares}
    wanted = "values with one digit in every square"
    raise Misuse("search", f"yields {reprlib.repr(yielded)}, but should yield {wanted}")


def _wrong_return(method: str, returned: object, wanted: str) -> Misuse:
    return Misuse(method, f"returns {reprlib.repr(returned)}, but should return {wanted}")


def _can_take(function: Callable[..., object], *arguments: str) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    return True
