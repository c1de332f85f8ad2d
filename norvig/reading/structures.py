"""Finding the grids in nested lists and dicts, from a file or from a program."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple

from ..alphabets import is_blank
from ..errors import ParseError
from ..geometry import SYMBOLS
from .batch import Record
from .drafts import Draft, Found, completes
from .hints import NO_HINTS, Hints, parse_box
from .lines import own_size
from .literals import MAX_DEPTH, TOO_DEEP
from .records import ANSWER_NAMES, PUZZLE_NAMES

_NOT_PUZZLES = (*ANSWER_NAMES, "regions", "source")
_GEOMETRY_NAMES = ("geometry", "candidates", "box", "regions", "variant", "extra_units")
_SHORTEST_GRID = 36  # characters, of a string that nothing else marks as a puzzle

Finds = dict[str, list[Found]]  # what is under each key of an object


class Search(NamedTuple):
    """A place in a structure. If it is `sure` to hold a puzzle, anything else there is damage."""

    read_text: Callable[[str, Hints], list[Found]]
    hints: Hints = NO_HINTS
    sure: bool = True
    depth: int = 0

    def find(self, value: Any) -> Iterator[Found]:
        if self.depth > MAX_DEPTH:
            raise ParseError(TOO_DEEP)
        value, inside = _plain(value), self._replace(depth=self.depth + 1)
        if isinstance(value, ParseError):
            yield value
        elif isinstance(value, Mapping):
            yield from inside._in_object({str(key): item for key, item in value.items()})
        elif isinstance(value, str):
            yield from self._in_text(value) if self.sure or len(value) >= _SHORTEST_GRID else []
        elif isinstance(value, list) and value:
            yield from inside._in_list([_plain(item) for item in value])
        elif self.sure:
            yield ParseError(f"expected a puzzle, found {_describe(value)}")

    def _in_text(self, text: str) -> list[Found]:
        finds = self.read_text(text, self.hints)
        if not self.sure:
            return [found for found in finds if isinstance(found, Draft)]
        return finds or [ParseError(f"expected a puzzle, found {text[:30]!r}")]

    def _in_list(self, items: list[Any]) -> Iterator[Found]:
        if _are_cells(items):
            if self.sure or 72 <= len(items) <= 90:  # a 9x9, or one that lost or gained a row
                cells = list(map(_cell, items))
                size = self.hints.stated_size() or own_size(cells)
                yield Draft(cells, size, [1], self.hints, _numeric(items))
        elif all(isinstance(item, str) and len(item) < _SHORTEST_GRID for item in items):
            yield from self._in_text("\n".join(items))
        elif _are_rows(items):
            is_near_square = 3 < len(items[0]) < len(items) + 3
            yield from [_grid(items, self.hints)] if self.sure or is_near_square else []
        else:
            for item in items:
                is_label = isinstance(item, Real) or (isinstance(item, str) and item.isalpha())
                yield from self._replace(sure=self.sure and not is_label).find(item)

    def _in_object(self, fields: dict[str, Any]) -> Iterator[Found]:
        keys = {key.lower(): key for key in fields}
        named = [keys[n] for n in PUZZLE_NAMES if n in keys and _may_be_puzzle(fields[keys[n]])][:1]
        try:
            search = self._replace(hints=_hints({name: fields[keys[name]] for name in keys}))
            has_marks = named and "candidates" in keys
            marks = [_candidates(fields[keys["candidates"]], search.hints)] if has_marks else []
        except (TypeError, ValueError, IndexError) as error:
            cause = error if isinstance(error, ParseError) else "a field has the wrong type"
            yield ParseError(f"unreadable geometry or candidates: {cause}")
            return
        sure, unsure = search._replace(sure=True), search._replace(sure=False)
        finds: Finds = {key: [*(marks or sure.find(fields[key]))] for key in named}
        is_full = any(not any(map(is_blank, grid)) for grid in _first_grids(finds).values())
        if is_full or not named:
            others = [key for key in fields if key.lower() not in _NOT_PUZZLES and key not in named]
            finds = _chosen(finds, {key: list(unsure.find(fields[key])) for key in others})
        if not finds and "puzzle" in keys:
            yield from sure.find(fields[keys["puzzle"]])
        rest = [key for key in fields if key not in finds and key.lower() not in _GEOMETRY_NAMES]
        yield from _with_fields([*chain(*finds.values())], {key: fields[key] for key in rest})


def _first_grids(finds: Finds) -> dict[str, Sequence[str]]:
    return {key: f[0].cells for key, f in finds.items() if f and isinstance(f[0], Draft)}


def _chosen(named: Finds, others: Finds) -> Finds:
    """The keys that hold puzzles. Whatever its name, one that completes another holds answers."""
    grids = _first_grids(named | others)
    for answer in list(named or grids)[:2]:  # with more, it is a collection and not a pair
        if puzzles := [key for key in grids if completes(grids.get(answer, ""), grids[key])]:
            emptiest = max(puzzles, key=lambda key: sum(map(is_blank, grids[key])))
            return {emptiest: others[emptiest]}
    return named or {key: finds for key, finds in others.items() if finds}


def _with_fields(finds: list[Found], fields: dict[str, Any]) -> Iterator[Found]:
    """Several puzzles share their object's plain values, and each takes its item of a list."""
    count = len(finds)
    lists = {k: v for k, v in fields.items() if isinstance(v, list) and len(v) == count > 1}
    shared = {k: v for k, v in fields.items() if count == 1 or not isinstance(v, list | dict)}
    for n, found in enumerate(finds):
        if isinstance(found, Draft):
            own = found.record or Record()
            merged = ChainMap(dict(own.fields), {k: v[n] for k, v in lists.items()}, shared)
            found = found._replace(record=Record(fields=merged))
        yield found


def _plain(value: Any) -> Any:
    """Arrays and tuples as lists, and NumPy's numbers as Python's."""
    if type(value) in (int, str, list):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "to_numpy"):  # a DataFrame
        value = value.to_numpy(dtype=object, na_value=None)
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    return list(value) if isinstance(value, tuple) else value


def _describe(value: Any) -> str:
    return "nothing" if value is None or value == [] else f"a value of type {type(value).__name__}"


def _may_be_puzzle(value: Any) -> bool:
    """Not a title or a number that merely stands under such a name."""
    if isinstance(value, str):
        return len(value) >= 16 and not value.replace(" ", "").isalpha()
    return isinstance(_plain(value), list | Mapping)


def _hints(fields: dict[str, Any]) -> Hints:
    if isinstance(fields.get("geometry"), Mapping):
        fields = fields["geometry"]
    box, regions, variant = fields.get("box"), fields.get("regions"), fields.get("variant")
    box, regions = _plain(box), _plain(regions)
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
    items = [_plain(item) for row in rows for item in (row if isinstance(row, list) else [row])]
    return Draft(list(map(_cell, items)), size, [1] * size, hints, _numeric(items))


def _are_cells(items: list[Any]) -> bool:
    """Most of them, since a damaged row is still a row."""
    return sum(map(_is_cell, items)) * 3 >= len(items) * 2


def _is_cell(item: Any) -> bool:
    is_short = isinstance(item, str | bytes) and len(item) <= 2
    return item is None or is_short or isinstance(item, int | Real)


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
