"""Adding up checked rows: how many puzzles, and how many blanks, the answers got right."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ..formats import PuzzleLike
from ..geometry import Geometry
from ..records.chunk import Chunk
from ..records.comparing import as_typed
from ..records.fields import field_column, require_fields
from .check import check_chunks
from .iterators import chunks_of


def score(
    puzzles: Iterable[PuzzleLike],
    *,
    answer_field: str | None = None,
    by: str | None = None,
    geometry: Geometry | None = None,
) -> list[dict[str, Any]]:
    """How good the answers are: `puzzles`, `valid`, `blanks` and `blanks_right`.

    There is one row for all the puzzles, or else one for each value of the field `by`.
    """
    scores = Scores(by)
    chunks = require_fields(chunks_of(puzzles, geometry), [by] if by else [])
    for chunk in check_chunks(chunks, True, answer_field, executor=None):
        scores.add(chunk)
    return scores.rows()


class Scores:
    """Adds up checked rows: into one group, or into one for each value of the field `by`."""

    def __init__(self, by: str | None = None) -> None:
        self.by = by
        self.groups: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, chunk: Chunk) -> None:
        if not chunk.has_puzzles:
            return
        counted = {
            n: c for n, c in chunk.columns.items() if n in ("valid", "blanks", "blanks_right")
        }
        if self.by is None:
            totals = {name: sum(column) for name, column in counted.items()}
            self.groups[""].update({"puzzles": len(chunk)} | totals)
            return
        rows_of = defaultdict(list)
        for row, value in enumerate(field_column(chunk.replace(columns={}), self.by)):
            rows_of[as_typed(value)].append(row)
        for value, rows in rows_of.items():
            totals = {name: sum(map(column.__getitem__, rows)) for name, column in counted.items()}
            self.groups[value].update({"puzzles": len(rows)} | totals)

    def total(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for group in self.groups.values():
            total.update(group)
        return total

    def rows(self) -> list[dict[str, Any]]:
        if self.by is None:
            return [dict(self.total())]
        return [{self.by: value, **self.groups[value]} for value in self.values()]

    def values(self) -> list[str]:
        """The field's values: numbers or times from the lowest, then texts from A to Z."""
        from ..records.ordering import Ordering

        values, ordering = list(self.groups), Ordering(lowest_first=True)
        ordering.add(values)
        return [values[place] for place in ordering.places(values)]
