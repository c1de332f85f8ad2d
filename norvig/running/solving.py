"""Solving and counting, on whichever engine suits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from .. import engines
from ..engines.base import TIMED_OUT, Answer
from ..errors import ParseError
from ..geometry import CLASSIC, Geometry
from ..puzzle import Puzzle
from ..reading import PuzzleLike, parse
from ..reading.records import Run
from ..results import Result, Results
from . import ordered as batch


def solve(
    puzzle: PuzzleLike,
    *,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Puzzle | None:
    """Any solution, without proof that it is the only one. None if there is none."""
    return _in_time(parse(puzzle, geometry=geometry), 1, engine, timeout).solution


def solutions(
    puzzle: PuzzleLike,
    *,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Iterator[Puzzle]:
    """Every solution, found as it is asked for."""
    parsed = parse(puzzle, geometry=geometry)
    return engines.choose(engine, parsed.geometry).solutions(parsed, _checked(timeout))


def count(
    puzzle: PuzzleLike,
    *,
    limit: int,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    if not hasattr(limit, "__index__") or limit < 1:
        raise ValueError(f"limit must be a whole number, 1 or more, not {limit!r}")
    return _in_time(parse(puzzle, geometry=geometry), int(limit), engine, timeout).found


def judge(
    puzzle: PuzzleLike, *, first: bool = False, engine: str = "auto", timeout: float | None = None
) -> Result:
    """One puzzle's result. Running out of time is a verdict here, not an error."""
    parsed, limit = parse(puzzle), 1 if first else 2
    return Result.of(parsed, _answer(parsed, limit, engine, timeout), limit)


def solve_all(
    puzzles: Iterable[PuzzleLike],
    *,
    first: bool = False,
    executor: batch.Executor | None = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Iterator[Result]:
    """A result for each puzzle, in order. `first` skips the proof that a solution is unique.

    `timeout` is for each puzzle. An unreadable one raises ParseError when its turn comes.
    """
    if isinstance(puzzles, str | bytes | Puzzle):
        raise TypeError("solve_all takes many puzzles, such as a list or read(path)")
    limit = 1 if first else 2
    work = partial(_solve_given, geometry=geometry, limit=limit, engine=engine, timeout=timeout)
    return _unpacked(batch.in_order(work, _until_error(puzzles), executor))


def solve_records(
    records: list[Any], *, limit: int, engine: str, timeout: float | None
) -> list[Any]:
    """`Results` for each run and a `Result` for each puzzle. Other records pass through."""
    plain = [record for record in records if _is_plain(record)]
    lines = b"".join([puzzle.text() + b"\n" for puzzle in plain])
    together = _solve_run(Run(lines), limit, engine, timeout).each() if plain else iter(())

    def solved(record: Any) -> Any:
        if isinstance(record, Run):
            return _solve_run(record, limit, engine, timeout)
        if _is_plain(record):
            return next(together).about(record)
        if isinstance(record, Puzzle):
            return Result.of(record, _answer(record, limit, engine, timeout), limit)
        return record

    return list(map(solved, records))


def _is_plain(record: object) -> bool:
    """Whether a line of a run can stand for it."""
    return isinstance(record, Puzzle) and record.geometry.is_classic and record.marks is None


def _solve_run(run: Run, limit: int, engine: str, timeout: float | None) -> Results:
    answers = engines.choose(engine, CLASSIC).answer_all(run.grids, limit, _checked(timeout))
    return Results(run, answers, limit)


def _answer(puzzle: Puzzle, limit: int, engine: str, timeout: float | None) -> Answer:
    return engines.choose(engine, puzzle.geometry).answer(puzzle, limit, _checked(timeout))


def _in_time(puzzle: Puzzle, limit: int, engine: str, timeout: float | None) -> Answer:
    answer = _answer(puzzle, limit, engine, timeout)
    if answer.found == TIMED_OUT:
        raise TimeoutError(f"no answer within {timeout} seconds")
    return answer


def _checked(timeout: float | None) -> float | None:
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout must be a number of seconds, not {timeout!r}")
    return timeout


def _solve_given(given: list[Any], geometry: Geometry | None, **options: Any) -> list[Any]:
    run = _as_run(given) if geometry in (None, CLASSIC) else None
    return solve_records([run] if run else [_parsed(g, geometry) for g in given], **options)


def _as_run(given: list[Any]) -> Run | None:
    """The puzzles as one run, if they are all plain lines."""
    from ..reading.bulk import bare_lines

    if set(map(type, given)) != {str}:
        return None
    text = "\n".join(map(str.rstrip, given)) + "\n"
    run = Run(bare_lines(text))
    return run if len(run) == len(given) and len(run.grids) == len(text) else None


def _parsed(given: Any, geometry: Geometry | None) -> Puzzle | ParseError:
    try:
        return given if isinstance(given, ParseError) else parse(given, geometry=geometry)
    except ParseError as error:
        quoted = f" in {given[:100]!r}" if isinstance(given, str) else ""  # it has no file and line
        return ParseError(error.cause + quoted)


def _until_error(puzzles: Iterable[Any]) -> Iterator[Any]:
    """A reader's error becomes the last item, so that the puzzles before it are still answered."""
    try:
        yield from puzzles
    except ParseError as error:
        yield error


def _unpacked(outputs: Iterable[Result | Results | ParseError]) -> Iterator[Result]:
    for output in outputs:
        if isinstance(output, ParseError):
            raise output
        yield from output.each() if isinstance(output, Results) else [output]
