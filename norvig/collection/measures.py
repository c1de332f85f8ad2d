"""What `select` works out for each puzzle. Each function takes a chunk, and gives a column.

A value is None where time ran out. Minimality, depth and rating are asked only of puzzles that
have exactly one solution.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TypeVar

from ..batch.solve import answer, answer_all, goes_to_kernel
from ..puzzle import Puzzle
from ..rating import rate_unique
from ..rating.depth import depth
from ..records.chunk import Chunk
from ..records.ranges import Span
from ..records.results import TIMED_OUT
from ..runtime.timelimit import TimeLimit
from .canonical import minlex_lines
from .symmetry import refusal

T = TypeVar("T")

_DOTS_TO_ZEROS = bytes.maketrans(b".", b"0")


def clue_counts(chunk: Chunk) -> list[int]:
    _check_has_no_marks(chunk, "count the clues of")
    return list(map(len, chunk.cells.translate(None, b".0").splitlines()))


def canonical_keys(chunk: Chunk) -> list[int]:
    """The canonical forms, as numbers: no two forms share one, and they take half the memory."""
    return [int(line, 16) for line in minlex_lines(chunk).translate(_DOTS_TO_ZEROS).split()]


def are_proper(chunk: Chunk, engine: str, timeout: float | None) -> list[bool | None]:
    counts = answer_all(chunk, 2, engine, timeout).counts
    return [None if found == TIMED_OUT else found == 1 for found in counts]


def are_minimal(chunk: Chunk, engine: str, timeout: float | None) -> list[bool | None]:
    """Whether every clue is needed: with any one erased, there are several solutions."""
    _check_has_no_marks(chunk, "test the minimality of")

    def is_minimal(puzzle: Puzzle) -> bool:
        trials, time_limit = list(_with_a_clue_erased(puzzle)), TimeLimit(timeout)
        if not goes_to_kernel(chunk, engine):
            return all(answer(trial, 2, engine, time_limit).found == 2 for trial in trials)
        counts = answer_all(Chunk.of(trials), 2, engine, timeout).counts  # all at once
        if 1 not in counts and TIMED_OUT in counts:
            raise time_limit.error()
        return 1 not in counts

    return _in_time(is_minimal, chunk)


def depths(chunk: Chunk, engine: str, timeout: float | None) -> list[int | None]:
    return _in_time(lambda puzzle: depth(puzzle, engine=engine, timeout=timeout), chunk)


def ratings(
    chunk: Chunk, span: Span, to_rank: bool, engine: str, timeout: float | None
) -> list[float | str | None]:
    """Each puzzle's exact rating, or a bound as soon as that puts it above the span.

    Without the C kernel an exact rating can take hours. A bound that puts the puzzle inside the
    span then does instead, written as `9.0+`, unless the values are wanted `to_rank` the puzzles.
    """
    low, high = span
    bound_may_do = not to_rank and high == math.inf and not goes_to_kernel(chunk, engine)

    def rating_of(puzzle: Puzzle) -> float | str | None:
        time_limit = TimeLimit(timeout)
        if bound_may_do:
            quick = rate_unique(puzzle, exact=False, timeout=time_limit.left())
            if not quick.is_bound:
                return quick.value
            if (quick.value or 0) >= low:
                return str(quick)
        rating = rate_unique(puzzle, ceiling=high, exact=True, timeout=time_limit.left())
        is_settled = not rating.is_bound or (rating.value or 0) > high
        return rating.value if is_settled else None

    return _in_time(rating_of, chunk)


def _in_time(measure: Callable[[Puzzle], T], chunk: Chunk) -> list[T | None]:
    """The measure of each puzzle, or None where it raises TimeoutError."""
    values: list[T | None] = []
    for puzzle in chunk:
        try:
            values.append(measure(puzzle))
        except TimeoutError:
            values.append(None)
    return values


def _with_a_clue_erased(puzzle: Puzzle) -> Iterator[Puzzle]:
    cells = puzzle.cells
    for square, cell in enumerate(cells):
        if cell:
            yield puzzle.with_cells(cells[:square] + b"\0" + cells[square + 1 :])


def _check_has_no_marks(chunk: Chunk, action: str) -> None:
    if chunk.marks:
        raise refusal(chunk, action, "its pencil marks say more than its clues do")
