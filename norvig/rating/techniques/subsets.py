"""Subsets and fish: n groups whose candidates all lie in n other groups.

n squares that hold only n digits are a naked set, n digits with only n places are a hidden set,
and n lines that have a digit only in n crossing lines are a fish. One search finds all three.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from ..deduction import Deduction
from ..grid import Grid
from ..numbering import bits, mask_of, union

SETS = {2: "pair", 3: "triple", 4: "quad"}
FISH = {2: "X-wing", 3: "swordfish", 4: "jellyfish"}


@lru_cache(maxsize=1 << 14)  # most units are the same from one step to the next
def closed_sets(masks: tuple[int, ...], n: int) -> list[tuple[int, int]]:
    """Each choice of n masks that have just n bits between them, and so take a bit from another.

    A find is (which masks, which bits), both as masks, and the finds are in rising order.
    """
    small = [i for i, mask in enumerate(masks) if 2 <= mask.bit_count() <= n]
    finds = []
    for chosen in combinations(small, n):
        cover = 0
        for i in chosen:
            cover |= masks[i]
        if cover.bit_count() == n and sum(1 for mask in masks if mask & cover) > n:
            finds.append((mask_of(chosen), cover))
    return sorted(finds)


# A naked set that fills more than half of a unit's empty squares leaves a smaller hidden set
# in the others, and the other way round. Fish pair off likewise, so each search stops at half.


def naked_sets(grid: Grid, n: int, value: float) -> Iterator[Deduction]:
    """n squares of a unit hold only n digits, so its other squares hold none of those."""
    numbering, marks = grid.numbering, grid.marks()
    for unit, squares in enumerate(numbering.units):
        if grid.vacancies[unit] < 2 * n:
            continue
        for places, digits in closed_sets(tuple([marks[square] for square in squares]), n):
            inside = numbering.squares_at(unit, places)
            victims = grid.candidates([s for s in squares if s not in inside], digits)
            yield Deduction(f"naked {SETS[n]}", value, inside, digits, [unit], remove=victims)


def hidden_sets(grid: Grid, n: int, value: float) -> Iterator[Deduction]:
    """n digits of a unit fit only n squares, so those squares hold nothing else."""
    for unit, digits, places in _hidden(grid, n, more_than=2 * n):
        inside = grid.numbering.squares_at(unit, places)
        victims = grid.candidates(inside, ~digits)
        yield Deduction(f"hidden {SETS[n]}", value, inside, digits, [unit], remove=victims)


def direct_hidden_sets(grid: Grid, n: int, value: float) -> Iterator[Deduction]:
    """A hidden set leaves another digit one place in the same unit."""
    for unit, digits, taken in _hidden(grid, n, more_than=n):
        inside = grid.numbering.squares_at(unit, taken)
        for digit, places in enumerate(grid.places(unit)):
            if places & taken and (places & ~taken).bit_count() == 1:
                [square] = grid.numbering.squares_at(unit, places & ~taken)
                single = [square * grid.size + digit]
                yield Deduction(f"direct hidden {SETS[n]}", value, inside, digits, [unit], single)


def _hidden(grid: Grid, n: int, more_than: int) -> Iterator[tuple[int, int, int]]:
    """(unit, digits, places) of the hidden sets in units with enough empty squares."""
    for unit, vacancies in enumerate(grid.vacancies):
        if vacancies > more_than:
            for digits, places in closed_sets(tuple(grid.places(unit)), n):
                yield unit, digits, places


def fish(grid: Grid, n: int, value: float) -> Iterator[Deduction]:
    """n lines have a digit only in n crossing lines, so the rest of those cannot have it."""
    numbering = grid.numbering
    columns, rows = numbering.units_of_kind("column"), numbering.units_of_kind("row")
    for lines, crossing in (columns, rows), (rows, columns):
        for chosen, digit, places in _fish_along(grid, lines, n):
            bases, covers = [lines[i] for i in bits(chosen)], [crossing[i] for i in bits(places)]
            in_bases = union(mask_of(numbering.units[base]) for base in bases)
            in_covers = union(mask_of(numbering.units[cover]) for cover in covers)
            inside = [c // grid.size for c in grid.candidates(bits(in_bases), 1 << digit)]
            victims = grid.candidates(bits(in_covers & ~in_bases), 1 << digit)
            yield Deduction(FISH[n], value, inside, 1 << digit, bases + covers, remove=victims)


def _fish_along(grid: Grid, lines: list[int], n: int) -> list[tuple[int, int, int]]:
    """(which lines, digit, places along them) of each fish on these parallel lines."""
    size, finds = grid.size, []
    for digit in range(size):
        masks = grid.masks[lines[0] * size + digit : (lines[-1] + 1) * size : size]
        if size - masks.count(0) >= 2 * n:
            finds += [(chosen, digit, places) for chosen, places in closed_sets(tuple(masks), n)]
    return sorted(finds)
