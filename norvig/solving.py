"""The steps that solve and count, on whichever engine suits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from . import engines, verify
from .chunk import Chunk, gather
from .columns import Solutions
from .engines.base import Answer, Answers
from .parallel import Pool, map_step
from .puzzle import FROM_TEXT, Puzzle
from .results import TIMED_OUT, Result, verdict_of
from .timelimit import TimeLimit


def solve_chunks(
    chunks: Iterable[Chunk], first: bool, executor: Pool, engine: str, timeout: float | None
) -> Iterator[Chunk]:
    """Adds the columns `solution` and `verdict`. `first` skips the proof of uniqueness."""
    step = partial(solve_step, limit=1 if first else 2, engine=engine, timeout=timeout)
    return map_step(step, chunks, executor, suits_threads=partial(goes_to_kernel, engine=engine))


def count_chunks(
    chunks: Iterable[Chunk], limit: int, executor: Pool, engine: str, timeout: float | None
) -> Iterator[Chunk]:
    """Adds the columns `count`, `count_is_bound` and `verdict`."""
    step = partial(count_step, limit=limit, engine=engine, timeout=timeout)
    return map_step(step, chunks, executor, suits_threads=partial(goes_to_kernel, engine=engine))


def solve_step(chunk: Chunk, limit: int, engine: str, timeout: float | None) -> Chunk:
    answers = answer_all(chunk, limit, engine, timeout)
    solutions = Solutions(answers.solutions, chunk.stride - 1)
    return chunk.add(solution=solutions, verdict=verdicts(chunk, answers, limit))


def count_step(chunk: Chunk, limit: int, engine: str, timeout: float | None) -> Chunk:
    answers = answer_all(chunk, limit, engine, timeout)
    return chunk.add(
        count=[None if found == TIMED_OUT else found for found in answers.counts],
        count_is_bound=[found == limit for found in answers.counts],
        verdict=verdicts(chunk, answers, limit),
    )


def answer_all(chunk: Chunk, limit: int, engine: str, timeout: float | None) -> Answers:
    """Each row's solutions, counted up to the limit. A row with none has dots for a solution."""
    seconds = TimeLimit(timeout).seconds
    answers = engines.choose(engine, chunk.geometry).answer_all(chunk, limit, seconds)
    if unsolved := answers.unsolved():
        stride, solutions = chunk.stride, bytearray(answers.solutions)
        for row in unsolved:
            solutions[row * stride : (row + 1) * stride - 1] = b"." * (stride - 1)
        for place in verify.clashing(chunk.take(unsolved)):
            answers.counts[unsolved[place]] = 0  # even if the search ran out of time
        return Answers(answers.counts, bytes(solutions))
    return answers


def verdicts(chunk: Chunk, answers: Answers, limit: int) -> list[str]:
    counts = answers.counts
    if answers.are_alike():
        column = [verdict_of(counts[0], limit)] * len(counts)
    else:
        verdict = {found: verdict_of(found, limit) for found in set(counts)}
        column = [verdict[found] for found in counts]
    if unsolved := answers.unsolved():
        for place in verify.clashing(chunk.take(unsolved)):
            column[unsolved[place]] = "invalid"
    return column


def goes_to_kernel(chunk: Chunk, engine: str = "auto") -> bool:
    return chunk.geometry.is_classic and engines.resolve(engine, chunk.geometry) == "native"


# One puzzle


def answer(puzzle: Puzzle, limit: int, engine: str, time_limit: TimeLimit) -> Answer:
    """Its solutions, counted up to the limit. Raises TimeoutError if time runs out."""
    found = engines.choose(engine, puzzle.geometry).answer(puzzle, limit, time_limit.left())
    if found.found == TIMED_OUT:
        raise time_limit.error()
    return found


def judge(puzzle: Puzzle, engine: str = "auto", timeout: float | None = None) -> Result:
    """Its result, with uniqueness proved. Running out of time is a verdict here, not an error."""
    seconds = TimeLimit(timeout).seconds
    found, solution, _ = engines.choose(engine, puzzle.geometry).answer(puzzle, 2, seconds)
    has_clash = found <= 0 and bool(puzzle.conflicts())
    return Result(puzzle, solution, verdict_of(found, 2, has_clash))


# Between a solved chunk and its rows


def results_of(chunk: Chunk) -> Iterator[Result]:
    columns = dict(chunk.columns)
    solutions, verdict_column = columns.pop("solution"), columns.pop("verdict")
    puzzles = replace(chunk, columns=columns)
    for puzzle, line, verdict in zip(puzzles, solutions, verdict_column, strict=True):
        if line.startswith("."):
            yield Result(puzzle, None, verdict)
        else:
            yield Result(puzzle, puzzle.with_cells(line.encode().translate(FROM_TEXT)), verdict)


def gather_results(results: list[Result]) -> Iterator[Chunk]:
    """The chunks of which these results are the rows."""
    start = 0
    for chunk in gather(result.puzzle for result in results):
        some, start = results[start : start + len(chunk)], start + len(chunk)
        solutions = solution_column(chunk, [result.solution for result in some])
        yield chunk.add(solution=solutions, verdict=[result.verdict for result in some])


def solution_column(chunk: Chunk, solutions: Iterable[Puzzle | None]) -> Solutions:
    squares = chunk.stride - 1
    lines = [solution.text() if solution else b"." * squares for solution in solutions]
    return Solutions(b"\n".join([*lines, b""]), squares)
