"""From a file of any common compression, encoding and line ending to text with a position."""

from __future__ import annotations

import codecs
import importlib
import io
import select
from collections.abc import Callable, Iterator
from typing import IO, Any

from ..errors import ParseError

CHUNK = 1 << 18
MAX_LINE = 1 << 20

_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ\0": "lzma"}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Cursor:
    """A window on some text. `text[position:]` is unread, and starts on line number `line`."""

    def __init__(self, source: IO[Any] | str) -> None:
        self._file = None if isinstance(source, str) else source
        self._chunks = _lines_unified(_chunks(source))
        self.interactive = self._file is not None and _ask(self._file, "isatty")
        self.text = ""
        self.position = 0
        self.line = 1
        self.at_end = False

    def unread(self) -> int:
        return len(self.text) - self.position

    def ready(self) -> bool:
        """Whether `fill` would return without waiting for a person or another program."""
        if self._file is None or _ask(self._file, "seekable"):
            return True
        try:
            return bool(select.select([self._file], [], [], 0.002)[0])
        except (OSError, TypeError, ValueError):  # not a real file, or Windows
            return False

    def fill(self) -> bool:
        """Read some more. False if there is no more."""
        chunk = next(self._chunks, None)
        self.at_end = chunk is None
        self.text = self.text[self.position :] + (chunk or "")
        self.position = 0
        return not self.at_end

    def look_ahead(self, length: int) -> None:
        """Have this much in the window, if that takes no waiting."""
        while self.unread() < length and self.ready() and self.fill():
            pass

    def has_line(self) -> bool:
        """Whether the window holds a whole line, or as much as a line may be."""
        return self.text.find("\n", self.position) >= 0 or self.unread() > MAX_LINE

    def take_line(self) -> str:
        end = self.text.find("\n", self.position, self.position + MAX_LINE + 1)
        if end < 0:
            raise ParseError(f"a line is longer than the limit of {MAX_LINE:,} characters")
        line = self.text[self.position : end]
        self.position = end + 1
        self.line += 1
        return line

    def advance(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position


def _ask(file: IO[Any], question: str) -> bool:
    return hasattr(file, question) and bool(getattr(file, question)())


def _lines_unified(chunks: Iterator[str]) -> Iterator[str]:
    """The text with every line, the last one too, ended by a newline."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    last = "\n"
    for number, chunk in enumerate(chunks):
        text, nul, _ = newlines.decode(chunk).partition("\0")
        if nul and not number and len(text) < 1024:
            raise ParseError("this is a binary file, not text; export puzzles as text or CSV")
        last = text[-1:] or last
        yield text
        if nul:
            raise ParseError("binary data starts here; the rest of the file was not read")
    if newlines.decode("", final=True) or last != "\n":
        yield "\n"


def _chunks(source: IO[Any] | str) -> Iterator[str]:
    if isinstance(source, str):
        yield source
    elif isinstance(source.read(0), bytes):
        yield from _decoded(_decompressed(getattr(source, "read1", source.read)))
    else:
        read = source.read if _ask(source, "seekable") else source.readline
        try:
            yield from iter(lambda: read(CHUNK), "")
        except UnicodeError as error:
            raise ParseError(f"{error}; pass a path or a binary file instead") from error


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    head = next(chunks, b"")
    if not head:
        return
    encoding = _encoding(head)
    # Bytes that are not UTF-8 survive as surrogates, to be read as Windows-1252 if they matter.
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    yield decoder.decode(head).removeprefix("\ufeff")
    yield from map(decoder.decode, chunks)
    yield decoder.decode(b"", final=True)


def _encoding(head: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    even, odd = head[0:32:2], head[1:32:2]
    if len(head) >= 32 and all(even) and not any(odd):
        return "utf-16-le"
    if len(head) >= 32 and all(odd) and not any(even):
        return "utf-16-be"
    return "utf-8"


def _decompressed(read: Callable[[int], bytes]) -> Iterator[bytes]:
    head = read(CHUNK)
    module = next((name for magic, name in _COMPRESSIONS.items() if head.startswith(magic)), None)
    if module is None:
        yield head
        yield from iter(lambda: read(CHUNK), b"")
        return
    import lzma
    import zlib

    try:
        with importlib.import_module(module).open(_Rejoined(head, read)) as file:
            yield from iter(lambda: file.read1(CHUNK), b"")
    except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
        raise ParseError(f"the compressed file is damaged or cut short ({error})") from error


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: Callable[[int], bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def read(self, size: int = -1) -> bytes:
        data = self._head.read(size)
        return data if len(data) == size else data + self._rest(size - len(data))
