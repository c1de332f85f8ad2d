"""pandas' DataFrames as `to_json` writes them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice, takewhile, zip_longest
from typing import Any

from ...geometry import SIZES
from ..record import choosing
from .nested import as_list, has_puzzle_name, is_cell_value


def column_at(fields: dict[str, Any], key: str) -> Any:
    """The value under a key. A column that pandas has keyed by row comes as a list."""
    value = fields[key]
    if not isinstance(value, Mapping) or has_puzzle_name(value):
        return value
    if all(map(is_cell_value, value.values())):
        return value
    is_numbered = all(str(name).isdigit() for name in value)
    # All the columns of a frame have the same keys, so that a look at the first few will do.
    others = (other for other in islice(fields.values(), 3) if isinstance(other, Mapping))
    has_twin = sum(other.keys() == value.keys() for other in others) > 1
    is_column = is_numbered or (has_twin and key.lower() in choosing.PUZZLE_NAMES)
    return list(value.values()) if is_column else value


def own_index(labels: list[Any]) -> list[Any]:
    """The labels of a frame's rows, or none if they only count the rows from 0."""
    return [] if list(map(str, labels)) == list(map(str, range(len(labels)))) else labels


def frame_rows(frame: dict[str, Any]) -> list[Any]:
    """The rows of a DataFrame that pandas wrote in its `split` form, or that is all cells."""
    names, rows = frame.get("columns"), frame.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        if all(all(map(is_cell_value, as_list(row))) for row in rows):
            return rows
        records = [dict(zip(map(str, names), as_list(row), strict=False)) for row in rows]
        for record, label in zip(records, own_index(as_list(frame.get("index", []))), strict=False):
            record.setdefault("index", label)
        return records
    columns = list(takewhile(_is_column_of_cells, frame.values()))
    is_all_cells = len(columns) == len(frame) >= SIZES[0]
    return list(zip_longest(*map(as_list, columns))) if is_all_cells else []


def _is_column_of_cells(value: Any) -> bool:
    return isinstance(value, dict) and "0" in value and all(map(is_cell_value, value.values()))
