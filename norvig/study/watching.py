"""Putting a watcher between a solver and its methods, without the solver's class knowing of it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from types import SimpleNamespace
from typing import cast

from ..solver import Solver

METHODS = [name for name in vars(Solver) if not name.startswith("_")]
CONSTRAINTS = ("non_consecutive", "cage_sum", "unit_sum")  # the rules of `constraints.py`


def intercept(solver: Solver, watcher: object) -> Solver:
    """Send the solver's calls to the watcher's methods of the same names. A copy goes unwatched.

    Returns the methods as they were, for the watcher to call in turn.
    """
    base = type(solver)
    original = SimpleNamespace(**{name: getattr(solver, name) for name in METHODS})

    def hook(name: str) -> Callable[..., object]:
        @wraps(getattr(base, name))
        def method(self: Solver, *arguments: object, **keywords: object) -> object:
            if self is solver:
                return getattr(watcher, name)(*arguments, **keywords)
            return getattr(base, name)(self, *arguments, **keywords)

        return method

    hooks = {name: hook(name) for name in METHODS if hasattr(watcher, name)}
    solver.__class__ = type(base.__name__, (base,), hooks)
    return cast(Solver, original)


def name_of(rule: Callable[..., object]) -> str:
    """The name that a trace gives a rule: that of its function."""
    if isinstance(rule, partial):
        return name_of(rule.func)
    return getattr(rule, "__name__", type(rule).__name__)
