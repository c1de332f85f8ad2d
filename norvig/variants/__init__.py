"""The one table of variants. The reader, engines, checks, drawings and help all go by it.

A variant adds one of three things to a grid:

    units         sets of squares that must hold every digit, as a row does
    groups        sets of squares whose digits only have to differ
    constraints   rules that are neither; each needs code of its own, in `constraints.py`

A new variant of the first two kinds is one more row of `VARIANTS`. Beside the table, `squares`
names the squares, and `regions` and `cages` check a jigsaw's map and a killer's cages.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from ..errors import ParseError

Place = tuple[int, int]  # a square's row and column, counted from 0
Box = tuple[int, int] | None  # the rows and columns of a box, if the grid has boxes
Pattern = Callable[[int, Box], list[list[Place]]]  # some sets of squares, for a size and a box


def _none(size: int, box: Box) -> list[list[Place]]:
    return []


def _diagonals(size: int, box: Box) -> list[list[Place]]:
    return [[(n, n) for n in range(size)], [(n, size - 1 - n) for n in range(size)]]


def _windows(size: int, box: Box) -> list[list[Place]]:
    spans = (1, 2, 3), (5, 6, 7)
    return [list(product(rows, columns)) for rows, columns in product(spans, spans)]


def _same_place_in_box(size: int, box: Box) -> list[list[Place]]:
    assert box
    height, width = box
    return [
        list(product(range(row, size, height), range(column, size, width)))
        for row, column in product(range(height), range(width))
    ]


def pairs_apart(*moves: Place) -> Pattern:
    """Every two squares that one of these moves joins. A move is (rows down, columns right)."""

    def pairs(size: int, box: Box) -> list[list[Place]]:
        return [
            [(row, column), (row + down, column + right)]
            for row, column in product(range(size), repeat=2)
            for down, right in moves
            if row + down < size and 0 <= column + right < size
        ]

    return pairs


class Variant(NamedTuple):
    """One row of the table."""

    name: str  # as in `variant=diagonal`
    title: str  # as in a heading
    sentence: str  # the rule, for someone who solves on paper; empty if the grid itself shows it
    other_names: tuple[str, ...] = ()  # in small letters, without punctuation

    units: Pattern = _none
    unit_name: str = ""  # its units are numbered: "diagonal 1", "diagonal 2"
    drawn: str = ""  # how a picture marks those units: "shaded", or not at all

    groups: Pattern = _none
    group_phrase: str = ""  # where a group's squares are: "5 appears twice a knight's move apart"

    non_consecutive: Pattern = _none  # pairs of squares whose digits differ by more than 1

    needs: str = ""  # what the grid must be, if `fits` says that it is not
    fits: Callable[[int, Box], bool] = lambda size, box: True


_ROWS = [
    Variant(
        "anti-king",
        "Anti-king Sudoku",
        "Squares that touch, even at a corner, hold different digits.",
        other_names=("kingmove", "kingsmove"),
        groups=pairs_apart((1, -1), (1, 1)),  # rows and columns see to the king's other moves
        group_phrase="a king's move apart",
    ),
    Variant(
        "anti-knight",
        "Anti-knight Sudoku",
        "Squares a chess knight's move apart hold different digits.",
        other_names=("knight", "knightmove", "knightsmove"),
        groups=pairs_apart((1, -2), (1, 2), (2, -1), (2, 1)),
        group_phrase="a knight's move apart",
    ),
    Variant(
        "diagonal",
        "Diagonal Sudoku",
        "Each of the two long diagonals also holds every digit.",
        other_names=("diagonals", "diag", "x"),
        units=_diagonals,
        unit_name="diagonal",
        drawn="shaded",
    ),
    Variant(
        "disjoint",
        "Disjoint-groups Sudoku",
        "Squares at the same place in their boxes hold different digits.",
        other_names=("disjointgroup", "disjointgroups", "disjointsets"),
        units=_same_place_in_box,
        unit_name="disjoint group",
        needs="disjoint groups need a grid with boxes",
        fits=lambda size, box: box is not None,
    ),
    Variant(
        "jigsaw",
        "Jigsaw Sudoku",
        "",
        other_names=("irregular", "squiggly", "nonomino", "geometric"),
    ),
    Variant(
        "killer",
        "Killer Sudoku",
        "The digits in a dashed cage differ, and add up to its small number.",
    ),
    Variant("latin", "Latin square", "", other_names=("latinsquare",)),
    Variant(
        "non-consecutive",
        "Non-consecutive Sudoku",
        "Squares that share an edge differ by more than 1.",
        other_names=("nonconsec",),
        non_consecutive=pairs_apart((0, 1), (1, 0)),
    ),
    Variant(
        "windoku",
        "Windoku",
        "Each shaded window also holds every digit.",
        other_names=("hyper", "window", "nrc"),
        units=_windows,
        unit_name="window",
        drawn="shaded",
        needs="a windoku is a 9x9 with 3x3 boxes",
        fits=lambda size, box: box == (3, 3),
    ),
]
VARIANTS = {variant.name: variant for variant in _ROWS}

_BY_ANY_NAME = {
    name.replace("-", ""): variant
    for variant in _ROWS
    for name in (variant.name, *variant.other_names)
}


def find_variant(name: str) -> Variant | None:
    """The variant with this name or other name. Letter case and punctuation do not count."""
    return _BY_ANY_NAME.get("".join(filter(str.isalnum, name.lower())))


def variant_names(names: str | None) -> list[str]:
    """The table's names for a text such as `Hyper,anti-knight`: each once, in order of name."""
    if names is None:
        return []
    found = set()
    for name in names.split(",") if isinstance(names, str) else [names]:
        variant = find_variant(name) if isinstance(name, str) else None
        if variant is None:
            raise ParseError(f"unknown variant {name!r}: choose from {', '.join(VARIANTS)}")
        found.add(variant.name)
    return sorted(found)
