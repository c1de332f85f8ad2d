"""The chain search in C, for the classic grid."""

from __future__ import annotations

import time
from array import array
from weakref import WeakKeyDictionary

from ...geometry import CLASSIC
from ..deduction import Argument, Kind
from ..grid import Grid
from .searches import Search

try:
    from .. import _search
except ImportError:  # there was no compiler
    IS_BUILT = False
else:
    IS_BUILT = True

# The C remembers inner chains from one step to the next, for as long as the grid lives.
_workspaces: WeakKeyDictionary[Grid, object] = WeakKeyDictionary()


def can_search(grid: Grid) -> bool:
    return IS_BUILT and grid.layout.geometry == CLASSIC


def easiest(grid: Grid, search: Search) -> Argument | None:
    if grid not in _workspaces:
        _workspaces[grid] = _search.workspace()
    marks, seconds = array("H", grid.marks()).tobytes(), grid.deadline - time.monotonic()
    if found := _search.easiest(_workspaces[grid], marks, search, seconds):
        length, kind, starts, goals, conclusions, group = found
        return Argument(length, Kind(kind), starts, goals, conclusions, group)
    return None
