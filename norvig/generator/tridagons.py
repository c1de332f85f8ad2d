"""A way to the very hardest classic puzzles from nothing: plant a tridagon, and climb around it.

A tridagon is twelve squares in four boxes that cannot all be filled with three digits:

    x . . | x . .        Three diagonals run one way, and the fourth runs the other. So one of
    . x . | . x .        the squares, the *guardian*, must hold some other digit. A person can see
    . . x | . . x        that at a glance, but chains can prove it only at great length.
    ------+------
    x . . | . . x
    . x . | . x .
    . . x | x . .

The puzzles here keep 1, 2 and 3 as candidates in all twelve. The climb then looks for one in which
nothing easier shows that the guardian is none of those three.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from .. import engines
from ..collection.shuffling import shuffle
from ..engines.meters import OutOfGuesses
from ..engines.scripted import solve_by_script
from ..geometry import CLASSIC
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..runtime.timelimit import TimeLimit
from .digging import BLANK, Plan, dig_together, with_clues
from .judging import Made, judged
from .moves import fillings
from .request import Impossible, Request
from .sampling import random_source
from .search import NOT_REACHED, STARTS

PATTERN = (0, 10, 20, 3, 13, 23, 27, 37, 47, 32, 40, 48)  # by their places in reading order
TRIPLE = b"123"
_OTHER_SQUARES = [square for square in range(81) if square not in PATTERN]
# Only in the last box can a clue of the triple stand and see none of the twelve.
_LAST_BOX = {CLASSIC.index[square] for square in CLASSIC.named_units["box 9"]}

# These were found by trial, for the soonest 11.0.
_PLANTINGS, _DIGS = 300, 16  # to start a climb: so many grids, each dug in so many orders
_MOVES = 1500  # in one climb; by then it has mostly found all that it will
_MOVES_A_RATING = 15  # at least, since a rating costs as much as ten moves
_ROUNDS = 4  # of probing, for a resistance
_LEAST_RESISTANCE = 150  # for a puzzle to start from
_LEAST_SHARE = 0.75  # of its parent's resistance, for a neighbour to be kept
_WORTH_RATING = 0.9  # of the best score so far
_FOR_RESISTANCE = 0.7  # its weight in a score; resistance with a wrong guardian weighs 1


def by_tridagon(request: Request, seed: int | str, index: int, time_limit: TimeLimit) -> Made:
    """The first puzzle that fits the request, from one climb after another."""
    for attempt in range(STARTS):
        rng = random_source(seed, index, attempt, "tridagon")
        for found in _Climb(rng, time_limit).peaks():
            puzzle = Puzzle(shuffle(found, seed=rng.getrandbits(32)).cells)  # no two look alike
            if made := judged(request, puzzle, request.solution_of(puzzle), time_limit):
                return made
    raise Impossible(NOT_REACHED)


class _Climb:
    """Always varies the puzzle with the highest score that it has not yet varied."""

    def __init__(self, rng: Random, time_limit: TimeLimit) -> None:
        self.rng, self.time_limit, self.kernel = rng, time_limit, engines.kernel()
        self.queue: list[tuple[float, int, bytes]] = []  # minus the score, resistance, and line
        # Many sets of clues leave the same candidates, and would hold the climb on a plateau.
        # They have the same resistances, so those stand for them.
        self.seen: set[tuple[bytes | float, int]] = set()

    def peaks(self) -> Iterator[Puzzle]:
        """The puzzles on the way that are worth rating."""
        for _ in range(_PLANTINGS):
            self.consider(self.dug(self.planted(), _DIGS), _LEAST_RESISTANCE)
        best, ratings = 0.0, 0
        for move in range(_MOVES):
            if not self.queue:
                return
            minus_score, resistance, line = heapq.heappop(self.queue)
            best = max(best, -minus_score)
            if -minus_score >= _WORTH_RATING * best and ratings * _MOVES_A_RATING <= move:
                ratings += 1
                yield Puzzle.from_text(self.dug(Puzzle.from_text(line[:81]), 1)[0][:81])
            self.consider(self.neighbours(line), _LEAST_SHARE * resistance)

    def planted(self) -> Puzzle:
        """A proper puzzle with one guardian, and every clue that leaves the tridagon whole."""
        while True:
            marks = [0b111 if square in PATTERN else 0b111111111 for square in range(81)]
            marks[self.rng.choice(PATTERN)] = 0b111111000
            with suppress(OutOfGuesses):
                empty, script = Puzzle.from_marks(marks, CLASSIC), self.rng.randbytes(100)
                grid = solve_by_script(empty, script, "auto", self.time_limit)
                assert grid
                text = grid.text()
                clues = [(s,) for s in _OTHER_SQUARES if _may_be_clue(s, text[s])]
                puzzle = with_clues(Puzzle(bytes(81)), grid, clues)
                if self.kernel.answer(puzzle, 2, None).found == 1:
                    return puzzle

    def dug(self, puzzle: Puzzle, times: int) -> list[bytes]:
        """The puzzle without its needless clues, taken out in so many random orders."""
        clues = [(square,) for square, cell in enumerate(puzzle.cells) if cell]
        plans = [Plan(puzzle, self.rng.sample(clues, len(clues))) for _ in range(times)]
        return [dug.text() + b"\n" for dug in dig_together(plans, self.kernel, self.time_limit)]

    def neighbours(self, line: bytes) -> list[bytes]:
        """The line with one clue changed for any other. Half the time it is first dug afresh."""
        if self.rng.random() < 0.5:
            puzzle = Puzzle.from_text(line[:81])
            solution = self.kernel.answer(puzzle, 1, None).solution
            assert solution
            blanks = [(s,) for s in _OTHER_SQUARES if line[s] == BLANK and solution.cells[s] > 3]
            [line] = self.dug(with_clues(puzzle, solution, self.rng.sample(blanks, 2)), 1)
        loosened = [line[:s] + b"." + line[s + 1 :] for s in range(81) if line[s] != BLANK]
        return [
            filled
            for loose in loosened
            for square in _OTHER_SQUARES
            if loose[square] == BLANK
            for filled in fillings(loose, (square,))
            if _may_be_clue(square, filled[square])
        ]

    def consider(self, lines: list[bytes], least_resistance: float) -> None:
        """Queue those of the lines that are proper, new, and have just one guardian."""
        self.time_limit.check()
        counts, solutions = self.kernel.answer_all(Chunk(b"".join(lines)), 2, None)
        for row in (row for row, found in enumerate(counts) if found == 1):
            line, solution = lines[row], solutions[82 * row : 82 * row + 81]
            guardians = [square for square in PATTERN if solution[square] not in TRIPLE]
            resistance = self.kernel.resistance(line, _ROUNDS) if len(guardians) == 1 else 0
            if resistance >= least_resistance and self.is_new((solution, resistance)):
                if_wrong = self.resistance_if_wrong(line, guardians[0])
                if self.is_new((if_wrong, resistance)):
                    candidates = self.kernel.resistance(line, 1)
                    score = (_FOR_RESISTANCE * resistance + if_wrong) / candidates
                    heapq.heappush(self.queue, (-score, resistance, line))

    def resistance_if_wrong(self, line: bytes, guardian: int) -> float:
        """The mean resistance when the guardian is taken to be 1, 2 or 3."""
        wrong = [line[:guardian] + bytes([digit]) + line[guardian + 1 :] for digit in TRIPLE]
        return sum(self.kernel.resistance(assumed, _ROUNDS) for assumed in wrong) / len(wrong)

    def is_new(self, key: tuple[bytes | float, int]) -> bool:
        is_new = key not in self.seen
        self.seen.add(key)
        return is_new


def _may_be_clue(square: int, symbol: int) -> bool:
    """Whether this clue, outside the pattern, leaves all of it the triple as candidates."""
    return symbol not in TRIPLE or square in _LAST_BOX
