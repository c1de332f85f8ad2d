"""The symbols that people write digits in: 1-9A-P, 0-F, A-Y or decimal numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from ..errors import ParseError
from ..geometry import LETTERS, SYMBOLS

Alphabet = tuple[str, ...]  # the symbol for 1, the symbol for 2, and so on

BLANKS = ".0_*-xX?·•□"
_BLANK_CELLS = frozenset([*BLANKS, "", "-1"])
_ORDER = "0123456789" + LETTERS + "Z"


@lru_cache
def standard(size: int) -> Alphabet:
    """1 to 9, then A for ten."""
    return tuple(SYMBOLS[:size])


def decimal(size: int) -> Alphabet:
    """The numbers from 1, with 10 for ten."""
    return tuple(str(value) for value in range(1, size + 1))


def is_blank(cell: str) -> bool:
    return cell in _BLANK_CELLS


def named(name: str, size: int) -> Alphabet:
    """The first `size` symbols of `decimal`, of ranges such as `0-F`, or of a plain list."""
    if name == "decimal" or re.fullmatch(r"1-\d\d", name):
        return decimal(size)
    symbols = expand(name)
    if len(symbols) < size:
        raise ParseError(f"{name} has {len(symbols)} symbols, and this grid needs {size}")
    return tuple(symbols[:size])


def expand(name: str) -> str:
    """Every symbol of a name such as `1-9A-P`."""
    symbols = re.sub(
        r"([0-9A-Z])-([0-9A-Z])",
        lambda ends: _ORDER[_ORDER.index(ends[1]) : _ORDER.index(ends[2]) + 1],
        name.upper(),
    )
    if not re.fullmatch("[0-9A-Z]{4,}", symbols) or len(set(symbols)) < len(symbols):
        raise ParseError(f"unknown symbols {name!r}: try 1-9A-P, 0-F, A-Y or decimal")
    return symbols


def detect(cells: Sequence[str], size: int) -> Alphabet:
    """The alphabet that these upper-case cells are most plainly written in."""
    used = set(cells)
    clues = used - _BLANK_CELLS
    if size > 9 and any(len(cell) > 1 for cell in clues) and all(map(str.isdigit, clues)):
        return decimal(size)
    if clues and clues <= set(LETTERS[:size]):
        return tuple(LETTERS[:size])
    if size > 9 and "0" in used and SYMBOLS[size - 1] not in used:
        # Zero is a digit where something else marks the blanks, or where it is too rare to be one.
        other_blanks = used & _BLANK_CELLS - {"0"}
        if cells.count("0") <= size and (other_blanks or cells.count("0") == size == 16):
            return tuple(_ORDER[:size])
    return standard(size)


def tag(cells: Sequence[str], alphabet: Alphabet) -> str:
    """The word that must go with these cells for a reader to find their alphabet, if any."""
    size = len(alphabet)
    same_values = (standard(size), decimal(size))
    found = detect(cells, size)
    if found == alphabet or (found in same_values and alphabet in same_values):
        return ""
    return "symbols=" + "".join(alphabet)
