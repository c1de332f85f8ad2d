"""Choose: which of the rival readings of some rows is meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import ParseError
from ..puzzle import Puzzle
from .drafts import Doubt, Draft, Found, make_puzzle

_GRIDS_JUDGED = 20  # of each reading; the rest would add time and no certainty
_TIE = "these rows can be cut into grids in two ways; took the one in which no clues clash"


class _Merit(NamedTuple):
    fitting: float  # the share of a reading's grids that are whole, in symbols that suit their size
    sound: float  # the share that, besides, have no clash


def choose(readings: Iterator[Iterable[Found]]) -> list[Found]:
    """The first reading, unless another one fits better.

    Clashes only break a tie, and then with a notice, since `check` must still see a bad board.
    """
    best, merit = list(next(readings, [])), None
    for reading in readings:
        if (merit := merit or _merit(best, lenient=True)) == (1, 1):
            break
        rival = list(reading)
        its = _merit(rival)
        if its.fitting > merit.fitting and (its.fitting > 0.5 or its.sound >= 0.5):
            best, merit = rival, its
        elif its.sound == 1 and merit.sound < 0.5:
            first = next(found for found in rival if isinstance(found, Draft))
            return [Doubt(_TIE, first.lines[0]), *rival]
    return best


def _merit(reading: list[Found], lenient: bool = False) -> _Merit:
    judged = [found for found in reading if not isinstance(found, Doubt)][:_GRIDS_JUDGED]
    puzzles = [puzzle for found in judged if (puzzle := _fitting_puzzle(found, lenient))]
    sound = sum(not puzzle.conflicts() for puzzle in puzzles)
    return _Merit(len(puzzles) / (len(judged) or 1), sound / (len(judged) or 1))


def _fitting_puzzle(found: Found, lenient: bool) -> Puzzle | None:
    """Its clues must reach the upper half of its digits, or, leniently, be too few to tell."""
    try:
        puzzle = make_puzzle(found) if isinstance(found, Draft) else None
    except ParseError:
        return None
    if puzzle and (size := puzzle.geometry.size) >= 2 * max(puzzle.cells):
        return puzzle if lenient and sum(map(bool, puzzle.cells)) < 2 * size else None
    return puzzle
