"""The steps that solve and count, on whichever engine suits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from .. import engines, verify
from ..engines.base import Answer, Answers
from ..puzzle import FROM_TEXT, Puzzle
from ..records.chunk import Chunk, gather
from ..records.columns import Solutions
from ..records.results import Result, Verdict, verdict_of
from ..runtime.parallel import Pool, map_step
from ..runtime.timelimit import TimeLimit, checked_seconds


def solve_chunks(
    chunks: Iterable[Chunk], first: bool, executor: Pool, engine: str, timeout: float | None
) -> Iterator[Chunk]:
    """Adds the columns `solution` and `verdict`. `first` skips the proof of uniqueness."""
    step = partial(solve_step, limit=1 if first else 2, engine=engine, timeout=timeout)
    return map_step(step, chunks, executor, suits_threads=partial(is_solved_in_c, engine=engine))


def count_chunks(
    chunks: Iterable[Chunk], limit: int, executor: Pool, engine: str, timeout: float | None
) -> Iterator[Chunk]:
    """Adds the columns `count`, `count_is_bound` and `verdict`."""
    step = partial(count_step, limit=limit, engine=engine, timeout=timeout)
    return map_step(step, chunks, executor, suits_threads=partial(is_solved_in_c, engine=engine))


def solve_step(chunk: Chunk, limit: int, engine: str, timeout: float | None) -> Chunk:
    """The chunk with `solution` and `verdict`, from a search for up to `limit` solutions."""
    answers = answer_all(chunk, limit, engine, timeout)
    solutions = Solutions(answers.solutions, chunk.squares)
    return chunk.add(solution=solutions, verdict=verdicts(chunk, answers, limit))


def count_step(chunk: Chunk, limit: int, engine: str, timeout: float | None) -> Chunk:
    """The chunk with `count`, `count_is_bound` and `verdict`. A timeout has no count."""
    answers = answer_all(chunk, limit, engine, timeout)
    counts: list[int | None] = list(answers.counts)
    verdict = verdicts(chunk, answers, limit)
    for row in answers.unsolved():
        counts[row] = None if verdict[row] == Verdict.TIMEOUT else 0
    return chunk.add(count=counts, count_is_bound=[n == limit for n in counts], verdict=verdict)


def answer_all(chunk: Chunk, limit: int, engine: str, timeout: float | None) -> Answers:
    """The engine's answer for each row: its number of solutions up to the limit, and one of them.

    A row with no solution gets a line of dots.
    """
    answers = engines.choose(engine, chunk.geometry).answer_all(
        chunk, limit, checked_seconds(timeout)
    )
    unsolved = answers.unsolved()
    if not unsolved:
        return answers
    solutions = bytearray(answers.solutions)
    for row in unsolved:
        start = row * chunk.stride
        solutions[start : start + chunk.squares] = b"." * chunk.squares
    return Answers(answers.counts, bytes(solutions))


def verdicts(chunk: Chunk, answers: Answers, limit: int) -> list[Verdict]:
    """Each row's verdict, from the answers of a search that stopped at `limit` solutions."""
    counts = answers.counts
    if answers.are_alike():
        column = [verdict_of(counts[0], limit)] * len(counts)
    else:
        verdict = {found: verdict_of(found, limit) for found in set(counts)}
        column = [verdict[found] for found in counts]
    if unsolved := answers.unsolved():  # where clues clash, that is the more helpful verdict
        for place in verify.clashing(chunk.bare().take(unsolved)):
            column[unsolved[place]] = Verdict.INVALID
    return column


def is_solved_in_c(chunk: Chunk, engine: str = "auto") -> bool:
    """Whether the native engine takes this chunk. It releases the GIL, so threads will do."""
    return engines.resolve(engine, chunk.geometry) == "native"


def goes_to_kernel(chunk: Chunk, engine: str = "auto") -> bool:
    """Whether the chunk is for the kernel: the C for the classic 9x9, which is the quickest."""
    return chunk.geometry.is_classic and is_solved_in_c(chunk, engine)


# One puzzle


def answer(puzzle: Puzzle, limit: int, engine: str, time_limit: TimeLimit) -> Answer:
    """The engine's answer for one puzzle. Raises TimeoutError if time runs out."""
    try:
        return engines.choose(engine, puzzle.geometry).answer(puzzle, limit, time_limit.left())
    except TimeoutError:
        raise time_limit.error() from None  # which names the whole limit, not what was left of it


def solve_one(puzzle: Puzzle, engine: str = "auto", timeout: float | None = None) -> Result:
    """Solve a puzzle and prove its solution unique. Running out of time gives a verdict."""
    try:
        found, solution, _ = answer(puzzle, 2, engine, TimeLimit(timeout))
        verdict = verdict_of(found, 2)
    except TimeoutError:
        solution, verdict = None, Verdict.TIMEOUT
    has_clash = solution is None and bool(puzzle.conflicts())
    return Result(puzzle, solution, Verdict.INVALID if has_clash else verdict)


# Between a solved chunk and its rows


def results_of(chunk: Chunk) -> Iterator[Result]:
    """A `Result` for each row of a chunk that `solve_chunks` gave."""
    columns = dict(chunk.columns)
    solutions, verdict_column = columns.pop("solution"), columns.pop("verdict")
    puzzles = chunk.replace(columns=columns)
    for puzzle, line, verdict in zip(puzzles, solutions, verdict_column, strict=True):
        if line.startswith("."):
            yield Result(puzzle, None, verdict)
        else:
            yield Result(puzzle, puzzle.with_cells(line.encode().translate(FROM_TEXT)), verdict)


def gather_results(results: list[Result]) -> Iterator[Chunk]:
    """Put results back into chunks, such as `solve_chunks` gives, so that they can be written."""
    start = 0
    for chunk in gather(result.puzzle for result in results):
        some, start = results[start : start + len(chunk)], start + len(chunk)
        solutions = solution_column(chunk, [result.solution for result in some])
        yield chunk.add(solution=solutions, verdict=[result.verdict for result in some])


def solution_column(chunk: Chunk, solutions: Iterable[Puzzle | None]) -> Solutions:
    """A solution for each of the chunk's rows, or None for a row without, as a column."""
    squares = chunk.squares
    lines = [solution.text() if solution else b"." * squares for solution in solutions]
    return Solutions(b"\n".join([*lines, b""]), squares)
