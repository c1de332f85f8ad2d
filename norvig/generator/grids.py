"""Random full grids, by randomised backtracking, and random jigsaw regions to go with them."""

from __future__ import annotations

from contextlib import suppress
from math import isqrt
from random import Random

from ..engines.python import solved_cells
from ..geometry import Geometry, is_connected, neighbours
from ..limits import Counting, OutOfGuesses
from ..puzzle import Puzzle
from ..solver import Option, Values
from .request import Impossible

_RESTARTS = 40
_FILLS = 6
_HOUSES = [
    (square // 9, 9 + square % 9, 18 + square // 27 * 3 + square % 9 // 3) for square in range(81)
]
_DIGITS_IN = [[digit for digit in range(1, 10) if mask >> digit & 1] for mask in range(1024)]


def full_grid(geometry: Geometry, rng: Random) -> Puzzle:
    if geometry.is_classic:
        return Puzzle(_classic_grid(rng))
    grid = _searched_grid(geometry, rng, _RESTARTS)
    if grid is None:
        raise Impossible("found no way to fill this geometry's grid; it may have none")
    return grid


def _classic_grid(rng: Random) -> bytes:
    """Square by square, without propagation: `Solver` would take longer than all the rest."""
    cells, free = bytearray(81), [0b1111111110] * 27
    untried = [_DIGITS_IN[0b1111111110].copy()]  # for each square so far
    while len(untried) <= 81:
        square = len(untried) - 1
        row, column, box = _HOUSES[square]
        options, old = untried[-1], cells[square]
        new = cells[square] = options.pop(int(rng.random() * len(options))) if options else 0
        change = 1 << old ^ 1 << new
        free[row] ^= change
        free[column] ^= change
        free[box] ^= change
        if new:
            row, column, box = _HOUSES[(square + 1) % 81]
            untried.append(_DIGITS_IN[free[row] & free[column] & free[box]].copy())
        else:
            untried.pop()
    return bytes(cells)


class _Shuffled(Counting):
    """Guesses in a random order."""

    rng: Random

    def choose(self, values: Values) -> list[Option]:
        options = super().choose(values)
        return self.rng.sample(options, len(options))


def _searched_grid(geometry: Geometry, rng: Random, tries: int) -> Puzzle | None:
    """A search that goes wrong early would not end, so each try has a budget."""
    empty = Puzzle(bytes(geometry.size**2), geometry)
    for _ in range(tries):
        solver = _Shuffled(geometry)
        solver.rng, solver.budget = rng, 3 * geometry.size**2
        with suppress(OutOfGuesses):
            values = next(solver.search(solver.parse_grid(empty)), None)
            return empty.with_cells(solved_cells(values)) if values else None
    return None


def full_jigsaw(size: int, rng: Random) -> Puzzle:
    """Most layouts cannot be filled, so start from one that can, and keep it so as it changes."""
    regions, grid, fills = _strips(size), None, 0
    for _ in range(_RESTARTS):
        if size <= 9 and not grid:  # small enough to try layouts until one can be filled
            regions = _traded(_strips(size), bytes(size * size), rng)
        # Each new filling allows new trades. Where none is found, the last one still fits.
        if filled := _searched_grid(Geometry(size, regions=regions), rng, tries=1):
            regions, grid, fills = _traded(regions, filled.cells, rng), filled, fills + 1
        if grid and (size <= 9 or not filled or fills == _FILLS):
            return Puzzle(grid.cells, Geometry(size, regions=regions))
    raise Impossible(f"found no {size}x{size} jigsaw that can be filled; try another seed")


def _strips(size: int) -> list[int]:
    """Upright strips, each cut into regions in reading order: boxes, where the size has them."""
    box = Geometry(size).box
    count = box[0] if box else isqrt(size)
    order = sorted(range(size * size), key=lambda square: square % size * count // size)
    regions = [0] * size * size
    for place, square in enumerate(order):
        regions[square] = place // size
    return regions


def _traded(regions: list[int], cells: bytes, rng: Random) -> list[int]:
    """Neighbouring regions trade squares that hold the same digit, staying connected."""
    regions, size = regions.copy(), isqrt(len(regions))
    members = [{s for s, r in enumerate(regions) if r == region} for region in range(size)]
    for _ in range(30 * size * size):
        square = rng.randrange(size * size)
        ours, theirs = regions[square], regions[rng.choice(neighbours(square, size))]
        if ours == theirs:
            continue
        other = rng.choice([s for s in sorted(members[theirs]) if cells[s] == cells[square]])
        after = members[ours] ^ {square, other}, members[theirs] ^ {square, other}
        if all(is_connected(region, size) for region in after):
            members[ours], members[theirs] = after
            regions[square], regions[other] = theirs, ours
    return regions
