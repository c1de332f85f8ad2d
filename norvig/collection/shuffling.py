"""Random equivalents of puzzles."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import factorial
from random import Random

from ..formats import PuzzleLike, parse
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import ROWS_A_CHUNK, Chunk, gather
from .moving import move_rows
from .symmetry import Symmetry, box_of

_CACHED_ORDERS = 4096  # all that a 9x9 has: 1,296 of its rows, and twice as many of its columns


def shuffle(
    puzzle: PuzzleLike, *, seed: int | None = None, geometry: Geometry | None = None
) -> Puzzle:
    """A random equivalent. A field that is a grid of the puzzle, as an answer is, moves too.

    Raises ValueError for a grid with other rules than plain boxes, or a field that cannot be moved.
    """
    chunks = gather([parse(puzzle, geometry=geometry)])
    return next(shuffle_chunks(chunks, 1, seed)).puzzle(0)


def shuffle_chunks(chunks: Iterable[Chunk], copies: int, seed: int | None) -> Iterator[Chunk]:
    """`copies` equivalents of each row. The same seed and rows give the same ones."""
    rng = Random(None if seed is None else operator.index(seed))
    for chunk in chunks:
        if not chunk.has_puzzles:
            yield chunk
            continue
        box = box_of(chunk, "shuffle")
        for part in [chunk] if copies == 1 else _repeated(chunk, copies):
            yield move_rows(part, _random_symmetries(len(part), box, chunk.geometry.symbols, rng))


def _repeated(chunk: Chunk, copies: int) -> Iterator[Chunk]:
    rows = range(len(chunk) * copies)
    for start in rows[::ROWS_A_CHUNK]:
        yield chunk.take([row // copies for row in rows[start : start + ROWS_A_CHUNK]])


def _random_symmetries(
    count: int, box: tuple[int, int], symbols: str, rng: Random
) -> list[Symmetry]:
    height, width = box
    row_orders = factorial(width) * factorial(height) ** width
    column_orders = factorial(height) * factorial(width) ** height
    if height == width:
        column_orders *= 2  # the second half also turn the grid
    random, digits = rng.random, symbols.encode()
    symmetries = []
    for _ in range(count):
        rows = _moving_rows(box, int(random() * row_orders))
        columns = _moving_columns(box, int(random() * column_orders))
        names = bytes(sorted(digits, key=lambda _: random()))
        symmetries.append((_composed(rows, columns), bytes.maketrans(digits, names)))
    return symmetries


def _composed(first: Sequence[int], second: Sequence[int]) -> Sequence[int]:
    """The order of the squares that results from applying the first order, then the second."""
    if type(first) is bytes and type(second) is bytes:
        return second.translate(first.ljust(256))
    return [first[square] for square in second]


@lru_cache(_CACHED_ORDERS)
def _moving_rows(box: tuple[int, int], number: int) -> Sequence[int]:
    """The order of the squares under the arrangement of the rows that has this number."""
    height, width = box
    size = height * width
    rows, _ = _line_order(number, lines_a_group=height, groups=width)
    return _compact([row * size + column for row in rows for column in range(size)])


@lru_cache(_CACHED_ORDERS)
def _moving_columns(box: tuple[int, int], number: int) -> Sequence[int]:
    """The order of the squares under this arrangement of the columns, which may turn the grid."""
    height, width = box
    size = height * width
    columns, is_turned = _line_order(number, lines_a_group=width, groups=height)
    if is_turned:
        return _compact([row * size + column for column in columns for row in range(size)])
    return _compact([row * size + column for row in range(size) for column in columns])


def _compact(order: list[int]) -> Sequence[int]:
    return bytes(order) if len(order) <= 256 else order


def _line_order(number: int, lines_a_group: int, groups: int) -> tuple[list[int], int]:
    """One order of the rows or columns that keeps each band or stack together, picked by number.

    Each choice takes a remainder of the number, and what is left of it is returned too.
    """
    order, unplaced_groups = [], list(range(groups))
    while unplaced_groups:
        number, choice = divmod(number, len(unplaced_groups))
        first = unplaced_groups.pop(choice) * lines_a_group
        unplaced = list(range(first, first + lines_a_group))
        while unplaced:
            number, choice = divmod(number, len(unplaced))
            order.append(unplaced.pop(choice))
    return order, number
