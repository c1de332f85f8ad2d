"""The C as an engine: the SIMD kernel for the classic 9x9, and the general engine for the rest."""

from __future__ import annotations

import math
import os
from array import array
from collections.abc import Iterator
from itertools import chain

from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.results import TIMED_OUT
from . import _kernel, general
from .base import Answer, Answers, Engine, OutOfTime


class NativeEngine(Engine):
    name = "native"

    def __init__(self, backend: str | None = None) -> None:
        backends = _kernel.backends()
        self.backend = backend or os.environ.get("NORVIG_SIMD") or backends[0]
        if self.backend == "avx512" and "avx512" not in backends and "avx512bw" in backends:
            self.backend = "avx512bw"  # all that an older AVX-512 processor can run
        if self.backend not in backends:
            raise ValueError(
                f"NORVIG_SIMD is {self.backend!r}; this processor has {', '.join(backends)}"
            )

    def answer(self, puzzle: Puzzle, limit: int, timeout: float | None) -> Answer:
        if not puzzle.geometry.is_classic:
            return _for_any(puzzle.geometry).answer(puzzle, limit, timeout)
        counts, line, guesses = self._solve(*_for_kernel(puzzle), limit, timeout)
        if counts[0] == TIMED_OUT:
            raise OutOfTime(timeout, guesses)
        solution = puzzle.with_cells(Puzzle.from_text(line[:81]).cells) if counts[0] > 0 else None
        return Answer(counts[0], solution, guesses)

    def answer_all(self, chunk: Chunk, limit: int, timeout: float | None) -> Answers:
        """The timeout covers the whole chunk at first. Unfinished rows are retried one by one."""
        if not chunk.geometry.is_classic:
            return _for_any(chunk.geometry).answer_all(chunk, limit, timeout)
        if chunk.marks:
            puzzles = array("H", chain.from_iterable(chunk.marks)).tobytes()
        else:
            puzzles = chunk.cells
        counts, solutions, _ = self._solve(puzzles, bool(chunk.marks), limit, timeout)
        if _seconds(timeout) < math.inf and len(counts) > 1 and TIMED_OUT in counts:
            stride = chunk.stride
            lines = [solutions[n : n + stride] for n in range(0, len(solutions), stride)]
            for row in [row for row, found in enumerate(counts) if found == TIMED_OUT]:
                retried, lines[row], _ = self._solve(
                    *_for_kernel(chunk.puzzle(row)), limit, timeout
                )
                counts[row] = retried[0]
            solutions = b"".join(lines)
        return Answers(counts, solutions)

    def solutions(self, puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
        """The kernel counts but does not list, so this is always left to the general engine."""
        return _for_any(puzzle.geometry).solutions(puzzle, timeout)

    def resistance(self, line: bytes, rounds: int) -> int:
        """How many of a puzzle's candidates survive each round of probing, added up."""
        return _kernel.probe(self.backend, line, rounds)

    def depth(self, puzzle: Puzzle, solution: Puzzle, timeout: float | None) -> int:
        """The trial-and-error depth of a puzzle that has only this solution."""
        line = solution.text() + b"\n"
        found = _kernel.depth(self.backend, *_for_kernel(puzzle), line, _seconds(timeout))
        if found == TIMED_OUT:
            raise OutOfTime(timeout)
        return found

    def _solve(
        self, puzzles: bytes, marked: bool, limit: int, timeout: float | None
    ) -> tuple[array[int], bytes, int]:
        counts, lines, guesses = _kernel.solve(
            self.backend, puzzles, marked, min(limit, general.LARGEST_LIMIT), _seconds(timeout)
        )
        return array("q", counts), lines, guesses

    def label(self, geometry: Geometry) -> str:
        if geometry.is_classic:
            return str(self)
        return "native general" if general.takes(geometry) else "python"

    def __str__(self) -> str:
        return f"native {self.backend}"


def _for_any(geometry: Geometry) -> Engine:
    """The general engine, or Python for a geometry that is too large for it."""
    if general.takes(geometry):
        return general.GeneralEngine()
    from .python import PythonEngine

    return PythonEngine()


def _for_kernel(puzzle: Puzzle) -> tuple[bytes, bool]:
    """A puzzle as the kernel takes it, as masks or a line, and whether it is masks."""
    if puzzle.marks:
        return array("H", puzzle.marks).tobytes(), True
    return puzzle.text() + b"\n", False


def _seconds(timeout: float | None) -> float:
    return math.inf if timeout is None else timeout
