"""One line of text as a row of a drawn grid, if that is what it is."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from ..alphabets import BLANKS
from ..geometry import SIZES, SYMBOLS
from .grids import plain_cell

WIDEST_ROW = SIZES[-1] + 1  # the cells of the largest grid, and a label

# Grids are parted where the gap is widest. A rule of dashes is most likely between bands.
BORDER, EMPTY_LINE, DOUBLE_BORDER = 1, 2, 3


_BLANK = re.escape(BLANKS)
# Other bars and dashes, and what shows as nothing at all.
_PLAIN = str.maketrans("¦│┃║┆┊╎‐‑‒–—―−", "|||||||-------", "\ufeff\u200b\u200c\u200d\u2060\x1a")
_SEPARATORS = r"""[\s|!,;+/()\[\]{}"'`&\\]+"""
_FRAME_ONLY = r"""[\s|!+=~^:'`"*_.,;<>/\\()\[\]{}\u2500-\u257f-]*"""
_CORNER = r"[+*.:'\u250c-\u254b\u2552-\u2570]"
_FRAME_EDGE = rf"(?<!\S){_CORNER}(?: [ |+]{{0,99}})?[-=─━═]{{3}}\W{{0,400}}{_CORNER}(?!\S)"
_MARKS = "0?" + "".join(f"{symbol}?" for symbol in SYMBOLS)
_POINTER = r"[-+*#@^~%&$=<>()\[\]'A-Za-z]"  # with which solvers point out some pencil marks
_FLOATS = r" *(?:(?:-?[0-9]{1,2}\.0+(?:e\+00)?|[12]\.[0-9]0*e\+01)(?: +|$)){4,625}"
# A number, a date, a time, or a number between ornaments. Nine digits would be a row.
_TITLE = r"[0-9]{1,8}|[0-9]+\.[0-9]+|[0-9]{1,4}([-./:])[0-9]{1,2}\1[0-9]{1,4}|([-*]+) [0-9]+ \2"
# Quoting, a row's label, and what opens or closes a listing on the line of its first or last row.
_DECORATION = (
    r"^ {0,9}(?:(?:> ?){1,9}|(?:[Rr]ow )?\w{1,2}: |[0-9]{1,2}\. (?=\w{9})"
    r"""|[A-Za-z][\w \[\]]{0,40}= ?(?=[\[{("'])|param\b[^:]{0,40}:)"""
    r"|\[/?code\]|\\hline|:= *$|(?<=[\w.]) ; *$|(?<=\S) {1,9}% .*"
)


class Row(NamedTuple):
    cells: list[str]
    text: str
    line: int = 0
    gap: int = 0  # the weight of the empty and ruled lines above it
    is_spaced: bool = False  # something stands between all of its cells
    is_sheet: bool = False  # from a spreadsheet, where an empty cell is a blank or a margin
    is_uncertain: bool = False  # it could as well be a title or a rule; its neighbours decide
    is_clues: bool = False  # its cells are rows, columns and digits, in threes

    def segments(self) -> list[str]:
        """The stretches between its upright bars."""
        return re.split("[|!]", self.text.strip())

    def is_framed(self) -> bool:
        segments = self.segments()
        return len(segments) > 2 and not segments[0] and not segments[-1]


def plain_text(text: str) -> str:
    """The line without what word processors do to its cells."""
    if text.isascii():
        return text.rstrip("\x1a")
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def is_border(text: str) -> bool:
    """Whether the line is empty or only part of a frame. Ask `read_row` first."""
    return bool(re.fullmatch(_FRAME_ONLY, text))


def gap_of(rule: str) -> int:
    return {"": EMPTY_LINE, "=": DOUBLE_BORDER}.get("".join(set(rule.strip())), BORDER)


def frame_of(text: str) -> slice | None:
    """Where a frame stands, if this line has its top or another of its rules."""
    edge = re.search(_FRAME_EDGE, text)
    return slice(*edge.span()) if edge and not re.search(r"[.*] ?[.*]", edge[0]) else None


def is_cell(token: str) -> bool:
    return len(token) < 2 or token == "-1" or (len(token) == 2 and token.isdecimal())


def is_mostly_cells(word: str, share: float = 0.75) -> bool:
    """By default this allows for the letters of a 12x12, and for slips such as O for 0."""
    return len(re.sub(f"[^0-9Oo{_BLANK}]+", "", word)) >= share * len(word)


def read_row(text: str) -> Row | None:
    """The line's cells, however many; None for prose and rules."""
    text = re.sub(_DECORATION, "", text)
    if (fields := _between_bars(text) or split_fields(text)) is not None:
        odd = sum(not _is_cell_or_marks(field) for field in fields)
        is_row = odd * 4 <= sum(map(bool, fields))  # a malformed row is still a row
        is_dashes = set(fields) == {"-"}  # as under the header of a Markdown table
        return Row(fields, text, 0, 0, True, True, is_dashes) if is_row else None
    tokens = split_tokens(_without_pointers(text))
    characters = "".join(tokens)
    row = Row(list(characters), text, is_spaced=len(tokens) == len(characters))
    if not any(map(str.isalnum, characters)):
        return _row_of_blanks(row)
    if not row.is_spaced and _are_cells(tokens):
        return row._replace(cells=tokens, is_spaced=True)
    if len(characters) < SIZES[0]:
        return row if row.is_framed() else None  # whose blanks are spaces
    is_even = len(set(map(len, tokens))) == 1
    # One slip is allowed in a row of nine, and three where the cells are evenly grouped.
    if is_mostly_cells(characters, 6 / 9 if is_even else 7.5 / 9):
        return row._replace(is_uncertain=bool(re.fullmatch(_TITLE, text.strip())))
    if is_even and re.fullmatch(f"[0-9A-Z{_BLANK}]+|[0-9a-z{_BLANK}]+", characters):
        return row._replace(is_uncertain=not row.is_spaced and ".." not in characters)
    return None


def _row_of_blanks(row: Row) -> Row | None:
    """Nine dashes may be an empty row; a mixture of frame characters never is."""
    used = set(row.cells)
    if "+" in row.text or len(used) > 1 or not used <= set(BLANKS):
        return None
    if not used:
        return row if row.is_framed() else None
    is_wide_enough = len(row.cells) >= SIZES[0]
    fits = len(row.cells) <= WIDEST_ROW or " " in row.text.strip()
    return row._replace(is_uncertain=True) if is_wide_enough and fits else None


def _between_bars(text: str) -> list[str] | None:
    """The cells of a row with a bar after each, as in Markdown. Outer bars are optional."""
    if text.count("|") <= SIZES[0]:
        return None
    cells = [_without_label(cell.strip().replace("**", "")) for cell in text.strip().split("|")]
    cells = cells if cells[0] or cells[-1] else cells[1:-1]
    numbers = [str(number) for number in range(10, min(len(cells), WIDEST_ROW) + 1)]
    return cells if all(len(cell) < 2 or cell in numbers for cell in cells) else None


def _without_label(field: str) -> str:
    """`Row 3` and `C3` count up as 3 does."""
    return re.sub(r"(?i)^(?:r|row|col|column) ?(?=[0-9]{1,2}$)", "", field) if field[1:] else field


def split_fields(text: str) -> list[str] | None:
    """The fields of a spreadsheet's line, empty ones too. None if it is no such line."""
    delimiter = max(",;\t&", key=text.count)
    if text.count(delimiter) < SIZES[0] - 1 or re.search(r"[\[({|!]", text):
        return None
    groups = text.split()
    if groups[3:] and all(group.count(delimiter) == len(groups) - 1 for group in groups):
        text = delimiter.join(groups)  # all the rows on one line, with spaces between them
    fields = [_without_label(field.strip(" \t\"'\\")) for field in text.split(delimiter)]
    if max(map(len, fields)) < 2:
        return fields
    is_grouped = len(fields) > WIDEST_ROW and set(map(len, fields)) == {3}
    if is_grouped or any(field.count(" ") > 2 for field in fields):
        return None
    return [cell and plain_cell(cell) for field in fields for cell in _row_ends(field)]


def _row_ends(field: str) -> list[str]:
    """A field, or the two cells in it if one row ends there and the next begins."""
    parts = re.split("[ ;/]+", field)
    return parts if is_cell(parts[0]) else [field]


def split_tokens(text: str) -> list[str]:
    if re.fullmatch(_FLOATS, text):  # as NumPy saves them
        return [f"{float(number):g}" for number in text.split()]
    tokens = list(filter(None, re.split(_SEPARATORS, text)))
    # Only a program writes brackets; elsewhere `53.` is three cells, not a float.
    is_code = "[" in text
    return [plain_cell(token) if is_code or token.isalpha() else token for token in tokens]


def _without_pointers(text: str) -> str:
    """A row of pencil marks without the signs that point some out: `*278`, `a45`, `27-8`, `u6`."""
    groups = text.replace("|", " ").split(maxsplit=10)
    if len(groups) == 10 and groups[0].isalpha() and not any(map(str.isupper, groups[1:])):
        del groups[0]  # the row's name
    if len(groups) != 9 or len(set(map(len, groups))) == 1 or "-1" in groups:
        return text
    bare = [re.sub(_POINTER, "", group) for group in groups]
    is_marks = all(re.fullmatch("_|[1-9]+", group) for group in bare)
    are_some_pointed = bare != groups and not set(bare).isdisjoint(groups)
    return " ".join(bare) if is_marks and are_some_pointed else text


def _is_cell_or_marks(token: str) -> bool:
    return is_cell(token) or bool(re.fullmatch(_MARKS, token))


def _are_cells(tokens: list[str]) -> bool:
    """Decimal numbers and pencil marks, as opposed to groups such as `53. .7. ...`."""
    if len(tokens) >= 6:  # no grid has as many boxes across
        good = sum(map(_is_cell_or_marks, tokens))
        is_unsorted_marks = len(tokens) == 9 and all(re.fullmatch("[1-9]{1,9}", t) for t in tokens)
        is_nine_rows = set(map(len, tokens)) == {9} and len(set(tokens)) == 9
        return not is_nine_rows and (good * 4 >= len(tokens) * 3 or is_unsorted_marks)
    marks = "-1|" + "".join(f"{symbol}?" for symbol in SYMBOLS[: len(tokens)])
    return len(tokens) >= SIZES[0] and all(re.fullmatch(marks, token) for token in tokens)


def is_frame_border(line: str) -> bool:
    """Whether this is a rule of a frame."""
    return bool(re.search("--|──|━━|══", line)) and bool(is_border(line) or frame_of(line))
