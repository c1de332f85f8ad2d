"""Finding the grids in Python's values: nested lists and dicts, from a file or from a program."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, takewhile, zip_longest
from numbers import Real
from typing import Any

from ..errors import ParseError
from ..geometry import LETTERS, SIZES, SYMBOLS
from ..puzzle import TO_TEXT
from . import choosing
from .cells import ROUNDED, Grid, from_clues, is_region_map, own_size, plain_cell
from .records import Reader, Record, checked
from .rows import COLUMN_NAMES, DIGIT_NAMES, ROW_NAMES
from .rules import may_state_rules, rules_in
from .streams import Cursor
from .text import Text

MAX_DEPTH = 32  # no real file comes near it, and Python's own stack is not much deeper
TOO_DEEP = f"brackets nest deeper than the limit of {MAX_DEPTH}"

_SHORTEST_GRID = 36  # characters, of a string that nothing else marks as a puzzle
_CLASSIC = re.compile("(?![0-9]*0{64})(?=.*[.0])[.0-9]{81}|[1-9]{81}")  # and not rounded
_OTHER_LENGTHS = {size * size for size in SIZES} - {81}
_SYNTAX = ("geometry", "candidates")
_GIVEN_KEYS = ("given", "isgiven", "is_given", "fixed", "isfixed", "is_fixed")
_SQUARE = r"([A-Y])([0-9]{1,2})|[r(\[]?([0-9]{1,2})(?:c|, ?)([0-9]{1,2})[)\]]?"

_puzzle_names = lru_cache(maxsize=64)(choosing.puzzle_names)  # records tend to have the same keys


class Search:
    """A place that is `sure` to hold a puzzle gives an error if it holds anything else."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.options = reader, reader.options

    def records(self, value: Any, line: int = 1, is_required: bool = True) -> list[Record]:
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
            if (
                isinstance(value, int | float) and abs(value) > 1e30
            ):  # it has the digits of a 6x6 at least
                return [Record(_from_number(value))] if sure else []
            raise _not_a_puzzle(value)
        except ParseError as error:
            if error.cause == TOO_DEEP:
                raise
            is_near_miss = isinstance(value, list | Mapping) and bool(value)
            return [Record(error)] if sure or is_near_miss else []

    def _in_text(self, text: str, sure: bool) -> list[Record]:
        if _CLASSIC.fullmatch(text):
            return [Record(Grid(text, 9))]
        if (
            sure
            and len(text) in _OTHER_LENGTHS
            and re.fullmatch(r"[.0-9A-Y]*[.A-Y][.0-9A-Y]*", text)
        ):
            return [Record(Grid(text, own_size(text)))]
        if not sure and len(text) < _SHORTEST_GRID:
            return []
        inner = Reader(None, self.options)
        inner.rules = self.reader.rules
        reading = Text(Cursor.of(text), inner)
        reading.runs.next_try = len(text) + 3  # past its last line, so all come as records
        found = [item.grid for item in reading.items() if isinstance(item, Record)]
        if not found:
            raise reading.cursor.error or ParseError(f"expected a puzzle, found {text[:30]!r}")
        grids = [_unplaced(grid) for grid in found]
        return [Record(grid) for grid in grids if sure or isinstance(grid, Grid)]

    def _in_list(self, items: list[Any], sure: bool, depth: int) -> list[Record]:
        if grid := _from_nine_rows(items) or _from_row_numbers(items):
            return [Record(grid)]
        items = [_cell_or_clue(plain(item)) for item in items]
        if len(items) >= SIZES[0] and all(map(_is_clue, items)):
            clues = [(row, column, _cell(digit)) for row, column, digit in items]
            is_likely = sure or len(items) >= 17  # the fewest clues of a proper 9x9
            return [Record(from_clues(clues, self.reader.rules.stated_size()))] if is_likely else []
        if _are_cells(items):
            is_likely = sure or 72 <= len(items) <= 90  # a 9x9, or one that lost or gained a row
            return [Record(_from_cells(items))] if is_likely else []
        if all(isinstance(item, str) and len(item) < _SHORTEST_GRID for item in items):
            return self._find("\n".join(items), sure, depth)
        rows = [list(map(_cell_or_clue, item)) for item in items if isinstance(item, list)]
        if _are_rows(rows, len(items)):
            is_near_square = SIZES[0] <= len(rows[0]) < len(items) + 3
            return [Record(_from_rows(rows, len(items)))] if sure or is_near_square else []
        records: list[Record] = []
        for item in items:
            is_label = isinstance(item, Real) or (isinstance(item, str) and item.isalpha())
            found = self._find(item, sure and not is_label, depth)
            is_lost = not found and sure and isinstance(item, Mapping) and records
            records += [Record(self._nothing_in(item), 1, _as_fields(item))] if is_lost else found
        return records

    def _in_object(self, fields: dict[str, Any], sure: bool, depth: int) -> list[Record]:
        if rows := _frame_rows(fields):
            return self._in_list(rows, sure, depth)
        names = _puzzle_names(tuple(fields), self.options)
        if not names and (clues := _clues_by_square(fields)):
            return (
                [Record(from_clues(clues, self.reader.rules.stated_size(), has_marks=True))]
                if sure
                else []
            )
        found = self._under_keys(fields, names, depth)
        records = [record for records in found.values() for record in records]
        rest = {key: value for key, value in fields.items() if key not in found}
        if len(records) == 1 and isinstance(fields.get("candidates"), list):
            records[0].grid = _from_candidates(rest.pop("candidates"))
        is_columns = len(found) == 1 and _length(fields[next(iter(found))]) == len(records)
        _share(records, rest, is_columns)
        return records

    def _under_keys(
        self, fields: dict[str, Any], names: list[str], depth: int
    ) -> dict[str, list[Record]]:
        """The keys that hold the object's puzzles, and the records under each."""
        named = [name for name in names if _may_be_puzzle(fields[name])][:1]
        is_ours = "puzzle" in names and (named == ["puzzle"] or not _length(fields["puzzle"]))
        if self.options.puzzle_field or is_ours:
            named = names[:1]
        found = {name: self._find(_column(fields, name), True, depth) for name in named}
        if self.options.puzzle_field and named or is_ours:
            return found
        for key in fields.keys() - found.keys():
            is_spoken_for = choosing.is_answer(key, self.options) or may_state_rules(key)
            is_wanted = isinstance(fields[key], list | Mapping) or not self.options.puzzle_field
            if is_wanted and not is_spoken_for and key not in ("source", *_SYNTAX):
                found[key] = self._find(_column(fields, key), False, depth)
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
            self.reader.notice(f"{choosing.undecided(keys).cause} (both were read)", None)
        is_collection = len(keys) != 1 or (len(found) > 3 and not named)
        return found if is_collection else {keys[0]: found[keys[0]]}


def plain(value: Any) -> Any:
    """Arrays and tuples as lists, and NumPy's numbers as Python's."""
    if type(value) in (int, str, list, dict):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "to_numpy"):  # from pandas
        value = value.to_numpy(dtype=object, na_value=None)
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    return list(value) if isinstance(value, tuple) else value


def _as_fields(value: Any) -> dict[str, Any]:
    return {str(key): item for key, item in value.items()} if isinstance(value, Mapping) else {}


def _not_a_puzzle(value: Any) -> ParseError:
    if isinstance(value, ParseError):
        return value
    is_empty = value is None or value == []
    found = "nothing" if is_empty else f"a value of type {type(value).__name__}"
    return ParseError(f"expected a puzzle, found {found}")


def _unplaced(found: Grid | ParseError) -> Grid | ParseError:
    """Without the numbers of its lines within a string, which are not the file's."""
    if isinstance(found, Grid):
        return found._replace(lines=[0] * len(found.lines))
    return ParseError(found.cause)


def _may_be_puzzle(value: Any) -> bool:
    """Not a title or a number that merely stands under such a name."""
    if isinstance(value, str):
        return len(value) >= 16 and not re.search("[a-z]{3} [a-z]", value)
    return isinstance(plain(value), list | Mapping)


def _length(value: Any) -> int:
    """Of a list, or of a column as pandas writes one. Text and numbers count as one or none."""
    return len(value) if hasattr(value, "__len__") else int(value is not None)


def _column(fields: dict[str, Any], key: str) -> Any:
    """The value, but a list for a column that pandas has keyed by the row's name."""
    value = fields[key]
    if not isinstance(value, Mapping) or not value or _puzzle_names_in(value):
        return value
    is_numbered = all(str(name).isdigit() for name in value)
    is_cells = all(map(_is_cell, value.values()))
    neighbours = [other for other in list(fields.values())[:3] if isinstance(other, Mapping)]
    has_twin = sum(other.keys() == value.keys() for other in neighbours) > 1
    is_named = key.lower() in choosing.PUZZLE_NAMES
    return (
        list(value.values()) if not is_cells and (is_numbered or (has_twin and is_named)) else value
    )


def _puzzle_names_in(value: Mapping[Any, Any]) -> bool:
    return any(name in value for name in choosing.PUZZLE_NAMES)


def _frame_rows(frame: dict[str, Any]) -> list[Any]:
    """The rows of a DataFrame that pandas wrote in its `split` form, or that is all cells."""
    names, rows = frame.get("columns"), frame.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        if all(all(map(_is_cell, _as_list(row))) for row in rows):
            return rows
        return [dict(zip(map(str, names), _as_list(row), strict=False)) for row in rows]
    columns = list(takewhile(_is_column_of_cells, frame.values()))
    is_all_cells = len(columns) == len(frame) >= SIZES[0]
    return list(zip_longest(*map(_as_list, columns))) if is_all_cells else []


def _is_column_of_cells(value: Any) -> bool:
    return isinstance(value, dict) and "0" in value and all(map(_is_cell, value.values()))


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.values())
    return value if isinstance(value, list) else [value]


def _share(records: list[Record], fields: dict[str, Any], is_columns: bool) -> None:
    """Several puzzles share their object's plain values, and each takes its item of a list."""
    columns: dict[str, list[Any]] = {}
    if is_columns or len(records) > 1:
        containers = {k: v for k, v in fields.items() if isinstance(v, list | dict)}
        columns = {k: _as_list(v) for k, v in containers.items() if len(v) == len(records)}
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


def _clues_by_square(fields: dict[str, Any]) -> list[tuple[int, int, str]]:
    """The clues of a dict such as {'A1': '4'} or {(0, 0): 4}. Any other has none."""
    clues = []
    for key, value in fields.items():
        square = re.fullmatch(_SQUARE, key)
        if not square or (isinstance(value, str) and len(value) > SIZES[-1]):
            return []
        row = LETTERS.index(square[1]) + 1 if square[1] else int(square[3])
        digits = sorted(value) if isinstance(value, list | set | frozenset) else [value]
        clues.append((row, int(square[2] or square[4]), "".join(map(_cell, digits))))
    return clues if len(clues) >= SIZES[0] else []


def _cell_or_clue(item: Any) -> Any:
    """An object for a square as its digit, or as a row, column and digit if it says where it is."""
    if not isinstance(item, dict) or len(item) > 12:  # more than any cell has to say
        return item
    keys = {str(key).lower(): value for key, value in item.items()}
    digits = [keys[key] for key in DIGIT_NAMES if key in keys]
    is_record = any(isinstance(value, str) and len(value) >= 16 for value in item.values())
    if not digits or not _is_cell(digits[0]) or is_record or _puzzle_names_in(keys):
        return item
    digit = digits[0] if all(keys.get(key, True) for key in _GIVEN_KEYS) else None
    place = [keys[key] for key in (*ROW_NAMES, *COLUMN_NAMES) if key in keys]
    return [*place, digit] if len(place) == 2 else digit


def _is_clue(item: Any) -> bool:
    is_triple = isinstance(item, list) and len(item) == 3
    return is_triple and type(item[0]) is type(item[1]) is int and _is_cell(item[2])


def _is_cell(item: Any) -> bool:
    is_short = isinstance(item, str | bytes) and len(item) <= 2
    return item is None or is_short or isinstance(item, int | Real)


def _are_cells(items: list[Any]) -> bool:
    """Most of them, since a damaged row is still a row."""
    return sum(map(_is_cell, items)) * 3 >= len(items) * 2


def _are_rows(rows: list[list[Any]], count: int) -> bool:
    """Whether these lists, which are among that many items, are the rows of one grid."""
    if rows and all(map(_is_clue, rows[0])):  # of objects that also say where they are
        rows[:] = [[clue[2] if _is_clue(clue) else clue for clue in row] for row in rows]
    if sum(map(_are_cells, rows)) * 2 <= count:
        return False
    return len(rows[0]) <= SIZES[-1] or len(rows[0]) == count != 81


def _cell(item: Any) -> str:
    if isinstance(item, int) and abs(item) > 1e12:
        return "overflow"  # Python refuses to write some
    return "[...]" if isinstance(item, list | dict | tuple) else plain_cell(str(plain(item)))


def _from_cells(items: list[Any], lines: list[int] | None = None) -> Grid:
    cells = list(map(_cell, items))
    is_numeric = not any(isinstance(item, str) and item.isalnum() for item in items)
    return Grid(cells, len(lines) if lines else own_size(cells), is_numeric=is_numeric)


def _from_rows(rows: list[list[Any]], count: int) -> Grid:
    widths = list(map(len, rows))
    size = max(set(widths), key=lambda width: (widths.count(width), width == count))
    if len(rows) != count:
        raise ParseError("the brackets here do not pair up")
    if count != size:
        raise ParseError(f"the grid has {count} rows of {size} cells, expected {size} rows")
    for number, width in enumerate(widths, 1):
        if width != size:
            raise ParseError(f"row {number} of this grid has {width} cells, expected {size}")
    return _from_cells([item for row in rows for item in row], widths)


def _from_nine_rows(items: list[Any]) -> Grid | None:
    """Nine lists of nine digits, as we write them, without a look at each cell."""
    if len(items) != 9 or set(map(type, items)) != {list} or set(map(len, items)) != {9}:
        return None
    cells = list(chain.from_iterable(items))
    is_classic = set(map(type, cells)) == {int} and set(cells) <= set(range(10))
    return Grid(bytes(cells).translate(TO_TEXT).decode(), 9) if is_classic else None


def _from_row_numbers(items: list[Any]) -> Grid | None:
    """Nine ints, one for each row. An int has no leading zeros, so padding them is certain."""
    are_rows = len(items) == 9 and all(type(item) is int and 0 <= item < 10**9 for item in items)
    if are_rows and max(items) >= 10**7:  # some row has a clue in its first two squares
        return Grid("".join(f"{item:09}" for item in items), 9)
    return None


def _from_number(number: Any) -> Grid:
    if not isinstance(number, int) or number.bit_length() > 1000:
        raise ParseError(ROUNDED.format("scientific notation"))
    return Grid(str(number), own_size(str(number)))


def _from_candidates(rows: Any) -> Grid | ParseError:
    size = len(rows)
    cells = [_as_list(cell) for row in rows for cell in _as_list(row)]
    if size not in SIZES or any(digit not in range(1, size + 1) for c in cells for digit in c):
        return ParseError(f"the candidates are not {size} rows of lists of digits up to {size}")
    slots = "".join(SYMBOLS[n] if n + 1 in cell else "." for cell in cells for n in range(size))
    return Grid(slots, size)
