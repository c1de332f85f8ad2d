"""Random full grids, by randomised backtracking, and random jigsaw regions to go with them."""

from __future__ import annotations

from contextlib import suppress
from math import isqrt
from random import Random

from ..engines.limits import Counting, OutOfGuesses
from ..engines.python import solved_cells
from ..geometry import Geometry, is_connected, neighbours
from ..puzzle import Puzzle
from ..solver import Option, Values
from .request import Impossible

_RESTARTS = 40
_RESHAPINGS = 25
_HOUSES = [
    (square // 9, 9 + square % 9, 18 + square // 27 * 3 + square % 9 // 3) for square in range(81)
]
_DIGITS_IN = [[digit for digit in range(1, 10) if mask >> digit & 1] for mask in range(1024)]


def full_grid(geometry: Geometry, rng: Random) -> Puzzle:
    if geometry.is_classic:
        return Puzzle(_classic_grid(rng))
    empty = Puzzle(bytes(geometry.size**2), geometry)
    for _ in range(_RESTARTS):
        if grid := _filled(empty, rng):
            return grid
    raise Impossible("found no way to fill this geometry's grid; it may have none")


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


def _filled(start: Puzzle, rng: Random) -> Puzzle | None:
    """A search that goes wrong early would not end, so this one has a budget."""
    solver = _Shuffled(start.geometry)
    solver.rng, solver.budget = rng, 3 * start.cells.count(0)
    with suppress(OutOfGuesses):
        for values in solver.search(solver.parse_grid(start)):
            return start.with_cells(solved_cells(values))
    return None


def full_jigsaw(size: int, rng: Random) -> Puzzle:
    """Most layouts cannot be filled. A small grid can try them until one is."""
    regions, cells = _strips(size, rng)
    empty = bytes(len(cells))
    for _ in range(_RESTARTS if size <= 9 else 0):
        layout = Geometry(size, regions=_traded(regions, empty, rng))
        if grid := _filled(Puzzle(empty, layout), rng):
            return grid
    # A large one trades only equal digits, so that its filling still fits. Then it fills a few
    # digits in anew, which allows new trades.
    for _ in range(_RESHAPINGS):
        regions, redone = _traded(regions, cells, rng), rng.sample(range(1, size + 1), min(size, 8))
        start = Puzzle(bytes(c * (c not in redone) for c in cells), Geometry(size, regions=regions))
        cells = grid.cells if (grid := _filled(start, rng)) else cells
    return Puzzle(cells, Geometry(size, regions=regions))


def _strips(size: int, rng: Random) -> tuple[list[int], bytes]:
    """Regions with a filling: the boxes, or for a prime size, upright strips cut into regions.

    If each row is the one above shifted by a strip's width, the digits run on in reading order
    through a strip, so any `size` squares in a run differ. The last column is left over.
    """
    plain = Geometry(size)
    if plain.blocks:
        return list(plain.blocks), full_grid(plain, rng).cells
    width = min((n for n in range(2, size) if size % n == 1), key=lambda n: abs(n - size**0.5))
    order = sorted(range(size * size), key=lambda square: square % size // width)
    place = {square: n for n, square in enumerate(order)}
    digits = rng.sample(range(1, size + 1), size)
    cells = bytes(digits[(s // size * width + s % size) % size] for s in range(size * size))
    return [place[square] // size for square in range(size * size)], cells


def _traded(regions: list[int], cells: bytes, rng: Random) -> list[int]:
    """Neighbouring regions trade squares that hold the same digit, staying connected."""
    regions, size = regions.copy(), isqrt(len(regions))
    members = [{s for s, r in enumerate(regions) if r == region} for region in range(size)]
    for _ in range(20 * size * size):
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
