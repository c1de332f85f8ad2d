"""The searches in C, for the classic grid. They find the same steps as the Python, sooner."""

from __future__ import annotations

from array import array

from ..geometry import Geometry
from .deduction import Argument, Kind
from .grid import Grid

try:
    from ._search import easiest as _easiest
    from ._search import first_team as _first_team
    from ._search import workspace
except ImportError:  # there was no compiler
    IS_BUILT = False
else:
    IS_BUILT = True


def can_search(grid: Grid) -> bool:
    """Whether the C search was built, and takes this grid."""
    return IS_BUILT and grid.numbering.geometry.is_classic


def is_exact(geometry: Geometry, exact: bool | None) -> bool:
    """Whether to go on through nested chains. With None, only where the C can search for them."""
    return IS_BUILT and geometry.is_classic if exact is None else exact


def easiest(grid: Grid, search: int) -> Argument | None:
    """The easiest argument that this chain search has, or None."""
    grid.workspace = grid.workspace or workspace()
    seconds = grid.time_limit.left()
    if found := _easiest(grid.workspace, _marks(grid), search, seconds):
        length, kind, starts, goals, conclusions, group = found
        return Argument(length, Kind(kind), starts, goals, conclusions, group)
    return None


def first_team(grid: Grid, size: int) -> tuple[int, ...]:
    """The first 2 or 3 squares that lose a candidate by aligned exclusion, or no squares."""
    return tuple(_first_team(_marks(grid), size))


def _marks(grid: Grid) -> bytes:
    return array("H", grid.marks()).tobytes()
