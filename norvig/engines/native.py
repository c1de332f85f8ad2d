"""The C kernel as an engine, for the classic 9x9."""

from __future__ import annotations

import math
import os
from array import array
from collections.abc import Iterator

from ..batch import STRIDE, Answers, Batch
from ..puzzle import Puzzle
from ..results import TIMED_OUT
from . import _kernel
from .base import Answer, Engine

_LARGEST_LIMIT = 2**63 - 1


class NativeEngine(Engine):
    name = "native"

    def __init__(self, path: str | None = None) -> None:
        paths = _kernel.paths()
        self.path = path or os.environ.get("NORVIG_SIMD") or paths[0]
        if self.path == "avx512" and "avx512" not in paths and "avx512bw" in paths:
            self.path = "avx512bw"  # all that an older AVX-512 processor can run
        if self.path not in paths:
            raise ValueError(f"NORVIG_SIMD is {self.path!r}; this processor has {', '.join(paths)}")

    def answer(self, puzzle: Puzzle, limit: int, timeout: float | None) -> Answer:
        counts, line, guesses = self._solve(*_for_kernel(puzzle), limit, timeout)
        solution = puzzle.with_cells(Puzzle.from_text(line[:81]).cells) if counts[0] > 0 else None
        return Answer(counts[0], solution, guesses)

    def answer_all(self, batch: Batch, limit: int, timeout: float | None) -> Answers:
        """The timeout covers the whole batch at first; unfinished puzzles are retried singly."""
        if not batch.lines:
            return super().answer_all(batch, limit, timeout)
        counts, solutions, _ = self._solve(batch.lines, False, limit, timeout)
        if timeout is not None and len(counts) > 1 and TIMED_OUT in counts:
            lines = bytearray(solutions)
            for index in [index for index, found in enumerate(counts) if found == TIMED_OUT]:
                line = slice(index * STRIDE, (index + 1) * STRIDE)
                retried, lines[line], _ = self._solve(batch.lines[line], False, limit, timeout)
                counts[index] = retried[0]
            solutions = bytes(lines)
        return Answers(batch, counts, Batch(solutions), limit)

    def solutions(self, puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
        """The kernel counts but does not list, so several solutions are left to `Solver`."""
        found, solution, _ = self.answer(puzzle, 2, timeout)
        if found == TIMED_OUT:
            raise TimeoutError("the time limit ran out")
        if found == 2:
            from .python import PythonEngine

            yield from PythonEngine().solutions(puzzle, timeout)
        elif solution:
            yield solution

    def resistance(self, line: bytes, rounds: int) -> int:
        """How many of a puzzle's candidates survive each round of probing, added up."""
        return _kernel.probe(self.path, line, rounds)

    def depth(self, puzzle: Puzzle, solution: Puzzle, timeout: float | None) -> int:
        """The trial-and-error depth of a puzzle that has only this solution."""
        line = solution.text() + b"\n"
        found = _kernel.depth(self.path, *_for_kernel(puzzle), line, _seconds(timeout))
        if found == TIMED_OUT:
            raise TimeoutError("the time limit ran out")
        return found

    def _solve(
        self, puzzles: bytes, marked: bool, limit: int, timeout: float | None
    ) -> tuple[array[int], bytes, int]:
        counts, lines, guesses = _kernel.solve(
            self.path, puzzles, marked, min(limit, _LARGEST_LIMIT), _seconds(timeout)
        )
        return array("q", counts), lines, guesses

    def __str__(self) -> str:
        return f"native {self.path}"


def _for_kernel(puzzle: Puzzle) -> tuple[bytes, bool]:
    """Its pencil marks as masks, or else its line; and whether it is the marks."""
    if puzzle.marks:
        return array("H", puzzle.marks).tobytes(), True
    return puzzle.text() + b"\n", False


def _seconds(timeout: float | None) -> float:
    return math.inf if timeout is None else timeout
