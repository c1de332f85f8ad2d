"""Applying a symmetry to a whole row: to its puzzle, and to each field that is a grid of it.

An answer, a model's prediction or a player's entries move with the puzzle. This module goes through
the fields, and finds those that share a grid between them; `values` moves what each one holds.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..records.chunk import Chunk
from ..records.columns import ENTRIES, FILE_COMMENT, MISSING, Column, is_answer_name
from .symmetry import Symmetry, apply, refusal
from .values import Mover, Unmovable

Names = tuple[str, ...]

_NUMBERING = r"[0-9]+|(?<![A-Za-z])[A-Za-z](?![A-Za-z])|[A-Z]$"  # as in row_1, row_a, rowA or r1c1


def move_rows(chunk: Chunk, symmetries: Sequence[Symmetry]) -> Chunk:
    """Each row under its own symmetry. Raises ValueError, naming any field that would go stale."""
    lines = chunk.cells.split()
    own = chunk.table.puzzle_columns if chunk.table else ()

    def moved(names: Names, column: Column) -> Column:
        is_answer = all(name in (*own, ENTRIES) or is_answer_name(name) for name in names)
        if _is_too_short(column, chunk):
            return column
        if is_answer and _are_bare_lines(column, chunk):
            return list(map(bytes.decode, map(apply, symmetries, map(str.encode, column))))
        values = []
        for row, value in enumerate(column):
            try:
                values.append(Mover(chunk, lines[row], symmetries[row], is_answer).value(value))
            except Unmovable as reason:
                raise _refusal(chunk[row : row + 1], names, reason) from None
        return values

    fields = dict(chunk.fields)
    for name in fields.keys() - {FILE_COMMENT}:  # that is about the list, and not about one row
        fields[name] = moved((name,), fields[name])
    for names in _shared_grids(chunk):
        together = list(map(list, zip(*(fields[name] for name in names), strict=True)))
        fields |= zip(names, map(list, zip(*moved(names, together), strict=True)), strict=True)
    cells = b"\n".join([*map(apply, symmetries, lines), b""])
    return chunk.replace(cells=cells, fields=fields, originals=None)


def _refusal(row: Chunk, names: Names, reason: Unmovable) -> ValueError:
    field = f"the field {names[0]!r}"
    if len(names) > 1:
        field = f"the group of fields {names[0]!r} to {names[-1]!r}"
    return refusal(row, "move", f"{field} {reason}. Remove it, or drop all fields with --no-keep")


def _is_too_short(column: Column, chunk: Chunk) -> bool:
    """Whether the column has only texts, and none is long enough to hold most of a grid."""
    return set(map(type, column)) == {str} and max(map(len, column)) < chunk.squares * 3 / 4


def _are_bare_lines(column: Column, chunk: Chunk) -> bool:
    """Whether `apply` can take each value as it is: a grid in our own symbols, counted from 1."""
    if chunk.alphabet or set(map(type, column)) != {str}:
        return False
    text, symbols = "".join(column), chunk.geometry.symbols
    may_count_from_zero = "0" in text and symbols[-1] not in text
    strays = text.encode(errors="replace").translate(None, f"{symbols}.0".encode())
    return set(map(len, column)) == {chunk.squares} and not strays and not may_count_from_zero


def _shared_grids(chunk: Chunk) -> Iterator[Names]:
    """Each group of fields that may hold one grid: a field for each square, or for each row."""
    size, table = chunk.geometry.size, chunk.table
    known = [table.puzzle_columns, *table.other_grids] if table else []
    yield from (names for names in known if len(names) > 1)
    taken = {name for names in known for name in names}
    others = {name: column for name, column in chunk.fields.items() if name not in taken}
    if len(others) >= size:
        yield from _groups(_with_lengths(others, 1, 2), size * size)
        yield from _groups(_with_lengths(others, size, 5 * size), size)


def _with_lengths(fields: Mapping[str, Column], least: int, most: int) -> list[str]:
    """The fields that have, in some row, a number or a row of cells of such a length."""

    def fits(value: Any) -> bool:
        text = "" if value is MISSING else str(value).removesuffix(".0" * isinstance(value, float))
        return least <= len(text) <= most and not re.search(r"[a-z]{3}|:", text)

    return [name for name, column in fields.items() if any(map(fits, column))]


def _groups(names: list[str], length: int) -> Iterator[Names]:
    """The names in groups of this length. Those that are numbered alike go together first.

    Any that are left go into one group, so that a grid among them is at least noticed.
    """
    alike = defaultdict(list)
    for name in names:
        alike[re.sub(_NUMBERING, "", name)].append(name)
    grouped = set()
    for series in alike.values():
        if len(series) % length == 0:
            grouped.update(series)
            yield from (tuple(series[n : n + length]) for n in range(0, len(series), length))
    if len(left := [name for name in names if name not in grouped]) >= length:
        yield tuple(left)
