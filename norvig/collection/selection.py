"""Picking puzzles from a collection: filter them, then sample and sort what is left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

from ..batch.iterators import Rows, chunks_of, puzzles_of
from ..batch.solve import goes_to_kernel
from ..formats import PuzzleLike
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.columns import Column
from ..records.comparing import Condition
from ..records.fields import require_fields
from ..records.ranges import SpanLike
from ..runtime.parallel import Pool, in_order
from .filters import MEASURES, Criteria, Filter, field_test, filters_for, measuring, with_values
from .ranking import sample_rows, sort_by_field, sort_rows


def select(
    puzzles: Iterable[PuzzleLike],
    *,
    distinct: bool = False,
    not_in: Iterable[PuzzleLike] | None = None,
    duplicates: bool = False,
    proper: bool = False,
    minimal: bool = False,
    clues: SpanLike | None = None,
    rating: SpanLike | None = None,
    difficulty: str | None = None,
    depth: SpanLike | None = None,
    where: Mapping[str, Condition] | str | Iterable[str] | None = None,
    sample: int | None = None,
    seed: int | None = None,
    sort: str | None = None,
    reverse: bool = False,
    top: int | None = None,
    executor: Pool = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Rows[Puzzle]:
    """The puzzles that pass every test asked for, with their fields, in the order they came.

    `distinct` and `not_in` remove equivalent puzzles; with `duplicates`, just those are kept.
    `clues`, `rating` and `depth` are each a number or a pair (low, high), where high may be
    `math.inf`; what was worked out for them becomes a field. `where` maps a field's name to such a
    range or to a text. `sort` is one of those three or any field, `reverse` turns its order round,
    and `top` keeps only the first so many. The `timeout` is for each test of each puzzle, and
    raises TimeoutError.
    """
    wanted = Criteria(
        distinct=distinct,
        not_in=None if not_in is None else chunks_of(not_in, geometry),
        duplicates=duplicates,
        proper=proper,
        minimal=minimal,
        clues=clues,
        rating=rating,
        difficulty=difficulty,
        depth=depth,
        where=conditions(where or {}),
        sample=sample,
        seed=seed,
        sort=sort,
        reverse=reverse,
        top=top,
    )
    selection = Selection(wanted, executor, engine, timeout)
    return Rows(selection.run(chunks_of(puzzles, geometry)), puzzles_of)


def conditions(where: Mapping[str, Condition] | str | Iterable[str]) -> list[tuple[str, Condition]]:
    """Each field's name with its condition, from a mapping or from texts such as `ER=11+`."""
    if isinstance(where, Mapping):
        return list(where.items())
    pairs: list[tuple[str, Condition]] = []
    for text in [where] if isinstance(where, str) else where:
        name, equals, value = text.partition("=")
        if not equals or name.endswith(("<", ">", "!")):
            raise ValueError(f"expected FIELD=VALUE, as in level=hard or ER=11+, not {text!r}")
        pairs.append((name, value))
    return pairs


class Selection:
    """One run of `select`. `removed` says how many puzzles each test has taken out so far."""

    def __init__(
        self, wanted: Criteria, executor: Pool, engine: str, timeout: float | None
    ) -> None:
        for name, number in (("top", wanted.top), ("sample", wanted.sample)):
            if number is not None and (not hasattr(number, "__index__") or number < 0):
                raise ValueError(f"{name} must be a whole number, not {number!r}")
        if wanted.seed is not None and wanted.sample is None:
            raise ValueError("a seed goes with a sample")
        if wanted.reverse and not wanted.sort:
            raise ValueError("reverse goes with a field to sort by")
        self.wanted, self.executor = wanted, executor
        self.field_tests = [(name, field_test(name, condition)) for name, condition in wanted.where]
        self.filters = filters_for(wanted, executor, engine, timeout)
        self.sort_measure = None  # if no filter works out what the rows are sorted by
        if wanted.sort in MEASURES and all(f.column != wanted.sort for f in self.filters):
            self.sort_measure = measuring(wanted.sort, engine, timeout)
        self.removed = Counter({label: 0 for filter in self.filters for label in filter.tests})

    def run(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        """The selected rows of these chunks. Unreadable ones are left for the caller to report."""
        wanted = self.wanted
        names = [name for name, _ in wanted.where]
        if wanted.sort and wanted.sort not in MEASURES:
            names.append(wanted.sort)
        rows = self._where(
            require_fields((chunk for chunk in chunks if not chunk.is_unreadable), names)
        )
        for filter in self.filters:
            rows = self._filtered(rows, filter)
        if wanted.sample is not None:
            sampled = partial(sample_rows, size=wanted.sample, seed=wanted.seed)
            rows = self._thinned(rows, sampled, "not in the sample")
        if self.sort_measure:
            rows = self._filtered(rows, self.sort_measure)
        if wanted.sort:
            return self._thinned(rows, self._sorted, f"below the top {wanted.top}")
        return rows if wanted.top is None else _first(rows, wanted.top)

    def on_timeout(self, chunk: Chunk, row: int) -> None:
        """Called for a puzzle that ran out of time. If an override returns, it is left out."""
        name = chunk.source(row) or chunk.puzzle(row)
        raise TimeoutError(f"{name}: no answer within the time limit")

    def _where(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        for chunk in chunks:
            is_pause = not chunk
            for name, test in self.field_tests:
                chunk = self._passing(chunk, test(chunk), f"by {name}")
            if chunk or is_pause:
                yield chunk

    def _filtered(self, chunks: Iterable[Chunk], filter: Filter) -> Iterator[Chunk]:
        work = partial(with_values, filter.measure)
        suits_threads = goes_to_kernel if filter.is_quick else None
        for chunk, values in in_order(work, chunks, self.executor, filter.is_slow, suits_threads):
            is_pause = not chunk
            chunk = self._tested(chunk, values, filter)
            if chunk or is_pause:
                yield chunk

    def _tested(self, chunk: Chunk, values: Column, filter: Filter) -> Chunk:
        tests = {"out of time": self._are_in_time} if None in values else {}
        for label, test in (tests | dict(filter.tests)).items():
            passed = test(chunk, values)
            chunk, values = self._passing(chunk, passed, label), list(compress(values, passed))
        if filter.kept_value:
            values = list(map(filter.kept_value, values))
        return chunk.add(**{filter.column: values}) if filter.column else chunk

    def _are_in_time(self, chunk: Chunk, values: Column) -> list[bool]:
        for row, value in enumerate(values):
            if value is None:
                self.on_timeout(chunk, row)
        return [value is not None for value in values]

    def _passing(self, chunk: Chunk, passed: Sequence[Any], label: str) -> Chunk:
        rows = list(compress(range(len(chunk)), passed))
        self.removed[label] += len(chunk) - len(rows)
        return chunk if len(rows) == len(chunk) else chunk.take(rows)

    def _thinned(self, chunks: Iterable[Chunk], choose: Any, label: str) -> Iterator[Chunk]:
        """The rows that `choose` picks from all the chunks. The rest count as removed."""

        def counted() -> Iterator[Chunk]:
            for chunk in chunks:
                self.removed[label] += len(chunk)
                yield chunk

        for chunk in choose(counted()):
            self.removed[label] -= len(chunk)
            yield chunk
        if not self.removed[label]:
            del self.removed[label]

    def _sorted(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        """The top rows in order. A measure puts the hardest first, or the fewest clues."""
        name, reverse, top = str(self.wanted.sort), self.wanted.reverse, self.wanted.top
        if name not in MEASURES:
            return sort_by_field(chunks, name, reverse, top)
        sign = 1 if (name == "clues") != reverse else -1
        return sort_rows(chunks, lambda chunk: [sign * n for n in chunk.columns.get(name, ())], top)


def _first(chunks: Iterable[Chunk], room: int) -> Iterator[Chunk]:
    """The first `room` rows. The rest of the input is never read."""
    for chunk in chunks:
        yield chunk[:room]
        room -= len(chunk)
        if room <= 0:
            return
