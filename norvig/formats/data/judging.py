"""Small questions that the search asks about one value, or about the records found in it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ...errors import ParseError
from ...geometry import SIZES
from ..grid.cages import covered_size
from ..grid.cells import Found, Grid, count_blanks
from ..grid.statements import rules_in
from ..record.reader import Record
from .nested import plain


def killer_without_grid(fields: dict[str, Any]) -> list[Record]:
    """An empty grid for the object's cages, if it has any."""
    rules = rules_in(fields)
    if not rules.cages:
        has_bad_cages = rules.refusal and fields.get("cages")
        return [Record(ParseError(rules.refusal or ""))] if has_bad_cages else []
    try:
        size = fields["size"] if fields.get("size") in SIZES else covered_size(rules.cages[0])
    except ParseError as error:
        return [Record(error)]
    return [Record(Grid("." * int(size) ** 2, int(size)))]


def is_label(item: Any) -> bool:
    """Whether an item is a short text, such as an id, and not what is left of a puzzle."""
    is_short = isinstance(item, str) and len(item) < SIZES[0] ** 2
    return is_short and not re.fullmatch("[.0-9]{5,}", item)


def is_whole(record: Record) -> bool:
    """Whether the record has as many cells as a grid."""
    grid = record.grid
    return isinstance(grid, Grid) and grid.size in SIZES and len(grid.cells) == grid.size**2


def is_unsolved(record: Record) -> bool:
    """Whether the record has a whole grid with more blanks than a map has zeros."""
    grid = record.grid
    return isinstance(grid, Grid) and is_whole(record) and count_blanks(grid.cells) > 2 * grid.size


def is_bare_grid(value: Any, records: list[Record]) -> bool:
    """Whether a key holds just one grid, and not a record or a list of them."""
    return len(records) == 1 and length(value) != 1 and not isinstance(value, Mapping)


def as_fields(value: Any) -> dict[str, Any]:
    """A mapping with its keys as text. Any other value has no fields."""
    return {str(key): item for key, item in value.items()} if isinstance(value, Mapping) else {}


def not_a_puzzle(value: Any) -> ParseError:
    """The error for a value that can hold no puzzle, such as None."""
    if isinstance(value, ParseError):
        return value
    is_empty = value is None or value == []
    found = "nothing" if is_empty else f"a value of type {type(value).__name__}"
    return ParseError(f"expected a puzzle, found {found}")


def unplaced(found: Found) -> Found:
    """The grid or error without its line numbers, which count within a string and not the file."""
    if isinstance(found, Grid):
        return found._replace(lines=[0] * len(found.lines))
    return ParseError(found.cause)


def may_be_puzzle(value: Any) -> bool:
    """Whether the value under a key such as `puzzle` may be one, and is no title or number."""
    if isinstance(value, str):
        has_words = re.search("[a-z]{3} [a-z]", value)
        return len(value) >= SIZES[0] ** 2 and not has_words
    return isinstance(plain(value), list | Mapping)


def length(value: Any) -> int:
    """The value's length if it has one. Otherwise 1, or 0 for None."""
    return len(value) if hasattr(value, "__len__") else int(value is not None)
