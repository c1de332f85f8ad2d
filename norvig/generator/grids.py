"""Random full grids, by randomised backtracking."""

from __future__ import annotations

from contextlib import suppress
from random import Random

from ..engines.meters import OutOfGuesses
from ..engines.scripted import solve_by_script
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..runtime.timelimit import NO_LIMIT, TimeLimit
from .request import Impossible

# Most grids are filled at the first try. One that needs more guesses went wrong early, and might
# never end, so it starts again. Each try gets more, as some rules leave very few fillings.
_GUESSES_A_SQUARE = 3
_GROWTH = 1.15
_MOST_GUESSES = 100_000

# For the classic grid: each square's row, column and box, and the digits in each mask.
_ALL_DIGITS = 0b1111111110
_UNITS = [
    (square // 9, 9 + square % 9, 18 + square // 27 * 3 + square % 9 // 3) for square in range(81)
]
_DIGITS_IN = [[digit for digit in range(1, 10) if mask >> digit & 1] for mask in range(1 << 10)]


def full_grid(
    geometry: Geometry, rng: Random, time_limit: TimeLimit = NO_LIMIT, engine: str = "auto"
) -> Puzzle:
    """A random full grid. Raises Impossible if the rules allow none, or none is found."""
    if geometry.is_classic:
        return Puzzle(_classic_grid(rng))
    empty, effort = Puzzle(bytes(geometry.size**2), geometry), 1.0
    while effort * _GUESSES_A_SQUARE * len(empty.cells) < _MOST_GUESSES:
        with suppress(OutOfGuesses):
            if grid := filled(empty, rng, time_limit, engine, effort):
                return grid
            raise Impossible(f"no {geometry.size}x{geometry.size} grid obeys {geometry.tags}")
        effort *= _GROWTH
    raise Impossible("found no way to fill this geometry's grid; it may have none")


def filled(
    start: Puzzle, rng: Random, time_limit: TimeLimit, engine: str, effort: float = 1
) -> Puzzle | None:
    """A random solution, or None if there is none. Raises OutOfGuesses if the search gives up."""
    script = rng.randbytes(int(effort * _GUESSES_A_SQUARE * start.cells.count(0)))
    return solve_by_script(start, script, engine, time_limit)


def _classic_grid(rng: Random) -> bytes:
    """Fill the classic grid square by square. It is so easy that propagation would not pay."""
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
