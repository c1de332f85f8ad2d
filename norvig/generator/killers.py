"""Drawing a killer's cages on a full grid, so that it needs no clues and has only that solution.

A cage of one square is as good as a clue, so a grid of those has one solution. Larger cages are
then put in for as long as that stays so, much as clues are dug out of other puzzles.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from ..batch.solve import answer
from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from ..solver import Solver
from ..variants.regions import neighbours
from .judging import Made
from .request import Impossible, Request
from .sampling import full_grid_for, random_source

Shape = list[int]  # a cage's squares, by their places in reading order

# Drawn at random for each cage. Many then gain a square that was left over.
_SIZES = (2,) * 9 + (3,) * 4 + (4, 5)
_SIZES_ON_LARGE_GRIDS = (2, 2, 2, 2, 2, 3)  # with larger cages, a proof could take hours
_LARGEST = 5
_SQUARES_A_SINGLE = 25  # at most one cage of one square for so many: three on a 9x9
_ATTEMPTS = 200  # nearly every first one succeeds, but on a tiny grid many do not


def by_caging(request: Request, seed: int | str, index: int, time_limit: TimeLimit) -> Made:
    """A killer of connected cages that cover the grid, with no clues."""
    for attempt in range(_ATTEMPTS):
        rng = random_source(seed, index, attempt, "cages")
        grid = full_grid_for(request, rng, time_limit)
        layout = _Layout(grid, _test_for(request, time_limit))
        layout.put_in(_random_shapes(grid, rng))
        layout.join_singles(rng)
        if len(layout.singles()) <= max(1, len(grid.cells) // _SQUARES_A_SINGLE):
            puzzle = layout.puzzle(layout.shapes)
            return Made(puzzle, puzzle.with_cells(grid.cells), None)
    raise Impossible("found no such killer without many cages of one square; try another seed")


def _test_for(request: Request, time_limit: TimeLimit) -> Callable[[Puzzle], bool]:
    """What every killer on the way must pass. Each test implies that there is one solution."""

    def is_proper(puzzle: Puzzle) -> bool:
        return answer(puzzle, 2, request.engine, time_limit).found == 1

    def needs_no_guess(puzzle: Puzzle) -> bool:
        time_limit.check()
        values = Solver(puzzle.geometry).parse_grid(puzzle)
        return values is not None and max(map(len, values.values())) == 1

    return needs_no_guess if request.without_guessing else is_proper


def _random_shapes(grid: Puzzle, rng: Random) -> list[Shape]:
    """Connected shapes of two squares or more that do not overlap, each of different digits."""
    size, cells = grid.geometry.size, grid.cells
    free, shapes = set(range(len(cells))), []
    for first in rng.sample(range(len(cells)), len(cells)):
        if first not in free:
            continue
        shape = [first]
        for _ in range(rng.choice(_SIZES if size <= 9 else _SIZES_ON_LARGE_GRIDS) - 1):
            digits = [cells[square] for square in shape]
            beside = [other for square in shape for other in neighbours(square, size)]
            if fitting := [s for s in beside if s in free and cells[s] not in digits]:
                shape.append(rng.choice(fitting))
        if len(shape) > 1:
            free.difference_update(shape)
            shapes.append(shape)
    return shapes


class _Layout:
    """The `shapes` that have been put in so far. Every other square is a cage of its own."""

    def __init__(self, grid: Puzzle, test: Callable[[Puzzle], bool]) -> None:
        self.grid, self.test = grid, test
        self.shapes: list[Shape] = []

    def singles(self, shapes: list[Shape] | None = None) -> list[int]:
        caged = {square for shape in shapes or self.shapes for square in shape}
        return [square for square in range(len(self.grid.cells)) if square not in caged]

    def puzzle(self, shapes: list[Shape]) -> Puzzle:
        geometry, cells = self.grid.geometry, self.grid.cells
        cages = [
            (sum(cells[square] for square in shape), [geometry.squares[s] for s in shape])
            for shape in [*shapes, *([square] for square in self.singles(shapes))]
        ]
        return Puzzle(bytes(len(cells)), geometry.with_cages(cages))

    def change_to(self, shapes: list[Shape]) -> bool:
        """Take these shapes, if they pass the test."""
        if passes := self.test(self.puzzle(shapes)):
            self.shapes = shapes
        return passes

    def put_in(self, shapes: list[Shape]) -> None:
        """Add all the shapes that can be. Halving finds the few that cannot in few tests."""
        if shapes and not self.change_to(self.shapes + shapes) and len(shapes) > 1:
            self.put_in(shapes[: len(shapes) // 2])
            self.put_in(shapes[len(shapes) // 2 :])

    def join_singles(self, rng: Random) -> None:
        """Give each square that is alone to a cage beside it, the smallest first, if it can be."""
        size, cells = self.grid.geometry.size, self.grid.cells
        for single in self.singles():
            shape_of = {square: shape for shape in self.shapes for square in shape}
            if single in shape_of:
                continue
            beside = [shape_of.get(square, [square]) for square in neighbours(single, size)]
            for shape in sorted(rng.sample(beside, len(beside)), key=len):
                fits = len(shape) < _LARGEST and cells[single] not in [cells[s] for s in shape]
                others = [other for other in self.shapes if other is not shape]
                if fits and self.change_to([*others, [*shape, single]]):
                    break
