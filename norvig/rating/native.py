"""The C in `search/`, for the classic grid. It finds just what the Python would."""

from __future__ import annotations

import time
from array import array
from weakref import WeakKeyDictionary

from ..geometry import CLASSIC
from .deduction import Argument, Kind
from .grid import Grid

try:
    from . import _search
except ImportError:  # there was no compiler
    IS_BUILT = False
else:
    IS_BUILT = True

# The C remembers inner chains from one step to the next, for as long as the grid lives.
_workspaces: WeakKeyDictionary[Grid, object] = WeakKeyDictionary()


def can_search(grid: Grid) -> bool:
    return IS_BUILT and grid.layout.geometry == CLASSIC


def easiest(grid: Grid, search: int) -> Argument | None:
    """As `chains.easiest_in_python`."""
    if grid not in _workspaces:
        _workspaces[grid] = _search.workspace()
    seconds = grid.deadline - time.monotonic()
    if found := _search.easiest(_workspaces[grid], _marks(grid), search, seconds):
        length, kind, starts, goals, conclusions, group = found
        return Argument(length, Kind(kind), starts, goals, conclusions, group)
    return None


def can_exclude(grid: Grid, size: int) -> bool:
    """Whether aligned exclusion would find anything, with teams of this size."""
    return _search.can_exclude(_marks(grid), size)


def _marks(grid: Grid) -> bytes:
    return array("H", grid.marks()).tobytes()
