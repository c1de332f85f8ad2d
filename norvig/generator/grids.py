"""Random full grids, by randomised backtracking, and random jigsaw regions to go with them."""

from __future__ import annotations

import math
from contextlib import suppress
from random import Random

from ..engines.meters import Metered, OutOfGuesses
from ..engines.python import solved_cells
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..runtime.timelimit import NO_LIMIT, TimeLimit
from ..solver import Option, Values
from ..variants.regions import is_connected, neighbours
from .request import Impossible

_RESTARTS = 40  # most grids that can be filled take one or two tries
_GUESSES_A_SQUARE = 3  # a try that needs more went wrong early, and might never end
_TRADES_A_SQUARE = 20  # enough that a small jigsaw keeps no trace of the boxes
_RESHAPINGS = 25  # the same for a large one
_DIGITS_REDONE = 8  # at each reshaping: about as quick to fill in as an 8x8

# For the classic grid: each square's row, column and box, and the digits in each mask.
_ALL_DIGITS = 0b1111111110
_UNITS = [
    (square // 9, 9 + square % 9, 18 + square // 27 * 3 + square % 9 // 3) for square in range(81)
]
_DIGITS_IN = [[digit for digit in range(1, 10) if mask >> digit & 1] for mask in range(1 << 10)]


def full_grid(geometry: Geometry, rng: Random, time_limit: TimeLimit = NO_LIMIT) -> Puzzle:
    if geometry.is_classic:
        return Puzzle(_classic_grid(rng))
    empty = Puzzle(bytes(geometry.size**2), geometry)
    for _ in range(_RESTARTS):
        if grid := _filled(empty, rng, time_limit):
            return grid
    raise Impossible("found no way to fill this geometry's grid; it may have none")


def _classic_grid(rng: Random) -> bytes:
    """Square by square, without propagation: `Solver` would take longer than all the rest."""
    cells, free = bytearray(81), [_ALL_DIGITS] * 27
    untried = [_DIGITS_IN[_ALL_DIGITS].copy()]  # the digits left to try in each square so far
    while len(untried) <= 81:
        square = len(untried) - 1
        row, column, box = _UNITS[square]
        options, old = untried[-1], cells[square]
        new = cells[square] = options.pop(int(rng.random() * len(options))) if options else 0
        change = 1 << old ^ 1 << new  # the old digit is free again, and the new one is not
        free[row] ^= change
        free[column] ^= change
        free[box] ^= change
        if new:
            row, column, box = _UNITS[(square + 1) % 81]
            untried.append(_DIGITS_IN[free[row] & free[column] & free[box]].copy())
        else:
            untried.pop()
    return bytes(cells)


class _Shuffled(Metered):
    """Guesses in a random order."""

    rng: Random

    def choose(self, values: Values) -> list[Option]:
        options = super().choose(values)
        return self.rng.sample(options, len(options))


def _filled(start: Puzzle, rng: Random, time_limit: TimeLimit) -> Puzzle | None:
    """A random solution, unless the search gives up."""
    solver = _Shuffled(start.geometry)
    solver.rng, solver.time_limit = rng, time_limit
    solver.budget = _GUESSES_A_SQUARE * start.cells.count(0)
    with suppress(OutOfGuesses):
        for values in solver.search(solver.parse_grid(start)):
            return start.with_cells(solved_cells(values))
    return None


def full_jigsaw(size: int, rng: Random, time_limit: TimeLimit = NO_LIMIT) -> Puzzle:
    """New regions, filled. Most cannot be filled, so only a small grid can try them at random."""
    regions, cells = _first_regions(size, rng, time_limit)
    empty = bytes(len(cells))
    for _ in range(_RESTARTS if size <= 9 else 0):
        geometry = Geometry(size, regions=_traded(regions, empty, rng, time_limit))
        if grid := _filled(Puzzle(empty, geometry), rng, time_limit):
            return grid
    # A large one trades only equal digits, so that its filling still fits. Then it fills a few
    # digits in anew, which allows new trades.
    for _ in range(_RESHAPINGS):
        regions = _traded(regions, cells, rng, time_limit)
        redone = rng.sample(range(1, size + 1), min(size, _DIGITS_REDONE))
        kept = bytes(0 if digit in redone else digit for digit in cells)
        if grid := _filled(Puzzle(kept, Geometry(size, regions=regions)), rng, time_limit):
            cells = grid.cells
    return Puzzle(cells, Geometry(size, regions=regions))


def _first_regions(size: int, rng: Random, time_limit: TimeLimit) -> tuple[list[int], bytes]:
    """Regions with a filling: the boxes, or for a prime size, upright strips cut into regions.

    If each row is the one above shifted by a strip's width, the digits run on in reading order
    through a strip, so any `size` squares in a run differ. The last column is left over.
    """
    plain = Geometry(size)
    if plain.blocks:
        return list(plain.blocks), full_grid(plain, rng, time_limit).cells
    width = min((n for n in range(2, size) if size % n == 1), key=lambda n: abs(n - size**0.5))
    order = sorted(range(size * size), key=lambda square: square % size // width)
    place = {square: n for n, square in enumerate(order)}
    digits = rng.sample(range(1, size + 1), size)
    cells = bytes(digits[(s // size * width + s % size) % size] for s in range(size * size))
    return [place[square] // size for square in range(size * size)], cells


def _traded(regions: list[int], cells: bytes, rng: Random, time_limit: TimeLimit) -> list[int]:
    """Neighbouring regions trade squares that hold the same digit, staying connected."""
    regions, size = regions.copy(), math.isqrt(len(regions))
    members = [{s for s, r in enumerate(regions) if r == region} for region in range(size)]
    beside = [neighbours(square, size) for square in range(size * size)]
    for _ in range(_TRADES_A_SQUARE * size * size):
        square = rng.randrange(size * size)
        ours, theirs = regions[square], regions[rng.choice(beside[square])]
        if ours == theirs:
            continue
        other = rng.choice([s for s in sorted(members[theirs]) if cells[s] == cells[square]])
        if members[ours].isdisjoint(beside[other]):
            continue  # the usual reason that a trade fails, and quick to see
        time_limit.check()
        after = members[ours] ^ {square, other}, members[theirs] ^ {square, other}
        if all(is_connected(region, size) for region in after):
            members[ours], members[theirs] = after
            regions[square], regions[other] = theirs, ours
    return regions
