"""Runs of JSON Lines that are rows of one table, which are read as columns."""

from __future__ import annotations

import json
from typing import Any

from ...records.chunk import Chunk
from ...records.columns import FILE_COMMENT
from ..grid.cells import ROUNDED_END, classic_block
from ..grid.rules import NO_RULES
from ..grid.statements import may_state_rules
from ..record import choosing
from ..record.reader import Reader
from .search import SHORTEST_GRID


def table_of(
    lines: list[str], first_line: int, comment: str | None, reader: Reader
) -> Chunk | None:
    """The lines as one chunk, if all have the same keys, a plain 9x9 and only plain fields."""
    if not reader.adds_nothing(NO_RULES):
        return None
    try:
        rows = list(map(json.loads, lines))
        (keys,) = set(map(tuple, map(dict.keys, rows)))
    except (ValueError, TypeError, RecursionError):
        return None
    names = choosing.puzzle_names(keys, reader.options)
    fields = dict(zip(keys, zip(*map(dict.values, rows), strict=True), strict=True))
    cells = classic_block(fields.pop(names[0], [None])) if names else None
    if not cells or ROUNDED_END in cells:
        return None
    if "".join(lines).count(f'"{names[0]}"') > len(rows):  # a row may have the key twice
        return None
    if not all(_is_plain_field(name, column, reader) for name, column in fields.items()):
        return None
    if comment:
        fields.setdefault(FILE_COMMENT, (comment,) * len(rows))
    return Chunk(
        cells,
        file=reader.name,
        lines=range(first_line, first_line + len(rows)),
        fields={name: list(column) for name, column in fields.items()},
        originals=list(map(str.strip, lines)),
        is_json_lines=True,
    )


def _is_plain_field(name: str, column: tuple[Any, ...], reader: Reader) -> bool:
    """Whether the field can neither state a rule nor be the puzzle."""
    if may_state_rules(name) or not {list, dict}.isdisjoint(map(type, column)):
        return False
    longest = max((len(value) for value in column if isinstance(value, str)), default=0)
    return longest < SHORTEST_GRID or choosing.is_answer(name, reader.options)
