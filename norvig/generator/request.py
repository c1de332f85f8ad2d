"""What kind of puzzle is wanted, checked against what is known to be impossible."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import engines
from ..errors import Unavailable
from ..geometry import CLASSIC, Geometry, check_geometry
from ..rating.scale import BEYOND_THE_LADDER, LEVELS, VALUES, Rating
from .symmetry import SYMMETRIES, clue_counts

# Proved by exhaustive searches; for 9x9, that of McGuire, Tugemann and Civario.
_FEWEST_CLUES = {4: 4, 6: 8, 8: 14, 9: 17}
_TOP_OF_THE_SCALE = 11.9


class Impossible(ValueError):
    """No such puzzle exists, or none was found within a bounded effort."""


class Request(NamedTuple):
    geometry: Geometry  # for a new jigsaw, only its size counts
    jigsaw: bool
    band: tuple[float, float] | None  # the lowest and highest rating
    clues: tuple[int, ...] | None  # the acceptable numbers of clues, rising
    symmetry: str
    engine: str

    @property
    def is_classic(self) -> bool:
        return self.geometry.is_classic and not self.jigsaw

    @property
    def is_extreme(self) -> bool:
        return self.band is not None and self.band[0] >= BEYOND_THE_LADDER

    def admits(self, rating: Rating) -> bool:
        """A lower bound will do only where there is no upper limit."""
        low, high = self.band or (0, math.inf)
        in_band = rating.value is not None and low <= rating.value <= high
        return in_band and (not rating.is_bound or high == math.inf)


def make_request(
    *,
    difficulty: str | None,
    rating: float | Sequence[float] | None,
    clues: int | Sequence[int] | None,
    symmetry: str,
    geometry: Geometry | None,
    jigsaw: bool,
    engine: str,
) -> Request:
    geometry = CLASSIC if geometry is None else check_geometry(geometry)
    if symmetry not in SYMMETRIES:
        raise ValueError(f"unknown symmetry {symmetry!r}: choose from {', '.join(SYMMETRIES)}")
    if difficulty is not None and rating is not None:
        raise ValueError("ask for a difficulty or for a rating, not for both")
    if jigsaw and geometry != Geometry(geometry.size):
        raise ValueError("a new jigsaw takes only its size from the geometry")
    classic = geometry.is_classic and not jigsaw
    engines.choose(engine, Geometry(4) if jigsaw else geometry)
    difficulty = difficulty or ("hard" if classic and clues is None else "any")
    band = _level(difficulty) if rating is None else _band(rating)
    counts = None if clues is None else _counts(clues, geometry, jigsaw, symmetry)
    request = Request(geometry, jigsaw, band, counts, symmetry, engine)
    _check_band(request)
    return request


def _level(difficulty: str) -> tuple[float, float] | None:
    if difficulty != "any" and difficulty not in LEVELS:
        raise ValueError(f"unknown difficulty {difficulty!r}: choose from {', '.join(LEVELS)}, any")
    return LEVELS.get(difficulty)


def _ends(given: Any, name: str) -> tuple[Any, Any]:
    ends = list(given) if isinstance(given, tuple | list | range) else [given]
    ends = ends[:1] + ends[-1:] if isinstance(given, range) else ends
    if len(ends) not in (1, 2) or not all(isinstance(end, int | float) for end in ends):
        raise ValueError(f"{name} is a number or a pair (low, high), not {given!r}")
    if not ends[0] <= ends[-1]:
        raise ValueError(f"the range of {name} runs from low to high, not {ends[0]} to {ends[-1]}")
    return ends[0], ends[-1]


def _band(rating: float | Sequence[float]) -> tuple[float, float]:
    low, high = _ends(rating, "rating")
    if low > VALUES[-1]:
        raise Impossible(f"the ladder cannot certify a rating above {VALUES[-1]}; try extreme")
    if not any(low <= value <= high for value in VALUES):
        raise Impossible(f"no technique on the scale has a value from {low} to {high}")
    return low, math.inf if high >= _TOP_OF_THE_SCALE else high


def _counts(
    clues: int | Sequence[int], geometry: Geometry, jigsaw: bool, symmetry: str
) -> tuple[int, ...]:
    (low, high), size = _ends(clues, "clues"), geometry.size
    if low % 1 or (high % 1 and high < math.inf):
        raise ValueError(f"clues are counted in whole numbers, not {clues!r}")
    # With two digits absent from the clues, they could be swapped in the solution.
    fewest = _FEWEST_CLUES.get(size, size - 1) if _has_only_boxes(geometry, jigsaw) else size - 1
    if high < fewest:
        raise Impossible(f"this grid needs at least {fewest} clues to have only one solution")
    if low >= size * size:
        raise Impossible(f"a {size}x{size} puzzle has at most {size * size - 1} clues")
    possible = sorted(clue_counts(symmetry, size) - {size * size})
    if counts := tuple(n for n in possible if max(low, fewest) <= n <= high):
        return counts
    nearest = min((n for n in possible if n >= fewest), key=lambda n: abs(n - high))
    raise Impossible(f"the symmetry {symmetry} rules out that many clues; {nearest} is possible")


def _has_only_boxes(geometry: Geometry, jigsaw: bool) -> bool:
    return not (jigsaw or geometry.variant or geometry.extra_units)


def _check_band(request: Request) -> None:
    geometry, low = request.geometry, request.band[0] if request.band else 0
    if geometry.size == 4 and _has_only_boxes(geometry, request.jigsaw) and low > 2.3:
        raise Impossible("singles solve every 4x4 puzzle, so none rates above 2.3")
    if request.is_extreme and request.is_classic and not engines.is_installed("native"):
        raise Unavailable(f"extreme puzzles need the kernel, and {engines.NO_KERNEL}")
    if request.is_extreme and request.is_classic and request.engine not in ("auto", "native"):
        raise ValueError("extreme puzzles need the native engine")
