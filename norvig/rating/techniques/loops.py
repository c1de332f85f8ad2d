"""Unique rectangles and loops.

If some squares held only a and b, with one of each in every unit that they touch, the two digits
could swap and there would be a second solution. That is a deadly pattern.

This is sound with any units, as every one is checked. It is sound with pencil marks too: each
square of a loop still has both a and b, so the marks that the puzzle came with allow the swap. It
is off where peers need not share a unit: the swap might put equal digits a knight's move apart.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..deduction import Deduction, Escape
from ..grid import Grid
from ..numbering import bits, mask_of, union
from ..scale import raised
from . import deadly

LARGEST_SET = 4  # the scale has no set larger than a quad

# The lowest and highest value of each technique. Only type 3 has a set, which adds to the value.
TECHNIQUES = {
    f"unique {shape} type {number}": (low, raised(high, LARGEST_SET - 1) if number == 3 else high)
    for shape, low, high in [("rectangle", 4.5, 4.5), ("loop", 4.6, 5.0)]
    for number in range(1, 5)
}


class Loop(NamedTuple):
    squares: tuple[int, ...]
    pair: int  # the mask of a and b
    roof: list[int]  # the squares that have extras: candidates other than a and b
    extras: int  # the mask of those digits


def unique_loops(grid: Grid) -> Iterator[Deduction]:
    """Every find, the lowest value and then the lowest type first."""
    if grid.numbering.has_extra_peers:
        return
    finds = [(loop, way) for loop in _loops(grid) for way in _escapes(grid, loop) if way.victims]
    for loop, escape in sorted(finds, key=lambda find: (_value(*find), find[1].type)):
        shape = "rectangle" if len(loop.squares) == 4 else "loop"
        technique, value = f"unique {shape} type {escape.type}", _value(loop, escape)
        yield Deduction(
            technique, value, loop.squares, loop.pair, remove=escape.victims, escape=escape
        )


def _value(loop: Loop, escape: Escape) -> float:
    """A loop's value: more for a longer loop, and 0.1 for each square of a type 3's set.

    The first square of a hidden set does not count.
    """
    base = {4: 4.5, 6: 4.6, 8: 4.7}.get(len(loop.squares), 5.0)
    counted = escape.partners[1:] if escape.is_hidden else escape.partners
    return raised(base, len(counted))


def _loops(grid: Grid) -> Iterator[Loop]:
    """Every loop that may be of use. Each is found once, from its first square without extras."""
    marks = grid.marks()
    trivalue = Counter([digits for digits in marks if digits.bit_count() == 3])
    thrice = [digits for digits, count in trivalue.items() if count >= 3]
    for start, pair in enumerate(marks):
        if pair.bit_count() != 2:
            continue
        # A useful loop has a second square with no extras, or else three with the same one extra.
        if pair in marks[start + 1 :] or any(digits & pair == pair for digits in thrice):
            loop = Loop((start,), pair, [], 0)
            yield from _closings(grid, marks, loop, grid.numbering.unit_masks[start], 0)


def _closings(grid: Grid, marks: list[int], loop: Loop, with_a: int, with_b: int) -> Iterator[Loop]:
    """The ways to finish a loop, given the masks of the units where it has put an a, and a b."""
    if with_a == with_b:
        yield loop._replace(squares=tuple(sorted(loop.squares)), roof=sorted(loop.roof))
        return
    grid.time_limit.check()
    unit = (with_a ^ with_b).bit_length() - 1
    if with_b >> unit & 1:
        with_a, with_b = with_b, with_a  # the two are alike, so let b be the one that is missing
    for square in grid.numbering.units[unit]:
        if loop.pair & ~marks[square]:
            continue
        units = grid.numbering.unit_masks[square]
        if square in loop.squares or units & with_b:
            continue
        if longer := _extended(loop, square, marks[square] & ~loop.pair):
            yield from _closings(grid, marks, longer, with_a, with_b | units)


def _extended(loop: Loop, square: int, extras: int) -> Loop | None:
    """The loop with one more square, unless it has too many extras to be of use, or is a repeat."""
    if not extras and square < loop.squares[0]:
        return None
    roof = [*loop.roof, square] if extras else loop.roof
    extras |= loop.extras
    if len(roof) > 2 and extras.bit_count() > 1:
        return None
    return Loop((*loop.squares, square), loop.pair, roof, extras)


def _escapes(grid: Grid, loop: Loop) -> Iterator[Escape]:
    extras = grid.candidates(loop.roof, loop.extras)
    yield from deadly.one_square_or_digit(grid, extras)
    if len(loop.roof) == 2:
        for unit in bits(grid.numbering.common_units(loop.roof)):
            yield from _locked_digits(grid, loop, extras, unit)
            yield from _sets(grid, loop, extras, unit)


def _locked_digits(grid: Grid, loop: Loop, extras: list[int], unit: int) -> Iterator[Escape]:
    """Type 4: the unit needs its a in one square of the roof, so neither can be b."""
    for digit in bits(loop.pair):
        if grid.places(unit)[digit].bit_count() == 2:
            victims = grid.candidates(loop.roof, loop.pair ^ 1 << digit)
            yield Escape(4, extras, victims, unit, 1 << digit)


def _sets(grid: Grid, loop: Loop, extras: list[int], unit: int) -> Iterator[Escape]:
    """Type 3: the roof counts as one square of a naked or hidden set.

    As in `subsets`, a set may fill at most half of its unit's empty squares.
    """
    if loop.extras.bit_count() < 2:
        return
    for n in range(loop.extras.bit_count(), LARGEST_SET + 1):
        if grid.vacancies[unit] >= 2 * n:
            yield from deadly.naked_sets(grid, extras, unit, n, extras_may_add=True)
        if grid.vacancies[unit] > 2 * n:
            yield from _hidden_sets(grid, loop, extras, unit, n)


def _hidden_sets(grid: Grid, loop: Loop, extras: list[int], unit: int, n: int) -> Iterator[Escape]:
    """The roof takes at most one of n digits, a and b among them, that have n - 1 other places."""
    places = grid.places(unit)
    spare = [d for d in range(grid.size) if places[d] and not (loop.pair | loop.extras) >> d & 1]
    for more in combinations(spare, n - 2):
        digits = loop.pair | mask_of(more)
        squares = grid.numbering.squares_at(unit, union(places[digit] for digit in bits(digits)))
        partners = [square for square in squares if square not in loop.roof]
        if len(partners) == n - 1:
            victims = grid.candidates(partners, ~digits)
            yield Escape(3, extras, victims, unit, digits, partners, is_hidden=True)
