"""The C in `search/`, for the classic grid. It finds just what the Python would."""

from __future__ import annotations

from array import array

from ..geometry import CLASSIC
from .deduction import Argument, Kind
from .grid import Grid

try:
    from . import _search
except ImportError:  # there was no compiler
    IS_BUILT = False
else:
    IS_BUILT = True


def can_search(grid: Grid) -> bool:
    return IS_BUILT and grid.numbering.geometry == CLASSIC


def easiest(grid: Grid, search: int) -> Argument | None:
    """The argument that `chains.easiest_in_python` would give."""
    grid.workspace = grid.workspace or _search.workspace()
    seconds = grid.time_limit.left()
    if found := _search.easiest(grid.workspace, _marks(grid), search, seconds):
        length, kind, starts, goals, conclusions, group = found
        return Argument(length, Kind(kind), starts, goals, conclusions, group)
    return None


def first_team(grid: Grid, size: int) -> tuple[int, ...]:
    """The first 2 or 3 squares that lose a candidate by aligned exclusion, or no squares."""
    return tuple(_search.first_team(_marks(grid), size))


def _marks(grid: Grid) -> bytes:
    return array("H", grid.marks()).tobytes()
