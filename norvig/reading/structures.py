"""Finding the grids in nested lists and dicts, from a file or from a program."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from ..errors import ParseError
from ..geometry import SYMBOLS
from .drafts import Draft
from .hints import NO_HINTS, Hints, parse_box
from .lines import own_size
from .literals import MAX_DEPTH, TOO_DEEP

PUZZLE_NAMES = ("puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "board", "grid")
_NOT_PUZZLES = ("solution", "solutions", "solved", "answer", "answers", "regions", "source")


class Text(NamedTuple):
    """A string in a structure, which is for the text reader. It must hold a puzzle if `sure`."""

    text: str
    hints: Hints
    sure: bool


Found = Draft | Text | ParseError


def find(value: Any, hints: Hints = NO_HINTS, sure: bool = True, depth: int = 0) -> Iterator[Found]:
    """`sure` says that the value is meant to be a puzzle, so that anything else is damage."""
    if depth > MAX_DEPTH:
        raise ParseError(TOO_DEEP)
    value = _plain(value)
    if isinstance(value, Mapping):
        yield from _in_object({str(key).lower(): item for key, item in value.items()}, depth)
    elif isinstance(value, str):
        yield from [Text(value, hints, sure)] if sure or len(value) >= 36 else []
    elif isinstance(value, list) and value:
        yield from _in_list([_plain(item) for item in value], hints, sure, depth)
    elif sure:
        yield ParseError(f"expected a puzzle, found {_describe(value)}")


def _plain(value: Any) -> Any:
    """Arrays and tuples as lists, and NumPy's numbers as Python's."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def _describe(value: Any) -> str:
    return "nothing" if value is None or value == [] else f"a value of type {type(value).__name__}"


def _in_object(fields: dict[str, Any], depth: int) -> Iterator[Found]:
    name = next((name for name in PUZZLE_NAMES if _may_be_puzzle(fields.get(name))), None)
    try:
        hints = _hints(fields)
        marks = (
            _candidates(fields["candidates"], hints) if name and "candidates" in fields else None
        )
    except (TypeError, ValueError, IndexError) as error:
        cause = error if isinstance(error, ParseError) else "a field has the wrong type"
        yield ParseError(f"unreadable geometry or candidates: {cause}")
        return
    if name:
        yield from [marks] if marks else find(fields[name], hints, depth=depth + 1)
        return
    others = [value for key, value in fields.items() if key not in _NOT_PUZZLES]
    found = [one for value in others for one in find(value, hints, False, depth + 1)]
    yield from found or (find(fields["puzzle"], hints) if "puzzle" in fields else [])


def _may_be_puzzle(value: Any) -> bool:
    """Not a title or a number that merely stands under such a name."""
    if isinstance(value, str):
        return len(value) >= 16 and not value.replace(" ", "").isalpha()
    return isinstance(_plain(value), list | Mapping)


def _hints(fields: dict[str, Any]) -> Hints:
    if isinstance(fields.get("geometry"), Mapping):
        fields = fields["geometry"]
    box, regions, variant = fields.get("box"), fields.get("regions"), fields.get("variant")
    if regions and not isinstance(regions, str):
        regions = [x for row in regions for x in (row if isinstance(row, list | str) else [row])]
    return Hints(
        box=parse_box(box if isinstance(box, str) else "x".join(map(str, box))) if box else None,
        variant=str(variant) if variant and variant not in ("classic", "standard") else None,
        regions=tuple(map(str, regions)) if regions else None,
        units=tuple(tuple(map(str, unit)) for unit in fields.get("extra_units") or ()) or None,
    )


def _candidates(rows: list[list[list[int]]], hints: Hints) -> Draft:
    size = len(rows)
    cells = [cell for row in rows for cell in row]
    if size > len(SYMBOLS) or any(digit not in range(1, size + 1) for c in cells for digit in c):
        raise ParseError(f"candidates run from 1 to {size}")
    slots = "".join(SYMBOLS[n] if n + 1 in cell else "." for cell in cells for n in range(size))
    return Draft(slots, size, [1], hints)


def _in_list(items: list[Any], hints: Hints, sure: bool, depth: int) -> Iterator[Found]:
    if _are_cells(items):
        if sure or 72 <= len(items) <= 90:
            cells = list(map(_cell, items))
            yield Draft(cells, hints.stated_size() or own_size(cells), [1], hints, _numeric(items))
    elif all(isinstance(item, str) and len(item) < 36 for item in items):
        yield Text("\n".join(items), hints, sure)
    elif _are_rows(items):
        yield from [_grid(items, hints)] if sure or 3 < len(items[0]) < len(items) + 3 else []
    else:
        for item in items:
            is_label = isinstance(item, Real) or (isinstance(item, str) and item.isalpha())
            yield from find(item, hints, sure and not is_label, depth + 1)


def _are_rows(items: list[Any]) -> bool:
    rows = [item for item in items if isinstance(item, list) and _are_cells(item)]
    if len(rows) * 2 <= len(items) or not isinstance(items[0], list):
        return False
    return len(rows[0]) <= 25 or len(rows[0]) == len(items) != 81


def _grid(rows: list[Any], hints: Hints) -> Draft | ParseError:
    widths = [len(row) if isinstance(row, list) else 1 for row in rows]
    size = max(set(widths), key=lambda width: (widths.count(width), width == len(rows)))
    if len(rows) != size:
        return ParseError(f"the grid has {len(rows)} rows of {size} cells, expected {size} rows")
    for number, width in enumerate(widths, 1):
        if width != size:
            return ParseError(f"row {number} of this grid has {width} cells, expected {size}")
    items = [item for row in rows for item in (row if isinstance(row, list) else [row])]
    return Draft(list(map(_cell, items)), size, [1] * size, hints, _numeric(items))


def _are_cells(items: list[Any]) -> bool:
    """Most of them, since a damaged row is still a row."""
    return sum(map(_is_cell, items)) * 3 >= len(items) * 2


def _is_cell(item: Any) -> bool:
    return item is None or isinstance(item, Real) or (isinstance(item, str) and len(item) <= 2)


def _numeric(items: Sequence[Any]) -> bool:
    return not any(isinstance(item, str) and item.isalnum() for item in items)


def _cell(item: Any) -> str:
    if item is None or item != item:  # NaN is a blank too
        return "."
    if isinstance(item, list | dict | tuple):
        return "[...]"
    if isinstance(item, float) and item.is_integer():
        item = int(item)
    return "overflow" if isinstance(item, int) and abs(item) > 1e12 else str(item).strip()
