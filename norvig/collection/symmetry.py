"""The changes that leave a puzzle the same in disguise.

One can reorder the bands, the stacks, the rows within a band and the columns within a stack;
turn rows into columns, if the boxes are square; and rename the digits.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from ..batch import Batch
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..reading import PuzzleLike, parse

_COPIES_A_BATCH = 1024  # enough to write efficiently, in little memory


def shuffle(
    puzzle: PuzzleLike, *, seed: int | None = None, geometry: Geometry | None = None
) -> Puzzle:
    """The same puzzle in a random disguise."""
    return _disguise(parse(puzzle, geometry=geometry), _random_source(seed))


def shuffle_all(batches: Iterable[Batch], copies: int, seed: int | None) -> Iterator[Batch]:
    """So many disguises of each puzzle. A batch with no puzzles is passed on as it is."""
    rng = _random_source(seed)
    for batch in batches:
        disguises = (_disguise(puzzle, rng) for puzzle in batch for _ in range(copies))
        while some := list(islice(disguises, _COPIES_A_BATCH)):
            yield Batch.of(some)
        if not batch:
            yield batch


def box_of(puzzle: Puzzle, action: str) -> tuple[int, int]:
    """The height and width of its boxes, if the changes above are sure to keep it the same."""
    geometry = puzzle.geometry
    if geometry.variant or geometry.extra_units or not geometry.box:
        kind = f"a {geometry.variant} grid" if geometry.variant else "a grid with extra units"
        raise refusal(puzzle, action, f"{kind} has other symmetries than a grid of plain boxes")
    if puzzle.marks:
        raise refusal(puzzle, action, "it has pencil marks, and only clues can be moved")
    return geometry.box


def refusal(puzzle: Puzzle, action: str, reason: str) -> ValueError:
    return ValueError(f"cannot {action} {puzzle.source or 'this puzzle'}: {reason}")


def _random_source(seed: int | None) -> Random:
    return Random(None if seed is None else operator.index(seed))


def _disguise(puzzle: Puzzle, rng: Random) -> Puzzle:
    height, width = box_of(puzzle, "shuffle")
    size, cells = height * width, puzzle.cells
    for lines_a_box in (width, height):
        # Writing the columns out as rows also turns the grid; the second pass turns it back.
        cells = b"".join([cells[line::size] for line in _random_order(size, lines_a_box, rng)])
    if height == width and rng.random() < 0.5:
        cells = b"".join([cells[line::size] for line in range(size)])
    names = bytes([0, *sorted(range(1, size + 1), key=lambda _: rng.random())])
    return puzzle.with_cells(cells.translate(names.ljust(256)))


def _random_order(size: int, lines_a_box: int, rng: Random) -> list[int]:
    """The rows or the columns, shuffled so that those of a band or a stack stay together."""
    places = [rng.random() for _ in range(size // lines_a_box)]
    return sorted(range(size), key=lambda line: (places[line // lines_a_box], rng.random()))
