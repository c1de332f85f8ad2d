"""Finding the answer that came with each puzzle: which field holds it, and the grid in that."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from ..errors import ParseError
from ..formats import read_field
from ..records.chunk import Chunk
from ..records.columns import MISSING, Column, is_answer_name
from ..records.fields import field_column, require_fields
from ..text.alphabets import standard
from .prose import find_grids, line_of

# How many rows of a chunk are read to see whether a field holds attempts at the puzzles.
_ROWS_SAMPLED = 20
_CELLS = re.compile(r"[.0-9]+")


def with_answers(chunks: Iterable[Chunk], name: str | None) -> Iterator[Chunk]:
    """Adds the column `answer`, from the field of that name, or else the one that could be it."""
    for chunk in require_fields(chunks, [name] if name else []):
        if not chunk.has_puzzles:
            yield chunk
        elif name:
            yield chunk.add(answer=field_column(chunk, name))
        else:
            yield chunk.add(answer=_only_answers(chunk))


def answer_lines(chunk: Chunk, answers: Column) -> tuple[bytes, dict[int, str]]:
    """The answers as a block of lines like the chunk's cells, and why any row's is not a grid.

    The line of such a row is all dots.
    """
    squares, values = chunk.squares, list(answers)
    are_bare = set(map(type, values)) == {str} and set(map(len, values)) == {squares}
    if chunk.alphabet is None and chunk.geometry.size <= 9 and are_bare:
        block = "\n".join([*values, ""]).encode(errors="replace")
        if block.translate(None, f".0{chunk.geometry.symbols}".encode()) == b"\n" * len(values):
            return block, {}
    lines, reasons = [], {}
    for row, value in enumerate(values):
        try:
            lines.append(_line_of(value, chunk, row))
        except ParseError as error:
            lines.append(b"." * squares)
            reasons[row] = error.cause
    return b"\n".join([*lines, b""]), reasons


def _line_of(value: Any, chunk: Chunk, row: int) -> bytes:
    """The answer that a field gives to this row's puzzle. Raises ParseError if it gives none."""
    if _is_empty(value):
        raise ParseError("no answer came with this puzzle")
    if isinstance(value, str):
        if len(value) < chunk.squares:
            text = value.strip()
            is_cells = _CELLS.fullmatch(text)
            found = f"{len(text)} cells, expected {chunk.squares}" if is_cells else repr(text[:20])
            raise ParseError(f"the answer is not a grid: {found}")
        if line := _last_attempt(value, chunk, row):
            return line
    try:
        return read_field(value, chunk.geometry, chunk.alphabet).text()
    except ParseError as error:
        raise ParseError(f"the answer is not a grid: {error.cause}") from None


def _last_attempt(reply: str, chunk: Chunk, row: int) -> bytes | None:
    """The last grid of a text that is not the puzzle itself: a reply may echo that, or try twice.

    It is the puzzle only if there is no other grid, and None if `find_grids` finds none at all.
    """
    grids, _ = find_grids(reply, chunk.alphabet or standard(chunk.geometry.size))
    if not grids:
        return None
    lines = [line_of(grid.cells, grid.alphabet).replace(b"0", b".") for grid in grids]
    if len(tail := reply[grids[-1].end :]) >= chunk.squares:
        with suppress(ParseError):  # the reader knows more layouts
            lines.append(read_field(tail, chunk.geometry, chunk.alphabet).text())
    puzzle = chunk.puzzle(row).text()
    return next((line for line in reversed(lines) if line != puzzle), puzzle)


def _only_answers(chunk: Chunk) -> Column:
    """Each row's answer, from the one field that could hold it. Raises ValueError if two could.

    Rows of free text may have their answers in different fields.
    """
    fields = chunk.own_fields()
    for number, names in enumerate(chunk.table.other_grids if chunk.table else (), 1):
        squares = [fields.pop(name) for name in names]
        fields[f"grid {number}"] = list(map(list, zip(*squares, strict=True)))
    columns = {name: column for name, column in fields.items() if _could_be(name, column, chunk)}
    if len(columns) == 1:
        return next(iter(columns.values()))
    answers: list[Any] = [MISSING] * len(chunk)
    for row in range(len(chunk)):
        names_here = [name for name, column in columns.items() if not _is_empty(column[row])]
        if len(names_here) > 1:
            raise ValueError(
                f"{chunk.source(row) or 'a puzzle'}: the answer could be "
                f"{' or '.join(names_here)}; choose with --answer-field"
            )
        answers[row] = columns[names_here[0]][row] if names_here else MISSING
    return answers


def _could_be(name: str, column: Column, chunk: Chunk) -> bool:
    """Whether the field is named as an answer, or holds grids that are fuller than their puzzles.

    One with no value as long as half a grid, such as an `answer_time`, holds something else,
    unless its name is just the word itself.
    """
    half_a_grid = chunk.stride // 2
    if is_answer_name(name) and name.isalpha():
        return True
    if max(map(len, map(str, column))) < half_a_grid:
        return False
    long_rows = (row for row, value in enumerate(column) if len(str(value)) >= half_a_grid)
    for row, _ in zip(long_rows, range(_ROWS_SAMPLED), strict=False):
        if is_answer_name(name) or _fills_blanks(column[row], chunk, row):
            return True
    return False


def _fills_blanks(value: Any, chunk: Chunk, row: int) -> bool:
    """Whether the value is a grid with at most half the puzzle's blanks, and no map of regions."""
    try:
        line = _line_of(value, chunk, row)
    except ParseError:
        return False
    is_map = chunk.geometry.regions is not None and re.search(rb"(\w)\1\1", line) is not None
    return (
        not is_map and line.count(b".") + line.count(b"0") <= chunk.puzzle(row).cells.count(0) / 2
    )


def _is_empty(value: Any) -> bool:
    return value is None or value is MISSING or (isinstance(value, str) and not value.strip())
