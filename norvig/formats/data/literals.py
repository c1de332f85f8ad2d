"""The records in JSON and in printed lists. A list of puzzles is read one item at a time.

A generator here yields `PAUSE` before it waits for more input, and returns its result.
"""

from __future__ import annotations

import re
from collections.abc import Generator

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
from .nested import UNPAIRED
from .search import Search
from .syntax import next_text, take_value

_RUN = 1 << 18  # bytes of JSON Lines that are tried as one table
_LONGEST_ITEM = 1 << 14  # bytes, in which to look for the item after a broken one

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
_BETWEEN_ITEMS = re.compile(r"[\s,]+|((?:#|//).*)")
_COMMENT = r"(?:^|\s)((?:#|//|%).*)"  # on a line of a value that is not JSON
_OPENING = r"""\{\s*["'][^"']{0,40}["']|\[\s*\[|\["""  # of an item: `{"id"`, `[[` or `[`
_PIECE = r"""(?x)                       # what a lost bracket leaves where an item should start
      ["'] [^"']{0,40} ["'] \s* :       # a key
    | -? [0-9]{1,2} \b | [}:]           # a cell or a stray sign
"""
_ROW = r"\[[^\[\]]*\]"
# What is left of a grid that a lost bracket has closed too soon.
_LAST_ROWS = r"(?:,\s*\[[^\[\]]{0,130}\]){1,24}[\s,]*\]"
_STATEMENT_END = r"(?:[\s,;)]|[\w.]+=[^\s\[{]+)*?(?:#.*)?\n"  # , dtype=uint8);  # hard
_LONGEST_END = 200  # characters, which is more than a line of code has


def read_json(cursor: Cursor, search: Search) -> Items:
    """The records of a JSON or JSON Lines file. Comment lines may stand between its values."""
    cursor.unify_newlines()
    reader, above = search.reader, ListComments()
    comments: list[str] = []  # since the last value
    next_run = 0  # the line at which to try again to read many lines as one table
    is_after_error = (
        False  # whether the last value or line was reported, and this may be the rest of it
    )
    has_faults = False  # after one, closing brackets that stand alone are its doing
    while cursor.has_more():
        if cursor.data.startswith((b"{", b"[", b'"'), cursor.position):
            if comments:
                above.read(comments)
                search.unread.check_comments()
                comments, above.unused = [], NO_RULES
            if cursor.line >= next_run and above.rules == NO_RULES:
                lines = cursor.peek(_RUN).split("\n")[:-1]
                next_run = cursor.line + max(1, len(lines))
                if run := table_of(lines, cursor.line, above.text, reader):
                    cursor.skip("\n".join([*lines, ""]))
                    yield from reader.with_titles(run, NO_RULES)
                    continue
            is_rest = is_after_error and _is_within_value(cursor)
            for item in _under(above, read_value(cursor, search, must_hold_puzzle=True)):
                is_after_error = _is_error(item)
                has_faults |= is_after_error
                if not (is_rest and is_after_error):
                    yield item
        elif space := re.match(
            r"[\s,\ufeff]+", cursor.peek(64)
        ):  # a longer stretch takes several turns
            cursor.skip(space[0])
        elif (line := cursor.next_line()) is None:
            yield from cursor.wait()
        else:
            if is_comment(line):
                comments.append(line)
                search.unread.add_comment(line, cursor.line)
            elif has_faults and not line.strip("]}, \t"):
                pass
            elif not (is_after_error and _is_within_value(cursor)):
                cause = f"this file is JSON, and {line[:20]!r} is not; other text needs its own"
                is_after_error = True
                yield Record(ParseError(cause), cursor.line)
            cursor.skip(f"{line}\n")
    above.read(comments)
    search.unread.check_comments()
    reader.warn_of_unused(above.unused, cursor.line - 1)


def _is_error(item: Record | Chunk) -> bool:
    return isinstance(item, Record) and isinstance(item.grid, ParseError)


def _is_within_value(cursor: Cursor) -> bool:
    """Whether the cursor is in the remains of a broken value, and not at a new record."""
    text = cursor.peek(80)
    starts_line = cursor.data.endswith(b"\n", 0, cursor.position) or not cursor.position
    is_record = text.startswith("{") or re.search("[.0-9]{16}", text)
    return not is_record and (not starts_line or text.startswith(("]", "}")))


def _under(comments: ListComments, items: Items) -> Items:
    """The items, with the rules and the text of the comments above them."""
    for item in items:
        if isinstance(item, Record):
            item.obey(comments.rules)
            if comments.text:
                item.fields.setdefault(FILE_COMMENT, comments.text)
        yield item


def read_value(cursor: Cursor, search: Search, must_hold_puzzle: bool = False) -> Items:
    """The records in the value at the cursor."""
    text = yield from next_text(cursor)
    if text.startswith("[") and re.match(_LIST_OF_PUZZLES, text):
        yield from _read_list(cursor, search)
        _read_line_end(cursor, search, [])
    else:
        records = yield from _read_item(cursor, text, search, must_hold_puzzle)
        is_broken = any(map(_is_error, records))
        if is_broken and (rest := re.match(_LAST_ROWS, cursor.peek(_LONGEST_ITEM))):
            cursor.skip(rest[0])
        _read_line_end(cursor, search, records)
        yield from records


def _read_list(cursor: Cursor, search: Search, depth: int = 1) -> Items:
    """The records of a list of puzzles, one item at a time, so that it may be of any length."""
    if depth > MAX_DEPTH:
        raise ParseError(TOO_DEEP)
    cursor.skip("[")
    opening = ""  # how its first item starts
    is_reported = False  # whether the last item was an error
    while text := (yield from next_text(cursor)):
        if between := _BETWEEN_ITEMS.match(text):
            if between[1]:
                search.unread.add_comment(between[1], cursor.line)
            cursor.skip(between[0])
        elif text[0] == "]":
            cursor.skip("]")
            search.unread.check_comments()
            return
        elif text[0] == "[" and re.match(_LIST_OF_PUZZLES, text):
            yield from _read_list(cursor, search, depth + 1)
        elif opening and (
            re.match(_PIECE, text) or (opening == "[[" and re.match(_ROW, text[:99]))
        ):
            if not is_reported:
                yield Record(ParseError(UNPAIRED), cursor.line)
            if not (yield from _skip_to_item(cursor, opening)):
                return
        else:
            if not opening and (start := re.match(_OPENING, text)):
                opening = "".join(start[0].split())
            records = yield from _read_item(cursor, text, search, must_hold_puzzle=True)
            is_reported = any(map(_is_error, records))
            yield from records
            if (
                cursor.at_end and not cursor.unread()
            ):  # the item was never closed, which is already reported
                return
    if depth == 1 and not is_reported:  # a broken item may have taken the closing bracket
        cause = "the list is never closed; the file may be cut short"
        yield Record(ParseError(cause), cursor.line - 1)


def _skip_to_item(cursor: Cursor, opening: str) -> Generator[Chunk, None, bool]:
    """Move past a broken item, to the next that starts as the list's first did. False if none does.

    A broken item with no other after it is the list's last, if it is no longer than one may be.
    """
    next_item = r",\s*(?=" + r"\s*".join(map(re.escape, opening)) + ")"
    while not (found := re.search(next_item, text := cursor.peek(_LONGEST_ITEM))):
        if cursor.unread() >= _LONGEST_ITEM:
            raise ParseError("the rest of this broken list was not read")
        if cursor.at_end:
            if len(re.findall("[.0-9]{36,}", text)) > 2:  # more than a puzzle and its answer
                raise ParseError("the rest of this broken list was not read")
            cursor.skip(text)
            return False
        yield from cursor.wait()
    cursor.skip(text[: found.end()])
    return True


def _read_item(
    cursor: Cursor, text: str, search: Search, must_hold_puzzle: bool
) -> Generator[Chunk, None, list[Record]]:
    """Move past one value, and return its records."""
    line = cursor.line
    value, typed, is_json = yield from take_value(cursor, text)
    may_be_deep = typed.count("[") + typed.count("{") > MAX_DEPTH
    records = search.records(value, line, must_hold_puzzle, may_be_deep)
    if not is_json:
        for number, part in enumerate(typed.split("\n"), line):
            if comment := re.search(_COMMENT, part):
                search.unread.add_comment(comment[1], number)
        search.unread.check_comments()
    if len(records) == 1 and not isinstance(value, str):
        # A string in JSON has no line break, so that any record can be made a line of JSON Lines.
        is_json_line = is_json and (isinstance(value, dict) or "\n" not in typed)
        if is_json_line and "\n" in typed:
            typed = "".join(map(str.strip, typed.split("\n")))
        records[0].original, records[0].is_json_line = typed, is_json_line
    return records


def _read_line_end(cursor: Cursor, search: Search, records: list[Record]) -> None:
    """Move past the end of a statement, such as `, dtype=uint8);`. Its tags apply to them."""
    if cursor.data.startswith(b"\n", cursor.position):
        cursor.advance(1, lines=1)
    elif comma := re.match(r" *, *(?=[\[{])", cursor.peek(_LONGEST_END)):  # another value follows
        cursor.skip(comma[0])
    elif end := re.match(_STATEMENT_END, cursor.peek(_LONGEST_END)):
        search.unread.check(end[0].partition("#")[2], cursor.line, "in a remark")
        cursor.skip(end[0])
        if (rules := split_tags(end[0])[1]) != NO_RULES:
            for record in records:
                record.obey(rules)
