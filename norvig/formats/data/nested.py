"""Python's lists and dicts as one grid: its cells, its rows or its clues."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import chain
from numbers import Real
from typing import Any

from ...errors import ParseError
from ...geometry import LETTERS, SIZES, SYMBOLS
from ...puzzle import TO_TEXT
from ..grid.cells import Found, Grid, own_size, plain_cell
from ..grid.clues import COLUMN_NAMES, DIGIT_NAMES, ROW_NAMES, Clue, from_clues
from ..grid.puzzles import ROUNDED
from ..record import choosing

HUGE = 1e30  # a larger number has the digits of a 6x6 at least
UNPAIRED = "the brackets here do not pair up"
STRAY_CELLS = "cells or rows stand here outside any grid; a bracket may be lost"

# Where one of these is false, the digit is the player's.
_GIVEN_KEYS = ("given", "isgiven", "is_given", "fixed", "isfixed", "is_fixed")
_CELL_KEYS = frozenset([*ROW_NAMES, *COLUMN_NAMES, *DIGIT_NAMES, *_GIVEN_KEYS])
_SQUARE = r"""(?x)
      ([A-Y]) ([0-9]{1,2})                                     # A1
    | [r(\[]? ([0-9]{1,2}) (?:c|,[ ]?) ([0-9]{1,2}) [)\]]?     # r1c1 or (0, 0)
"""


def plain(value: Any) -> Any:
    """Arrays and tuples as lists, and NumPy's numbers as Python's."""
    if type(value) in (int, str, list, dict):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "to_numpy") and hasattr(value, "__len__"):  # from pandas, but no Timestamp
        value = value.to_numpy(dtype=object, na_value=None)
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    return list(value) if isinstance(value, tuple) else value


def without_loss(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object's keys and values as a dict. A repeated key gets a number, as in `puzzle (2)`."""
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    fields, counts = {}, dict.fromkeys(fields, 1)
    for key, value in pairs:
        name = key
        while name in fields:
            counts[key] += 1
            name = f"{key} ({counts[key]})"
        fields[name] = value
    return fields


def as_list(value: Any) -> list[Any]:
    """A dict's values, a list itself, or any other value as a list of one."""
    if isinstance(value, Mapping):
        return list(value.values())
    return value if isinstance(value, list) else [value]


def has_puzzle_name(value: Mapping[Any, Any]) -> bool:
    return any(name in value for name in choosing.PUZZLE_NAMES)


def clues_by_square(fields: dict[str, Any]) -> list[Clue]:
    """The clues of a dict such as {'A1': '4'} or {(0, 0): 4}. Any other dict has none."""
    clues = []
    for key, value in fields.items():
        square = re.fullmatch(_SQUARE, key)
        if not square or (isinstance(value, str) and len(value) > SIZES[-1]):
            return []
        row = LETTERS.index(square[1]) + 1 if square[1] else int(square[3])
        digits = sorted(value) if isinstance(value, list | set | frozenset) else [value]
        clues.append((row, int(square[2] or square[4]), "".join(map(_cell, digits))))
    return clues if len(clues) >= SIZES[0] else []


def cell_or_clue(item: Any) -> Any:
    """An object for a square as its digit, or as a row, column and digit if it says where it is."""
    if not isinstance(item, dict) or len(item) > 12:  # more than any cell has to say
        return item
    keys = {str(key).lower(): value for key, value in item.items()}
    digits = [keys[key] for key in DIGIT_NAMES if key in keys]
    is_record = any(
        isinstance(value, str) and len(value) >= SIZES[0] ** 2 for value in item.values()
    )
    if not digits or not is_cell_value(digits[0]) or is_record or has_puzzle_name(keys):
        return item
    digit = digits[0] if all(keys.get(key, True) for key in _GIVEN_KEYS) else None
    place = [keys[key] for key in (*ROW_NAMES, *COLUMN_NAMES) if key in keys]
    return [*place, digit] if len(place) == 2 else digit


def _is_clue(item: Any) -> bool:
    is_triple = isinstance(item, list) and len(item) == 3
    return is_triple and type(item[0]) is type(item[1]) is int and is_cell_value(item[2])


def is_cell_value(item: Any) -> bool:
    is_short = isinstance(item, str | bytes) and len(item) <= 2
    return item is None or is_short or isinstance(item, int | Real)


def are_cells(items: list[Any]) -> bool:
    """Whether most of the items are cells. A row with a malformed cell is still a row."""
    if len(items) < SIZES[0]:  # as in a puzzle with its id and rating
        return all(map(is_cell_value, items))
    return sum(map(is_cell_value, items)) * 3 >= len(items) * 2


def are_clues(items: list[Any]) -> bool:
    return len(items) >= SIZES[0] and all(map(_is_clue, items))


def rows_among(items: list[Any]) -> list[list[Any]]:
    """The lists among these items, if most of the items are rows of one grid."""
    rows = [list(map(cell_or_clue, item)) for item in items if isinstance(item, list)]
    if rows and all(map(_is_clue, rows[0])):  # of objects that also say where they are
        rows = [[clue[2] if _is_clue(clue) else clue for clue in row] for row in rows]
    if sum(map(are_cells, rows)) * 2 <= len(items):
        return []
    width = len(rows[0])
    is_too_large_grid = width == len(items) != 81  # other long rows are flat puzzles
    return rows if width <= SIZES[-1] or is_too_large_grid else []


def from_triples(items: list[Any], size: int | None) -> Grid:
    return from_clues([(row, column, _cell(digit)) for row, column, digit in items], size)


def _cell(item: Any) -> str:
    if isinstance(item, int) and abs(item) > 1e12:  # longer than a message would show
        return "overflow"  # Python refuses to write the very longest
    return "[...]" if isinstance(item, list | dict | tuple) else plain_cell(str(plain(item)))


def from_cells(items: list[Any], lines: list[int] | None = None) -> Grid:
    cells = list(map(_cell, items))
    is_numeric = not any(isinstance(item, str) and item.isalnum() for item in items)
    return Grid(cells, len(lines) if lines else own_size(cells), is_numeric=is_numeric)


def from_rows(rows: list[list[Any]], count: int) -> Grid:
    """The grid in the `rows` of a list of `count` items. Raises ParseError unless it is square."""
    widths = list(map(len, rows))
    size = max(set(widths), key=lambda width: (widths.count(width), width == count))
    if len(rows) != count:
        raise ParseError(UNPAIRED)
    if count != size:
        raise ParseError(f"the grid has {count} rows of {size} cells, expected {size} rows")
    for number, width in enumerate(widths, 1):
        if width != size:
            raise ParseError(f"row {number} of this grid has {width} cells, expected {size}")
    return from_cells([item for row in rows for item in row], widths)


def from_digits(rows: list[Any]) -> Grid | None:
    """The 9x9, if each row is nine digits in a list or in one int. This is the quick way."""
    if len(rows) != 9:
        return None
    types = set(map(type, rows))
    if types == {list} and set(map(len, rows)) == {9}:
        cells = list(chain.from_iterable(rows))
        if set(map(type, cells)) == {int} and set(cells) <= set(range(10)):
            return Grid(bytes(cells).translate(TO_TEXT).decode(), 9)
    # Some row has a clue in its first two squares. An int has no leading zeros, so padding is safe.
    if types == {int} and min(rows) >= 0 and 10**7 <= max(rows) < 10**9:
        return Grid("".join(f"{row:09}" for row in rows), 9)
    return None


def from_number(number: Any) -> Grid:
    """A puzzle that a program has taken for one large number."""
    if not isinstance(number, int) or number.bit_length() > 1000:  # far more than 81 digits
        raise ParseError(ROUNDED.format("scientific notation"))
    return Grid(str(number), own_size(str(number)))


def from_candidates(rows: Any) -> Found:
    """Pencil marks as we write them in JSON: rows with a list of digits for each square."""
    size = len(rows)
    cells = [as_list(cell) for row in rows for cell in as_list(row)]
    if size not in SIZES or any(digit not in range(1, size + 1) for c in cells for digit in c):
        return ParseError(f"the candidates are not {size} rows of lists of digits up to {size}")
    slots = "".join(SYMBOLS[n] if n + 1 in cell else "." for cell in cells for n in range(size))
    return Grid(slots, size)


def is_row(item: Any) -> bool:
    """Whether an item is one row of cells."""
    return isinstance(item, list) and SIZES[0] <= len(item) <= SIZES[-1] and are_cells(item)


def is_stray(value: Any) -> bool:
    """Whether a value that stands alone is just a cell or a row, as a lost bracket leaves them."""
    if isinstance(value, dict):
        return bool(value) and _CELL_KEYS.issuperset(value)
    if not isinstance(value, list) or len(value) in (16, 25):  # those may be small grids
        return False
    return len(value) <= SIZES[-1] and is_row(list(map(cell_or_clue, value)))


def is_piece(item: Any) -> bool:
    """Whether an item is a cell or a row. Among other items, neither makes a small grid."""
    return (isinstance(item, int | float) and abs(item) <= HUGE) or is_row(item)


def is_broken_grid(value: Any) -> bool:
    """Whether a list has whole rows beside loose cells, as when one row has lost a bracket."""
    return isinstance(value, list) and any(map(is_row, value)) and any(map(is_cell_value, value))
