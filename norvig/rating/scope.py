"""Which rules the techniques can reason about.

They know that a unit holds every digit, and that peers differ. A cage's sum, or a gap between
neighbours, is unknown to them, so their steps would be far harder than a player's, or wrong.
"""

from __future__ import annotations

from ..geometry import Geometry
from ..puzzle import Puzzle


def unratable(geometry: Geometry) -> str | None:
    """The name of a rule of this geometry that cannot be rated, or None if all of them can."""
    if geometry.cages:
        return "killer"
    if geometry.non_consecutive:
        return next(v.name for v in geometry.variants if geometry.squares_of(v.non_consecutive))
    return None


def check_ratable(puzzle: Puzzle) -> None:
    """Raise ValueError, with the rule's name, if the techniques cannot reason about the puzzle."""
    if rule := unratable(puzzle.geometry):
        place = f"{puzzle.source}: " if puzzle.source else ""
        raise ValueError(
            f"{place}a {rule} puzzle cannot be rated or explained, as no technique knows that "
            "rule; `norvig trace` shows how the solver does it"
        )
