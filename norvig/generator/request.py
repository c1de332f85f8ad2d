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
from ..rating.scope import unratable
from ..records.ranges import span
from ..text.english import joined
from .band import Band
from .symmetry import SYMMETRIES, Orbit, clue_counts, orbits

# Proved by exhaustive searches; for 9x9, that of McGuire, Tugemann and Civario.
_FEWEST_CLUES = {4: 4, 6: 8, 8: 14, 9: 17}
_RARE_CLUES = 21  # about one random minimal classic puzzle in 400 has so few
_SURVEYED = (None, "diagonal", "latin")  # the variants that the two limits below hold for
_HARDEST_4X4 = 1.5  # found by rating every minimal 4x4
_LARGEST_WITHOUT_EXTREMES = 6  # over 1,000 tries at each variant gave none; a 7x7 can soon give one
_TOP_OF_THE_LADDER = 9.4  # without nested chains, a higher rating is almost never reached
_LARGEST_KILLER = 20  # the largest size; making one takes about a second
_LEAST_FOR_TRIDAGONS = 10.2  # few puzzles that have one rate lower
_LONGEST_CHAIN = 1.0  # on the ladder, a chain's length seldom adds more to its value

ONLY_CLASSIC_SOURCES = "only classic 9x9 puzzles can be searched from"


class Impossible(ValueError):
    """No such puzzle exists, or none was found within a bounded effort."""


class Request(NamedTuple):
    """What `generate` was asked for. `make_request` checks it."""

    geometry: Geometry  # without the regions or cages that are to be drawn
    jigsaw: bool  # whether each puzzle gets new regions
    killer: bool  # whether each puzzle gets new cages
    band: Band
    without_guessing: bool  # what "easy" means where the rules cannot be rated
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
        """The solution of a classic puzzle that is known to have one."""
        solution = self.classic_engine.answer(puzzle, 1, None).solution
        assert solution is not None
        return solution

    @property
    def is_classic(self) -> bool:
        return self.geometry.is_classic and not self.jigsaw and not self.killer

    @property
    def unratable(self) -> str | None:
        """The name of a rule that keeps these puzzles from being rated, if any."""
        return "killer" if self.killer else unratable(self.geometry)

    @property
    def suits_tridagons(self) -> bool:
        """Whether it asks only for a rating, and one so high that planting a pattern pays."""
        is_bare = self.clues is None and self.technique is None and self.symmetry == "none"
        return self.is_classic and is_bare and self.band.low >= _LEAST_FOR_TRIDAGONS

    @property
    def is_extreme(self) -> bool:
        return self.band.low >= BEYOND_THE_LADDER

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
        return self.band.low > _TOP_OF_THE_LADDER

    @property
    def is_exact(self) -> bool:
        """Whether the search rates exactly. Known puzzles may be far harder than the request."""
        return self.needs_nested_chains or self.has_sources

    @property
    def ceiling(self) -> float:
        """Once a rating passes this, its exact value no longer matters."""
        low, high = self.band
        if self.has_sources:  # then the search goes on from each find, and steers by its rating
            return high
        if self.technique:
            return high if self.needs_nested_chains else min(high, low + _LONGEST_CHAIN)
        return low - 0.05 if high == math.inf else high  # values go in tenths

    def admits(self, rating: Rating) -> bool:
        """Whether the rating is in the band, and by the technique if one was asked for."""
        return self.technique in (None, rating.technique) and self.band.admits(rating)


def make_request(
    *,
    difficulty: str | None = None,
    rating: float | Sequence[float] | None = None,
    technique: str | None = None,
    clues: int | Sequence[int] | None = None,
    symmetry: str = "none",
    geometry: Geometry | None = None,
    jigsaw: bool = False,
    killer: bool = False,
    engine: str = "auto",
    has_sources: bool = False,
    has_known: bool = False,
) -> Request:
    """The request for these options of `generate`. Raises ValueError if they cannot be met."""
    geometry = CLASSIC if geometry is None else check_geometry(geometry)
    if symmetry not in SYMMETRIES:
        raise ValueError(f"unknown symmetry {symmetry!r}: choose from {', '.join(SYMMETRIES)}")
    if difficulty is not None and rating is not None:
        raise ValueError("ask for a difficulty or for a rating, not for both")
    if jigsaw:
        _check_takes_regions(geometry)
    if killer and (geometry.cages or clues is not None or symmetry != "none"):
        raise ValueError("a new killer gets new cages and no clues, so it takes no symmetry either")
    if killer and geometry.size > _LARGEST_KILLER:
        largest = f"{_LARGEST_KILLER}x{_LARGEST_KILLER}"
        raise Impossible(f"killers are made up to {largest}; a larger one takes too long to prove")
    is_classic = geometry.is_classic and not jigsaw and not killer
    if has_sources and not is_classic:
        raise ValueError(ONLY_CLASSIC_SOURCES)
    if has_known and not is_classic:
        raise ValueError("only classic 9x9 puzzles can be told apart from their equivalents")
    engines.choose(engine, geometry)  # refuses one that is not installed
    is_like_sources = has_sources and difficulty is None and rating is None and technique is None
    is_bare = is_classic and clues is None and technique is None and not has_sources
    difficulty = difficulty or ("hard" if is_bare else "any")
    band = _level(difficulty) if rating is None else _band(rating)
    if technique is not None:
        technique = _technique_named(technique)
        band = _narrowed(band, technique)
    rule = "killer" if killer else unratable(geometry)
    if rule and (difficulty not in ("easy", "any") or rating is not None or technique):
        raise ValueError(
            f"a {rule} puzzle cannot be rated, so its difficulty is `any`, "
            "or `easy` for one that propagation alone solves"
        )
    request = Request(
        geometry=geometry,
        jigsaw=jigsaw,
        killer=killer,
        band=Band() if rule else band,
        without_guessing=rule is not None and difficulty == "easy",
        clues=None if clues is None else _counts(clues, geometry, jigsaw, symmetry),
        symmetry=symmetry,
        engine=engine,
        technique=technique,
        has_sources=has_sources,
        is_like_sources=is_like_sources,
    )
    check_band(request)
    return request


def _check_takes_regions(geometry: Geometry) -> None:
    if geometry.box != Geometry(geometry.size).box or geometry.extra_units or geometry.cages:
        raise ValueError("a new jigsaw takes only its size and variants from the geometry")
    for variant in geometry.variants:
        if not variant.fits(geometry.size, None):
            raise ValueError(f"{variant.needs}, and a jigsaw has none")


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


def _narrowed(band: Band, technique: str) -> Band:
    """The part of the band that the technique's steps can be worth."""
    (low, high), (least, most) = band, _techniques()[technique]
    if low > most or high < least:
        rest = "" if least == most else " or more" if most == math.inf else f" to {most}"
        raise Impossible(f"{technique} rates {least}{rest}, which is not the difficulty requested")
    return Band(max(low, least), min(high, most))


def _level(difficulty: str) -> Band:
    if difficulty != "any" and difficulty not in LEVELS:
        raise ValueError(f"unknown difficulty {difficulty!r}: choose from {', '.join(LEVELS)}, any")
    return Band(*LEVELS.get(difficulty, ()))


def _band(rating: float | Sequence[float]) -> Band:
    low, high = span(rating, "rating")
    if low > VALUES[-1]:
        raise Impossible(f"no known puzzle rates above {VALUES[-1]}")
    if not any(low <= value <= high for value in VALUES):
        raise Impossible(f"no technique on the scale has a value from {low} to {high}")
    return Band(low, math.inf if high >= VALUES[-1] else high)


def _counts(
    clues: int | Sequence[int], geometry: Geometry, jigsaw: bool, symmetry: str
) -> tuple[int, ...]:
    """The numbers of clues in the range that this grid and symmetry could have."""
    (low, high), size = span(clues, "clues"), geometry.size
    if low % 1 or (high % 1 and high < math.inf):
        raise ValueError(f"clues are counted in whole numbers, not {clues!r}")
    # With two digits absent from the clues, they could be swapped in the solution.
    fewest = _FEWEST_CLUES.get(size, size - 1) if _has_only_boxes(geometry, jigsaw) else size - 1
    if unratable(geometry):  # but a sum, or a gap between neighbours, tells digits apart
        fewest = 0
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
    geometry, (low, high) = request.geometry, request.band
    is_custom = geometry.regions or geometry.extra_units or geometry.variant not in _SURVEYED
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
