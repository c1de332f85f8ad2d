"""The text on either side of a one-line puzzle, which becomes its fields."""

from __future__ import annotations

import re
from itertools import filterfalse
from typing import Any

from ...errors import ParseError
from ...records.columns import ENTRIES, MISSING
from ...text.quoting import unquote
from ..drawn.rows import plain_text
from ..grid.cells import Cells, Found, Grid, is_region_map
from ..grid.statements import TAG_SIGN, split_tags
from .games import hodoku_entries, hodoku_word
from .lines import ONLY_TAGS, grid_words

_SYMBOL = r"""[^\s,;|/+()\[\]{}"']"""  # any character but a separator


def fields_beside(line: str, found: Found, wants_answer: bool) -> dict[str, str]:
    """The fields `before` and `after` a grid on its line, and if wanted the next as `solution`."""
    if isinstance(found, ParseError):
        words = grid_words(line)
        if not words:
            return {}
        cells: Cells = words[0]
    else:
        cells = found.cells
    if cells == line:
        return {}
    if wants_answer and (answer := _next_grid(line, cells)):
        before, _, after = line.rpartition(answer)
        return _around(before + after, cells) | {"solution": answer}
    return _around(line, cells)


def texts_beside(line: str, grids: list[Grid]) -> list[str]:
    """What is left of a line without the grids that were read on it."""
    if len(grids) == 1:
        sides = _around(line, grids[0].cells)
        return [sides[name] for name in ("before", "after") if name in sides]
    for grid in grids:
        line = line.replace("".join(grid.cells), " ")
    return [line]


def _next_grid(line: str, cells: Cells) -> str | None:
    words = grid_words(line)
    later = words[words.index(cells) + 1 :] if cells in words else []
    return next(filterfalse(is_region_map, later), None)


def _around(line: str, cells: Cells) -> dict[str, str]:
    """The text `before` and `after` these cells on their line."""
    word = cells if isinstance(cells, str) and cells in line else hodoku_word(line)
    if word:
        before, _, after = line.partition(word)
    else:  # the cells stand apart, or were typed in other characters
        found = _around_cells(line, cells) or _around_cells(plain_text(line), cells)
        before, after = found or ("", "")
    sides = {"before": as_field(split_tags(before)[0]), "after": as_field(after)}
    if "+" in word:
        sides[ENTRIES] = hodoku_entries(word)
    return {name: text for name, text in sides.items() if text is not MISSING}


def _around_cells(line: str, cells: Cells) -> tuple[str, str] | None:
    """The text before and after cells that stand apart on a line, if they can be found in it."""
    is_dotted = "." not in cells
    places = [m.start() for m in re.finditer(_SYMBOL, line) if not (is_dotted and m[0] == ".")]
    symbols, wanted = "".join(line[place] for place in places), "".join(cells)
    start = symbols.find(wanted) if wanted else -1
    if start < 0:
        return None
    return line[: places[start]], line[places[start + len(wanted) - 1] + 1 :]


def as_field(side: str) -> Any:
    """The text on one side of a grid, without its tags. Mere punctuation is MISSING."""
    if "\t" not in side and not ("=" in side and re.search(TAG_SIGN, side)):  # as most are
        return side.strip() if any(map(str.isalnum, side)) else MISSING
    first, *kept = side.split("\t")
    kept = [value for value in kept if not re.fullmatch(ONLY_TAGS, value)]
    first = split_tags(first)[0]
    parts = "\t".join([first, *kept]).strip().split("\t")
    start = 1 if first.strip() else 0  # only what follows a tab may have been quoted
    text = "\t".join([*parts[:start], *map(unquote, parts[start:])])
    is_worth_keeping = (kept and text) or any(map(str.isalnum, text))
    return text if is_worth_keeping else MISSING
