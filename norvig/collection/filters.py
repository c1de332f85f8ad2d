"""The tests that a selection asks for, as a list of filters with the cheapest first."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ..batch.solve import goes_to_kernel
from ..rating.scale import LEVELS
from ..records.chunk import Chunk
from ..records.columns import Column
from ..records.comparing import Condition, matcher
from ..records.fields import field_column
from ..records.ranges import Span, SpanLike, span
from ..runtime.parallel import Pool, in_order
from . import measures

MEASURES = ("clues", "depth", "rating")  # the columns that a selection can work out
_ANY: Span = (0, math.inf)

Test = Callable[[Chunk, Column], Sequence[Any]]  # which of the rows, with these values, pass


@dataclass(frozen=True)
class Criteria:
    """What a selection asks for. Each member is an argument of `select`, which describes it."""

    distinct: bool = False
    not_in: Iterable[Chunk] | None = None
    duplicates: bool = False
    proper: bool = False
    minimal: bool = False
    clues: SpanLike | None = None
    rating: SpanLike | None = None
    difficulty: str | None = None
    depth: SpanLike | None = None
    where: Sequence[tuple[str, Condition]] = ()
    sample: int | None = None
    seed: int | None = None
    sort: str | None = None
    reverse: bool = False
    top: int | None = None


@dataclass(frozen=True)
class Filter:
    """A stage that measures each row, perhaps in a worker, and tests the values."""

    measure: Callable[[Chunk], Column]
    tests: Mapping[str, Test] = field(default_factory=dict)  # by their labels in the summary
    column: str | None = None  # the name under which the rows that pass keep their values
    # What a row that has passed keeps, where that is not the value itself.
    kept_value: Callable[[Any], Any] | None = None
    is_quick: bool = False  # with the C, microseconds a puzzle: too little to send to a process
    is_slow: bool = False  # up to seconds: worth sending one puzzle at a time


def filters_for(
    wanted: Criteria, executor: Pool, engine: str, timeout: float | None
) -> list[Filter]:
    """The filters that apply these criteria, in the order that they should run."""
    spans = {
        "clues": _span(wanted.clues, "clues"),
        "depth": _span(wanted.depth, "depth"),
        "rating": _rating_span(wanted),
    }

    def in_range(name: str) -> list[Filter]:
        ends = spans[name]
        if ends is None:
            return []
        measured = measuring(name, engine, timeout, ends, to_rank=wanted.sort == name)
        return [replace(measured, tests={f"by {name}": _each(matcher(ends))})]

    solving: dict[str, Any] = {"engine": engine, "timeout": timeout}
    filters = in_range("clues")
    if wanted.duplicates:
        filters.append(_only_duplicates(wanted, executor))
    elif wanted.distinct or wanted.not_in is not None:
        filters.append(_no_duplicates(wanted, executor))
    needs_one_solution = spans["depth"] or spans["rating"] or wanted.sort in ("depth", "rating")
    if wanted.proper or wanted.minimal or needs_one_solution:
        are_proper = partial(measures.are_proper, **solving)
        filters.append(Filter(are_proper, {"not proper": _each(bool)}, is_quick=True))
    if wanted.minimal:
        filters.append(
            Filter(partial(measures.are_minimal, **solving), {"not minimal": _each(bool)})
        )
    return filters + in_range("depth") + in_range("rating")


def field_test(name: str, condition: Condition) -> Callable[[Chunk], list[bool]]:
    matches = matcher(condition)
    return lambda chunk: list(map(matches, field_column(chunk, name)))


def measuring(
    name: str, engine: str, timeout: float | None, ends: Span = _ANY, to_rank: bool = True
) -> Filter:
    """A filter that adds one of the MEASURES as a column, and has no tests yet."""
    if name == "clues":
        return Filter(measures.clue_counts, column=name, is_quick=True)
    if name == "depth":
        return Filter(partial(measures.depths, engine=engine, timeout=timeout), column=name)
    rate = partial(measures.ratings, span=ends, to_rank=to_rank, engine=engine, timeout=timeout)
    return Filter(rate, column=name, is_slow=True)


def _each(passes: Callable[[Any], Any]) -> Test:
    return lambda chunk, values: list(map(passes, values))


def _no_duplicates(wanted: Criteria, executor: Pool) -> Filter:
    """A filter that removes a puzzle if an equivalent is known, or has come before."""
    tests: dict[str, Test] = {}
    if wanted.not_in is not None:
        known = {key for _, keys in _keys(wanted.not_in, executor) for key in keys}
        tests["already known"] = _each(lambda key: key not in known)
    if wanted.distinct:
        seen: set[int] = set()

        def is_first(key: int) -> bool:
            before = len(seen)
            seen.add(key)
            return len(seen) > before

        tests["repeated"] = _each(is_first)
    return Filter(measures.canonical_keys, tests, is_quick=True)


def _only_duplicates(wanted: Criteria, executor: Pool) -> Filter:
    """A filter that keeps repeated or known puzzles, each with the place of its first twin."""
    twins: dict[int, str | None] = {}
    for chunk, keys in _keys(wanted.not_in or (), executor):
        for row, key in enumerate(keys):
            twins.setdefault(key, chunk.source(row))
    within_input = wanted.distinct or wanted.not_in is None

    def have_twins(chunk: Chunk, keys: Column) -> list[bool]:
        found = []
        for row, key in enumerate(keys):
            found.append(key in twins)
            if within_input and key not in twins:
                twins[key] = chunk.source(row)
        return found

    tests = {"with no twin": have_twins}
    return Filter(measures.canonical_keys, tests, "same_as", twins.get, is_quick=True)


def _keys(chunks: Iterable[Chunk], executor: Pool) -> Iterable[tuple[Chunk, Column]]:
    puzzles = (chunk.bare() for chunk in chunks if chunk.cells)
    work = partial(with_values, measures.canonical_keys)
    return in_order(work, puzzles, executor, suits_threads=goes_to_kernel)


def with_values(measure: Callable[[Chunk], Column], chunk: Chunk) -> tuple[Chunk, Column]:
    """The chunk beside its measured values, so that a worker sends the two back together."""
    return chunk, measure(chunk) if chunk.has_puzzles else ()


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
