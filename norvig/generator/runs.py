"""A seed's run of puzzles. Each depends only on its index, so any core can make any of them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from .. import engines
from ..puzzle import Puzzle
from ..runtime.parallel import Pool, UntilError, in_order
from ..runtime.timelimit import TimeLimit
from .judging import Made, rated_in_time
from .killers import by_caging
from .known import Known
from .redigging import by_redigging
from .request import Impossible, Request
from .sampling import by_sampling
from .search import by_local_search
from .tridagons import by_tridagon

_MOST_REPEATS = 2000  # in a row; by then a tiny size has all but run out


class Rated(NamedTuple):
    """How far to rate each puzzle for the output: up to a `ceiling`, and whether `exact`ly."""

    ceiling: float
    exact: bool


def new_seed() -> int:
    return int.from_bytes(os.urandom(5), "big")


def make(
    request: Request,
    seed: int | str,
    indexes: Sequence[int],
    timeout: float | None,
    rated: Rated | None = None,
) -> Iterator[Made]:
    """The puzzles of a seed's run that have these indexes.

    `timeout` covers all the work for each. One whose rating it cuts short comes without a rating.
    """
    # Unless each puzzle has its own time limit, classic grids are quicker to dig many at once.
    groups = [indexes] if timeout is None else [[index] for index in indexes]
    for group in groups:
        time_limit = TimeLimit(timeout)
        for made in _search(request, seed, group, time_limit):
            if request.engine == "sat" and not request.is_classic:
                _confirm_by_sat(made.puzzle, time_limit)
            yield with_rating(made, rated, time_limit)


def with_rating(made: Made, rated: Rated | None, time_limit: TimeLimit) -> Made:
    """The puzzle with the rating that the output shows, unless time runs out."""
    if rated and not made.rating:
        with suppress(TimeoutError):
            return made._replace(rating=rated_in_time(made.puzzle, *rated, time_limit))
    return made


def _search(
    request: Request, seed: int | str, indexes: Sequence[int], time_limit: TimeLimit
) -> Iterator[Made]:
    """Each puzzle, by the cheapest way that finds one."""
    if way := _one_at_a_time(request):
        for index in indexes:
            yield way(request, seed, index, time_limit)
    else:
        sampled = by_sampling(request, seed, indexes, time_limit)
        for index, made in zip(indexes, sampled, strict=True):
            yield made or by_redigging(request, seed, index, time_limit)


def _one_at_a_time(request: Request) -> Callable[[Request, int | str, int, TimeLimit], Made] | None:
    """The way to make such a puzzle, unless sampling should be tried first."""
    if request.killer:
        return by_caging
    if request.suits_tridagons:
        return by_tridagon
    if request.needs_local_search:
        return by_local_search
    return by_redigging if request.technique else None


def _confirm_by_sat(puzzle: Puzzle, time_limit: TimeLimit) -> None:
    """MiniSat cannot dig other geometries, so when it is the engine named, it checks the end."""
    found = engines.load("sat").answer(puzzle, 2, time_limit.left()).found
    assert found == 1, "the engines disagree"


def make_distinct(
    request: Request,
    seed: int | str,
    wanted: int,
    timeout: float | None,
    rated: Rated | None,
    executor: Pool,
    known: Known,
) -> Iterator[Made]:
    """The first puzzles of a seed's run, skipping repeats and those that are `known`."""
    work = partial(_make_some, request, seed, timeout, rated)
    seen: set[Puzzle] = set()
    indexes, repeats = range(0), 0
    while missing := wanted - len(seen):
        indexes = range(indexes.stop, indexes.stop + missing)
        for some, error in in_order(work, [indexes], executor):
            for made in some:
                if made.puzzle in known:
                    continue
                repeats = repeats + 1 if made.puzzle in seen else 0
                if repeats == _MOST_REPEATS:
                    cause = f"ran out of such puzzles after {len(seen):,}: the rest were repeats"
                    raise Impossible(cause)
                if not repeats:
                    seen.add(made.puzzle)
                    yield made
            if error:
                raise error


def _make_some(
    request: Request, seed: int | str, timeout: float | None, rated: Rated | None, indexes: range
) -> tuple[list[Made], Exception | None]:
    """The puzzles that were made before any error, and that error."""
    attempt = UntilError(make(request, seed, indexes, timeout, rated))
    return list(attempt), attempt.error
