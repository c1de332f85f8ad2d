"""One line of text as a row of cells, if that is what it is."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..alphabets import BLANKS
from ..geometry import SYMBOLS

BAR = re.compile("[|!¦│┃║┆┊╎]")
_BLANK = re.escape(BLANKS)
_BETWEEN_CELLS = re.compile(rf"""{BAR.pattern}|[\s,;+/()\[\]{{}}"'`]""")
_FRAME_ONLY = re.compile(r"""[\s|!¦+=~^:'`"*_.,;<>/\\()\[\]{}—–\u2500-\u257f-]*""")
_CELL = re.compile(r"[^\W_]|[\W_]|-1|[0-9]{2}|")
_PENCILLED = re.compile("0?" + "".join(f"{symbol}?" for symbol in SYMBOLS))
_CELL_CHARACTER = re.compile(f"[0-9{_BLANK}]")
_TITLE = re.compile(  # a number, a date, a time, or a number between ornaments
    r"[0-9]{1,8}|[0-9]+\.[0-9]+|[0-9]{1,4}([-./:])[0-9]{1,2}\1[0-9]{1,4}|([-*]{2,9}) [0-9]{1,6} \2"
)
_WHOLE_FLOAT = re.compile(r"(-?[0-9]{1,2})(?:[.,]0*|(?:[.,]0+)?[Ee][+]0+)")
_FLOATS = re.compile(r"\s*(?:-?[0-9]{1,2}\.[0-9]{1,20}(?:e\+0[01])?(?:[\s,]+|$)){4,}")
_NOTHING = ("nan", "none", "null", "__")
# Quoting, a row's label, and what opens or closes a listing on the line of its first or last row.
_DECORATION = re.compile(
    r"^ {0,9}(?:(?:> ?){1,9}|(?:[Rr]ow )?\w{1,2}: |[0-9]{1,2}\. (?=\w{9})|\w{1,20} ?= ?[\"']{3})"
    r"|\[/?code\]"
)


# Grids are parted where the gap is widest. A rule of dashes is most likely between bands.
RULE, EMPTY_LINE, DOUBLE_RULE = 1, 2, 3


class Row(NamedTuple):
    cells: list[str]
    text: str
    line: int = 0
    gap: int = 0  # the weight of the empty and ruled lines above it
    spaced: bool = False  # something stands between its cells
    sheet: bool = False  # from a spreadsheet, so an empty cell is a blank, or just padding
    doubtful: bool = False  # it could as well be a title or a rule; its neighbours decide

    def segments(self) -> list[str]:
        """The stretches between its upright bars."""
        return BAR.split(self.text.strip())

    def is_framed(self) -> bool:
        parts = self.segments()
        return len(parts) > 2 and not parts[0] and not parts[-1]


def is_rule(text: str) -> bool:
    """Whether the line is empty or only part of a frame. Ask `read_row` first."""
    return bool(_FRAME_ONLY.fullmatch(text))


def read_row(text: str) -> Row | None:
    """The line's cells, however many; None for prose and rules."""
    text = _DECORATION.sub("", text)
    if (fields := split_fields(text)) is not None:
        odd = sum(not is_cell(field) and not _PENCILLED.fullmatch(field) for field in fields)
        plain = odd * 4 <= sum(map(bool, fields))
        numbered = fields == list(map(str, range(len(fields)))) and len(fields) > 80  # a header
        return Row(fields, text, spaced=True, sheet=True) if plain and not numbered else None
    tokens = split_tokens(text)
    characters = "".join(tokens)
    row = Row(list(characters), text, spaced=len(tokens) == len(characters))
    if not any(map(str.isalnum, characters)):
        return _row_of_blanks(row)
    if _tokens_are_cells(tokens):
        return row._replace(cells=tokens, spaced=True)
    if len(characters) < 4:
        return row if row.is_framed() else None
    share = len(_CELL_CHARACTER.findall(characters)) / len(characters)
    even = len(set(map(len, tokens))) == 1
    if share >= 0.85 or (even and share >= 0.66):
        return row._replace(doubtful=bool(_TITLE.fullmatch(text.strip())))
    lettered = re.fullmatch(f"[0-9A-Z{_BLANK}]+|[0-9a-z{_BLANK}]+", characters)
    if even and lettered:
        return row._replace(doubtful=not row.spaced and ".." not in characters)
    return None


def split_fields(text: str) -> list[str] | None:
    """The fields of a spreadsheet's line, empty ones too. None if it is no such line."""
    delimiter = max(",;\t", key=text.count)
    if text.count(delimiter) < 3 or re.search(rf"[\[({{]|{BAR.pattern}", text):
        return None
    groups = text.split()
    if len(groups) > 3 and all(group.count(delimiter) == len(groups) - 1 for group in groups):
        text = delimiter.join(groups)  # all the rows on one line, with spaces between them
    fields = [field.strip(" \t\"'") for field in text.split(delimiter)]
    if any(field.count(" ") > 2 for field in fields):
        return None
    if all(len(field) == 3 for field in fields) and len(fields) > 25:
        return None  # groups of three cells
    return [plain_cell(part) for field in fields for part in _row_ends(field)]


def _row_ends(field: str) -> list[str]:
    """A field, or the two cells in it if one row ends there and the next begins."""
    parts = re.split("[ ;/]+", field)
    return parts if is_cell(parts[0]) else [field]


def split_tokens(text: str) -> list[str]:
    tokens = [token for token in _BETWEEN_CELLS.split(text) if token]
    # Only a program writes brackets; elsewhere `53.` is three cells, not a float.
    return [plain_cell(t) if "[" in text or t.lower() in _NOTHING else t for t in tokens]


def without_floats(text: str) -> str:
    """A line of nothing but floats, as NumPy saves them, with each as the whole number it is."""
    if len(text) > 20_000 or not _FLOATS.fullmatch(text):
        return text
    numbers = [float(number) for number in text.replace(",", " ").split()]
    return " ".join(f"{n:g}" for n in numbers) if all(map(float.is_integer, numbers)) else text


def plain_cell(token: str) -> str:
    """Undo what programs do to a cell that they take for a number: 5.0 is 5, and NaN a blank."""
    if len(token) < 2:
        return token
    if token.lower() in _NOTHING:
        return "."
    return match[1] if (match := _WHOLE_FLOAT.fullmatch(token)) else token


def is_cell(token: str) -> bool:
    return bool(_CELL.fullmatch(token))


def _tokens_are_cells(tokens: list[str]) -> bool:
    """Decimal numbers and pencil marks, as opposed to groups such as `53. .7. ...`."""
    if all(len(token) == 1 for token in tokens):
        return False
    if len(tokens) >= 6:
        good = sum(is_cell(token) or bool(_PENCILLED.fullmatch(token)) for token in tokens)
        numbers = all(token.isdigit() and len(token) <= len(tokens) for token in tokens)
        return good * 4 >= len(tokens) * 3 or (numbers and len(tokens) == 9)
    allowed = set(SYMBOLS[: len(tokens)])
    marks = all(_PENCILLED.fullmatch(token) and set(token) <= allowed for token in tokens)
    return len(tokens) >= 4 and (marks or set(tokens) - allowed <= {"-1"})


def _row_of_blanks(row: Row) -> Row | None:
    """Nine dashes may be an empty row; a mixture of frame characters never is."""
    used = set(row.cells)
    if not used:
        return row if row.is_framed() and "+" not in row.text else None
    plain = len(used) == 1 and used <= set(BLANKS) and "+" not in row.text
    return row._replace(doubtful=True) if plain and 4 <= len(row.cells) <= 26 else None
