"""Random jigsaw regions, with a full grid to go with them."""

from __future__ import annotations

import math
from contextlib import suppress
from random import Random

from ..engines.meters import OutOfGuesses
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..runtime.timelimit import NO_LIMIT, TimeLimit
from ..variants.regions import neighbours
from .grids import filled, full_grid

_TRIES = 40  # of a small grid's regions: about one in three can be filled
_TRADES_A_SQUARE = 10  # tried at a time: enough that a small jigsaw keeps no trace of the boxes
_RESHAPINGS = 25  # for a large one, where few trades succeed
_DIGITS_REDONE = 8  # at each reshaping: about as quick to fill in as an 8x8


def full_jigsaw(
    plain: Geometry, rng: Random, time_limit: TimeLimit = NO_LIMIT, engine: str = "auto"
) -> Puzzle:
    """New regions in place of a geometry's boxes, filled under its other rules.

    Most regions cannot be filled, so only a small grid can try them at random.
    """

    def fill(cells: bytes, regions: list[int]) -> Puzzle | None:
        with suppress(OutOfGuesses):
            return filled(Puzzle(cells, with_regions(plain, regions)), rng, time_limit, engine)
        return None

    size = plain.size
    regions, cells = _first_regions(plain, rng, time_limit, engine)
    empty, shapes = bytes(len(cells)), regions
    for _ in range(_TRIES if size <= 9 else 0):
        if grid := fill(empty, shapes := _traded(shapes, empty, rng, time_limit)):
            return grid
    # A large one trades only equal digits, so that its filling still fits. Then it fills a few
    # digits in anew, which allows new trades.
    for _ in range(_RESHAPINGS):
        regions = _traded(regions, cells, rng, time_limit)
        redone = rng.sample(range(1, size + 1), min(size, _DIGITS_REDONE))
        if grid := fill(bytes(0 if digit in redone else digit for digit in cells), regions):
            cells = grid.cells
    return Puzzle(cells, with_regions(plain, regions))


def with_regions(plain: Geometry, regions: list[int]) -> Geometry:
    """The geometry with these regions for its boxes. Raises ParseError if a rule needs boxes."""
    names = [variant.name for variant in plain.variants if variant.name != "latin"]
    return Geometry(plain.size, variant=",".join(names) or None, regions=regions)


def _first_regions(
    plain: Geometry, rng: Random, time_limit: TimeLimit, engine: str
) -> tuple[list[int], bytes]:
    """Regions with a filling: the boxes, or for a prime size, upright strips cut into regions.

    If each row is the one above shifted by a strip's width, the digits run on in reading order
    through a strip, so any `size` squares in a run differ. The last column is left over.
    """
    size = plain.size
    if plain.blocks or plain != Geometry(size):  # further rules would not suit the strips
        rows = [square // size for square in range(size * size)]
        return list(plain.blocks or rows), full_grid(plain, rng, time_limit, engine).cells
    width = min((n for n in range(2, size) if size % n == 1), key=lambda n: abs(n - size**0.5))
    order = sorted(range(size * size), key=lambda square: square % size // width)
    place = {square: n for n, square in enumerate(order)}
    digits = rng.sample(range(1, size + 1), size)
    cells = bytes(digits[(s // size * width + s % size) % size] for s in range(size * size))
    return [place[square] // size for square in range(size * size)], cells


def _traded(regions: list[int], cells: bytes, rng: Random, time_limit: TimeLimit) -> list[int]:
    """Neighbouring regions trade squares that hold the same digit, staying connected.

    A set of squares is an int here, with a bit for each.
    """
    time_limit.check()
    regions, size = regions.copy(), math.isqrt(len(regions))
    members, holding = [0] * size, [0] * (size + 1)
    for square, (region, digit) in enumerate(zip(regions, cells, strict=True)):
        members[region] |= 1 << square
        holding[digit] |= 1 << square
    spread = _Spread(size)
    edges = [(square, other) for square in range(size * size) for other in neighbours(square, size)]
    for square, across in rng.choices(edges, k=_TRADES_A_SQUARE * size * size):
        ours, theirs = regions[square], regions[across]
        if ours == theirs:
            continue
        kept = members[ours] ^ 1 << square
        if offered := members[theirs] & holding[cells[square]] & spread.once(kept):
            other = _random_member(offered, rng)
            after = kept | 1 << other, members[theirs] ^ 1 << other | 1 << square
            if spread.is_connected(after[0]) and spread.is_connected(after[1]):
                members[ours], members[theirs] = after
                regions[square], regions[other] = theirs, ours
    return regions


def _random_member(squares: int, rng: Random) -> int:
    for _ in range(rng.randrange(squares.bit_count())):
        squares &= squares - 1
    return (squares & -squares).bit_length() - 1


class _Spread:
    """Steps from a set of squares to those beside them, all at once."""

    def __init__(self, size: int) -> None:
        first_column = sum(1 << row * size for row in range(size))
        self.size, self.not_first = size, ~first_column

    def once(self, squares: int) -> int:
        """The squares with their neighbours, and perhaps some below the last row."""
        across = squares << 1 & self.not_first | (squares & self.not_first) >> 1
        return squares | across | squares << self.size | squares >> self.size

    def is_connected(self, squares: int) -> bool:
        reached, more = 0, squares & -squares
        while more != reached:
            reached, more = more, self.once(more) & squares
        return reached == squares
