"""OpenSudoku's XML and our own sheets and pictures, whose puzzles are in attributes."""

from __future__ import annotations

from collections.abc import Iterator
from html.parser import HTMLParser

from ..errors import ParseError
from ..records.chunk import Chunk
from ..records.columns import ENTRIES
from .data.search import Search
from .data.syntax import MAX_VALUE
from .grid.statements import rules_in
from .record.reader import Reader, Record
from .stream.cursor import Cursor
from .text.free_text import grids_in
from .text.games import opensudoku_game

_PUZZLE_ATTRIBUTES = ("cells_data", "data")


class _Tags(HTMLParser):
    """Collects a record for each tag that has a puzzle among its attributes."""

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.search = Search(reader, grids_in)
        self.names = [reader.options.puzzle_field or name for name in _PUZZLE_ATTRIBUTES]
        self.records: list[Record] = []
        self.outer: dict[str, str] = {}  # the attributes of the tags around, which may state rules

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        fields = {name.removeprefix("data-"): value or "" for name, value in attrs}
        fields.pop("command_stack", None)  # OpenSudoku's undo history
        data = [fields.pop(name) for name in self.names if name in fields]
        if not data:
            self.outer |= fields
            for value in fields.values() if tag != "path" else ():  # a path's numbers are a drawing
                self.search.unread.check(value, self.getpos()[0], f"in a <{tag}> tag")
            return
        clues, entries = opensudoku_game(data[0])
        if entries.strip(".0"):
            fields[ENTRIES] = entries
        for record in self.search.records(clues, self.getpos()[0]):
            record.fields = fields
            if tag not in ("figure", "g"):  # ours, whose rules are tags beside the puzzle
                record.obey(rules_in(self.outer | fields))
            self.records.append(record)

    def handle_data(self, data: str) -> None:
        self.search.unread.check(data, self.getpos()[0], "between tags")

    def handle_comment(self, data: str) -> None:
        self.search.unread.check(data, self.getpos()[0], "in a comment")


def read_markup(cursor: Cursor, reader: Reader) -> Iterator[Record | Chunk]:
    """The records of an XML, HTML or SVG file."""
    tags, open_tag = _Tags(reader), ""
    cursor.unify_newlines()
    try:
        while cursor.has_more():
            text = cursor.peek(cursor.unread())
            cursor.skip(text)
            # Feed only whole tags, as versions of the parser differ over the rest.
            whole, end, open_tag = (open_tag + text).rpartition(">")
            tags.feed(whole + end)
            yield from tags.records
            tags.records.clear()
            if len(open_tag) + len(tags.rawdata) > MAX_VALUE:
                raise ParseError(f"one tag is larger than the limit of {MAX_VALUE >> 20} MB")
            yield from cursor.wait()
        tags.close()  # newer versions hold input back until now
    except AssertionError as error:  # that is how the parser refuses a declaration
        raise ParseError(f"the markup cannot be parsed ({error})") from error
    yield from tags.records
    if "<" in open_tag:
        line = cursor.line - open_tag.partition("<")[2].count("\n")
        yield Record(
            ParseError("a tag opened here is never closed; the file may be cut short"), line
        )
