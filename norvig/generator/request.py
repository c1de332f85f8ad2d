"""What kind of puzzle is wanted, checked against what is known to be impossible."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from .. import engines
from ..engines.base import Engine
from ..errors import Unavailable
from ..geometry import CLASSIC, Geometry, check_geometry
from ..puzzle import Puzzle
from ..rating.scale import BEYOND_THE_LADDER, LEVELS, VALUES, Rating
from ..records.ranges import span
from ..text.english import joined
from .symmetry import SYMMETRIES, Orbit, clue_counts, orbits

# Proved by exhaustive searches; for 9x9, that of McGuire, Tugemann and Civario.
_FEWEST_CLUES = {4: 4, 6: 8, 8: 14, 9: 17}
_RARE_CLUES = 21  # about one random minimal classic puzzle in 400 has so few
_HARDEST_4X4 = 1.5  # found by rating every minimal 4x4: plain, diagonal and Latin
_LARGEST_WITHOUT_EXTREMES = 6  # over 1,000 tries at each variant gave none; a 7x7 can soon give one
_TOP_OF_THE_LADDER = 9.4  # without nested chains, a higher rating is almost never reached
_LONGEST_CHAIN = 1.0  # on the ladder, a chain's length seldom adds more to its value

ONLY_CLASSIC_SOURCES = "only classic 9x9 puzzles can be searched from"


class Impossible(ValueError):
    """No such puzzle exists, or none was found within a bounded effort."""


class Request(NamedTuple):
    geometry: Geometry  # for a new jigsaw, only its size counts
    jigsaw: bool
    band: tuple[float, float] | None  # the lowest and highest rating
    clues: tuple[int, ...] | None  # the acceptable numbers of clues, rising
    symmetry: str
    engine: str
    technique: str | None  # of the hardest step, as a rating names it
    has_sources: bool  # whether the search starts from known puzzles
    is_like_sources: bool  # whether the band is yet to be taken from their ratings

    @property
    def orbits(self) -> tuple[Orbit, ...]:
        return orbits(self.symmetry, self.geometry.size)

    @property
    def classic_engine(self) -> Engine:
        return engines.choose(self.engine, CLASSIC)

    def solution_of(self, puzzle: Puzzle) -> Puzzle:
        """For a classic puzzle that is known to have one."""
        solution = self.classic_engine.answer(puzzle, 1, None).solution
        assert solution is not None
        return solution

    @property
    def is_classic(self) -> bool:
        return self.geometry.is_classic and not self.jigsaw

    @property
    def is_extreme(self) -> bool:
        return self.band is not None and self.band[0] >= BEYOND_THE_LADDER

    @property
    def needs_local_search(self) -> bool:
        """Whether it is for classic puzzles that sampling almost never gives."""
        has_few_clues = self.clues is not None and self.clues[-1] <= _RARE_CLUES
        return self.is_classic and (self.is_extreme or has_few_clues)

    @property
    def needs_nested_chains(self) -> bool:
        """Whether such puzzles are beyond what the quick ladder can rate."""
        if self.technique and _techniques()[self.technique][0] >= BEYOND_THE_LADDER:
            return True
        return self.band is not None and self.band[0] > _TOP_OF_THE_LADDER

    @property
    def is_exact(self) -> bool:
        """Whether the search rates exactly. Known puzzles may be far harder than the request."""
        return self.needs_nested_chains or self.has_sources

    @property
    def ceiling(self) -> float:
        """Once a rating passes this, its exact value no longer matters."""
        low, high = self.band or (0, math.inf)
        if self.has_sources:  # then the search goes on from each find, and steers by its rating
            return high
        if self.technique:
            return high if self.needs_nested_chains else min(high, low + _LONGEST_CHAIN)
        return low - 0.05 if high == math.inf else high  # values go in tenths

    def is_too_hard(self, rating: Rating) -> bool:
        return (rating.value or 0) > (self.band or (0, math.inf))[1]

    def admits(self, rating: Rating) -> bool:
        """A lower bound will do only where there is no upper limit."""
        low, high = self.band or (0, math.inf)
        if self.technique not in (None, rating.technique):
            return False
        in_band = rating.value is not None and low <= rating.value <= high
        return in_band and (not rating.is_bound or high == math.inf)


def make_request(
    difficulty: str | None,
    rating: float | Sequence[float] | None,
    technique: str | None,
    clues: int | Sequence[int] | None,
    symmetry: str,
    geometry: Geometry | None,
    jigsaw: bool,
    engine: str,
    has_sources: bool,
) -> Request:
    geometry = CLASSIC if geometry is None else check_geometry(geometry)
    if symmetry not in SYMMETRIES:
        raise ValueError(f"unknown symmetry {symmetry!r}: choose from {', '.join(SYMMETRIES)}")
    if difficulty is not None and rating is not None:
        raise ValueError("ask for a difficulty or for a rating, not for both")
    if jigsaw and geometry != Geometry(geometry.size):
        raise ValueError("a new jigsaw takes only its size from the geometry")
    is_classic = geometry.is_classic and not jigsaw
    if has_sources and not is_classic:
        raise ValueError(ONLY_CLASSIC_SOURCES)
    engines.choose(engine, Geometry(4) if jigsaw else geometry)  # refuses an engine that cannot
    is_like_sources = has_sources and difficulty is None and rating is None and technique is None
    is_bare = is_classic and clues is None and technique is None and not has_sources
    difficulty = difficulty or ("hard" if is_bare else "any")
    band = _level(difficulty) if rating is None else _band(rating)
    if technique is not None:
        technique = _technique_named(technique)
        band = _narrowed(band, technique)
    counts = None if clues is None else _counts(clues, geometry, jigsaw, symmetry)
    request = Request(
        geometry, jigsaw, band, counts, symmetry, engine, technique, has_sources, is_like_sources
    )
    check_band(request)
    return request


def _techniques() -> dict[str, tuple[float, float]]:
    from ..rating.ladder import TECHNIQUES  # slow to import, and only some requests rate

    return TECHNIQUES


def _technique_named(name: str) -> str:
    """The name as a rating spells it. Letter case, spaces and hyphens make no difference."""
    from difflib import get_close_matches

    def bare(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    names, wanted = {bare(known): known for known in _techniques()}, bare(str(name))
    if wanted in names:
        return names[wanted]
    containing = [known for known in names if wanted and wanted in known]
    if close := [
        names[known] for known in containing or get_close_matches(wanted, names, cutoff=0.7)
    ]:
        raise ValueError(f"unknown technique {name!r}; did you mean {joined(close, 'or')}?")
    raise ValueError(f"unknown technique {name!r}: choose from {', '.join(names.values())}")


def _narrowed(band: tuple[float, float] | None, technique: str) -> tuple[float, float]:
    """The part of the band that the technique's steps can be worth."""
    (low, high), (least, most) = band or (0, math.inf), _techniques()[technique]
    if low > most or high < least:
        rest = "" if least == most else " or more" if most == math.inf else f" to {most}"
        raise Impossible(f"{technique} rates {least}{rest}, which is not the difficulty requested")
    return max(low, least), min(high, most)


def _level(difficulty: str) -> tuple[float, float] | None:
    if difficulty != "any" and difficulty not in LEVELS:
        raise ValueError(f"unknown difficulty {difficulty!r}: choose from {', '.join(LEVELS)}, any")
    return LEVELS.get(difficulty)


def _band(rating: float | Sequence[float]) -> tuple[float, float]:
    low, high = span(rating, "rating")
    if low > VALUES[-1]:
        raise Impossible(f"no known puzzle rates above {VALUES[-1]}")
    if not any(low <= value <= high for value in VALUES):
        raise Impossible(f"no technique on the scale has a value from {low} to {high}")
    return low, math.inf if high >= VALUES[-1] else high


def _counts(
    clues: int | Sequence[int], geometry: Geometry, jigsaw: bool, symmetry: str
) -> tuple[int, ...]:
    """The numbers of clues in the range that this grid and symmetry could have."""
    (low, high), size = span(clues, "clues"), geometry.size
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


def check_band(request: Request) -> None:
    """Refuse at once what a search would only fail to find."""
    geometry, (low, high) = request.geometry, request.band or (0, math.inf)
    is_custom = geometry.regions or geometry.extra_units
    if geometry.size == 4 and not (is_custom or request.jigsaw) and low > _HARDEST_4X4:
        raise Impossible("hidden singles solve every 4x4 of this kind, so all of them are easy")
    if geometry.size <= _LARGEST_WITHOUT_EXTREMES and request.is_extreme and not is_custom:
        raise Impossible("no search has found an extreme puzzle this small; try a larger size")
    if request.is_classic and low > 1.7 and high < 2.0:
        raise Impossible("with 3x3 boxes, a direct claiming (1.9) is always a direct pointing too")
    needs_boxes = request.technique and request.technique.endswith("pointing")
    if needs_boxes and not (request.jigsaw or geometry.blocks):
        raise Impossible(f"{request.technique} needs boxes, and a Latin square has none")
    if request.is_extreme and request.is_classic and not engines.is_installed("native"):
        raise Unavailable(f"extreme puzzles need the kernel, and {engines.NO_KERNEL}")
    if request.is_extreme and request.is_classic and request.engine not in ("auto", "native"):
        raise ValueError("extreme puzzles need the native engine")
