"""Aligned exclusion: try every way to fill two or three squares together.

A way fails if it repeats a digit in squares that see each other, or takes every candidate from an
excluder: a square that sees them all. A candidate that is in no way that works can go.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, compress, product

from .. import native
from ..deduction import Deduction
from ..grid import Grid
from ..numbering import bits, mask_of, union

Team = tuple[int, ...]  # the squares that are filled together
Masks = tuple[int, ...]  # the candidates of some squares


def aligned_pairs(grid: Grid) -> Iterator[Deduction]:
    """The candidates that no way to fill two squares together can use."""
    return _exclusions(grid, "aligned pair exclusion", 6.2, _teams(grid, 2))


def aligned_triplets(grid: Grid) -> Iterator[Deduction]:
    """The candidates that no way to fill three squares together can use."""
    return _exclusions(grid, "aligned triplet exclusion", 7.5, _teams(grid, 3))


def _teams(grid: Grid, size: int) -> Iterator[tuple[Team, int]]:
    """The teams of this size to try, each with the mask of its excluders.

    Trying them all is slow and seldom succeeds, so where it can, the C picks the first that works.
    """
    if not native.can_search(grid):
        teams = Teams(grid, size)
        yield from teams.pairs() if size == 2 else teams.triplets()
    elif team := native.first_team(grid, size):
        yield team, Teams(grid, size).excluders(team)


class Teams:
    """Finds the teams that are worth trying, each with the mask of its excluders.

    A team needs two excluders that it could empty: with only one, a wing or a set does the job.
    Only a small square can be emptied: one with no more candidates than the team has squares.
    """

    def __init__(self, grid: Grid, size: int) -> None:
        self.grid, self.marks, self.peers = grid, grid.marks(), grid.numbering.peers
        self.small = mask_of(s for s, mask in enumerate(self.marks) if 0 < mask.bit_count() <= size)
        self.emptied_by = cache(self._emptied_by)
        self.seeing_two = cache(self._seeing_two)

    def excluders(self, team: Team) -> int:
        """The mask of the squares that see the whole team, and have only digits that it has."""
        digits = union(self.marks[square] for square in team)
        return self.grid.numbering.common_peers(team) & self.emptied_by(digits)

    def pairs(self) -> Iterator[tuple[Team, int]]:
        for first, second, near in self._neighbours():
            excluders = near & self.emptied_by(self.marks[first] | self.marks[second])
            if excluders.bit_count() > 1:
                yield (first, second), excluders

    def triplets(self) -> Iterator[tuple[Team, int]]:
        """The teams of three. The third square is small itself, and sees one of the first two."""
        marks, peers, tried = self.marks, self.peers, set()
        for first, second, near in self._neighbours():
            pair, digits = 1 << first | 1 << second, marks[first] | marks[second]
            for third in bits(self.seeing_two(near) & (peers[first] | peers[second]) & ~pair):
                excluders = near & peers[third] & self.emptied_by(digits | marks[third])
                if excluders.bit_count() > 1 and pair | 1 << third not in tried:
                    tried.add(pair | 1 << third)
                    yield (first, second, third), excluders

    def _neighbours(self) -> Iterator[tuple[int, int, int]]:
        """Every two empty squares that both see two or more small ones, with the mask of those."""
        seen = [(s, self.peers[s] & self.small) for s, digits in enumerate(self.marks) if digits]
        for position, (second, near) in enumerate(seen):
            self.grid.time_limit.check()
            for first, also_near in seen[:position]:
                if (near & also_near).bit_count() > 1:
                    yield first, second, near & also_near

    def _emptied_by(self, digits: int) -> int:
        """The small squares that have no other candidates than these."""
        return mask_of([s for s in bits(self.small) if not self.marks[s] & ~digits])

    def _seeing_two(self, squares: int) -> int:
        """The small squares that see two or more of these."""
        once = twice = 0
        for square in bits(squares):
            twice |= once & self.peers[square]
            once |= self.peers[square]
        return twice & self.small


def _exclusions(
    grid: Grid, technique: str, value: float, teams: Iterator[tuple[Team, int]]
) -> Iterator[Deduction]:
    numbering, marks = grid.numbering, grid.marks()
    for team, excluders in teams:
        if numbering.common_units(team + bits(excluders)):
            continue  # a naked or hidden set would have done it
        hopeless = _hopeless(
            tuple([marks[square] for square in team]),
            tuple([numbering.peers[one] >> other & 1 for one, other in combinations(team, 2)]),
            tuple([marks[square] for square in bits(excluders)]),
        )
        if any(hopeless):
            losses = zip(team, hopeless, strict=True)
            victims = [c for square, digits in losses for c in grid.candidates([square], digits)]
            yield Deduction(technique, value, team + bits(excluders), remove=victims)


@lru_cache(maxsize=1 << 14)  # most teams are the same from one step to the next
def _hopeless(marks: Masks, sees: tuple[int, ...], excluders: Masks) -> Masks:
    """For each square of a team, the mask of its digits that are in no way that works."""
    rivals = list(compress(combinations(range(len(marks)), 2), sees))
    works = []
    for way in product(*([1 << digit for digit in bits(mask)] for mask in marks)):
        if all(way[i] != way[j] for i, j in rivals):
            unused = ~union(way)
            if all(excluder & unused for excluder in excluders):
                works.append(way)
    return tuple(mask & ~union(way[i] for way in works) for i, mask in enumerate(marks))
