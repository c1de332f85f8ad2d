"""Putting a watcher around any solver, without the solver's class knowing of it."""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from ..solver import Solver

Mixin = TypeVar("Mixin", bound=Solver)


def mixed_into(solver: Solver, mixin: type[Mixin]) -> Mixin:
    """A copy of the solver, in which the mixin's methods wrap the solver's own."""
    mixed = copy.copy(solver)
    mixed.__class__ = type(type(solver).__name__, (mixin, type(solver)), {})
    return cast(Mixin, mixed)


def name_of(rule: Callable[..., object]) -> str:
    rule = rule.func if isinstance(rule, partial) else rule
    return getattr(rule, "__name__", type(rule).__name__)
