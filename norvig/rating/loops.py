"""Unique rectangles and loops.

If some squares held only a and b, with one of each in every house that they touch, the two digits
could swap and there would be a second solution. So one of them must take an extra digit.

This is sound in any geometry, as every house is checked. It is sound with pencil marks too: each
square of a loop still has both a and b, so the marks that the puzzle came with allow the swap.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..limits import check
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


class Escape(NamedTuple):
    """What follows because some square of a deadly pattern must take an extra digit."""

    type: int
    tenths: int  # added to the value
    reason: str
    victims: list[int]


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
    names, roof = grid.names, loop.roof
    if len(roof) == 1:
        reason = f"only {names.squares(roof)} has another candidate"
        yield Escape(1, 0, reason, grid.candidates(roof, loop.pair))
    elif loop.extras.bit_count() == 1:
        yield shared_extra(grid, roof, loop.extras)
    if len(roof) == 2:
        for house in grid.layout.shared_houses(roof):
            yield from _locked_digit(grid, loop, house)
            yield from _sets(grid, loop, house)


def shared_extra(grid: Grid, roof: list[int], extra: int) -> Escape:
    """Type 2: there is just one extra digit, so some square of the roof takes it."""
    return Escape(2, 0, _must_take(grid, roof, extra), grid.seen_by_all(roof, extra))


def _locked_digit(grid: Grid, loop: Loop, house: int) -> Iterator[Escape]:
    """Type 4: one of the two roof squares must be a, so the other cannot be b."""
    names = grid.names
    for digit in bits(loop.pair):
        if grid.places(house)[digit].bit_count() == 2:
            where = names.squares(loop.roof, "or")
            reason = f"in {names.house[house]}, {names.digit[digit]} must go in {where}"
            yield Escape(4, 0, reason, grid.candidates(loop.roof, loop.pair ^ 1 << digit))


def _sets(grid: Grid, loop: Loop, house: int) -> Iterator[Escape]:
    """Type 3: the two roof squares count as one square of a naked or hidden set."""
    if loop.extras.bit_count() < 2:
        return
    for n in range(loop.extras.bit_count(), LARGEST_SET + 1):
        if grid.vacancies[house] >= 2 * n:
            yield from (way for _, way in naked_extras(grid, loop.roof, loop.extras, house, n))
        if grid.vacancies[house] > 2 * n:
            yield from _hidden_pair(grid, loop, house, n)


def naked_extras(
    grid: Grid, roof: list[int], extras: int, house: int, n: int
) -> Iterator[tuple[int, Escape]]:
    """The extras and n - 1 other squares make a naked set. Each comes with those squares' digits."""
    names, marks = grid.names, grid.marks()
    others = [square for square in grid.layout.houses[house] if square not in roof]
    small = [s for s in others if marks[s] and (marks[s] | extras).bit_count() <= n]
    for partners in combinations(small, n - 1):
        own = union(marks[square] for square in partners)
        if (digits := own | extras).bit_count() == n:
            used = f"uses up {names.digits(digits)} in {names.house[house]}"
            reason = (
                f"{_must_take(grid, roof, extras)}, which with {names.squares(partners)} {used}"
            )
            victims = grid.candidates([s for s in others if s not in partners], digits)
            yield own, Escape(3, n - 1, reason, victims)


def _hidden_pair(grid: Grid, loop: Loop, house: int, n: int) -> Iterator[Escape]:
    """The roof takes at most one of n digits, a and b among them, that have n - 1 other places."""
    layout, names, places = grid.layout, grid.names, grid.places(house)
    spare = [d for d in range(grid.size) if places[d] and not (loop.pair | loop.extras) >> d & 1]
    for more in combinations(spare, n - 2):
        digits = loop.pair | mask_of(more)
        squares = layout.squares_at(house, union(places[digit] for digit in bits(digits)))
        partners = [square for square in squares if square not in loop.roof]
        if len(partners) == n - 1:
            roof = f"{names.squares(loop.roof)} can take just one of {names.digits(digits)}"
            rest = f"{names.house[house]} needs {names.squares(partners)} for the rest"
            yield Escape(3, n - 2, f"{roof}, and {rest}", grid.candidates(partners, ~digits))


def _must_take(grid: Grid, roof: list[int], extras: int) -> str:
    return f"{grid.names.squares(roof, 'or')} must be {grid.names.digits(extras, 'or')}"
