"""A puzzle on one line, among whatever else the line holds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from math import isqrt
from typing import Any

from ..alphabets import BLANKS, is_blank
from ..columns import ENTRIES, MISSING
from ..errors import ParseError
from ..geometry import SIZES
from ..quoting import unquote
from .cells import ROUNDED, Cells, Grid, count_blanks, is_attempt, is_region_map, own_size
from .rows import WIDEST_ROW, is_cell, is_mostly_cells, plain_text, split_fields, split_tokens
from .rules import NO_RULES, Rules, split_tags

_WORD = rf"[\w{re.escape(BLANKS)}]+"
_SYMBOL = r"""[^\s,;|/+()\[\]{}"']"""
_SCIENTIFIC = r"(?<![\w.])[0-9](?:[.,][0-9]{1,20})?[Ee]\+?0?[3-9][0-9](?![\w.])"
# A spreadsheet keeps 15 digits. Fewer clues than three, or a full first row, were typed so.
_ZEROED = r"(?![1-9]{9})(?=(?:0*[1-9]){3})[1-9][0-9]{8,15}[1-9]0{50,}"
_PLAYED = r"(?<![.0-9+])(?:\+[1-9]|[.0-9]){81}(?![.0-9+])"  # HoDoKu: +7 is no clue
_DOTTED = r"[0-9]{9}(?:[-._][0-9]{9}){8}"  # zeros are the blanks, so these part the rows
_NUMBERED_TITLE = r"\s*((?:[A-Za-z]{2,20}\.? +){1,5})(0?[1-9][0-9]?)(?=\s)"
_COUNTED_NOUNS = ("puzzle", "grid", "sudoku", "game", "board", "problem", "no", "id")
_RULE_VALUE = r"(?i)\s*(?:(?:variant|box|regions|units)=\S+\s*)+"


def split_line(text: str) -> tuple[str, Rules]:
    """The part of a line that may hold its grid, and the rules that the line states.

    Once there has been a grid, a tab starts a kept value, which is text unless it is all rules.
    """
    values = text.split("\t")
    starts = (n for n, value in enumerate(values[:-1], 1) if _starts_record(value))
    count = next(starts, len(values))
    if count < len(values) and _is_solution_of(values[count - 1], values[count]):
        count += 1
    syntax = [value for value in values[count:] if _is_syntax(value)]
    return split_tags("\t".join(values[:count] + syntax))


def _starts_record(value: str) -> bool:
    has_grid = any(_fits(len(word), None) for word in grid_words(value))
    return len(value) >= 16 and (has_grid or bool(re.match(r"\S{16,} \w+=", value)))


def _is_solution_of(value: str, following: str) -> bool:
    """Whether a full grid has its own puzzle after it, which is then no kept text."""
    grid, puzzle = value.strip(), following.strip()
    return len(grid) == len(puzzle) and not count_blanks(grid) and is_attempt(puzzle, grid)


def _is_syntax(value: str) -> bool:
    return bool(re.fullmatch(_RULE_VALUE, value)) or is_region_map(value.strip())


def grid_words(text: str) -> list[str]:
    """The words that are grids, whole or damaged."""
    if "+" in text and (played := _played(text)):
        text = text.replace(played, re.sub(r"\+.", ".", played))
    words = [part for word in re.findall(_WORD, text) if len(word) >= 16 for part in _parts(word)]
    return [word for word in words if _is_grid(word)]


def _played(text: str) -> str:
    """A puzzle with a player's digits among the clues. Plus signs between rows are not that."""
    match = re.search(_PLAYED, text)
    return match[0] if match and len(set(map(len, match[0].split("+")))) > 1 else ""


def _parts(word: str) -> list[str]:
    """What is one word only because punctuation could be blanks, or nothing parts two grids."""
    if len(word) <= 81 and not _is_two_grids(word):
        return [word]
    if re.fullmatch(_DOTTED, word):
        return [re.sub("[-._]", "", word)]
    if _is_two_grids(word):
        return [word[: len(word) // 2], word[len(word) // 2 :]]
    # `**PUZZLE**` and `PUZZLE-SOLUTION` have four marks at most, and a puzzle has more blanks.
    blank = max(BLANKS, key=word.count)
    strays = "".join(mark for mark in "*?-_." if mark != blank and word.count(mark) <= 4)
    parts = re.split(f"[ {re.escape(strays)}]", word)
    return parts if 81 in map(len, parts) and not _fits(len(word), None) else [word]


def _is_two_grids(word: str) -> bool:
    """A puzzle with its solution, or its regions, attached."""
    second = word[len(word) // 2 :]
    is_double = isqrt(len(second)) ** 2 * 2 == len(word)
    return is_double and (is_region_map(second) or (len(second) == 81 and not count_blanks(second)))


def _is_grid(word: str) -> bool:
    if len(word) <= WIDEST_ROW:
        return is_small_grid(word) and any(map(str.isdigit, word))
    if not any(map(str.isalnum, word)):  # an empty grid, or else a rule
        return set(word) <= set(".·•?") and abs(len(word) - round(len(word) ** 0.5) ** 2) <= 1
    if _is_wide_row(word) or re.fullmatch(r"[^\W\d]{1,40}\.{1,40}", word):  # "Contents......"
        return False
    # The letters of a large grid, or of a map of regions, are in one case.
    is_lettered = len(word) >= 81 or word.count(".") * 6 >= len(word) or _is_like_map(word)
    return is_mostly_cells(word) or (is_lettered and word in (word.upper(), word.lower()))


def _is_like_map(word: str) -> bool:
    return word.isalnum() and len(re.findall(r"([1-9A-Y])\1\1", word)) > 2


def is_small_grid(cells: Cells) -> bool:
    """Whether 16 or 25 cells are a whole 4x4 or 5x5, by their symbols, and not one row."""
    digits = tuple("12345"[: isqrt(len(cells))])
    return len(cells) in (16, 25) and all(is_blank(cell) or cell in digits for cell in cells)


def _is_wide_row(cells: Cells) -> bool:
    """One row of a grid that is too large has more symbols than a grid of that many cells."""
    return len(cells) <= 100 and len(set(cells)) > 16


def _fits(length: int, size: int | None) -> bool:
    """Whether this many cells are a grid, or a slot for each of its candidates."""
    if size:
        return length in (size**2, size**3)
    return length == 9**3 or (isqrt(length) ** 2 == length and isqrt(length) in SIZES)


def usual_size(lines: Iterable[str]) -> int | None:
    """The size of most of the grids on these lines, among those that do not state their own."""
    untagged = (text for text, rules in map(split_tags, lines) if rules == NO_RULES)
    words = [word for text in untagged if not text.startswith("#") for word in grid_words(text)]
    sizes = Counter(own_size(word) for word in words if _fits(len(word), None))
    return max(sizes, key=lambda size: (sizes[size], size == 9), default=None)


def find_grids(text: str, rules: Rules, size: int | None) -> list[Grid]:
    """The puzzles that stand as words on a line, or what is left of a damaged one.

    A solution beside a puzzle is left out. `size` is the size that is stated, if any is.
    """
    if "." in text and re.fullmatch("[.0-9]{81}", bare := text.strip()):  # as most lines are
        return [Grid(bare, 9, rules)]
    words = grid_words(text)
    if rules != NO_RULES:  # tags vouch for a grid in any symbols
        first = [word for word in text.split()[:1] if word.isalnum() or re.fullmatch(_WORD, word)]
        words = words or [word for word in first if _fits(len(word), size)]
    whole = [word for word in words if _fits(len(word), size)]
    whole = [word for word in whole if len(word) == 81] or whole  # a checksum has 64 characters
    damaged = [word for word in words if len(word) > WIDEST_ROW and not _fits(len(word), size)]
    maps = [word for word in words if is_region_map(word)] + list(filter(_is_like_map, damaged))
    grids = [word for word in whole if word not in maps]
    puzzles = [word for word in grids if count_blanks(word) or "O" in word.upper()]
    if any(re.fullmatch(_ZEROED, word) for word in words):
        raise ParseError(ROUNDED.format("15 digits"))
    if not puzzles and re.search(_SCIENTIFIC, text):
        raise ParseError(ROUNDED.format("scientific notation"))
    broken = [word for word in damaged if word not in maps]
    if grids and not puzzles:  # a full grid is a record, unless it answers a puzzle that is lost
        broken = broken or truncated_words(text)
        if re.match(r"(?i)\s*(?:[0-9]{1,9},)?(?:nan)?,[1-9]{81}", text):
            raise ParseError("this line has a solution, but no puzzle before it")
    found = puzzles or sorted(broken, key=len)[-1:] or grids[:1]
    if found and maps:
        rules = Rules(size=own_size(found[0]), regions=tuple(maps[0])).over(rules)
    return [Grid(word, own_size(word), rules) for word in dict.fromkeys(found or maps[:1])]


def truncated_words(text: str) -> list[str]:
    """The words that are the start of a puzzle, and not a number, a date or an ellipsis."""
    words = [word for word in re.findall(_WORD, text) if re.fullmatch("[0-9.]+", word)]
    has_blanks = r"\..*|.*\.\.+[0-9].*|(?=.*00).{12,80}"  # no number or date has more digits
    return [word for word in words if word.strip(".0") and re.fullmatch(has_blanks, word)]


def find_spread(text: str, rules: Rules) -> Grid | None:
    """A grid whose cells, or equal groups of them, stand apart on the line."""
    cells, doubt = _longest_stretch(text), None
    title = re.match(_NUMBERED_TITLE, text)
    if title and not _group_length(title[1].split()[-1]):  # its number looks like a cell
        rest, noun = _longest_stretch(text[title.end() :]), title[1].split()[-1]
        if len(cells) <= WIDEST_ROW or not _fits(len(rest) + 1, None):
            cells = rest
        elif noun.lower().rstrip(".") in _COUNTED_NOUNS:
            raise ParseError(
                f"{len(rest)} cells after {title[0].strip()!r}, expected {len(cells)}; "
                f"if {title[2]} is the first cell, put a colon after {noun!r}"
            )
        else:
            doubt = "took the number after the title for a cell, not an id (a colon decides)"
    is_long = len(cells) > WIDEST_ROW and not _is_wide_row(cells)
    if is_long or (rules != NO_RULES and len(cells) in (16, 25)):
        return Grid(cells, own_size(cells), rules, doubt=doubt)
    return None


def _longest_stretch(text: str) -> Cells:
    tokens = split_fields(text) or split_tokens(text)
    if tokens and not tokens[-1] and {"0", "."} & set(tokens):
        tokens.pop()  # a delimiter at the end of the line
    stretches: list[Cells] = [[]]
    for length, group in groupby(tokens, _group_length):
        stretch = list(group)
        if length and len(stretch) > 2 and re.search(r"[\w.]", "".join(stretch)):
            stretches.append(stretch if length == 1 else "".join(stretch))
    return max(stretches, key=len)


def _group_length(token: str) -> int:
    if is_cell(token):
        return 1
    return len(token) if is_mostly_cells(token) else 0


def around(line: str, cells: Cells) -> dict[str, str]:
    """The text `before` and `after` these cells on their line."""
    word = cells if isinstance(cells, str) and cells in line else _played(line)
    if word:
        before, _, after = line.partition(word)
    else:  # the cells stand apart, or were typed in other characters
        before, after = (
            _around_cells(line, cells) or _around_cells(plain_text(line), cells) or ("", "")
        )
    sides = {"before": as_field(split_tags(before)[0]), "after": as_field(after)}
    if "+" in word:
        sides[ENTRIES] = re.sub(r"\+(.)|.", lambda cell: cell[1] or ".", word)
    return {name: text for name, text in sides.items() if text is not MISSING}


def _around_cells(line: str, cells: Cells) -> tuple[str, str] | None:
    """Compare the cells with the line less its separators, then find that place in the line."""
    is_dotted = "." not in cells
    places = [m.start() for m in re.finditer(_SYMBOL, line) if not (is_dotted and m[0] == ".")]
    symbols, wanted = "".join(line[place] for place in places), "".join(cells)
    start = symbols.find(wanted) if wanted else -1
    if start < 0:
        return None
    return line[: places[start]], line[places[start + len(wanted) - 1] + 1 :]


def as_field(side: str) -> Any:
    """The text on one side of a grid, without its tags. Mere punctuation is MISSING."""
    first, *kept = side.split("\t")
    values = [value for value in kept if not re.fullmatch(_RULE_VALUE, value)]
    rest = split_tags(first)[0]
    parts = "\t".join([rest, *values]).strip().split("\t")
    own = 1 if rest.strip() else 0  # what stands before the first tab was never quoted
    text = "\t".join([*parts[:own], *map(unquote, parts[own:])])
    return text if (values and text) or any(map(str.isalnum, text)) else MISSING
