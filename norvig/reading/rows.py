"""Tabulate: one line of text as a row of cells, if that is what it is."""

from __future__ import annotations

import csv
import re
import unicodedata
from typing import NamedTuple

from ..alphabets import BLANKS
from ..geometry import SYMBOLS

WIDEST_ROW = 26  # the cells of the largest grid, and a label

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
_FLOATS = re.compile(r" *(?:-?[0-9]{1,2}\.[0-9]{1,20}(?:e\+0[01])?(?: +|[,\t] *(?!$)|$)){4,}")
_TAG = re.compile(r"[-+*#@^~%&$=<>()\[\]'A-Za-z]")
_ROW_LABEL = re.compile(r"^r(?:ow)? ?(?=[0-9]{1,2}$)", re.I)
_NOTHING = ("nan", "none", "null", "__")
# Quoting, a row's label, and what opens or closes a listing on the line of its first or last row.
_DECORATION = re.compile(
    r"^ {0,9}(?:(?:> ?){1,9}|(?:[Rr]ow )?\w{1,2}: |[0-9]{1,2}\. (?=\w{9})"
    r"|\w{1,20} ?= ?(?:[\"']{3}|(?=\[)))"
    r"|\[/?code\]|(?<=\S) {1,9}% .*"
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
    tabled: bool = False  # each cell stands between bars, as in Markdown
    doubtful: bool = False  # it could as well be a title or a rule; its neighbours decide

    def segments(self) -> list[str]:
        """The stretches between its upright bars."""
        return BAR.split(self.text.strip())

    def is_parted(self) -> bool:
        """Whether anything stands between any of its cells, as it must between two grids."""
        return self.spaced or " " in self.text.strip()

    def is_framed(self) -> bool:
        parts = self.segments()
        return len(parts) > 2 and not parts[0] and not parts[-1]


def is_rule(text: str) -> bool:
    """Whether the line is empty or only part of a frame. Ask `read_row` first."""
    return bool(_FRAME_ONLY.fullmatch(text))


def weight_of(rule: str) -> int:
    return {"": EMPTY_LINE, "=": DOUBLE_RULE}.get("".join(set(rule.strip())), RULE)


def plain_text(text: str) -> str:
    """The line without what word processors, NumPy and solvers' notes add to its cells."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub("[\ufeff\u200b-\u200f\u2060]", "", text))
    return _without_tags(_without_floats(text.rstrip("\x1a")))


def read_row(text: str) -> Row | None:
    """The line's cells, however many; None for prose and rules."""
    text = _DECORATION.sub("", text)
    if cells := _between_bars(text):
        return None if set(cells) == {"-"} else Row(cells, text, spaced=True, tabled=True)
    if (fields := split_fields(text)) is not None:
        odd = sum(not is_cell(field) and not _PENCILLED.fullmatch(field) for field in fields)
        plain = odd * 4 <= sum(map(bool, fields))
        numbered = len(set(fields)) == len(fields) > 80  # a header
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


def _between_bars(text: str) -> list[str]:
    """The cells of a Markdown table's row. Its outer bars, and bold type, are optional."""
    if text.count("|") < 5:
        return []
    cells = [_label(cell.strip().replace("**", "")) for cell in text.strip().split("|")]
    cells = cells if cells[0] or cells[-1] else cells[1:-1]
    numbers = [*map(str, range(10, min(len(cells), WIDEST_ROW) + 1))]
    is_table = all(len(cell) < 2 or cell in numbers for cell in cells)
    return cells if is_table else []


def _label(field: str) -> str:
    return _ROW_LABEL.sub("", field) if len(field) > 1 else field


def delimiter_of(text: str) -> str:
    unquoted = "".join(text.split('"')[::2])
    return max(",;\t", key=lambda delimiter: (unquoted.count(delimiter), text.count(delimiter)))


def split_fields(text: str) -> list[str] | None:
    """The fields of a spreadsheet's line, empty ones too. None if it is no such line."""
    delimiter = delimiter_of(text)
    if text.count(delimiter) < 3 or re.search(rf"[\[({{]|{BAR.pattern}", text):
        return None
    groups = text.split()
    if len(groups) > 3 and all(group.count(delimiter) == len(groups) - 1 for group in groups):
        text = delimiter.join(groups)  # all the rows on one line, with spaces between them
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        if any(field.count(delimiter) > 2 for field in fields):  # the quotes are around the row
            fields = next(csv.reader([text], delimiter=delimiter, quoting=csv.QUOTE_NONE))
    except csv.Error:  # a field is far too long to be a cell
        return None
    fields = [_label(field.strip(" \t\"'")) for field in fields]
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
    is_code = "[" in text
    return [plain_cell(t) if is_code or t.lower() in _NOTHING else t for t in tokens]


def _without_floats(text: str) -> str:
    """A line of nothing but floats, as NumPy saves them, with each as the whole number it is."""
    if len(text) > 20_000 or not _FLOATS.fullmatch(text):
        return text
    numbers = [float(number) for number in text.replace(",", " ").split()]
    return " ".join(f"{n:g}" for n in numbers) if all(map(float.is_integer, numbers)) else text


def _without_tags(text: str) -> str:
    """A row of pencil marks without the signs that point some out: `*278`, `a45`, `27-8`, `u6`."""
    groups = BAR.sub(" ", text).split(maxsplit=10)
    if len(groups) == 10 and groups[0].isalpha() and not any(map(str.isupper, groups[1:])):
        del groups[0]  # the row's name
    if len(groups) != 9 or len(set(map(len, groups))) == 1 or "-1" in groups:
        return text
    bare = [_TAG.sub("", group) for group in groups]
    is_marks = all(group == "_" or (group and _PENCILLED.fullmatch(group)) for group in bare)
    if not is_marks or bare == groups or set(bare).isdisjoint(groups):
        return text
    return re.sub(r"[^\s|]*[1-9][^\s|]*", lambda group: _TAG.sub("", group[0]), text)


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
