"""Puzzles written on one line, among whatever else the line holds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import isqrt

from ..alphabets import BLANKS, is_blank
from ..errors import ParseError
from ..geometry import SIZES
from .drafts import is_region_map
from .hints import split_tags
from .rows import is_cell, split_fields, split_tokens

Cells = Sequence[str]

_BLANK = re.escape(BLANKS)
_WORD = re.compile(rf"[\w{_BLANK}]+")
_CELL_CHARACTER = re.compile(f"[0-9Oo{_BLANK}]")
_SCIENTIFIC = re.compile(r"(?<![\w.])[0-9](?:[.,][0-9]{1,20})?[Ee]\+?[3-9][0-9](?![\w.])")
_LONGEST_ROW = 26


def find_grids(text: str, size: int | None, stated: bool) -> list[Cells]:
    """The line's puzzles, or what is left of a damaged one. A solution beside one is left out.

    `size` is the size that is expected, if any is, and `stated` whether tags vouch that the line
    holds a grid. A jigsaw's region map follows its puzzle.
    """
    words = [word for word in _WORD.findall(text) if len(word) >= 16]
    words = [w for w in words if (stated and _fits(len(w), size)) or _is_gridlike(w, text)]
    whole = [word for word in words if _fits(len(word), size)]
    whole = [word for word in whole if len(word) == 81] or whole
    maps = [word for word in whole if is_region_map(word)]
    puzzles = [word for word in whole if word not in maps and any(map(is_blank, word))]
    if puzzles:
        return [*dict.fromkeys(puzzles), *maps[:1]]
    if _SCIENTIFIC.search(text):
        raise ParseError(
            "a spreadsheet rounded the puzzle to scientific notation, and its digits are lost; "
            "format the column as text before entering or importing it"
        )
    if damaged := [word for word in words if word not in whole and len(word) > _LONGEST_ROW]:
        if len(spread := _spread_out(text)) > len(damaged[0]) and _fits(len(spread), size):
            return [spread]
        return [max(damaged, key=len)]
    if whole:
        return [*[word for word in whole if word not in maps][:1], *maps[:1]]
    spread = _spread_out(text)
    return [spread] if len(spread) > _LONGEST_ROW and not _is_wide_row(spread) else []


def likely_size(cells: Cells, following: str) -> int:
    """The size of a list whose first puzzle this is. It may be damaged, so the next lines vote."""
    if len(cells) in (81, 162, 729):
        return 9
    votes: Counter[int] = Counter()
    for line in following.split("\n")[:20]:
        if not line.lstrip().startswith("#") and not _has_tags(line):
            lengths = [len(word) for word in _WORD.findall(line) if _is_gridlike(word, line)]
            votes.update({isqrt(n) for n in lengths if n > _LONGEST_ROW and isqrt(n) ** 2 == n})
    own = own_size(cells)
    votes[own] += len(cells) in (own * own, 2 * own * own)
    return max(votes, key=lambda size: (votes[size], size == 9, size == own))


def own_size(cells: Cells) -> int:
    """The size that these cells come nearest to, by themselves."""
    length = len(cells)
    if length == 729 or (length < 100 and "9" in cells):
        return 9
    if isqrt(length // 2) ** 2 * 2 == length and is_region_map(cells[length // 2 :]):
        return isqrt(length // 2)
    size = round(length**0.5)
    return 9 if size * size != length and length < 190 and max(cells) <= "9" else size


def fits_small_grid(cells: Cells) -> bool:
    """Whether 16 or 25 cells are a whole 4x4 or 5x5, by their symbols, and not one row."""
    digits = "12345"[: isqrt(len(cells))]
    return len(cells) in (16, 25) and all(is_blank(c) or c in tuple(digits) for c in cells)


def _has_tags(line: str) -> bool:
    try:
        return split_tags(line)[1].states_geometry()
    except ParseError:
        return True


def _fits(length: int, size: int | None) -> bool:
    """A grid, a grid with its regions or solution attached, or a slot for every candidate."""
    if size is None:
        return length in (162, 729) or (isqrt(length) ** 2 == length and isqrt(length) in SIZES)
    return length in (size**2, 2 * size**2, size**3)


def _is_gridlike(word: str, line: str) -> bool:
    if len(word) <= _LONGEST_ROW:
        return fits_small_grid(word) and word != line.strip() and any(map(str.isdigit, word))
    if not any(map(str.isalnum, word)):
        return set(word) <= set(".·•?")  # dashes and the like are a rule
    if _is_wide_row(word):
        return False
    if len(_CELL_CHARACTER.findall(word)) * 4 >= len(word) * 3:
        return True
    one_case = word in (word.upper(), word.lower())
    return one_case and (len(word) >= 81 or word.count(".") * 6 >= len(word))


def _is_wide_row(cells: Cells) -> bool:
    """One row of a grid that is too large has more symbols than a grid of that many cells."""
    return len(cells) <= 100 and len(set(cells)) > 16


def _spread_out(text: str) -> Cells:
    """The line's longest stretch of single cells, or of equal groups of cells."""
    tokens = split_fields(text) or split_tokens(text)
    if tokens and not tokens[-1] and {"0", "."} & set(tokens):
        tokens.pop()  # a delimiter at the end of the line
    best: Cells = []
    for length, group in groupby(tokens, key=_group_length):
        stretch = list(group)
        cells = stretch if length == 1 else "".join(stretch)
        has_content = any(cell in "." or cell.isalnum() for cell in cells)
        if length and has_content and len(cells) > len(best) and len(stretch) > 2:
            best = cells
    return best if any(best) and not _is_pencilled_row(tokens) else []


def _group_length(token: str) -> int:
    if is_cell(token):
        return 1
    return len(token) if len(_CELL_CHARACTER.findall(token)) * 3 >= len(token) * 2 else 0


def _is_pencilled_row(tokens: list[str]) -> bool:
    """Nine cells that each hold every digit are 81 characters too."""
    rising = sum(token.isalnum() and list(token) == sorted(set(token)) for token in tokens)
    return len(tokens) <= 25 and rising * 4 >= len(tokens) * 3
