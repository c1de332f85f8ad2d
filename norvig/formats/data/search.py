"""Finding the grids in Python's values: nested lists and dicts, from a file or from a program."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, groupby
from typing import Any

from ...errors import ParseError
from ...geometry import SIZES
from ..grid.cells import NEARLY_81, Grid, checked, is_region_map, own_size
from ..grid.clues import from_clues
from ..grid.statements import may_state_rules
from ..nesting import MAX_DEPTH, TOO_DEEP, is_too_deep
from ..record import choosing
from ..record.reader import Reader, Record
from ..record.unread import GridsIn, Unread
from .frames import column_at, frame_rows, own_index
from .judging import (
    as_fields,
    is_bare_grid,
    is_label,
    is_unsolved,
    is_whole,
    killer_without_grid,
    length,
    may_be_puzzle,
    not_a_puzzle,
    unplaced,
)
from .nested import (
    HUGE,
    STRAY_CELLS,
    UNPAIRED,
    are_cells,
    are_clues,
    cell_or_clue,
    clues_by_square,
    from_candidates,
    from_cells,
    from_digits,
    from_number,
    from_rows,
    from_triples,
    has_puzzle_name,
    is_broken_grid,
    is_piece,
    is_row,
    is_stray,
    plain,
    rows_among,
)
from .sharing import add_key, share

SHORTEST_GRID = 36  # characters, of a string that nothing else marks as a puzzle
# A puzzle that has not been rounded to a few digits and zeros, or else a solution.
_CLASSIC = re.compile("(?![0-9]*0{64})(?=.*[.0])[.0-9]{81}|[1-9]{81}")
_NO_MERE_NUMBER = r"[.0-9A-Y]*[.A-Y][.0-9A-Y]*"  # cells with a dot or a letter among them
_OTHER_LENGTHS = {size * size for size in SIZES} - {81}
_REPEATED_NAMES = frozenset(f"{name} (2)" for name in choosing.PUZZLE_NAMES)
_OUR_KEYS = ("source", "geometry", "candidates")  # we write these, and they hold no puzzle

_puzzle_names = lru_cache(maxsize=64)(choosing.puzzle_names)  # records tend to have the same keys


def _is_remnant(item: Any, records: list[Record]) -> bool:
    """Whether an item of a list is part of a grid that has lost a bracket."""
    return is_piece(item) or (not records and is_broken_grid(item))


class Search:
    """Finds the records in a value.

    A place that is `sure` to hold a puzzle, such as the key `puzzle`, gives an error if it holds
    anything else. Any other place gives a record only for what looks like a grid.
    """

    def __init__(self, reader: Reader, grids_in: GridsIn) -> None:
        self.reader, self.options = reader, reader.options
        self.grids_in = grids_in  # the reader of free text, for the strings in a value
        self.unread = Unread(reader, grids_in)
        self.size = reader.rules.stated_size()

    def records(
        self, value: Any, line: int = 1, is_required: bool = True, may_be_deep: bool = True
    ) -> list[Record]:
        """The records in a value that starts on this line.

        If `is_required`, a value with none gives an error. `may_be_deep=False` saves a walk through
        a value that is known to be within the limit on nesting.
        """
        if may_be_deep and is_too_deep(value):
            return [Record(ParseError(TOO_DEEP), line)]
        records = self._find(value, True, 0)
        if not records and is_broken_grid(value):
            records = [Record(ParseError(STRAY_CELLS))]
        elif is_required and not records:
            records = [Record(self._nothing_in(value), fields=as_fields(value))]
        for record in records:
            record.line = line
            if not _REPEATED_NAMES.isdisjoint(record.fields):
                self.reader.warn_of_unread("the value of a repeated key", line)
        if len(records) == 1 and not is_whole(records[0]) and is_stray(value):
            records[0].grid, records[0].is_stray = ParseError(STRAY_CELLS), True
        return records

    def one_grid(self, value: Any) -> Grid:
        """The grid in a table's cell. Raises ParseError unless it holds exactly one."""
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
                return self._in_object(as_fields(value), sure, depth + 1)
            if isinstance(value, list) and value:
                return self._in_list(value, sure, depth + 1)
            if isinstance(value, int | float) and abs(value) > HUGE:
                return [Record(from_number(value))] if sure else []
            raise not_a_puzzle(value)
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
        if not found and sure and re.fullmatch("[.0-9]+", text):
            raise ParseError(f"{len(text)} cells, expected {(self.size or 9) ** 2}")
        if not found:
            raise ParseError(f"expected a puzzle, found {text[:30]!r}")
        return [Record(unplaced(grid)) for grid in found if sure or isinstance(grid, Grid)]

    def _in_list(self, items: list[Any], sure: bool, depth: int) -> list[Record]:
        if grid := from_digits(items):
            return [Record(grid)]
        items = [cell_or_clue(plain(item)) for item in items]
        if are_clues(items):
            is_likely = sure or len(items) >= 17  # the fewest clues of a proper 9x9
            return [Record(from_triples(items, self.size))] if is_likely else []
        if are_cells(items):
            is_likely = sure or len(items) in NEARLY_81
            if is_likely and any(isinstance(n, list) and len(n) > SIZES[-1] for n in items):
                raise ParseError(UNPAIRED)  # this list has swallowed the ones after it
            return [Record(from_cells(items))] if is_likely else []
        if all(isinstance(item, str) and len(item) < SHORTEST_GRID for item in items):
            return self._find("\n".join(items), sure, depth)
        if rows := rows_among(items):
            is_near_square = SIZES[0] <= len(rows[0]) <= len(items) + 2  # it may have lost rows
            return [Record(from_rows(rows, len(items)))] if sure or is_near_square else []
        return self._in_items(items, sure, depth)

    def _in_items(self, items: list[Any], sure: bool, depth: int) -> list[Record]:
        """The records in a list that is not one grid. Every item ends as a record or a field."""
        found = [
            [] if is_piece(item) else self._find(item, sure and not is_label(item), depth)
            for item in items
        ]
        records = list(chain(*found))
        if all(found) or not (sure or any(isinstance(r.grid, Grid) for r in records)):
            return records
        others = {n: item for n, item in enumerate(items, 1) if not found[n - 1]}
        objects = [item for item in items if isinstance(item, Mapping)]
        are_records = len(objects) > 1 and (sure or any(map(has_puzzle_name, objects)))
        if len(records) == 1 and not are_records and not any(map(is_row, others.values())):
            records[0].fields |= {
                f"item {n}": item for n, item in others.items()
            }  # as in [7, "..."]
            return records
        return self._with_errors(items, found) if records else []

    def _with_errors(self, items: list[Any], found: list[list[Record]]) -> list[Record]:
        """The records found in each item, and an error for each item that has none."""
        records: list[Record] = []
        pairs = zip(items, found, strict=True)
        for are_pieces, run in groupby(pairs, lambda pair: _is_remnant(*pair)):
            if are_pieces:  # of one grid, so that it is one fault
                records.append(Record(ParseError(STRAY_CELLS)))
                continue
            for item, own in run:
                records += own or [Record(self._nothing_in(item), fields=as_fields(item))]
        return records

    def _in_object(self, fields: dict[str, Any], sure: bool, depth: int) -> list[Record]:
        if rows := frame_rows(fields):
            return self._in_list(rows, sure, depth)
        names = _puzzle_names(tuple(fields), self.options)
        if not names and (clues := clues_by_square(fields)):
            is_named = next(iter(fields))[0].isalpha()
            grid = from_clues(clues, self.size, has_marks=True, is_named=is_named) if sure else None
            return [Record(grid)] if grid else []
        found = self._under_keys(fields, names, depth)
        rest = {key: value for key, value in fields.items() if key not in found}
        if not found:
            records = [] if self.options.puzzle_field else killer_without_grid(fields)
            share(records, rest, None, is_list=False)
            return records
        for key, under in found.items():
            is_record = isinstance(fields[key], Mapping) and has_puzzle_name(fields[key])
            if len(found) > 1 or (key not in names and (is_record or not rest)):
                add_key(under, key)
        records = list(chain(*found.values()))
        if len(records) == 1 and isinstance(fields.get("candidates"), list):
            records[0].grid = from_candidates(rest.pop("candidates"))
        if fields.keys() == {"schema", "data"}:  # as pandas writes a table, whose schema is syntax
            rest.pop("schema", None)
        holder = fields[next(iter(found))] if len(found) == 1 else None
        share(records, rest, holder, is_list=len(records) > 1 or length(holder) == 1)
        return records

    def _under_key(self, fields: dict[str, Any], key: str, sure: bool, depth: int) -> list[Record]:
        """The records under one key. If it holds a column, each keeps its row's label."""
        value = column_at(fields, key)
        records = self._find(value, sure, depth)
        if value is not fields[key] and len(records) == len(value):
            for record, label in zip(records, own_index(list(fields[key])), strict=False):
                record.fields.setdefault("index", label)
        return records

    def _under_keys(
        self, fields: dict[str, Any], names: list[str], depth: int
    ) -> dict[str, list[Record]]:
        """The keys that hold the object's puzzles, and the records under each."""
        named = [name for name in names if may_be_puzzle(fields[name])][:1]
        # Under our own key, only a title or the like leaves the search open.
        is_ours = "puzzle" in names and (named == ["puzzle"] or not length(fields["puzzle"]))
        if self.options.puzzle_field or is_ours:
            named = names[:1]
        found = {name: self._under_key(fields, name, True, depth) for name in named}
        if is_ours or (self.options.puzzle_field and named):
            return found
        for key in fields.keys() - found.keys():
            is_wanted = isinstance(fields[key], list | Mapping) or not self.options.puzzle_field
            if is_wanted and not choosing.is_answer(key, self.options) and key not in _OUR_KEYS:
                records = self._under_key(fields, key, False, depth)
                if not may_state_rules(key) or any(map(is_unsolved, records)):
                    found[key] = records  # a key such as `diagonal` may head a list of puzzles
        found = {key: found[key] for key in fields if found.get(key)}
        if len(found) > 1 and not self.options.puzzle_field:
            return self._chosen(found, named, fields)
        return found or {name: self._find(fields[name], True, depth) for name in names[:1]}

    def _chosen(
        self, found: dict[str, list[Record]], named: list[str], fields: dict[str, Any]
    ) -> dict[str, list[Record]]:
        """Of several keys with grids, the one that holds the puzzle, or all for a collection."""
        firsts = {key: records[0].grid for key, records in found.items()}
        grids = {key: grid.cells for key, grid in firsts.items() if isinstance(grid, Grid)}
        if named and named[0] not in grids:
            return {key: found[key] for key in named if key in found}
        grids = {key: cells for key, cells in grids.items() if not is_region_map(cells)}
        keys = choosing.choose(grids, self.options)
        if len(keys) == 2 and all(is_bare_grid(fields[key], found[key]) for key in keys):
            if len(fields) > len(found):  # so it is one record, and not a collection by name
                raise choosing.undecided(keys)
            self.reader.warn(f"{choosing.undecided(keys).cause} (both were read)", None)
        is_collection = len(keys) != 1 or (len(found) > choosing.MAX_OWN_GRIDS and not named)
        return found if is_collection else {keys[0]: found[keys[0]]}
