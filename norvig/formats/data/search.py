"""Finding the grids in Python's values: nested lists and dicts, from a file or from a program."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from numbers import Real
from typing import Any

from ...errors import ParseError
from ...geometry import SIZES
from ..grid.cages import covered_size
from ..grid.cells import NEARLY_81, Found, Grid, checked, is_region_map, own_size
from ..grid.clues import from_clues
from ..grid.statements import may_state_rules, rules_in
from ..nesting import MAX_DEPTH, TOO_DEEP, is_too_deep
from ..options import ReadOptions
from ..record import choosing
from ..record.reader import Reader, Record
from .frames import column_at, frame_rows
from .nested import (
    HUGE,
    are_cells,
    are_clues,
    as_list,
    cell_or_clue,
    clues_by_square,
    from_candidates,
    from_cells,
    from_digits,
    from_number,
    from_rows,
    from_triples,
    plain,
    rows_among,
)

SHORTEST_GRID = 36  # characters, of a string that nothing else marks as a puzzle
# A puzzle that has not been rounded to a few digits and zeros, or else a solution.
_CLASSIC = re.compile("(?![0-9]*0{64})(?=.*[.0])[.0-9]{81}|[1-9]{81}")
_NO_MERE_NUMBER = r"[.0-9A-Y]*[.A-Y][.0-9A-Y]*"  # cells with a dot or a letter among them
_OTHER_LENGTHS = {size * size for size in SIZES} - {81}
_OUR_KEYS = ("source", "geometry", "candidates")  # which we write, and which hold no puzzle

_puzzle_names = lru_cache(maxsize=64)(choosing.puzzle_names)  # records tend to have the same keys


class Search:
    """Finds the records in a value.

    A place that is `sure` to hold a puzzle, such as the key `puzzle`, gives an error if it holds
    anything else. Any other place gives a record only for what looks like a grid.
    """

    def __init__(self, reader: Reader, grids_in: Callable[[str, ReadOptions], list[Found]]) -> None:
        self.reader, self.options = reader, reader.options
        self.grids_in = grids_in  # the reader of free text, for the strings in a value
        self.size = reader.rules.stated_size()

    def records(self, value: Any, line: int = 1, is_required: bool = True) -> list[Record]:
        """The records in a value that starts on this line. If `is_required`, none is an error."""
        if is_too_deep(value):
            return [Record(ParseError(TOO_DEEP), line)]
        records = self._find(value, True, 0)
        if is_required and not records:
            records = [Record(self._nothing_in(value), fields=_as_fields(value))]
        for record in records:
            record.line = line
        return records

    def one_grid(self, value: Any) -> Grid:
        records = self.records(value)
        grids = [checked(record.grid) for record in records]
        if len(grids) > 1:
            raise ParseError(f"expected one puzzle, found {len(grids)}; `read` takes any number")
        return grids[0]

    def _nothing_in(self, value: Any) -> ParseError:
        if self.options.puzzle_field and isinstance(value, Mapping):
            return choosing.no_such_field(self.options.puzzle_field, value)
        return ParseError("this record holds no puzzle")

    def _find(self, value: Any, sure: bool, depth: int) -> list[Record]:
        if depth > MAX_DEPTH:
            raise ParseError(TOO_DEEP)
        value = plain(value)
        try:
            if isinstance(value, str):
                return self._in_text(value, sure)
            if isinstance(value, Mapping):
                return self._in_object(_as_fields(value), sure, depth + 1)
            if isinstance(value, list) and value:
                return self._in_list(value, sure, depth + 1)
            if isinstance(value, int | float) and abs(value) > HUGE:
                return [Record(from_number(value))] if sure else []
            raise _not_a_puzzle(value)
        except ParseError as error:
            if error.cause == TOO_DEEP:
                raise
            is_near_miss = isinstance(value, list | Mapping) and bool(value)
            return [Record(error)] if sure or is_near_miss else []

    def _in_text(self, text: str, sure: bool) -> list[Record]:
        if _CLASSIC.fullmatch(text):
            return [Record(Grid(text, 9))]
        if sure and len(text) in _OTHER_LENGTHS and re.fullmatch(_NO_MERE_NUMBER, text):
            return [Record(Grid(text, own_size(text)))]
        if not sure and len(text) < SHORTEST_GRID:
            return []
        found = self.grids_in(text, self.options)
        if not found:
            raise ParseError(f"expected a puzzle, found {text[:30]!r}")
        return [Record(_unplaced(grid)) for grid in found if sure or isinstance(grid, Grid)]

    def _in_list(self, items: list[Any], sure: bool, depth: int) -> list[Record]:
        if grid := from_digits(items):
            return [Record(grid)]
        items = [cell_or_clue(plain(item)) for item in items]
        if are_clues(items):
            is_likely = sure or len(items) >= 17  # the fewest clues of a proper 9x9
            return [Record(from_triples(items, self.size))] if is_likely else []
        if are_cells(items):
            is_likely = sure or len(items) in NEARLY_81
            return [Record(from_cells(items))] if is_likely else []
        if all(isinstance(item, str) and len(item) < SHORTEST_GRID for item in items):
            return self._find("\n".join(items), sure, depth)
        if rows := rows_among(items):
            is_near_square = SIZES[0] <= len(rows[0]) <= len(items) + 2  # it may have lost rows
            return [Record(from_rows(rows, len(items)))] if sure or is_near_square else []
        records: list[Record] = []
        for item in items:
            is_label = isinstance(item, Real) or (isinstance(item, str) and item.isalpha())
            found = self._find(item, sure and not is_label, depth)
            has_lost_puzzle = not found and sure and isinstance(item, Mapping) and records
            if has_lost_puzzle:
                found = [Record(self._nothing_in(item), fields=_as_fields(item))]
            records += found
        return records

    def _in_object(self, fields: dict[str, Any], sure: bool, depth: int) -> list[Record]:
        if rows := frame_rows(fields):
            return self._in_list(rows, sure, depth)
        names = _puzzle_names(tuple(fields), self.options)
        if not names and (clues := clues_by_square(fields)):
            return [Record(from_clues(clues, self.size, has_marks=True))] if sure else []
        found = self._under_keys(fields, names, depth)
        records = [record for records in found.values() for record in records]
        if not records and not self.options.puzzle_field:
            records = _killer_without_grid(fields)
        rest = {key: value for key, value in fields.items() if key not in found}
        if len(records) == 1 and isinstance(fields.get("candidates"), list):
            records[0].grid = from_candidates(rest.pop("candidates"))
        is_columns = len(found) == 1 and _length(fields[next(iter(found))]) == len(records)
        _share(records, rest, is_columns)
        return records

    def _under_keys(
        self, fields: dict[str, Any], names: list[str], depth: int
    ) -> dict[str, list[Record]]:
        """The keys that hold the object's puzzles, and the records under each."""
        named = [name for name in names if _may_be_puzzle(fields[name])][:1]
        # Under our own key, only a title or the like leaves the search open.
        is_ours = "puzzle" in names and (named == ["puzzle"] or not _length(fields["puzzle"]))
        if self.options.puzzle_field or is_ours:
            named = names[:1]
        found = {name: self._find(column_at(fields, name), True, depth) for name in named}
        if is_ours or (self.options.puzzle_field and named):
            return found
        for key in fields.keys() - found.keys():
            is_spoken_for = choosing.is_answer(key, self.options) or may_state_rules(key)
            is_wanted = isinstance(fields[key], list | Mapping) or not self.options.puzzle_field
            if is_wanted and not is_spoken_for and key not in _OUR_KEYS:
                found[key] = self._find(column_at(fields, key), False, depth)
        found = {key: found[key] for key in fields if found.get(key)}
        if len(found) > 1 and not self.options.puzzle_field:
            return self._chosen(found, named, has_fields=len(fields) > len(found))
        return found or {name: self._find(fields[name], True, depth) for name in names[:1]}

    def _chosen(
        self, found: dict[str, list[Record]], named: list[str], has_fields: bool
    ) -> dict[str, list[Record]]:
        firsts = {key: records[0].grid for key, records in found.items()}
        grids = {key: grid.cells for key, grid in firsts.items() if isinstance(grid, Grid)}
        if named and named[0] not in grids:
            return {key: found[key] for key in named if key in found}
        grids = {key: cells for key, cells in grids.items() if not is_region_map(cells)}
        keys = choosing.choose(grids, self.options)
        if len(keys) == 2 and all(len(found[key]) == 1 for key in keys):
            if has_fields:  # so it is one record, and not a collection by name
                raise choosing.undecided(keys)
            self.reader.warn(f"{choosing.undecided(keys).cause} (both were read)", None)
        is_collection = len(keys) != 1 or (len(found) > choosing.MAX_OWN_GRIDS and not named)
        return found if is_collection else {keys[0]: found[keys[0]]}


def _killer_without_grid(fields: dict[str, Any]) -> list[Record]:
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


def _as_fields(value: Any) -> dict[str, Any]:
    return {str(key): item for key, item in value.items()} if isinstance(value, Mapping) else {}


def _not_a_puzzle(value: Any) -> ParseError:
    if isinstance(value, ParseError):
        return value
    is_empty = value is None or value == []
    found = "nothing" if is_empty else f"a value of type {type(value).__name__}"
    return ParseError(f"expected a puzzle, found {found}")


def _unplaced(found: Found) -> Found:
    """Without the numbers of its lines within a string, which are not the file's."""
    if isinstance(found, Grid):
        return found._replace(lines=[0] * len(found.lines))
    return ParseError(found.cause)


def _may_be_puzzle(value: Any) -> bool:
    """Not a title or a number that merely stands under such a name."""
    if isinstance(value, str):
        has_words = re.search("[a-z]{3} [a-z]", value)
        return len(value) >= SIZES[0] ** 2 and not has_words
    return isinstance(plain(value), list | Mapping)


def _length(value: Any) -> int:
    """Of a list, or of a column as pandas writes one. Text and numbers count as one or none."""
    return len(value) if hasattr(value, "__len__") else int(value is not None)


def _share(records: list[Record], fields: dict[str, Any], is_columns: bool) -> None:
    """Several puzzles share their object's plain values, and each takes its item of a list."""
    columns: dict[str, list[Any]] = {}
    if is_columns or len(records) > 1:
        containers = {k: v for k, v in fields.items() if isinstance(v, list | dict)}
        columns = {k: as_list(v) for k, v in containers.items() if len(v) == len(records)}
    common = {key: value for key, value in fields.items() if key not in columns}
    rules = rules_in(common)
    if isinstance(common.get("geometry"), Mapping):  # ours, which is syntax
        del common["geometry"]
    if len(records) > 1:
        common = {k: v for k, v in common.items() if not isinstance(v, list | dict)}
    for place, record in enumerate(records):
        own = {key: column[place] for key, column in columns.items()}
        record.obey(rules_in(own).over(rules) if own else rules)
        record.fields = common | own | record.fields
