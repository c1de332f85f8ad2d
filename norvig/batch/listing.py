"""The step that lists every solution of each puzzle, a row for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from .. import engines
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.results import Verdict
from ..runtime.parallel import Pool
from ..runtime.timelimit import checked_seconds
from .solve import solution_column, solve_chunks

DEFAULT_LIMIT = 1000
_ROWS_AT_ONCE = 256  # so that a long list comes out as it is found

# A solution, its number, and whether there is another. None stands for what time ran out on.
Listed = tuple[Puzzle | None, int | None, bool | None]


def list_chunks(
    chunks: Iterable[Chunk], limit: int, executor: Pool, engine: str, timeout: float | None
) -> Iterator[Chunk]:
    """Each row, repeated for each of its first `limit` solutions. A row with none stays as one.

    It adds `solution`, `verdict`, `solution_number`, and `has_more`, which is true on a puzzle's
    last row only if the limit cut its list short. If time runs out, a row that says so ends it.
    """
    for chunk in solve_chunks(chunks, False, executor, engine, timeout):
        if not chunk.has_puzzles:
            yield chunk
            continue
        are_multiple = [verdict == Verdict.MULTIPLE for verdict in chunk.columns["verdict"]]
        for has_several, run in groupby(range(len(chunk)), are_multiple.__getitem__):
            if has_several:
                for row in run:
                    yield from _rows_for(chunk.only(row), limit, engine, timeout)
            else:
                yield _numbered(chunk.take(list(run)))


def last_rows(chunk: Chunk, limit: int) -> Chunk:
    """Of rows that `list_chunks` gave, those that end their puzzle's list: one for each puzzle."""
    pairs = enumerate(zip(chunk.columns["solution_number"], chunk.columns["has_more"], strict=True))
    ends = [(None, None), (limit, True)]
    return chunk.take([row for row, pair in pairs if pair[1] is False or pair in ends])


def _numbered(solved: Chunk) -> Chunk:
    """Rows that have one solution or none, with the columns of a list."""
    verdicts = solved.columns["verdict"]
    return solved.add(
        solution_number=[1 if verdict == Verdict.UNIQUE else None for verdict in verdicts],
        has_more=[None if verdict == Verdict.TIMEOUT else False for verdict in verdicts],
    )


def _rows_for(row: Chunk, limit: int, engine: str, timeout: float | None) -> Iterator[Chunk]:
    """Copies of one row, each with one of its puzzle's solutions."""
    found = engines.choose(engine, row.geometry).solutions(row.puzzle(0), checked_seconds(timeout))
    listed = _listed(found, limit)
    while some := list(islice(listed, _ROWS_AT_ONCE)):
        solutions, numbers, has_more = zip(*some, strict=True)
        yield row.take([0] * len(some)).add(
            solution=solution_column(row, solutions),
            verdict=[Verdict.MULTIPLE if solution else Verdict.TIMEOUT for solution in solutions],
            solution_number=numbers,
            has_more=has_more,
        )


def _listed(solutions: Iterator[Puzzle], limit: int) -> Iterator[Listed]:
    """The first `limit` solutions. Each waits for the next, so as to say whether there is one."""
    latest, number = None, 0
    try:
        for solution in solutions:
            if latest:
                yield latest, number, True
            if number == limit:
                return
            latest, number = solution, number + 1
    except TimeoutError:
        if latest:
            yield latest, number, None
        yield None, None, None
    else:
        yield latest, number, False
