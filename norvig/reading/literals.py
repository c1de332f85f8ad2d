"""Bracketed text to Python values: JSON, and the lists that Python and NumPy print.

Nothing is ever evaluated. A long list of puzzles is read one element at a time.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from math import isqrt
from typing import Any, NamedTuple

from ..errors import ParseError
from .batch import PAUSE, Batch
from .bulk import Loops
from .decoding import Cursor
from .rows import is_cell, split_tokens

MAX_VALUE = 16 << 20
MAX_LOOSE = 1 << 17  # for one value that is not JSON, which is slower to parse
MAX_DEPTH = 32
TOO_DEEP = f"brackets nest deeper than the limit of {MAX_DEPTH}"
_UNPAIRED = "the brackets here do not pair up"

# A line that opens a value, perhaps as `board = np.array(`. A flat list is read as a row.
_OPENING = re.compile(
    r"""[ \t]{0,200}(?:[\w .:\[\],]{1,80}=[ ]?)?(?:[\w.]{1,20}\()?[ ]?"""
    r"""(?=\{\s{0,200}["'}]|\[[ \t]{0,20}(?:[\[{\n#]|["'][^"'\n]{4}))"""
    r"(?!.{0,80}\sfor\s\w{1,20}\sin\s)"  # not a comprehension
)
_LIST_OF_PUZZLES = re.compile(
    r"""\[(?=\s{0,200}(?:\{|\[\s{0,200}\[|["'][^"'\n]{26}|\[[-0-9,\s]{140}"""
    r"""|(?:["'][-.0-5_*]{16}[^"'\n]{0,9}["'],\s{0,20}){17}))"""  # too many to be one grid's rows
)
# One flat list over several lines, as NumPy and MiniZinc write a grid.
_CELLS = r"[-\w.,|' \t]"
_WRAPPED = re.compile(
    r"(?:[^\[\n]{0,80}[=(,] ?| {0,9})"
    rf"(?=\[(\|{_CELLS}{{0,2000}}|{_CELLS}{{0,200}}(?:\n{_CELLS}{{1,200}}){{1,99}}\n?)\])"
)
_BETWEEN = re.compile(r"(?:[\s,]+|#[^\n]*\n)*")
_LAST_ROWS = re.compile(r"(?:[\s,]{0,200}\[[^\[\]]{0,2000}\]){0,25}[\s,]{0,200}\]")
_TOKEN = re.compile(r""""[^"\n]*"?|'[^'\n]*'?|#[^\n]*|[\[\]{}=]|[^\s\[\]{}()=,:|"'#]+""")
_ROUNDED = bytes.maketrans(b"[{]}", b"(())")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


class Value(NamedTuple):
    value: Any  # or a ParseError
    line: int
    text: str | None = None


class _Unclosed(Exception):
    """A value stops, at this position in the text, without its closing bracket."""


def opens_value(cursor: Cursor) -> bool:
    """Whether a bracketed value starts on this line. If so, move to its bracket."""
    if "[" in cursor.text[cursor.position : cursor.position + 100]:
        cursor.look_ahead(4096)  # to the end of a wrapped list
    match = _OPENING.match(cursor.text, cursor.position)
    if not match and (wrapped := _WRAPPED.match(cursor.text, cursor.position)):
        cells = split_tokens(f"[{wrapped[1]}")
        is_grid = isqrt(len(cells)) ** 2 == len(cells) >= 16 and all(map(is_cell, cells))
        match = wrapped if is_grid else None
    if match:
        cursor.advance(match.end())
    return bool(match)


def values(cursor: Cursor, loops: Loops | None) -> Iterator[Value | Batch]:
    """The value at the cursor, or each of its elements, if it is a list of puzzles."""
    depth = 0
    while _skip_to_value(cursor):
        first = cursor.text[cursor.position]
        if _LIST_OF_PUZZLES.match(cursor.text, cursor.position) or (depth and first == "]"):
            depth += 1 if first == "[" else -1
            cursor.position += 1
            if depth > MAX_DEPTH:
                raise ParseError(TOO_DEEP)
        elif depth and first in "\"'" and loops and (batch := loops.strings()):
            yield batch
        elif first in "[{\"'":
            yield _value(cursor)
            yield from [PAUSE] if cursor.unread() < 8 and not cursor.ready() else []
        else:
            return
        if not depth or (cursor.at_end and not cursor.unread()):
            return
    yield Value(ParseError("the list is never closed; the file may be cut short"), cursor.line - 1)


def _skip_to_value(cursor: Cursor) -> bool:
    """Move past commas and space, and see enough of what follows to tell what it is."""
    while True:
        cursor.look_ahead(1024)
        between = _BETWEEN.match(cursor.text, cursor.position)
        cursor.advance(between.end() if between else cursor.position)
        ahead = cursor.look_ahead(1024)
        if ahead.strip("[ \t\n") or len(ahead) == 1024 or not cursor.fill():
            return cursor.unread() > 0


def _value(cursor: Cursor) -> Value:
    while True:
        try:
            value, end = _parse(cursor.text, cursor.position)
        except _Unclosed as unclosed:
            end = unclosed.args[0]
            if end == len(cursor.text) and _read_on(cursor):
                continue
            value = ParseError("a bracket opened here is never closed")
        if _ends_in_spilled_row(value):
            rest = _LAST_ROWS.match(cursor.text, end)
            value, end = ParseError(_UNPAIRED), rest.end() if rest else end
        line, text = cursor.line, cursor.advance(end)
        return Value(value, line, None if isinstance(value, str) else text)


def _ends_in_spilled_row(value: Any) -> bool:
    """Where a row has lost its `[`, its cells spill into the grid, and its `]` ends the grid."""
    if not (isinstance(value, list) and value and isinstance(value[0], list)):
        return False
    width = len(value[0])
    return 3 < width < len(value) and not any(isinstance(x, list | dict) for x in value[-width:])


def _read_on(cursor: Cursor) -> bool:
    """Widen the window by steps until the value may close in it. False if there is no more."""
    before = cursor.unread()
    while not cursor.at_end:
        if cursor.unread() >= MAX_VALUE:
            raise ParseError(
                f"one value is larger than the limit of {MAX_VALUE >> 20} MB; "
                "a plain array of puzzles, or JSON Lines, may be of any length"
            )
        wanted = min(4 * cursor.unread(), MAX_VALUE)
        cursor.fill()
        cursor.look_ahead(wanted)
        if cursor.unread() < MAX_LOOSE or _may_close(cursor.text[cursor.position :]):
            break
    return cursor.unread() > before


def _may_close(text: str) -> bool:
    """Whether the first bracket has a partner. Far quicker than parsing to find out."""
    inside = text.encode("ascii", "ignore").translate(_ROUNDED, _NOT_BRACKETS)[1:]
    for _ in range(MAX_DEPTH):
        inside = inside.replace(b"()", b"")
    return inside.startswith(b")")


def _parse(text: str, start: int) -> tuple[Any, int]:
    if text[start] == "'":  # JSON would refuse it, and takes long to say where
        return _parse_loosely(text, start)
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except RecursionError:
        raise ParseError(TOO_DEEP) from None
    except ValueError as error:
        stopped = getattr(error, "pos", start)
        runs_on = "Unterminated" in str(error) and text.find("\n", stopped) < 0
        if (len(text) - stopped < 8 or runs_on) and len(text) - start > MAX_LOOSE:
            raise _Unclosed(len(text)) from None
    return _parse_loosely(text, start)


def _parse_loosely(text: str, start: int) -> tuple[Any, int]:
    """Brackets, quoted strings and bare words; commas and colons are optional."""
    stack: list[list[Any]] = [[]]
    awaited: list[str] = []  # the closing bracket of each list and object that is open
    paired = True
    for match in _TOKEN.finditer(text, start):
        token = match[0]
        if match.end() - start > MAX_LOOSE:
            raise ParseError(f"a value that is not JSON is longer than {MAX_LOOSE:,} characters")
        if match.start() > start and (resume := _next_record(text, start, match)):
            raise _Unclosed(resume)
        if token in ("[", "{"):
            stack.append([])
            awaited.append("]" if token == "[" else "}")
            if len(stack) > MAX_DEPTH:
                raise ParseError(TOO_DEEP)
        elif token in ("]", "}"):
            paired &= _close(token, stack, awaited)
        elif not token.startswith(("#", "=", "array", "np.a", "np.i", "np.u", "np.f")):
            stack[-1].append(_atom(token))
        if len(stack) == 1 and match.end() < len(text):
            return stack[0][0] if paired else ParseError(_UNPAIRED), match.end()
    raise _Unclosed(len(text))


def _close(bracket: str, stack: list[list[Any]], awaited: list[str]) -> bool:
    """End the innermost list or object, and say whether this was the bracket for it.

    After a wrong bracket, the braces decide where the object ends, so that the next one survives.
    """
    paired = bracket == awaited[-1]
    while paired or (bracket == "}" and bracket in awaited):
        items, closed = stack.pop(), awaited.pop()
        keyed = dict(zip(map(str, items[::2]), items[1::2], strict=False))
        stack[-1].append(items if closed == "]" else keyed)
        if closed == bracket:
            break
    return paired


def _atom(token: str) -> int | str | None:
    if token[0] in "\"'":
        return token.strip(token[0]).replace("\\n", "\n")
    if token.lower() in ("none", "null", "nan"):
        return None
    return int(float(token)) if re.fullmatch(r"-?[0-9]{1,9}(\.0*)?", token) else token


def _next_record(text: str, start: int, match: re.Match[str]) -> int | None:
    """If this token shows that the value was cut short, the start of the token's line."""
    token, place = match[0], match.start()
    grid = len(token) > 60 and token[0] not in "\"'#"
    if token not in ("=", "{", "[") and not grid:
        return None
    line = text.rfind("\n", max(start, place - 100), place) + 1
    if not line or token == "=" or grid:
        return line
    column = start - text.rfind("\n", max(0, start - 100), start) - 1
    same_opening = (
        "".join(text[place : place + 20].split())[:2]
        == "".join(text[start : start + 20].split())[:2]
    )
    return line if same_opening and place - line <= min(column, 100) else None
