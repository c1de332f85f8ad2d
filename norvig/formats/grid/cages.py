"""A killer's cages as files give them: as a tag's text, or as a list of sums and cells."""

from __future__ import annotations

import re
from collections.abc import Mapping
from math import isqrt
from typing import Any

from ...errors import ParseError
from ...geometry import LETTERS, SIZES

Cell = str | tuple[int, int]  # a square's name, or a row and a column that count from 0 or from 1
StatedCages = str | tuple[tuple[int, tuple[Cell, ...]], ...]  # the text is as in `7:A1+A2/4:B1+B2`

_SUM_KEYS, _CELL_KEYS = ("sum", "total", "value"), ("cells", "squares")
_EXAMPLE = '{"sum": 7, "cells": ["A1", "A2"]}'


def read_cages(value: Any) -> StatedCages:
    """The cages under a key or in a column. Raises ParseError if they are in no known form."""
    if isinstance(value, str):
        return value.strip()
    if not isinstance(value, list | tuple):
        raise ParseError(f"cages are a list of objects such as {_EXAMPLE}, not {value!r:.40}")
    return tuple(map(_cage, value))


def _cage(cage: Any) -> tuple[int, tuple[Cell, ...]]:
    total = cells = None
    if isinstance(cage, Mapping):
        keys = {str(key).lower(): value for key, value in cage.items() if value is not None}
        total = next((keys[key] for key in _SUM_KEYS if key in keys), None)
        cells = next((keys[key] for key in _CELL_KEYS if key in keys), None)
    elif isinstance(cage, list | tuple) and len(cage) == 2:
        total, cells = cage
    if isinstance(cells, str):
        cells = re.findall(r"[^\s,+]+", cells)
    cells = _listed(cells)
    if total is None or not isinstance(cells, list | tuple):
        raise ParseError(f"a cage has a sum and cells, as in {_EXAMPLE}, not {cage!r:.60}")
    if not (whole := re.fullmatch(r"([0-9]{1,9})(\.0)?", str(total))):
        raise ParseError(f"a cage's sum is a whole number such as 15, not {total!r:.40}")
    return int(whole[1]), tuple(map(_cell, cells))


def _cell(cell: Any) -> Cell:
    if isinstance(cell, str):
        place = re.fullmatch(r"[Rr](2[0-5]|1[0-9]|[1-9])[Cc]([0-9]{1,2})", cell)
        return LETTERS[int(place[1]) - 1] + place[2] if place else cell.upper()
    pair = _listed(cell)
    if isinstance(pair, list | tuple) and list(map(type, pair)) == [int, int]:
        return pair[0], pair[1]
    raise ParseError(f"a cage's cell is A1, r1c1 or [row, column], not {cell!r:.40}")


def _listed(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def named_cages(cages: StatedCages, size: int) -> StatedCages:
    """The cages as `Geometry` takes them, with a name such as A1 for every square."""
    if isinstance(cages, str):
        return cages
    numbers = {n for _, cells in cages for cell in cells if isinstance(cell, tuple) for n in cell}
    if numbers and (0 in numbers) == (size in numbers):
        has = f"both a 0 and a {size}" if 0 in numbers else f"neither a 0 nor a {size}"
        raise ParseError(
            f"the cages' rows and columns have {has}, so they may count from 0 or from 1; "
            "name the cells as in A1 or r1c1"
        )
    first = 0 if 0 in numbers else 1

    def name(cell: Cell) -> str:
        if isinstance(cell, str):
            return cell
        row, column = cell[0] - first, cell[1] - first
        if not (0 <= row < size and 0 <= column < size):
            raise ParseError(f"a cage has the cell {list(cell)}, outside a {size}x{size} grid")
        return f"{LETTERS[row]}{column + 1}"

    return tuple((total, tuple(map(name, cells))) for total, cells in cages)


def covered_size(cages: StatedCages) -> int:
    """The size of the grid that the cages cover, for a killer that comes with no grid."""
    if isinstance(cages, str):
        count = cages.count(":") + cages.count("+")
    else:
        count = sum(len(cells) for _, cells in cages)
    size = isqrt(count)
    if size * size != count or size not in SIZES:
        raise ParseError(f"the cages have {count} cells, so they cover no grid; give the grid too")
    return size
