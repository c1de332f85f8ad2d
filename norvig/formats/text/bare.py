"""Lines of just 81 digits and dots, which go to the kernel as the bytes they came in."""

from __future__ import annotations

from collections.abc import Iterator

from ...geometry import CLASSIC, Geometry
from ...records.chunk import Chunk
from ...records.columns import Lines
from ..grid.cells import ROUNDED_END
from ..grid.rules import NO_RULES
from ..record.reader import Reader
from ..stream.blocks import BLOCK
from ..stream.cursor import Cursor

STRIDE = 82  # bytes in a bare line, with its newline
_SAMPLE = 8 * STRIDE  # a spreadsheet rounds a whole column, so that its first lines will tell


def python_plain_lines(text: bytes, start: int, /) -> int:
    """How many lines of 81 digits and dots stand at `start`. The kernel has a faster twin.

    A line with no dot and under 14 zeros ends the count: it may be a solution or a map of regions.
    """
    for place in range(start, len(text), STRIDE):
        line = text[place : place + STRIDE]
        is_whole = line[81:] == line.translate(None, b".0123456789") == b"\n"
        if not is_whole or (b"." not in line and line.count(b"0") < 14):
            return (place - start) // STRIDE
    return (len(text) - start) // STRIDE


def read_bare(cursor: Cursor, reader: Reader) -> Iterator[Chunk]:
    """The bare lines on top of a file.

    If anything else follows them, the last is left unread, as that may be its answer or comment.
    """
    if reader.options.answers or not reader.adds_nothing(NO_RULES):
        return
    plain_lines = reader.hooks.plain_lines or python_plain_lines
    while True:
        cursor.reach(BLOCK // 2)  # so that chunks stay large
        count = plain_lines(cursor.data, cursor.position)
        is_whole_file = cursor.at_end and count * STRIDE == cursor.unread()
        if not is_whole_file:
            count -= 1  # its solution, its regions or a comment may follow
        if count <= 0:
            return
        chunk = bare_chunk(cursor, count, CLASSIC, reader.name)
        if starts_rounded(chunk):
            return
        cursor.advance(count * STRIDE, count)
        yield chunk


def bare_chunk(cursor: Cursor, count: int, geometry: Geometry, name: str | None) -> Chunk:
    """A chunk of the `count` bare lines at the cursor. The cursor does not move."""
    block = cursor.data[cursor.position : cursor.position + count * STRIDE]
    numbers = range(cursor.line, cursor.line + count)
    return Chunk(block, geometry, file=name, lines=numbers, originals=Lines(block, 81))


def starts_rounded(run: Chunk) -> bool:
    """Whether a spreadsheet may have rounded these lines, which must then be read one at a time."""
    return ROUNDED_END in run.cells[:_SAMPLE]
