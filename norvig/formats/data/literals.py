"""JSON, and the lists that Python, NumPy and MiniZinc print. Nothing is ever evaluated.

A long list of puzzles is read one element at a time.
"""

from __future__ import annotations

import json
import re
from collections.abc import Generator
from typing import Any

from ...errors import ParseError
from ...records.chunk import Chunk
from ...records.columns import FILE_COMMENT
from ..grid.clues import DIGIT_NAMES
from ..grid.comments import ListComments, is_comment
from ..grid.rules import NO_RULES
from ..grid.statements import split_tags
from ..nesting import MAX_DEPTH, TOO_DEEP
from ..record.reader import Items, Record
from ..stream.cursor import Cursor
from .json_lines import table_of
from .loose import parse_loosely
from .search import Search

MAX_VALUE = 16 << 20  # bytes; Python's objects for them take some thirty times as much
MAX_LOOSE = 1 << 17  # for one value that is not JSON, which is slower to parse
_FIRST_REACH = 4096  # bytes, which hold most records
_RUN = 1 << 18  # bytes of JSON Lines that are tried as one table
_UNCLOSED = "a bracket opened here is never closed"

_CELL_OBJECT = rf"""(?x:                # the inside of an object for one square, which is short
    (?=[^{{}}]{{0,300}} ["'](?:{"|".join(DIGIT_NAMES)})["'])  # it has a digit,
    (?: (?![.0-9]{{16}}) [^{{}}\[]      # nothing as long as a grid,
      | \[ [^\[\]]{{0,60}} \]           # and no list longer than its candidates
    ){{0,300}} \}}
)"""
_LIST_OF_PUZZLES = rf"""(?x)            # a list, as opposed to one grid, going by its first item
    \[ (?= \s{{0,200}} (?:
          \{{ (?!{_CELL_OBJECT})        # a record
        | \[ \s{{0,200}} \[             # a grid's rows
        | ["'] [^"'\n]{{26}}            # a string longer than any row
        | \[ [-0-9,\s]{{140}}           # a flat list longer than any row
        | (?: ["'] [-.0-5_*]{{16}} [^"'\n]{{0,9}} ["'], \s{{0,20}} ){{17}}  # 4x4s, and no 16x16
    ))
"""
_BETWEEN_ITEMS = re.compile(r"[\s,]+|#.*")
_ASSIGNMENT = r"[\w ]{1,80}="  # int board =
_STATEMENT_END = r"(?:[\s,;)]|[\w.]+=[^\s\[{]+)*?(?:#.*)?\n"  # , dtype=uint8);  # hard
_LONGEST_END = 200  # characters, which is more than a line of code has
_decode = json.JSONDecoder().raw_decode


def read_json(cursor: Cursor, search: Search) -> Items:
    """A file that is JSON, or JSON Lines, to its end. Comment lines may stand between values."""
    cursor.unify_newlines()
    reader, above = search.reader, ListComments()
    comments: list[str] = []  # since the last value
    next_run = 0  # the line at which to look for one
    while cursor.has_more():
        if cursor.data.startswith((b"{", b"[", b'"'), cursor.position):
            if comments:
                above.read(comments)
                comments = []
            if cursor.line >= next_run and above.rules == NO_RULES:
                lines = cursor.peek(_RUN).split("\n")[:-1]
                next_run = cursor.line + max(1, len(lines))
                if run := table_of(lines, cursor.line, above.text, reader):
                    cursor.skip("\n".join([*lines, ""]))
                    yield run
                    continue
            yield from _under(above, read_value(cursor, search, must_hold_puzzle=True))
        elif space := re.match(r"[\s,\ufeff]+", cursor.peek(64)):  # any more, next time round
            cursor.skip(space[0])
        elif (line := cursor.next_line()) is None:
            yield from cursor.wait()
        else:
            if is_comment(line):
                comments.append(line)
            else:
                cause = f"this file is JSON, and {line[:20]!r} is not; other text needs its own"
                yield Record(ParseError(cause), cursor.line)
            cursor.skip(f"{line}\n")


def _under(comments: ListComments, items: Items) -> Items:
    for item in items:
        if isinstance(item, Record):
            item.obey(comments.rules)
            if comments.text:
                item.fields.setdefault(FILE_COMMENT, comments.text)
        yield item


def read_value(cursor: Cursor, search: Search, must_hold_puzzle: bool = False) -> Items:
    """The records in the value at the cursor."""
    text = yield from _next_text(cursor)
    if text.startswith("[") and re.match(_LIST_OF_PUZZLES, text):
        yield from _read_list(cursor, search)
        _read_line_end(cursor, [])
    else:
        records = yield from _read_item(cursor, text, search, must_hold_puzzle)
        _read_line_end(cursor, records)
        yield from records


def _read_list(cursor: Cursor, search: Search, depth: int = 1) -> Items:
    if depth > MAX_DEPTH:
        raise ParseError(TOO_DEEP)
    cursor.skip("[")
    while text := (yield from _next_text(cursor)):
        if between := _BETWEEN_ITEMS.match(text):
            cursor.skip(between[0])
        elif text[0] == "]":
            cursor.skip("]")
            return
        elif text[0] == "[" and re.match(_LIST_OF_PUZZLES, text):
            yield from _read_list(cursor, search, depth + 1)
        else:
            records = yield from _read_item(cursor, text, search, must_hold_puzzle=True)
            yield from records
            if cursor.at_end and not cursor.unread():  # it was never closed, and has said so
                return
    if depth == 1:
        cause = "the list is never closed; the file may be cut short"
        yield Record(ParseError(cause), cursor.line - 1)


def _next_text(cursor: Cursor) -> Generator[Chunk, None, str]:
    """Enough of what follows to tell what it is."""
    while True:
        text = cursor.peek(_FIRST_REACH)
        if cursor.at_end or len(text) == _FIRST_REACH or text.strip("[ \t\n"):
            return text
        yield from cursor.wait()


def _read_item(
    cursor: Cursor, text: str, search: Search, must_hold_puzzle: bool
) -> Generator[Chunk, None, list[Record]]:
    line = cursor.line
    value, typed, is_json = yield from _take_value(cursor, text)
    records = search.records(value, line, must_hold_puzzle)
    if len(records) == 1 and not isinstance(value, str):
        # A string in JSON has no line break, so that any record can be made a line of JSON Lines.
        is_json_line = is_json and (isinstance(value, dict) or "\n" not in typed)
        if is_json_line and "\n" in typed:
            typed = "".join(map(str.strip, typed.split("\n")))
        records[0].original, records[0].is_json_line = typed, is_json_line
    return records


def _read_line_end(cursor: Cursor, records: list[Record]) -> None:
    """Pass what closes a statement, such as `, dtype=uint8);`. Tags there are for its puzzles."""
    if cursor.data.startswith(b"\n", cursor.position):
        cursor.advance(1, lines=1)
    elif end := re.match(_STATEMENT_END, cursor.peek(_LONGEST_END)):
        cursor.skip(end[0])
        if (rules := split_tags(end[0])[1]) != NO_RULES:
            for record in records:
                record.obey(rules)


def _take_value(cursor: Cursor, text: str) -> Generator[Chunk, None, tuple[Any, str, bool]]:
    """The value, which may be a ParseError; its text; and whether that is JSON."""
    reach = _FIRST_REACH
    while True:
        is_all = cursor.at_end and cursor.unread() <= reach
        if parsed := _parse(text, is_all):
            break
        if cursor.unread() < reach:
            yield from cursor.wait()
        elif reach < MAX_VALUE:
            reach *= 4  # so that all the tries together cost little more than the last
        else:
            raise ParseError(
                f"one value is larger than the limit of {MAX_VALUE >> 20} MB; "
                "a plain array of puzzles, or JSON Lines, may be of any length"
            )
        # A large value is not parsed again for each block that a slow pipe brings.
        while MAX_LOOSE < cursor.unread() < reach and not cursor.at_end:
            yield from cursor.wait()
        text = cursor.peek(reach)
    value, end, is_json = parsed
    cursor.skip(text[:end])
    return value, text[:end], is_json


def _parse(text: str, is_all: bool) -> tuple[Any, int, bool] | None:
    """The value at the start, where it ends, and whether it is JSON. None if it may go on."""
    try:
        return *_decode(text), True
    except RecursionError:
        raise ParseError(TOO_DEEP) from None
    except ValueError as error:
        is_json_so_far = _stopped_at_end(error, text)
    if is_json_so_far and not is_all:
        return None
    end = _next_value(text[:MAX_LOOSE])
    if parsed := parse_loosely(text[: end or MAX_LOOSE]):
        return *parsed, False
    if not (end or is_json_so_far) and len(text) > MAX_LOOSE:
        raise ParseError(f"a value that is not JSON is longer than {MAX_LOOSE:,} characters")
    if end or is_all:
        return ParseError(_UNCLOSED), end or len(text), False
    return None


def _stopped_at_end(error: ValueError, text: str) -> bool:
    """Whether the parser failed only in the text's last token, which may be incomplete."""
    rest = text[getattr(error, "pos", 0) :]
    is_in_token = "Unterminated" in str(error) or len(rest) <= len(r"\u00e9")
    return is_in_token and "\n" not in rest


def _next_value(text: str) -> int | None:
    """Where a value that was cut short ends.

    That is before the next line that opens in the same way, assigns something, or is a puzzle.
    """
    first_two = "".join(text[:40].split())[:2]  # which may be an indented line apart
    same_opening = " {0,2}" + r"\s*".join(map(re.escape, first_two))
    found = re.search(rf"\n(?:{same_opening}|{_ASSIGNMENT}|[.0-9]{{81}})", text)
    return found.start() if found else None
