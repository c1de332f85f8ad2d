"""Taking the value at the cursor, be it JSON or a looser literal. Nothing is ever evaluated."""

from __future__ import annotations

import json
import re
from collections.abc import Generator
from typing import Any

from ...errors import ParseError
from ...records.chunk import Chunk
from ..nesting import TOO_DEEP
from ..stream.cursor import Cursor
from .loose import parse_loosely
from .nested import without_loss

MAX_VALUE = 16 << 20  # bytes; Python's objects for them take some thirty times as much
MAX_LOOSE = 1 << 17  # for one value that is not JSON, which is slower to parse
_FIRST_REACH = 4096  # bytes, which hold most records
_UNCLOSED = "a bracket opened here is never closed"
_ASSIGNMENT = r"[\w ]{1,80}="  # int board =
_decode = json.JSONDecoder(object_pairs_hook=without_loss).raw_decode


def next_text(cursor: Cursor) -> Generator[Chunk, None, str]:
    """Enough of the text at the cursor to tell what starts there."""
    while True:
        text = cursor.peek(_FIRST_REACH)
        if cursor.at_end or len(text) == _FIRST_REACH or text.strip("[ \t\n"):
            return text
        yield from cursor.wait()


def take_value(cursor: Cursor, text: str) -> Generator[Chunk, None, tuple[Any, str, bool]]:
    """Move past the value that `text` starts. Returns it, its text, and whether it is JSON."""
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
    if first_two == "{{":  # in C, the grids within an array open as the array does
        same_opening = _ASSIGNMENT
    found = re.search(rf"\n(?:{same_opening}|{_ASSIGNMENT}|[.0-9]{{81}})", text)
    return found.start() if found else None
