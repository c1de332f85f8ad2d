"""The tests that a selection asks for, as a row of sieves with the cheapest first."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from ..batch import Batch
from ..rating.scale import LEVELS
from ..running.ordered import Pool, in_order
from ..spans import Span, SpanLike, span
from . import measures

SORTS = ("rating", "depth", "clues")
_ANY: Span = (0, math.inf)


class Criteria(NamedTuple):
    """What is wanted. `select` describes each."""

    distinct: bool
    not_in: Iterable[Batch] | None
    proper: bool
    minimal: bool
    clues: SpanLike | None
    rating: SpanLike | None
    difficulty: str | None
    depth: SpanLike | None
    sort: str | None
    top: int | None


class Sieve(NamedTuple):
    """It measures each puzzle, perhaps in a worker, and then tests the values in order."""

    measure: Callable[[Batch], list[Any]]
    tests: dict[str, Callable[[Any], bool]]  # keyed by their labels in the summary
    is_quick: bool = False  # with the C, microseconds a puzzle: too little to send to a process
    is_slow: bool = False  # up to seconds: worth sending one puzzle at a time


def sieves_for(wanted: Criteria, executor: Pool, engine: str, timeout: float | None) -> list[Sieve]:
    """If there is a sort, the last sieve measures what it sorts by."""
    if wanted.sort not in (None, *SORTS):
        raise ValueError(f"unknown sort {wanted.sort!r}: choose from {', '.join(SORTS)}")
    clues, depth, rating = (
        _span(wanted.clues, "clues"),
        _span(wanted.depth, "depth"),
        _rating_span(wanted),
    )
    solving: dict[str, Any] = {"engine": engine, "timeout": timeout}
    by_clues = Sieve(measures.clue_counts, _within(clues, "by clues"), is_quick=True)
    by_depth = Sieve(partial(measures.depths, **solving), _within(depth, "by depth"))
    rate = partial(measures.ratings, span=rating or _ANY, to_rank=wanted.sort == "rating")
    by_rating = Sieve(partial(rate, timeout=timeout), _within(rating, "by rating"), is_slow=True)

    sieves = [by_clues] if clues else []
    if wanted.not_in is not None or wanted.distinct:
        tests = _duplicate_tests(wanted, executor)
        sieves.append(Sieve(measures.canonical_keys, tests, is_quick=True))
    if wanted.proper or wanted.minimal or depth or rating or wanted.sort in ("rating", "depth"):
        is_proper = partial(measures.is_proper, **solving)
        sieves.append(Sieve(is_proper, {"not proper": bool}, is_quick=True))
    if wanted.minimal:
        sieves.append(Sieve(partial(measures.is_minimal, **solving), {"not minimal": bool}))
    sieves += [sieve for sieve in (by_depth, by_rating) if sieve.tests]
    if wanted.sort:
        last = {"rating": by_rating, "depth": by_depth, "clues": by_clues}[wanted.sort]
        if not sieves or sieves[-1] is not last:
            sieves.append(last._replace(tests={}))
    return sieves


def _duplicate_tests(wanted: Criteria, executor: Pool) -> dict[str, Callable[[int], bool]]:
    tests: dict[str, Callable[[int], bool]] = {}
    known: set[int] = set()
    seen: set[int] = set()

    def is_first(key: int) -> bool:
        before = len(seen)
        seen.add(key)
        return len(seen) > before

    if wanted.not_in is not None:
        for _, keys in in_order(
            measures.canonical_keys, wanted.not_in, executor, in_c=measures.is_in_c
        ):
            known.update(keys)
        tests["already known"] = lambda key: key not in known
    if wanted.distinct:
        tests["repeated"] = is_first
    return tests


def _within(ends: Span | None, fault: str) -> dict[str, Callable[[float], bool]]:
    return {fault: lambda value: ends[0] <= value <= ends[1]} if ends else {}


def _rating_span(wanted: Criteria) -> Span | None:
    """The ratings that fit both the `rating` and the `difficulty`."""
    rating = _span(wanted.rating, "rating")
    if wanted.difficulty is None:
        return rating
    if wanted.difficulty not in LEVELS:
        levels = ", ".join(LEVELS)
        raise ValueError(f"unknown difficulty {wanted.difficulty!r}: choose from {levels}")
    lows, highs = zip(rating or _ANY, LEVELS[wanted.difficulty], strict=True)
    if max(lows) > min(highs):
        raise ValueError(f"no rating in that range is {wanted.difficulty}")
    return max(lows), min(highs)


def _span(given: SpanLike | None, name: str) -> Span | None:
    return None if given is None else span(given, name)
