"""The bivalue universal grave (BUG).

If every group had exactly two candidates, then the candidates that one solution leaves out would
be a second solution. So where a few extra candidates are all that keeps a grid from that state,
one of them is true. Like unique loops, this is sound in any geometry and with pencil marks.
"""

from __future__ import annotations

from collections.abc import Iterator

from .grid import Grid
from .layout import bits, union
from .loops import Escape, naked_extras, shared_extra
from .scale import raised
from .steps import Step, listed

LARGEST_SET = 6


def bugs(grid: Grid) -> Iterator[Step]:
    names, extras = grid.names, _extras(grid)
    if not extras:
        return
    spare = listed(f"{names.digits(mask)} in {names.square[s]}" for s, mask in extras.items())
    grave = "every square would have two candidates and every digit two places in a unit"
    for escape in _escapes(grid, extras):
        if escape.victims:
            reason = f"without {spare}, {grave}, which no unique solution allows; {escape.reason}"
            value = 5.6 if escape.type == 1 else raised(5.7, escape.tenths)
            yield grid.step(f"BUG type {escape.type}", value, reason, extras, remove=escape.victims)


def _extras(grid: Grid) -> dict[int, int]:
    """The mask of extra digits for each square that has some. Empty unless the grid is a BUG."""
    layout, marks, size = grid.layout, grid.marks(), grid.size
    found = set()
    for group in range(layout.first_square_group):
        if grid.counts[group] not in (0, 2):
            suspects = [c for c in grid.members(group) if marks[c // size].bit_count() > 2]
            if not suspects:
                return {}
            if len(suspects) == 1:
                found.add(suspects[0])
    counts = grid.counts.copy()
    extras: dict[int, int] = {}
    for candidate in sorted(found):
        square, digit = divmod(candidate, size)
        extras[square] = extras.get(square, 0) | 1 << digit
        for group in layout.groups_of[candidate]:
            counts[group] -= 1
    return extras if counts.count(2) == len(counts) - grid.counts.count(0) else {}


def _escapes(grid: Grid, extras: dict[int, int]) -> Iterator[Escape]:
    roof, digits = list(extras), union(extras.values())
    if len(roof) == 1:
        reason = f"{grid.names.squares(roof)} must be {grid.names.digits(digits, 'or')}"
        yield Escape(1, 0, reason, grid.candidates(roof, ~digits))
        return
    if digits.bit_count() == 1:
        yield shared_extra(grid, roof, digits)
    for house in grid.layout.shared_houses(roof):
        yield from _locked_digit(grid, extras, house)
    for house in grid.layout.shared_houses(roof):
        for n in range(2, LARGEST_SET + 1):
            sets = naked_extras(grid, roof, digits, house, n)
            yield from (escape for own, escape in sets if own.bit_count() == n)


def _locked_digit(grid: Grid, extras: dict[int, int], house: int) -> Iterator[Escape]:
    """Type 4: of two squares, one takes the digit that they share and the other an extra."""
    if len(extras) != 2:
        return
    names, marks = grid.names, grid.marks()
    first, second = (marks[square] & ~digits for square, digits in extras.items())
    if len(bits(shared := first & second)) == 1:
        where = names.squares(extras, "or")
        reason = f"in {names.house[house]}, {names.digits(shared)} must go in {where}"
        victims = [c for s in extras for c in grid.candidates([s], ~(extras[s] | shared))]
        yield Escape(4, 0, reason, victims)
