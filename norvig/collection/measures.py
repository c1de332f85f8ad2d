"""What `select` asks of each puzzle. Each function takes a batch, and gives a value for each.

The value is None where time ran out. Minimality, depth and rating are asked only of puzzles that
have exactly one solution.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TypeVar

from .. import engines
from ..batch import Batch
from ..puzzle import Puzzle
from ..rating import rate_unique
from ..rating.depth import depth
from ..results import TIMED_OUT
from ..running.solving import answer_all, count
from ..spans import Span
from ..timelimit import TimeLimit
from .canonical import minlex_lines
from .symmetry import refusal

T = TypeVar("T")


def is_in_c(batch: Batch) -> bool:
    """Whether the quick measures leave this batch to C, so that threads can share the work."""
    return batch.geometry.is_classic and engines.is_installed("native")


def clue_counts(batch: Batch) -> list[int]:
    if batch.lines:
        return [81 - line.count(b".") for line in batch.lines.replace(b"0", b".").split()]
    return [len(_clue_squares(puzzle, "count the clues of")) for puzzle in batch]


def canonical_keys(batch: Batch) -> list[int]:
    """The canonical forms, as numbers: no two forms share one, and they take half the memory."""
    return list(map(int, minlex_lines(batch).replace(b".", b"0").split()))


def is_proper(batch: Batch, engine: str, timeout: float | None) -> list[bool | None]:
    counts = answer_all(batch, 2, engine, timeout).counts
    return [None if found == TIMED_OUT else found == 1 for found in counts]


def is_minimal(batch: Batch, engine: str, timeout: float | None) -> list[bool | None]:
    """Whether every clue is needed: with any one erased, there are several solutions."""

    def needs_all(puzzle: Puzzle) -> bool:
        time_limit = TimeLimit(timeout)
        if not puzzle.is_plain:
            fewer = _with_a_clue_erased(puzzle)
            return all(
                count(trial, limit=2, engine=engine, timeout=time_limit.left()) == 2
                for trial in fewer
            )
        trials = Batch.of(list(_with_a_clue_erased(puzzle)))  # the kernel takes them all at once
        counts = answer_all(trials, 2, engine, timeout).counts
        if 1 not in counts and TIMED_OUT in counts:
            raise TimeoutError
        return 1 not in counts

    return _in_time(needs_all, batch)


def depths(batch: Batch, engine: str, timeout: float | None) -> list[int | None]:
    return _in_time(lambda puzzle: depth(puzzle, engine=engine, timeout=timeout), batch)


def ratings(batch: Batch, span: Span, to_rank: bool, timeout: float | None) -> list[float | None]:
    """Each puzzle's rating. The slow, exact rating is skipped where a lower bound already decides
    whether it is in the span, unless the values are wanted `to_rank` the puzzles.
    """
    low, high = span

    def rating_of(puzzle: Puzzle) -> float | None:
        time_limit = TimeLimit(timeout)
        for exact in [True] if to_rank else [False, True]:
            rating = rate_unique(puzzle, ceiling=high, exact=exact, timeout=time_limit.left())
            value = rating.value or 0
            is_enough = value >= low and high == math.inf and not to_rank
            if not rating.is_bound or value > high or is_enough:
                return value
        return None

    return _in_time(rating_of, batch)


def _in_time(measure: Callable[[Puzzle], T], batch: Batch) -> list[T | None]:
    values: list[T | None] = []
    for puzzle in batch:
        try:
            values.append(measure(puzzle))
        except TimeoutError:
            values.append(None)
    return values


def _with_a_clue_erased(puzzle: Puzzle) -> Iterator[Puzzle]:
    cells = puzzle.cells
    for square in _clue_squares(puzzle, "test the minimality of"):
        yield puzzle.with_cells(cells[:square] + b"\0" + cells[square + 1 :])


def _clue_squares(puzzle: Puzzle, action: str) -> list[int]:
    if puzzle.marks:
        raise refusal(puzzle, action, "its pencil marks say more than its clues do")
    return [square for square, cell in enumerate(puzzle.cells) if cell]
