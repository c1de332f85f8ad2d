"""Symmetric patterns of clues. An orbit is a set of squares that stay or go together."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

Orbit = tuple[int, ...]

# Where each symmetry takes (row, column), given the number of the last row.
SYMMETRIES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, column, last: (row, column),
    "rotate180": lambda row, column, last: (last - row, last - column),
    "rotate90": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "diagonal": lambda row, column, last: (column, row),
}


@lru_cache
def orbits(symmetry: str, size: int) -> tuple[Orbit, ...]:
    def orbit(square: int) -> Orbit:
        places = [divmod(square, size)]
        for _ in range(3):
            places.append(SYMMETRIES[symmetry](*places[-1], size - 1))
        return tuple(sorted({row * size + column for row, column in places}))

    return tuple(dict.fromkeys(map(orbit, range(size * size))))


def clue_counts(symmetry: str, size: int) -> set[int]:
    """The numbers of clues that whole orbits can add up to."""
    counts = {0}
    for orbit in orbits(symmetry, size):
        counts |= {count + len(orbit) for count in counts}
    return counts
