"""Saved games: which digits are the player's, and what else each program saves."""

from __future__ import annotations

import re

from ...records.columns import COMMENT, ENTRIES
from ...text.alphabets import is_blank
from ..grid.cells import Cells, Found, Grid, share_kept

SDK_HEADING = r"\[[A-Za-z ]{1,30}\]"  # [Puzzle]
_PLAYERS_SECTIONS = ("[state]", "[pencilmarks]", "[colours]", "[colors]", "[steps]")
SDK_FIELDS = {
    "#A": "author",
    "#B": "date",
    "#C": COMMENT,
    "#D": "description",
    "#H": "hash",
    "#L": "level",
    "#N": "clues",
    "#S": "publication",
    "#T": "time",
    "#U": "url",
}
_PUZZLE = r"[.0-9]{81}|^(?=.*[.0])(?:[ |]*[.0-9]){9}[ |]*$"  # on one line, or its first row
_SURELY_SDK = r"#.(?:[A-Z][^A-Z]|[0-9]|http)"  # `#AJo Doe` or `#B2006`, but not `#Diabolical`
SIMPLE_SUDOKU_MOVE = r"[IE](?:[0-9]{2}|[0-9]{4})[1-9]"  # I047
_HODOKU_WORD = r"(?<![.0-9+])(?:\+[1-9]|[.0-9]){81}(?![.0-9+])"  # 53.+6.7..., where +6 is no clue
# A line of HoDoKu's library: technique, digits, puzzle, and removed candidates such as 811.
_HODOKU_LINE = r"\s*:[0-9]{4}[^:]{0,9}:[^:]{0,20}:[.0-9+]{81,}:((?:[1-9]{3} ?)+):"
_SAVED_FRAME_TOPS = ("*---", ".---")  # of Simple Sudoku and HoDoKu


class SdkSection:
    """The part of an .sdk file under one heading. Any other text is a section without one."""

    def __init__(self, heading: str = "") -> None:
        self.is_players = heading.lower() in _PLAYERS_SECTIONS
        self.is_state = heading.lower() == "[state]"
        self.cells = ""

    def has_ended_at(self, line: str) -> bool:
        """Whether the player's part is over without a heading, as more puzzles follow it."""
        if self.is_state and len(self.cells) < 81:
            return bool(self.cells) and len(line) >= 81
        return self.is_players and re.search(_PUZZLE, line) is not None

    def read_state(self, line: str) -> str | None:
        """The game so far, if this line is the last of it."""
        if not (self.is_state and re.fullmatch("[.0-9]+", line)) or len(self.cells) >= 81:
            return None
        self.cells += line
        return self.cells if len(self.cells) == 81 else None


def sdk_metadata(comments: list[str], is_named_sdk: bool) -> list[str]:
    """The comments that are .sdk fields. Unless the file is so named, one must be unmistakable."""
    lines = [line for line in comments if line[:2] in SDK_FIELDS]
    is_sdk = is_named_sdk or any(re.match(_SURELY_SDK, line) for line in lines)
    return lines if is_sdk else []


def sdk_entries(clues: Cells, state: str) -> dict[str, str]:
    """The field `entries`, with what the `[State]` of an .sdk file adds to its clues."""
    pairs = zip(clues, state.replace("0", "."), strict=False)
    entries = "".join(digit if is_blank(clue) else "." for clue, digit in pairs)
    return {ENTRIES: entries} if entries.strip(".") else {}


def sdx_entries(rows: list[str]) -> dict[str, str]:
    """The field `entries` of an .sdx file, where `u6` is a 6 that the player has entered."""
    cells = " ".join(rows).split()
    if len(cells) != 81 or not any(cell.startswith("u") for cell in cells):
        return {}
    return {ENTRIES: "".join(cell[1] if re.fullmatch("u[1-9]", cell) else "." for cell in cells)}


def hodoku_word(text: str) -> str:
    """The word in which HoDoKu puts a + before the player's digits, or an empty string."""
    match = re.search(_HODOKU_WORD, text)
    is_uneven = match and len(set(map(len, match[0].split("+")))) > 1  # unlike signs between rows
    return match[0] if match and is_uneven else ""


def hodoku_removed(line: str) -> list[tuple[int, int]]:
    """The square and digit of each candidate that a line of HoDoKu's library has removed."""
    found = re.match(_HODOKU_LINE, line)
    triples = (map(int, triple) for triple in re.findall("[1-9]{3}", found[1] if found else ""))
    return [((row - 1) * 9 + column - 1, digit) for digit, row, column in triples]


def hodoku_entries(word: str) -> str:
    """The player's digits in a word such as `53.+6.7`, with a dot for every other square."""
    return re.sub(r"\+(.)|.", lambda cell: cell[1] or ".", word)


def without_play(found: list[Found], typed: dict[int, str]) -> list[Found]:
    """The grids, less the game and pencil marks that Simple Sudoku and HoDoKu save after each."""
    kept, place = [], 0
    while place < len(found):
        puzzle = found[place]
        kept.append(puzzle)
        place += 1
        if isinstance(puzzle, Grid):
            line_above = typed.get(puzzle.lines[0] - 1, "")
            if line_above.lstrip().startswith(_SAVED_FRAME_TOPS):
                place += _count_played(puzzle, found[place : place + 2])
    return kept


def _count_played(puzzle: Grid, following: list[Found]) -> int:
    """How many of the grids after a puzzle are its game and its pencil marks."""
    count = 0
    for number, grid in enumerate(following, 1):
        if not isinstance(grid, Grid) or share_kept(puzzle.cells, grid.cells) < 1:
            break
        has_marks = max(map(len, grid.cells)) > 1
        if has_marks:
            return number
        if number == 1 and "." in grid.cells and grid.cells != puzzle.cells:
            count = 1
    return count


def opensudoku_game(data: str) -> tuple[str, str]:
    """The clues and the player's digits in one of OpenSudoku's `data` attributes.

    A saved game has three fields for each cell, or four in version 4 and five in version 5. The
    first is always the digit, and the last says whether it is the player's to change.
    """
    version, *rest = data.split(maxsplit=2)[1:] or [""]
    if not data.startswith("version:"):
        unwrapped = "".join(data.split())
        return unwrapped if len(unwrapped) == 81 else data, ""
    fields = "".join("".join(rest).split()).split("|")
    width = int(version) if version in ("4", "5") else 3
    cells = list(zip(fields[::width], fields[width - 1 :: width], strict=False))
    clues = "".join("." if editable == "1" else digit for digit, editable in cells)
    entries = "".join(digit if editable == "1" else "." for digit, editable in cells)
    return clues or data, entries.replace("0", ".")
