"""Puzzles written on one line, among whatever else the line holds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import isqrt, sqrt

from ..alphabets import BLANKS, is_blank
from ..errors import ParseError
from ..geometry import SIZES
from .batch import Record
from .drafts import Doubt, Draft, Found, is_region_map
from .hints import split_tags, without_tags
from .rows import WIDEST_ROW, is_cell, plain_text, read_row, split_fields, split_tokens

Cells = Sequence[str]

PLAIN = re.compile("[.0-9]{81}")

_BLANK = re.escape(BLANKS)
_WORD = re.compile(rf"[\w{_BLANK}]+")
_CELL_CHARACTER = re.compile(f"[0-9Oo{_BLANK}]")
_SCIENTIFIC = re.compile(r"(?<![\w.])[0-9](?:[.,][0-9]{1,20})?[Ee]\+?0?[3-9][0-9](?![\w.])")
_PLAYED = re.compile(r"(?<![.0-9+])(?:\+[1-9]|[.0-9]){81}(?![.0-9+])")  # HoDoKu: +7 is no clue
_REPEATS = re.compile(r"([1-9A-Y])\1\1")
_NUMBERED_TITLE = re.compile(r"\s*((?:[A-Za-z]{2,20}\.? +){1,5})(0?[1-9][0-9]?)(?=\s)")
_COUNTED_NOUNS = ("puzzle", "grid", "sudoku", "game", "board", "problem", "no", "id")


def find_grids(text: str, size: int | None, stated: bool) -> list[Cells]:
    """The line's puzzles, or what is left of a damaged one. A solution beside one is left out.

    `size` is the size that is expected, if any is, and `stated` whether tags vouch that the line
    holds a grid. A jigsaw's region map follows its puzzle.
    """
    if "+" in text and (played := _played(text)):
        text = text.replace(played, re.sub(r"\+.", ".", played))
    bare = text.strip()
    parts = [part for word in _WORD.findall(text) for part in _unglued(word, size)]
    words = [w for w in parts if (stated and _fits(len(w), size)) or _is_gridlike(w, bare)]
    whole = [word for word in words if _fits(len(word), size)]
    whole = [word for word in whole if len(word) == 81] or whole
    maps = [word for word in whole if is_region_map(word)][:1]
    puzzles = [word for word in whole if word not in maps and _is_unfinished(word)]
    known = set(whole)
    damaged = [word for word in words if len(word) > WIDEST_ROW and word not in known]
    if puzzles and any(_REPEATS.search(word) and ".." not in word for word in damaged):
        raise ParseError(f"the regions label {len(damaged[0])} squares, not {len(puzzles[0])}")
    if puzzles:
        return [*dict.fromkeys(puzzles), *maps]
    if _SCIENTIFIC.search(text):
        raise ParseError(
            "a spreadsheet rounded the puzzle to scientific notation, and its digits are lost; "
            "format the column as text before entering or importing it"
        )
    if whole and not damaged:
        return _full_grids(text, parts, [word for word in whole if word not in maps][:1] + maps)
    spread = _spread_after_title(text, size)
    if damaged and not (len(spread) > len(damaged[0]) and _fits(len(spread), size)):
        return [max(damaged, key=len)]
    if len(spread) > WIDEST_ROW and not _is_wide_row(spread):
        return [spread]
    row = read_row(text) if stated else None
    return [row.cells] if row and len(row.cells) in (16, 25) else []


def drafts(
    text: str, grids: list[Cells], model: Draft, record: Callable[[Cells], Record]
) -> Iterator[Found]:
    """A draft like the `model` for each of a line's grids, parted from what is attached to it."""
    count, number = model.size**2, model.lines[0]
    if doubt := _doubt_about_title(text, grids[0]):
        yield Doubt(doubt, number)
    if is_shared := sum(not is_region_map(grid) for grid in grids) > 1:
        yield Doubt("this line holds several puzzles; all of them were read", number)
    for cells in grids:
        attached = cells[count:] if len(cells) == 2 * count else ""
        has_map = is_region_map(attached)
        if attached and (has_map or not set(attached) & set(".0")):
            cells = cells[:count]
        yield model._replace(cells=cells, record=None if is_shared else record(cells))
        yield from [Draft(attached, model.size, [number])] if has_map else []


def around(line: str, cells: Cells) -> dict[str, str]:
    """The text before and after these cells on their line, apart from tags and bare punctuation."""
    word = cells if isinstance(cells, str) and cells in line else _played(line)
    if word:
        before, _, after = line.partition(word)
    else:
        pattern = r"""[\s,;|/()\[\]{}"']*""".join(map(re.escape, filter(None, cells)))
        match = re.search(pattern, line) or re.search(pattern, line := plain_text(line))
        before, after = (line[: match.start()], line[match.end() :]) if match else ("", "")
    sides = {"before": without_tags(before), "after": without_tags(after)}
    return {name: text.strip() for name, text in sides.items() if any(map(str.isalnum, text))}


def _played(text: str) -> str:
    """A puzzle with a player's digits among the clues. Plus signs between rows are not that."""
    match = _PLAYED.search(text)
    return match[0] if match and len(set(map(len, match[0].split("+")))) > 1 else ""


def is_stump(word: str) -> bool:
    """Whether this is the start of a puzzle, rather than a number, a date or an ellipsis."""
    zeros = len(word) > 11 and "00" in word
    cells = re.fullmatch("[0-9.]+", word) and word.strip(".0")
    return bool(cells) and (".." in word.rstrip(".") or word[0] == "." or zeros)


def find_stump(text: str) -> str | None:
    return next(filter(is_stump, _WORD.findall(text)), None)


def _full_grids(text: str, words: list[str], grids: list[str]) -> list[Cells]:
    """A full grid is a record of its own, unless it is the solution of a puzzle that is lost."""
    if stump := next((word for word in words if word not in grids and is_stump(word)), None):
        return [stump]
    if re.match(r"(?:[0-9]{1,9},)?(?:nan)?,[1-9]{81}", text.strip(), re.I):
        raise ParseError("this line has a solution, but no puzzle before it")
    return list(grids)


def _is_unfinished(word: str) -> bool:
    return any(map(is_blank, word)) or (len(word) == 81 and "O" in word.upper())


def _unglued(word: str, size: int | None) -> list[str]:
    """`**PUZZLE**` and `PUZZLE-SOLUTION` are one word, as their punctuation could be blanks."""
    if len(word) > 81 and not _fits(len(word), size):
        commonest = max(BLANKS, key=word.count)
        strays = "".join(mark for mark in "*?-_." if mark != commonest and word.count(mark) <= 4)
        parts = re.split(f"[{re.escape(strays)}]", word)
        if any(len(part) == 81 for part in parts) and size in (None, 9):
            return parts
    return [word]


def likely_size(cells: Cells, following: str) -> int:
    """The size of a list whose first puzzle this is. It may be damaged, so the next lines vote."""
    if len(cells) in (81, 162, 729):
        return 9
    votes: Counter[int] = Counter()
    for line in following.split("\n")[:20]:
        if not line.lstrip().startswith("#") and not _has_tags(line):
            lengths = [
                len(word) for word in _WORD.findall(line) if _is_gridlike(word, line.strip())
            ]
            votes.update({isqrt(n) for n in lengths if n > WIDEST_ROW and isqrt(n) ** 2 == n})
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
    if len(word) <= WIDEST_ROW:
        return fits_small_grid(word) and word != line and any(map(str.isdigit, word))
    if not any(map(str.isalnum, word)):
        return set(word) <= set(".·•?") and _is_near_a_square(len(word))  # otherwise, a rule
    if _is_wide_row(word) or (len(word) < 81 and word.rstrip(".").isalpha() and word[-1] == "."):
        return False  # the latter is a word with a line of dots after it
    if len(_CELL_CHARACTER.findall(word)) * 4 >= len(word) * 3:
        return True
    one_case = word in (word.upper(), word.lower())
    regions = _REPEATS.search(word) and len(word) >= 60
    return one_case and bool(len(word) >= 81 or word.count(".") * 6 >= len(word) or regions)


def _is_near_a_square(length: int) -> bool:
    return abs(length - round(sqrt(length)) ** 2) <= 1


def _is_wide_row(cells: Cells) -> bool:
    """One row of a grid that is too large has more symbols than a grid of that many cells."""
    return len(cells) <= 100 and len(set(cells)) > 16


def _doubt_about_title(text: str, cells: Cells) -> str | None:
    """In `Easy 5 3 . .`, the 5 may be the first cell, or an id before a puzzle that lost one."""
    title = _numbered_title(text)
    if not title or len(_spread_out(text[title.end() :])) != len(cells) - 1:
        return None
    return "took the number after the title for the first cell, not an id (a colon decides)"


def _numbered_title(text: str) -> re.Match[str] | None:
    title = _NUMBERED_TITLE.match(text)
    return title if title and not _group_length(split_tokens(title[1])[-1]) else None


def _spread_after_title(text: str, size: int | None) -> Cells:
    """A number after a title looks like a cell. It is an id if the grid is whole without it."""
    if not (title := _numbered_title(text)):
        return _spread_out(text)
    cells, word = _spread_out(text[title.end() :]), title[1].split()[-1]
    if len(cells) <= WIDEST_ROW or not _fits(len(cells) + 1, size):
        return cells
    if word.lower().rstrip(".") in _COUNTED_NOUNS:
        raise ParseError(
            f"{len(cells)} cells after {title[0].strip()!r}, expected {len(cells) + 1}; "
            f"if {title[2]} is the first cell, put a colon after {word!r}"
        )
    return _spread_out(text)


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
    return len(token) if len(_CELL_CHARACTER.findall(token)) * 4 >= len(token) * 3 else 0


def _is_pencilled_row(tokens: list[str]) -> bool:
    """Nine cells that each hold every digit are 81 characters too."""
    rising = sum(token.isalnum() and list(token) == sorted(set(token)) for token in tokens)
    return len(tokens) <= 25 and rising * 4 >= len(tokens) * 3
