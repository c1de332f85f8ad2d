"""Decode: from a file of any common compression, encoding and line ending to numbered lines."""

from __future__ import annotations

import codecs
import io
import select
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, Any

from ..errors import ParseError
from .batch import STRIDE, Batch
from .compression import decompressed

BLOCK = 4096 * STRIDE  # so that a plain list is read in whole lines, and never copied
MAX_LINE = 1 << 20

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]

LineCounter = Callable[[bytes, int], int]


def plain_lines(text: bytes, start: int, /) -> int:
    """How many lines of 81 digits and dots stand at `start`. The kernel has a faster twin.

    A line with no dot and under 14 zeros ends the count: it may be a solution or a map of regions.
    """
    for place in range(start, len(text), STRIDE):
        line = text[place : place + STRIDE]
        is_whole = line[81:] == line.translate(None, b".0123456789") == b"\n"
        if not is_whole or (b"." not in line and line.count(b"0") < 14):
            return (place - start) // STRIDE
    return (len(text) - start) // STRIDE


class Cursor:
    """A window on a file. `text[position:]` is unread, and starts on line number `line`.

    After the window come the `raw` bytes, which are decoded only if they are not plain lines.
    """

    def __init__(
        self, source: IO[Any] | str, name: str | None = None, count_plain: LineCounter = plain_lines
    ) -> None:
        self.name, self.count_plain = name, count_plain
        self.text, self.position, self.line, self.raw = "", 0, 1, b""
        self.at_end = False
        self.interactive = _ask(source, "isatty")
        self._pipe = None if isinstance(source, str) or _ask(source, "seekable") else source
        self._decoder: codecs.IncrementalDecoder | None = None
        self._newlines = io.IncrementalNewlineDecoder(None, translate=True)
        self._blocks = _until_binary(self._narrow_blocks(source))
        self._last_newline = -1
        self._damage: ParseError | None = None

    def unread(self) -> int:
        return len(self.text) - self.position

    def ready(self) -> bool:
        """Whether `fill` would return without waiting for a person or another program."""
        if self._pipe is None or b"\n" in self.raw:
            return True
        try:
            return bool(select.select([self._pipe], [], [], 0.002)[0])
        except (OSError, TypeError, ValueError):  # not a real file, or Windows
            return False

    def take_plain(self) -> Batch:
        """Once the window is used up: the plain lines that come next, as the bytes they came in."""
        if self.unread():
            return Batch()
        self._read_block()
        if self.raw[81:83] == b"\r\n":
            self.raw = self.raw.replace(b"\r\n", b"\n")
        count, first = self.count_plain(self.raw, 0), self.line
        lines, self.raw = self.raw[: count * STRIDE], self.raw[count * STRIDE :]
        self.line += count
        return Batch(lines, self.name, range(first, self.line))

    def fill(self) -> bool:
        """Add to the window: whole lines, unless one is very long. False if there is no more."""
        self._read_block()
        stop = self.raw.rfind(b"\n") + 1 or len(self.raw)
        data, self.raw, self.at_end = self.raw[:stop], self.raw[stop:], not self.raw
        if self._decoder is None and not data.isascii():
            whole_characters = data.rstrip(bytes(range(128, 256)))
            self._decoder = _decoder(_encoding(whole_characters, _NARROW))
        text = self._decoder.decode(data) if self._decoder else data.decode()
        self.text, self.position = self.text[self.position :] + self._newlines.decode(text), 0
        self._last_newline = self.text.rfind("\n")
        return not self.at_end

    def look_ahead(self, length: int, until: str = "") -> str:
        """Up to this much unread text. It waits for more only `until` it has seen that symbol."""
        with suppress(ParseError):  # it is raised again when the text before it has been read
            while self.unread() < length and not self.at_end:
                if self.text.find(until, self.position) >= 0 and not self.ready():
                    break
                self.fill()
        return self.text[self.position : self.position + length]

    def has_line(self) -> bool:
        """Whether the window holds a whole line, or as much as a line may be."""
        return self.position <= self._last_newline or self.unread() > MAX_LINE

    def take_line(self) -> str:
        end = self.text.find("\n", self.position, self.position + MAX_LINE + 1)
        if end < 0:
            raise ParseError(f"a line is longer than the limit of {MAX_LINE:,} characters")
        return self.advance(end + 1)[:-1]

    def advance(self, position: int) -> str:
        """Move to this position in the window, and return the text that was passed."""
        passed, self.position = self.text[self.position : position], position
        self.line += passed.count("\n")
        return passed

    def _read_block(self) -> None:
        if b"\n" in self.raw:
            return
        if self._damage:
            raise self._damage
        try:
            self.raw += next(self._blocks, b"")
        except ParseError as error:
            self._damage = error
            raise

    def _narrow_blocks(self, source: IO[Any] | str) -> Iterator[bytes]:
        """The source as bytes in which ASCII stands for itself. Other text is turned to UTF-8."""
        if isinstance(source, str) or isinstance(source.read(0), str):
            texts = iter([source]) if isinstance(source, str) else _text_blocks(source)
        else:
            blocks = decompressed(_byte_blocks(source), BLOCK)
            head = next(blocks, b"")
            sample = head[: min(len(head), 1024) // 4 * 4]  # whole characters of any width
            encoding = _encoding(sample, _NARROW + _WIDE) if b"\0" in sample else None
            if encoding not in _WIDE:
                yield from chain([head.removeprefix(codecs.BOM_UTF8)], blocks)
                return
            texts = map(_decoder(encoding).decode, chain([head], blocks))
        self._decoder = _decoder("utf_8")
        yield next(texts, "").removeprefix("\ufeff").encode(errors="surrogatepass")
        yield from (text.encode(errors="surrogatepass") for text in texts)


def _encoding(sample: bytes, choices: list[str]) -> str:
    """Of the encodings that can decode the sample, the one that makes it most like puzzles."""
    from charset_normalizer import from_bytes

    def share_of_ascii(text: str) -> float:
        return len(text.replace("\0", "").encode("ascii", "ignore")) / (len(text) + 1)

    # The library's own ranking expects prose, and to it any list of puzzles is a mess.
    matches = from_bytes(sample, cp_isolation=choices, threshold=float("inf"))
    best = max(matches, key=lambda match: share_of_ascii(str(match)), default=None)
    return best.encoding if best else "utf_8"


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    return codecs.getincrementaldecoder(encoding)("replace")


def _byte_blocks(file: IO[bytes]) -> Iterator[bytes]:
    is_seekable = _ask(file, "seekable")
    read = file.read if is_seekable else getattr(file, "read1", file.read)
    while block := read(BLOCK):
        # After a title, this brings the blocks back in step with the lines.
        yield block + file.readline(STRIDE) if is_seekable and block[-1:] != b"\n" else block


def _text_blocks(file: IO[str]) -> Iterator[str]:
    read = file.read if _ask(file, "seekable") else file.readline
    try:
        yield from iter(lambda: read(BLOCK), "")
    except UnicodeError as error:
        raise ParseError(f"{error}; pass a path or a binary file instead") from error


def _until_binary(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The blocks that hold something, up to any zero byte, and a newline to end the last line."""
    last = b"\n"
    for number, block in enumerate(filter(None, blocks)):
        last, zero, _ = block.partition(b"\0")
        if zero and not number and len(last) < 1024:
            raise ParseError("this is a binary file, not text; export puzzles as text or CSV")
        yield from [last] if last else []
        if zero:
            raise ParseError("binary data starts here; the rest of the file was not read")
    if not last.endswith(b"\n"):
        yield b"\n"


def _ask(file: object, question: str) -> bool:
    return hasattr(file, question) and bool(getattr(file, question)())
