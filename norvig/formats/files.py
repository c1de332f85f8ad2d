"""A file's family is decided once, from its name and its first lines, and holds to its end."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO, Any

from ..errors import ParseError
from ..records.chunk import Chunk
from .record.list_comments import Expander
from .record.reader import Reader
from .stream.blocks import Blocks, ask, first_block, read_blocks
from .stream.compression import decompressed
from .stream.cursor import MARKUP, Cursor
from .stream.decoding import utf8_lines
from .text.bare import read_bare

# The kinds of binary file, by their first bytes. An .xlsx or .ods workbook is a zip archive.
_BINARY = {
    b"PK\x03\x04": "zip",
    b"PK\x05\x06": "zip",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1\x15": "parquet",
    b"\x93NUMPY": "npy",
}
_HEAD = 1 << 16  # bytes, which hold a licence, a header and some rows
_MAX_COPY = 1 << 32  # bytes of a binary file that has to be copied to disk to be read
_COMMENTS = r"(?:\s*(?:#|//)[^\r\n]*(?=[\r\n]))*\s*"  # on top of a file of any family
_JSON = r'(?:\[\s*)*\{\s*"'  # `{"` or `[{"`
_DIMACS = r"(?:c.*\n\s*)*p\s+w?cnf\s+[0-9]+\s+[0-9]+"  # `p cnf 729 3240`, under its comments
_STARTS_WITH_CELLS = r'[-.0-9_*]{16}[^"\r\n]*[\r\n]'  # a 4x4 or more, and so no header
_HAS_CELLS = r"(?m)^(?!#|//)(?:[^-.0-9_*?\n]*[-.0-9_*?]){4}.*\n"  # a line with a 4x4's row or more


def read(file: IO[Any], reader: Reader) -> Iterator[Chunk]:
    """The file's chunks. A fault that ends the file, or a lack of puzzles, is its last chunk."""
    is_empty, comments = True, Expander()
    try:
        for chunk in _read_family(file, reader):
            is_empty = is_empty and not chunk
            yield comments.expanded(chunk)
        if is_empty:
            raise ParseError("no puzzles found")
    except ParseError as error:
        yield Chunk.unreadable(ParseError(error.cause, reader.name, error.line))


def _read_family(file: IO[Any], reader: Reader) -> Iterator[Chunk]:
    start = file.tell() if ask(file, "seekable") else None
    raw, blocks = first_block(read_blocks(file))
    if not raw:
        raise ParseError("the input is empty: no puzzles found")
    head, blocks = first_block(decompressed(blocks))
    if kind := next((kind for magic, kind in _BINARY.items() if head.startswith(magic)), None):
        from .binary.kinds import read_binary

        if start == 0 and head == raw and not reader.is_part:
            file.seek(0)
            yield from read_binary(kind, file, reader, read)
        else:
            with _copy(blocks) as copy:
                yield from read_binary(kind, copy, reader, read)
        return

    def warn(cause: str, lines_ahead: int) -> None:
        reader.warn(cause, cursor.line + cursor.data.count(b"\n", cursor.position) + lines_ahead)

    cursor: Cursor = Cursor(utf8_lines(blocks, warn))
    try:
        yield from _read_text(cursor, reader, ask(file, "isatty"))
    except ParseError as error:
        cursor.error = error
    if cursor.error:
        has_line = cursor.data and not cursor.error.name
        line = cursor.error.line or cursor.line
        raise ParseError(cursor.error.cause, None, line if has_line else None)


def _copy(blocks: Blocks) -> IO[bytes]:
    """The bytes in a temporary file, as libraries must seek and a pipe cannot."""
    import tempfile

    copy = tempfile.TemporaryFile()  # noqa: SIM115
    for block in blocks:
        copy.write(block)
        if copy.tell() > _MAX_COPY:
            copy.close()
            raise ParseError(f"this file expands past the limit of {_MAX_COPY >> 30} GB; unpack it")
    copy.seek(0)
    return copy


def _read_text(cursor: Cursor, reader: Reader, is_terminal: bool) -> Iterator[Chunk]:
    head = _first_lines(cursor)
    comments = re.match(_COMMENTS, head)
    body = head[comments.end() :] if comments else head
    if re.match(MARKUP, body) or (body[:1] == "<" and reader.has_extension("xml", "html")):
        from .markup import read_markup

        yield from reader.gathered(read_markup(cursor, reader))
    elif re.match(_JSON, body):
        from .data.literals import read_json
        from .data.search import Search
        from .text.free_text import grids_in

        yield from reader.gathered(read_json(cursor, Search(reader, grids_in)))
    elif re.match(_DIMACS, body):
        raise ParseError("no puzzles found: this is a DIMACS file of clauses", reader.name or "")
    elif table := _open_table(cursor, head, body, reader):
        yield from table
    else:
        yield from _read_free_text(cursor, reader, is_terminal)


def _first_lines(cursor: Cursor) -> str:
    """The lines that decide the family. On a pipe, they end with the first that could be cells."""
    head = cursor.peek(_HEAD)
    while cursor.must_wait and cursor.unread() < _HEAD and not re.search(_HAS_CELLS, head):
        cursor.fill()
        head = cursor.peek(_HEAD)
    return head[: head.rfind("\n") + 1 or None]


def _open_table(cursor: Cursor, head: str, body: str, reader: Reader) -> Iterator[Chunk] | None:
    """The table's chunks, or None if it is no table. `body` is `head` without its comments."""
    has_delimiter = re.search("[,;\t|&]", body) is not None
    is_named_as_table = reader.has_extension("csv", "tsv")
    if re.match(_STARTS_WITH_CELLS, body):
        may_be_table = has_delimiter and is_named_as_table
    else:
        may_be_table = has_delimiter or is_named_as_table
    if not may_be_table:
        return None
    from .tables.delimited import open_table

    return open_table(cursor, head, reader)


def _read_free_text(cursor: Cursor, reader: Reader, is_terminal: bool) -> Iterator[Chunk]:
    cursor.unify_newlines()
    yield from read_bare(cursor, reader)
    if cursor.has_more():
        from .text.free_text import read_text

        yield from read_text(cursor, reader, is_terminal)
