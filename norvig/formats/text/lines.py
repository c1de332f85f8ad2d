"""A puzzle on one line, among whatever else the line holds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from math import isqrt

from ...errors import ParseError
from ...geometry import SIZES
from ...text.alphabets import BLANKS
from ...text.quoting import unquote
from ..drawn.rows import WIDEST_ROW, WORD, is_mostly_cells, truncated_words
from ..grid.cells import (
    Cells,
    Grid,
    count_blanks,
    is_attempt,
    is_region_map,
    is_small_grid,
    own_size,
    share_kept,
)
from ..grid.puzzles import ROUNDED
from ..grid.rules import NO_RULES, Rules
from ..grid.statements import split_tags
from .games import hodoku_removed, hodoku_word

_SHORTEST = SIZES[0] ** 2  # cells
_SCIENTIFIC = r"(?<![\w.])[0-9](?:[.,][0-9]{1,20})?[Ee]\+?0?[3-9][0-9](?![\w.])"  # 4.00805E+80
_ZEROED = r"""(?x)             # what a spreadsheet leaves of a puzzle
    (?![1-9]{9})               # not a full first row
    (?=(?:0*[1-9]){3})         # nor just one or two clues, as those were typed so
    [1-9] [0-9]{8,15} [1-9]    # the 15 to 17 digits that it keeps, less any last zeros
    0{50,}
"""
_DOTTED_ROWS = r"[0-9]{9}(?:[-._][0-9]{9}){8}"  # 530070000.600195000., whose blanks are zeros
_DOT_LEADER = r"[^\W\d]{1,40}\.{1,40}"  # Contents......
_LOST_PUZZLE = r"(?i)\s*(?:[0-9]{1,9},)?(?:nan)?,[1-9]{81}"  # `17,,` and a solution
_SHORT_GRID = r"(?=.*\.\.)[.0-9]{13,}"  # before a tag, it is a grid of the wrong length
_TAGGED_GRID = r"\S{16,} \w+="  # in any symbols
ONLY_TAGS = r"(?i)\s*(?:(?:variant|box|regions|units|cages)=\S+\s*)+"  # variant=latin box=2x3


def split_line(text: str) -> tuple[str, list[str], Rules]:
    """The part of a line that may hold its grid, its unquoted kept values, and its rules.

    Once there has been a grid, a tab starts a kept value, which is text unless it is all rules.
    """
    values = text.split("\t")
    starts = (n for n, value in enumerate(values[:-1], 1) if _starts_record(value))
    count = next(starts, len(values))
    if count < len(values) and _is_solution_of(values[count - 1], values[count]):
        count += 1
    syntax = [value for value in values[count:] if states_rules_after_tab(value)]
    kept = [value for value in values[count:] if value not in syntax and unquote(value) == value]
    head, rules = split_tags("\t".join(values[:count] + syntax))
    return head, kept, rules


def _starts_record(value: str) -> bool:
    has_grid = any(fits(len(word), None) for word in grid_words(value))
    return has_grid or bool(re.match(_TAGGED_GRID, value))


def _is_solution_of(value: str, following: str) -> bool:
    """Whether a full grid has its own puzzle after it, which is then no kept text."""
    grid, puzzle = value.strip(), following.strip()
    return len(grid) == len(puzzle) and not count_blanks(grid) and is_attempt(puzzle, grid)


def states_rules_after_tab(value: str) -> bool:
    """Whether a value after a grid and a tab is tags alone, or a map of regions."""
    return bool(re.fullmatch(ONLY_TAGS, value)) or is_region_map(value.strip())


def grid_words(text: str) -> list[str]:
    """The words that are grids, whole or malformed."""
    if "+" in text and (played := hodoku_word(text)):
        text = text.replace(played, re.sub(r"\+.", ".", played))
    long_words = (word for word in re.findall(WORD, text) if len(word) >= _SHORTEST)
    words = [part for word in long_words for part in _parts(word)]
    return [word for word in words if _is_grid(word)]


def _parts(word: str) -> list[str]:
    """The word, split if it is two grids, or a grid with punctuation that looked like blanks."""
    if _is_two_grids(word):
        return [word[: len(word) // 2], word[len(word) // 2 :]]
    if len(word) <= 81 or fits(len(word), None):
        return [word]
    if re.fullmatch(_DOTTED_ROWS, word):
        return [re.sub("[-._]", "", word)]
    # `**PUZZLE**` and `PUZZLE-SOLUTION` have four marks at most, and a puzzle has more blanks.
    blank = max(BLANKS, key=word.count)
    strays = "".join(mark for mark in "*?-_." if mark != blank and word.count(mark) <= 4)
    parts = re.split(f"[ {re.escape(strays)}]", word)
    return parts if 81 in map(len, parts) else [word]


def _is_two_grids(word: str) -> bool:
    """Whether the word is a puzzle with its solution, or its regions, attached."""
    second = word[len(word) // 2 :]
    is_double = isqrt(len(second)) ** 2 * 2 == len(word)
    return is_double and (is_region_map(second) or (len(second) == 81 and not count_blanks(second)))


def _is_grid(word: str) -> bool:
    if len(word) <= WIDEST_ROW:
        return is_small_grid(word) and any(map(str.isdigit, word))
    if not any(map(str.isalnum, word)):  # an empty grid, or else a border
        is_near_square = abs(len(word) - round(len(word) ** 0.5) ** 2) <= 1
        return set(word) <= set(".·•?") and is_near_square
    if is_wide_row(word) or re.fullmatch(_DOT_LEADER, word):
        return False
    # No word of a language is as long as a 9x9, or one sixth dots.
    may_be_lettered = len(word) >= 81 or word.count(".") * 6 >= len(word) or _is_like_map(word)
    is_one_case = word in (word.upper(), word.lower())
    return is_mostly_cells(word) or (may_be_lettered and is_one_case)


def _is_like_map(word: str) -> bool:
    """Whether the word may be a map of regions, even a malformed one: labels come in threes."""
    return word.isalnum() and len(re.findall(r"([1-9A-Y])\1\1", word)) > 2


def is_wide_row(cells: Cells) -> bool:
    """Whether the cells have too many symbols for a grid, as one row of a 36x36 has."""
    return len(cells) <= 100 and len(set(cells)) > 16  # a 10x10 has 10, and blanks and slips


def fits(length: int, size: int | None) -> bool:
    """Whether this many cells are a grid, or a slot for each of its candidates."""
    if size:
        return length in (size**2, size**3)
    return length == 9**3 or (isqrt(length) ** 2 == length and isqrt(length) in SIZES)


def usual_size(lines: Iterable[str]) -> int | None:
    """The size of most of the grids on these lines, among those that do not state their own."""
    untagged = (text for text, rules in map(split_tags, lines) if rules == NO_RULES)
    words = [word for text in untagged if not text.startswith("#") for word in grid_words(text)]
    sizes = Counter(own_size(word) for word in words if fits(len(word), None))
    return max(sizes, key=lambda size: (sizes[size], size == 9), default=None)


def find_grids(text: str, rules: Rules, size: int | None) -> list[Grid]:
    """The puzzles that stand as words on a line, or what is left of a malformed one.

    A solution beside a puzzle is left out. `size` is the size that is stated, if any is.
    """
    if "." in text and re.fullmatch("[.0-9]{81}", bare := text.strip()):  # as most lines are
        return [Grid(bare, 9, rules)]
    words = grid_words(text)
    if not words and rules != NO_RULES:  # tags vouch for a grid in any symbols
        first = text.split()[:1]
        words = [word for word in first if re.fullmatch(WORD, word) and fits(len(word), size)]
        if not words and first and re.fullmatch(_SHORT_GRID, first[0]):
            expected = (size or round(len(first[0]) ** 0.5)) ** 2
            raise ParseError(f"{len(first[0])} cells, expected {expected}")
    if any(re.fullmatch(_ZEROED, word) for word in words):
        raise ParseError(ROUNDED.format("15 digits"))
    maps = [word for word in words if _is_map(word, size)]
    found = _puzzles_among([word for word in words if word not in maps], text, size)
    if found and maps:
        rules = Rules(size=own_size(found[0]), regions=tuple(maps[0])).over(rules)
    return [Grid(word, own_size(word), rules) for word in dict.fromkeys(found or maps[:1])]


def as_typed_in(line: str, grid: Grid, is_string: bool) -> Grid:
    """The grid with what its line adds: the candidates that HoDoKu removed, or its quotes.

    `is_string` says that the whole line came in a string, and not from a file.
    """
    if len(grid.cells) == 81:
        return grid._replace(removed=removed) if (removed := hodoku_removed(line)) else grid
    return grid._replace(is_quoted=is_string or bool(re.search("[\"'][0-9]{16}", line)))


def _is_map(word: str, size: int | None) -> bool:
    return is_region_map(word) or (_is_malformed(word, size) and _is_like_map(word))


def _is_malformed(word: str, size: int | None) -> bool:
    """Whether the word is too long for a row, and the wrong length for a grid."""
    return len(word) > WIDEST_ROW and not fits(len(word), size)


def _puzzles_among(words: list[str], text: str, size: int | None) -> list[str]:
    """The words to read: the grids with blanks, or else a malformed one, or else the full ones."""
    whole = [word for word in words if fits(len(word), size)]
    whole = [word for word in whole if len(word) == 81] or whole  # a checksum has 64 characters
    puzzles = [word for word in whole if count_blanks(word) or "O" in word.upper()]  # a slip for 0
    if puzzles:
        return puzzles
    if re.search(_SCIENTIFIC, text):
        raise ParseError(ROUNDED.format("scientific notation"))
    malformed = [word for word in words if _is_malformed(word, size)]
    if whole:  # a full grid is a record, unless it answers a puzzle that is lost
        if re.match(_LOST_PUZZLE, text):
            raise ParseError("this line has a solution, but no puzzle before it")
        malformed = malformed or truncated_words(text)
    return [max(malformed, key=len)] if malformed else whole[:1] + _unlike(whole)


def _unlike(full_grids: list[str]) -> list[str]:
    """The full grids after the first that are no mere copies of it, with or without mistakes."""
    return [grid for grid in full_grids[1:] if share_kept(full_grids[0], grid) < 0.75]
