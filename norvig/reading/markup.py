"""OpenSudoku's XML and our own printed sheets, whose puzzles are in the attributes of tags."""

from __future__ import annotations

from collections.abc import Iterator
from html.parser import HTMLParser

from ..errors import ParseError
from .batch import Record
from .decoding import Cursor
from .literals import MAX_VALUE

_PUZZLE_ATTRIBUTES = ("cells_data", "data")


class _Tags(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.games: list[tuple[str, Record, int]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        fields = {name: value or "" for name, value in attrs if name != "command_stack"}
        if data := [fields.pop(name) for name in _PUZZLE_ATTRIBUTES if name in fields]:
            self.games.append((_clues(data[0]), Record(fields=fields), self.getpos()[0]))


def games(cursor: Cursor) -> Iterator[tuple[str, Record, int]]:
    """The text, the other attributes and the line of each puzzle in the rest of the file."""
    tags, lines_before = _Tags(), cursor.line - 1
    while cursor.unread() or cursor.fill():
        try:
            tags.feed(cursor.advance(len(cursor.text)))
        except AssertionError as error:  # that is how the parser refuses a declaration
            raise ParseError(f"the markup is damaged ({error})") from error
        yield from ((text, record, lines_before + line) for text, record, line in tags.games)
        tags.games.clear()
        if len(tags.rawdata) > MAX_VALUE:
            raise ParseError(f"one tag is larger than the limit of {MAX_VALUE >> 20} MB")
    if tags.rawdata.lstrip().startswith("<"):
        cursor.line = lines_before + tags.getpos()[0]
        raise ParseError("a tag opened here is never closed; the file may be cut short")


def _clues(data: str) -> str:
    """A saved game has three fields for each cell, or four in version 4 and five in version 5.

    The first is always the digit, and the last says whether it is the player's to change.
    """
    version, *rest = data.split(maxsplit=2)[1:] or [""]
    if not data.startswith("version:"):
        unwrapped = "".join(data.split())
        return unwrapped if len(unwrapped) == 81 else data
    fields = "".join("".join(rest).split()).split("|")
    width = int(version) if version in ("4", "5") else 3
    cells = zip(fields[::width], fields[width - 1 :: width], strict=False)
    return "".join("." if editable == "1" else digit for digit, editable in cells) or data
