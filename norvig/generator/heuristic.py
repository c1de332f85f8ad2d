"""How promising a classic puzzle looks to the local search, at a small part of a rating's cost.

To probe a candidate is to assume it and propagate. A puzzle's resistance is the number of its
candidates that survive this, added up over some rounds. It is only a guide: it can be high in a
puzzle that one naked pair would crack, so the rater always has the last word.
"""

from __future__ import annotations

from statistics import fmean

from .. import engines
from ..puzzle import Puzzle
from ..rating.scale import BEYOND_THE_LADDER
from .digging import BLANK, count_clues
from .judging import clues_off
from .moves import fillings
from .request import Request

NESTED = 9.5  # the rating at which nested chains begin

_FEW_ROUNDS = 3  # a puzzle of 9.0 seldom lasts longer
_MANY_ROUNDS = 6  # enough to wear down most puzzles that need no nested chains
_LEAST_FOR_EXTREME = 230  # below this resistance, few puzzles reach 9.0
_LEAST_FOR_NESTED = 500  # below this resistance, few puzzles reach 9.5
_UNSHAKEN = 1000  # from here on probing removes almost nothing, so it tells puzzles apart no more
_DEEP_ROUNDS = 2  # more rounds predict the rating no better
_DEEP_SAMPLE = 4  # one wrong candidate in so many predicts it almost as well as all of them

# The heuristic is resistance, which goes up to about 1,400, with these added. Trial found them.
_FOR_DEPTH = 500  # times the deep resistance, which goes up to about 2
_FOR_A_CLUE = 30  # makes up for the candidates that it takes away
_FOR_A_CLUE_OFF = -100  # when a number of clues is requested

# More resistance than the request needs earns nothing, or the search would overshoot it.
_ENOUGH_AT_FIRST = 500  # for a rating of at most 9.0
_ENOUGH_A_POINT = 1200  # added to _ENOUGH_AT_FIRST for each point above 9.0


def heuristic(request: Request, puzzle: Puzzle, *, is_deep: bool) -> float:
    """How likely the puzzle is to lead to one of the kind requested: the higher, the likelier.

    `is_deep` tells the hardest puzzles apart, and costs 20 times as much.
    """
    score = _FOR_A_CLUE_OFF * clues_off(request, puzzle)
    if not request.is_extreme:
        return score
    rounds = _MANY_ROUNDS if request.is_exact else _FEW_ROUNDS
    survivors: float = engines.kernel().resistance(puzzle.text() + b"\n", rounds)
    if is_deep and survivors >= _UNSHAKEN:
        survivors += _FOR_DEPTH * _deep_resistance(request, puzzle)
    enough = _ENOUGH_AT_FIRST + _ENOUGH_A_POINT * (request.band.high - BEYOND_THE_LADDER)
    return score + _for_clues(request, puzzle) + min(survivors, enough)


def is_worth_rating(request: Request, puzzle: Puzzle, estimate: float) -> bool:
    """Whether the puzzle has a fair chance to be of the kind requested."""
    if clues_off(request, puzzle):
        return False
    if not request.is_extreme:
        return True
    resistance = estimate - _for_clues(request, puzzle)
    least = _LEAST_FOR_NESTED if request.band.low >= NESTED else _LEAST_FOR_EXTREME
    return resistance >= least


def _for_clues(request: Request, puzzle: Puzzle) -> int:
    """What the heuristic adds for a puzzle's clues. They help only at the top of the scale."""
    return _FOR_A_CLUE * count_clues(puzzle) if request.needs_nested_chains else 0


def _deep_resistance(request: Request, puzzle: Puzzle) -> float:
    """The mean resistance once a wrong candidate is assumed, for each wrong candidate there is.

    Nested chains grow long where even a wrong assumption is hard to refute.
    """
    line, solution = puzzle.text() + b"\n", request.solution_of(puzzle).text()
    wrong = [
        assumed
        for square in range(81)
        if line[square] == BLANK
        for assumed in fillings(line, (square,))
        if assumed[square] != solution[square]
    ]
    probe = engines.kernel().resistance
    return fmean(probe(assumed, _DEEP_ROUNDS) for assumed in wrong[::_DEEP_SAMPLE]) / len(wrong)
