"""Aligned exclusion: try every way to fill two or three squares together.

A way fails if it repeats a digit in squares that see each other, or takes every candidate from an
excluder: a square that sees them all. A candidate that is in no way that works can go.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from ..limits import check
from .grid import Grid
from .layout import bits, mask_of, union
from .steps import Step, listed

Team = tuple[int, ...]  # the squares that are filled together


def aligned_pairs(grid: Grid) -> Iterator[Step]:
    return _exclusions(grid, "aligned pair exclusion", 6.2, _pairs(grid, _small(grid, 2)))


def aligned_triplets(grid: Grid) -> Iterator[Step]:
    return _exclusions(grid, "aligned triplet exclusion", 7.5, _triplets(grid, _small(grid, 3)))


def _small(grid: Grid, most: int) -> int:
    """The mask of the empty squares that have at most that many candidates."""
    return mask_of(s for s, digits in enumerate(grid.marks()) if 0 < digits.bit_count() <= most)


def _pairs(grid: Grid, small: int) -> Iterator[tuple[Team, int]]:
    """Every two empty squares that have two or more excluders, with the mask of those."""
    peers = grid.layout.peers
    seen = [(s, peers[s] & small) for s, digits in enumerate(grid.marks()) if digits]
    for position, (second, near) in enumerate(seen):
        check(grid.deadline)
        for first, also_near in seen[:position]:
            if (near & also_near).bit_count() > 1:
                yield (first, second), near & also_near


def _triplets(grid: Grid, small: int) -> Iterator[tuple[Team, int]]:
    """The same, with a third square that is small and sees one of the first two."""
    peers, tried = grid.layout.peers, set()
    for (first, second), near in _pairs(grid, small):
        pair = 1 << first | 1 << second
        for third in bits((peers[first] | peers[second]) & small & ~pair):
            excluders = near & peers[third]
            if excluders.bit_count() > 1 and pair | 1 << third not in tried:
                tried.add(pair | 1 << third)
                yield (first, second, third), excluders


def _exclusions(
    grid: Grid, technique: str, value: float, teams: Iterator[tuple[Team, int]]
) -> Iterator[Step]:
    marks, peers = grid.marks(), grid.layout.peers
    for team, excluders in teams:
        hopeless = _hopeless(
            tuple([marks[square] for square in team]),
            tuple([peers[one] >> other & 1 for one, other in combinations(team, 2)]),
            tuple([marks[square] for square in bits(excluders)]),
        )
        if any(hopeless):
            losses = zip(team, hopeless, strict=True)
            victims = [c for square, digits in losses for c in grid.candidates([square], digits)]
            reason = _reason(grid, team, bits(excluders), victims)
            yield grid.step(technique, value, reason, [*team, *bits(excluders)], remove=victims)


@lru_cache(maxsize=1 << 14)  # most teams are the same from one step to the next
def _hopeless(marks: tuple[int, ...], sees: tuple[int, ...], excluders: tuple[int, ...]) -> Team:
    """For each square of a team, the mask of its digits that are in no way that works."""
    rivals = [pair for pair, see in zip(combinations(range(len(marks)), 2), sees) if see]
    hopeless = list(marks)
    for way in product(*([1 << digit for digit in bits(mask)] for mask in marks)):
        unused = ~union(way)
        if all(mask & unused for mask in excluders) and all(way[i] != way[j] for i, j in rivals):
            hopeless = [mask & ~digit for mask, digit in zip(hopeless, way, strict=True)]
    return tuple(hopeless)


def _reason(grid: Grid, team: Team, excluders: Team, victims: list[int]) -> str:
    names, marks = grid.names, grid.marks()
    tries = (names.candidate[victim] for victim in victims)
    using = listed((f"{digit} in {square}" for square, digit in tries), "or")
    emptied = listed(
        (f"{names.square[s]} ({names.digits(marks[s], 'or')})" for s in excluders), "or"
    )
    ways = f"every way to fill {names.squares(sorted(team))} with {using}"
    return f"{ways} repeats a digit in a unit or leaves nothing for {emptied}"
