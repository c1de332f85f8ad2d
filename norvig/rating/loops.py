"""Unique rectangles and loops.

If some squares held only a and b, with one of each in every house that they touch, the two digits
could swap and there would be a second solution. That is a deadly pattern.

This is sound in any geometry, as every house is checked. It is sound with pencil marks too: each
square of a loop still has both a and b, so the marks that the puzzle came with allow the swap.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..engines.limits import check
from . import deadly
from .deadly import Escape
from .grid import Grid
from .layout import bits, mask_of, union
from .scale import raised
from .steps import Step

LARGEST_SET = 4  # as for plain subsets


class Loop(NamedTuple):
    squares: tuple[int, ...]
    pair: int  # the mask of a and b
    roof: list[int]  # the squares that have extra digits
    extras: int  # the mask of those digits


def unique_loops(grid: Grid) -> Iterator[Step]:
    """Every find, the lowest value and then the lowest type first."""
    finds = [(loop, way) for loop in _loops(grid) for way in _escapes(grid, loop) if way.victims]
    for loop, escape in sorted(finds, key=lambda find: (_value(*find), find[1].type)):
        shape = "rectangle" if len(loop.squares) == 4 else "loop"
        pattern = f"{grid.names.squares(loop.squares)} held only {grid.names.digits(loop.pair)}"
        reason = f"there would be two solutions if {pattern}; {escape.reason}"
        technique, value = f"unique {shape} type {escape.type}", _value(loop, escape)
        yield grid.step(technique, value, reason, loop.squares, remove=escape.victims)


def _value(loop: Loop, escape: Escape) -> float:
    return raised({4: 4.5, 6: 4.6, 8: 4.7}.get(len(loop.squares), 5.0), escape.tenths)


def _loops(grid: Grid) -> Iterator[Loop]:
    """Each loop once: from the first of its squares that has no extras."""
    marks = grid.marks()
    for start, pair in enumerate(marks):
        if pair.bit_count() == 2:
            check(grid.deadline)
            loop = Loop((start,), pair, [], 0)
            yield from _closings(grid, marks, loop, grid.layout.house_masks[start], 0)


def _closings(grid: Grid, marks: list[int], loop: Loop, with_a: int, with_b: int) -> Iterator[Loop]:
    """The ways to finish a loop, given the masks of the houses where it has put an a, and a b."""
    if with_a == with_b:
        yield loop._replace(squares=tuple(sorted(loop.squares)), roof=sorted(loop.roof))
        return
    house = (with_a ^ with_b).bit_length() - 1
    if with_b >> house & 1:
        with_a, with_b = with_b, with_a  # the two are alike, so let b be the one that is missing
    places, (a, b) = grid.places(house), bits(loop.pair)
    for square in grid.layout.squares_at(house, places[a] & places[b]):
        houses = grid.layout.house_masks[square]
        if square in loop.squares or houses & with_b:
            continue
        if longer := _extended(loop, square, marks[square] & ~loop.pair):
            yield from _closings(grid, marks, longer, with_a, with_b | houses)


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
    if len(loop.roof) == 1:
        yield deadly.lone_roof(grid, loop.roof, loop.extras)
    elif loop.extras.bit_count() == 1:
        yield deadly.lone_extra(grid, loop.roof, loop.extras)
    if len(loop.roof) == 2:
        for house in bits(grid.layout.common_houses(loop.roof)):
            yield from _locked_digits(grid, loop, house)
            yield from _sets(grid, loop, house)


def _locked_digits(grid: Grid, loop: Loop, house: int) -> Iterator[Escape]:
    """The house needs its a in one square of the roof, so neither can be b."""
    for digit in bits(loop.pair):
        if grid.places(house)[digit].bit_count() == 2:
            victims = grid.candidates(loop.roof, loop.pair ^ 1 << digit)
            yield deadly.locked_digit(grid, loop.roof, digit, house, victims)


def _sets(grid: Grid, loop: Loop, house: int) -> Iterator[Escape]:
    """The two squares of the roof count as one square of a naked or hidden set."""
    roof, extras = loop.roof, loop.extras
    if extras.bit_count() < 2:
        return
    for n in range(extras.bit_count(), LARGEST_SET + 1):
        if grid.vacancies[house] >= 2 * n:
            yield from deadly.naked_extras(grid, roof, extras, house, n, extras_may_add=True)
        if grid.vacancies[house] > 2 * n:
            yield from _hidden_sets(grid, loop, house, n)


def _hidden_sets(grid: Grid, loop: Loop, house: int, n: int) -> Iterator[Escape]:
    """The roof takes at most one of n digits, a and b among them, that have n - 1 other places."""
    layout, names, places = grid.layout, grid.names, grid.places(house)
    spare = [d for d in range(grid.size) if places[d] and not (loop.pair | loop.extras) >> d & 1]
    for more in combinations(spare, n - 2):
        digits = loop.pair | mask_of(more)
        squares = layout.squares_at(house, union(places[digit] for digit in bits(digits)))
        partners = [square for square in squares if square not in loop.roof]
        if len(partners) == n - 1:
            rest = f"{names.house[house]} needs {names.squares(partners)} for the rest"
            taken = f"{names.squares(loop.roof)} take at most one of {names.digits(digits)}"
            reason = f"{deadly.must_take(grid, loop.roof, loop.extras)}; then {taken}, and {rest}"
            yield Escape(3, reason, grid.candidates(partners, ~digits), tenths=n - 2)
