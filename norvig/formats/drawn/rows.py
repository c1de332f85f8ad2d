"""One line of text as a row of a drawn grid, if that is what it is."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from ...geometry import SIZES, SYMBOLS
from ...text.alphabets import BLANKS
from ..grid.cells import SHEET_ERROR, plain_cell

WIDEST_ROW = SIZES[-1] + 1  # the cells of the largest grid, and a label

# Grids are parted where the gap is widest. A border of dashes is most likely between bands.
BORDER, EMPTY_LINE, DOUBLE_BORDER = 1, 2, 3


_BLANK = re.escape(BLANKS)
# Other bars and dashes, and what shows as nothing at all.
_PLAIN = str.maketrans("¦│┃║┆┊╎‐‑‒–—―−", "|||||||-------", "\ufeff\u200b\u200c\u200d\u2060\x1a")
_SEPARATORS = r"""[\s|!,;+/()\[\]{}"'`&\\]+"""  # which stand between cells, and are never one
_BORDER = r"""[\s|!+=~^:'`"*_.,;<>/\\()\[\]{}\u2500-\u257f-]*"""  # a line with nothing but frame
_CORNER = r"[+*.:'\u250c-\u254b\u2552-\u2570]"
_FRAME_BORDER = rf"""(?x)      # +-------+-------+
    (?<!\S) {_CORNER}
    (?:[ ][ |+]{{0,99}})?      # a jigsaw's border may start with a gap
    [-=─━═]{{3}} \W{{0,400}}   # as wide as a 25x25 can be drawn
    {_CORNER} (?!\S)
"""
_TWO_BLANKS = r"[.*] ?[.*]"  # which make a row of what looked like a frame's corners
_MARKS = "0?" + "".join(f"{symbol}?" for symbol in SYMBOLS)  # in rising order, as in 1679
_POINTER = r"[-+*#@^~%&$=<>()\[\]'A-Za-z]"  # with which solvers point out some pencil marks
_FLOAT = r"-?[0-9]{1,2}\.0+(?:e\+00)?|[12]\.[0-9]0*e\+01"  # 5.0, or 1.200e+01 as NumPy saves 12
_FLOATS = rf" *(?:(?:{_FLOAT})(?: +|$)){{4,625}}"  # from a 4x4's row to a whole 25x25
_NUMBER_AS_TITLE = r"""(?x)
      [0-9]{1,8}                                   # 17; nine digits would be a row
    | [0-9]+ \. [0-9]+                             # 7.2
    | [0-9]{1,4} ([-./:]) [0-9]{1,2} \1 [0-9]{1,4} # a date or a time
    | ([-*]+) [ ] [0-9]+ [ ] \2                    # --- 17 ---
"""
_DECORATION = r"""(?x)                             # what stands before or after a row's cells
    ^[ ]{0,9} (?:
          (?:>[ ]?){1,9}                           # quoting, as in a mail
        | (?:[Rr]ow[ ])? \w{1,2} :[ ]              # Row 3:
        | [0-9]{1,2} \.[ ] (?=\w{9})               # 3. 530070000
        | [A-Za-z][\w \[\]]{0,40} =[ ]? (?=[\[{("'])  # int grid[9][9] = {
        | param\b [^:]{0,40} :                     # AMPL opens a table,
    )
    | :=[ ]*$ | (?<=[\w.])[ ];[ ]*$                # ends its header, and closes it
    | \[/?code\]                                   # a forum's listing
    | \\hline | (?<=\S)[ ]{1,9}%[ ].*              # LaTeX's border and comment
"""
WORD = rf"[\w{_BLANK}]+"  # any blank may stand in a word, as a puzzle on one line is one
_TRUNCATED = r"""(?x)
      \..*                     # it starts with a blank,
    | .*\.\.+[0-9].*           # or has blanks before a digit,
    | (?=.*00).{12,80}         # or has zeros, and more digits than any number or date
"""
_LABEL_PREFIX = r"(?i)^(?:r|row|col|column) ?(?=[0-9]{1,2}$)"  # `Row 3` counts up as 3 does


class Row(NamedTuple):
    """One line of a text, read as a row of cells."""

    cells: list[str]
    text: str
    line: int = 0
    gap: int = 0  # the weight of the empty lines and borders above it
    is_spaced: bool = False  # something stands between all of its cells
    is_sheet: bool = False  # from a spreadsheet, where an empty cell is a blank or a margin
    is_uncertain: bool = False  # it could as well be a title or a border; its neighbours decide
    is_clues: bool = False  # its cells are rows, columns and digits, in threes

    def segments(self) -> list[str]:
        """The stretches between its upright bars."""
        return re.split("[|!]", self.text.strip())

    def is_framed(self) -> bool:
        segments = self.segments()
        return len(segments) > 2 and not segments[0] and not segments[-1]


def plain_text(text: str) -> str:
    """The line without what word processors and escapes do to its cells."""
    if "\\" in text:
        text = re.sub(r"(?<!\\)\\([-*_.])", r"\1", text)  # as Markdown and LaTeX escape blanks
    if text.isascii():
        return text.rstrip("\x1a")
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def is_border(text: str) -> bool:
    """Whether the line is empty or only frame. A row of blanks is too, so try `read_row` first."""
    return bool(re.fullmatch(_BORDER, text))


def gap_of(border: str) -> int:
    """How widely an empty line or a border parts the rows around it."""
    characters = set(border.strip())
    if not characters:
        return EMPTY_LINE
    return DOUBLE_BORDER if characters == {"="} else BORDER


def frame_of(text: str) -> slice | None:
    """Where a frame stands, if this line has its top or another of its borders."""
    edge = re.search(_FRAME_BORDER, text)
    return slice(*edge.span()) if edge and not re.search(_TWO_BLANKS, edge[0]) else None


def is_cell(token: str) -> bool:
    return len(token) < 2 or token == "-1" or (len(token) == 2 and token.isdecimal())


def is_mostly_cells(word: str, share: float = 0.75) -> bool:
    """Whether this share of the word is digits and blanks. The default allows a 12x12's letters."""
    return len(re.sub(f"[^0-9Oo{_BLANK}]+", "", word)) >= share * len(word)


def read_row(text: str) -> Row | None:
    """The line's cells, however many; None for prose and borders."""
    text = re.sub(_DECORATION, "", text)
    if (fields := _between_bars(text) or split_fields(text)) is not None:
        return _sheet_row(fields, text)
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
        return row._replace(is_uncertain=bool(re.fullmatch(_NUMBER_AS_TITLE, text.strip())))
    is_one_case = re.fullmatch(f"[0-9A-Z{_BLANK}]+|[0-9a-z{_BLANK}]+", characters)
    if is_even and is_one_case:  # the letters of a large grid, or else a word
        return row._replace(is_uncertain=not row.is_spaced and ".." not in characters)
    return None


def _sheet_row(fields: list[str], text: str) -> Row | None:
    """A spreadsheet's fields as a row, unless more than a quarter of them are words."""
    wrong = sum(not (_is_cell_or_marks(f) or re.fullmatch(SHEET_ERROR, f)) for f in fields)
    if wrong * 4 > sum(map(bool, fields)):  # with fewer it is a row, whose slips must be reported
        return None
    is_dashes = set(fields) == {"-"}  # as under the header of a Markdown table
    return Row(fields, text, is_spaced=True, is_sheet=True, is_uncertain=is_dashes)


def _row_of_blanks(row: Row) -> Row | None:
    """A row with no digit, if it may be all blanks: nine dashes may, a mixture of signs may not."""
    used = set(row.cells)
    if "+" in row.text or len(used) > 1 or not used <= set(BLANKS):
        return None
    if not used:
        return row if row.is_framed() else None
    is_long_border = len(row.cells) > WIDEST_ROW and " " not in row.text.strip()
    if is_long_border or len(row.cells) < SIZES[0]:
        return None
    return row._replace(is_uncertain=True)


def _between_bars(text: str) -> list[str] | None:
    """The cells of a row with a bar after each, as in Markdown. Outer bars are optional."""
    if text.count("|") <= SIZES[0]:
        return None
    cells = [_without_label(cell.strip().replace("**", "")) for cell in text.strip().split("|")]
    cells = cells if cells[0] or cells[-1] else cells[1:-1]
    numbers = [str(number) for number in range(10, min(len(cells), WIDEST_ROW) + 1)]
    return cells if all(len(cell) < 2 or cell in numbers for cell in cells) else None


def _without_label(field: str) -> str:
    return re.sub(_LABEL_PREFIX, "", field) if len(field) > 1 else field


def split_fields(text: str) -> list[str] | None:
    """The fields of a spreadsheet's line, empty ones too. None if it is no such line."""
    delimiter = max(",;\t&", key=text.count)
    has_brackets_or_bars = re.search(r"[\[({|!]", re.sub(SHEET_ERROR, "", text))
    if text.count(delimiter) < SIZES[0] - 1 or has_brackets_or_bars:
        return None
    groups = text.split()
    is_square = all(group.count(delimiter) == len(groups) - 1 for group in groups)
    if len(groups) >= SIZES[0] and is_square:  # all the rows on one line, with spaces between them
        text = delimiter.join(groups)
    fields = [_without_label(field.strip(" \t\"'\\")) for field in text.split(delimiter)]
    if max(map(len, fields)) < 2:
        return fields
    is_in_threes = len(fields) > WIDEST_ROW and set(map(len, fields)) == {3}  # 53.,.7.,...
    has_spaced_cells = any(field.count(" ") > 2 for field in fields)  # 5 3 . ., 6 . . 1
    if is_in_threes or has_spaced_cells:
        return None
    return [cell and plain_cell(cell) for field in fields for cell in _row_ends(field)]


def _row_ends(field: str) -> list[str]:
    """A field, or the two cells in it if one row ends there and the next begins."""
    parts = re.split("[ ;/]+", field)
    return parts if is_cell(parts[0]) and field.lower() != "n/a" else [field]


def split_tokens(text: str) -> list[str]:
    """What stands between the line's separators: single cells, or groups of them."""
    if re.fullmatch(_FLOATS, text):  # as NumPy saves them
        return [f"{float(number):g}" for number in text.split()]
    tokens = list(filter(None, re.split(_SEPARATORS, text)))
    # Only a program writes brackets; elsewhere `53.` is three cells, not a float.
    is_code = "[" in text
    return [plain_cell(token) if is_code or token.isalpha() else token for token in tokens]


def _without_pointers(text: str) -> str:
    """A row of pencil marks without the signs that point some out: `*278`, `a45`, `27-8`, `u6`."""
    groups = text.replace("|", " ").split(maxsplit=10)
    has_name = len(groups) == 10 and groups[0].isalpha() and not any(map(str.isupper, groups[1:]))
    if has_name:
        del groups[0]
    if len(groups) != 9 or len(set(map(len, groups))) == 1 or "-1" in groups:
        return text
    bare = [re.sub(_POINTER, "", group) for group in groups]
    is_marks = all(re.fullmatch("_|[1-9]+", group) for group in bare)
    are_some_pointed = bare != groups and not set(bare).isdisjoint(groups)
    return " ".join(bare) if is_marks and are_some_pointed else text


def _is_cell_or_marks(token: str) -> bool:
    return is_cell(token) or bool(re.fullmatch(_MARKS, token))


def _are_cells(tokens: list[str]) -> bool:
    """Whether each token is one cell, such as 12 or 1679, and not a group as in `53. .7. ...`."""
    if len(tokens) >= 6:  # no grid has as many boxes across
        is_mostly_good = sum(map(_is_cell_or_marks, tokens)) >= 0.75 * len(tokens)  # as for words
        is_unsorted_marks = len(tokens) == 9 and all(re.fullmatch("[1-9]{1,9}", t) for t in tokens)
        is_nine_rows = set(map(len, tokens)) == {9} and len(set(tokens)) == 9
        return not is_nine_rows and (is_mostly_good or is_unsorted_marks)
    marks = "-1|" + "".join(f"{symbol}?" for symbol in SYMBOLS[: len(tokens)])
    return len(tokens) >= SIZES[0] and all(re.fullmatch(marks, token) for token in tokens)


def is_frame_border(line: str) -> bool:
    """Whether the line is a horizontal rule, such as `+-------+-------+`."""
    return bool(re.search("--|──|━━|══", line)) and bool(is_border(line) or frame_of(line))


def split_at_gaps(rows: list[Row], gap: int, shortest: int = 1) -> list[list[Row]]:
    """The rows, parted at each gap that wide or wider."""
    pieces: list[list[Row]] = []
    for row in rows:
        if not pieces or (row.gap >= gap and len(pieces[-1]) >= shortest):
            pieces.append([])
        pieces[-1].append(row)
    return pieces


def truncated_words(text: str) -> list[str]:
    """The words that are the start of a puzzle, and not a number, a date or an ellipsis."""
    words = [word for word in re.findall(WORD, text) if re.fullmatch("[0-9.]+", word)]
    return [word for word in words if word.strip(".0") and re.fullmatch(_TRUNCATED, word)]
