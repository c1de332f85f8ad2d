"""A window on the lines of a text, which every family of text reads through."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...errors import ParseError
from ...records.chunk import PAUSE, Chunk
from .blocks import Blocks

MARKUP = r"(?i)\s*<(?:\?xml|opensudoku|!doctype|html|svg)"  # how XML, HTML or SVG starts
MAX_LINE = 1 << 20  # far above the 15,625 slots of a 25x25's pencil marks


class Cursor:
    """A window on lines of UTF-8. `data[position:]` is unread, and starts on line number `line`."""

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks
        self.data = b""
        self.position = 0
        self.line = 1
        self.at_end = False  # nothing follows the window
        self.must_wait = False  # what follows the window has yet to arrive, as on a pipe
        self.error: ParseError | None = None  # why the text ended early

    @classmethod
    def of(cls, text: str) -> Cursor:
        """A cursor on a text that is already in memory."""
        return cls(iter([_with_lf(f"{text}\n".encode(errors="replace"))]))

    def unify_newlines(self) -> None:
        """Make every line from here on end in LF. Tables alone keep the endings as typed."""
        self.data, self.position = _with_lf(self.data[self.position :]), 0
        self.blocks = map(_with_lf, self.blocks)

    def unread(self) -> int:
        """How many bytes of the window lie ahead."""
        return len(self.data) - self.position

    def fill(self) -> None:
        """Add a block to the window, or learn that the next must be waited for."""
        try:
            block = next(self.blocks, None)
        except ParseError as error:
            block, self.error = None, error
        self.at_end, self.must_wait = block is None, block == b""
        if block:
            self.data, self.position = self.data[self.position :] + block, 0

    def has_more(self) -> bool:
        return not self.at_end or self.unread() > 0

    def reach(self, length: int) -> None:
        """Have this many unread bytes in the window, as far as they can be had without waiting."""
        while self.unread() < length and not (self.at_end or self.must_wait):
            self.fill()

    def peek(self, length: int) -> str:
        """Up to this many bytes of unread text."""
        self.reach(length)
        return self.data[self.position : self.position + length].decode(errors="ignore")

    def wait(self) -> Iterator[Chunk]:
        """Fill the window. If that means waiting, first yield a pause, so that results come out."""
        if self.must_wait:
            yield PAUSE
        if not self.at_end:
            self.fill()

    def advance(self, length: int, lines: int) -> None:
        """Move past `length` bytes, which hold this many lines."""
        self.position += length
        self.line += lines

    def skip(self, text: str) -> None:
        """Move past this text, which `peek` gave."""
        self.position += len(text.encode())
        self.line += text.count("\n")

    def skip_empty_rows(self, leaving: int) -> None:
        """Move past the lines of nothing but delimiters that start here, but for the last few."""
        empty = re.compile(rb'[,;"\t \n]*\n').match(self.data, self.position)
        passed = empty[0].split(b"\n")[:-leaving] if empty else []
        self.skip(b"\n".join([*passed, b""]).decode())

    def next_line(self) -> str | None:
        """The line at the cursor, without moving. None if its end is not in the window yet."""
        end = self.data.find(b"\n", self.position, self.position + MAX_LINE + 1)
        if end >= 0:
            return self.data[self.position : end].decode()
        if self.unread() > MAX_LINE:
            raise line_too_long()
        return None


def line_too_long() -> ParseError:
    return ParseError(f"a line is longer than the limit of {MAX_LINE:,} characters")


def _with_lf(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
