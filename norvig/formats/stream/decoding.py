"""From blocks of bytes in any common encoding to blocks of whole lines in UTF-8."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from itertools import chain

from ...errors import ParseError
from .blocks import BLOCK, Blocks, first_block

# Given a warning, and how many lines past those given out so far it arises.
Warn = Callable[[str, int], object]

_SAMPLE = 1024  # bytes, in which UTF-16, UTF-32 and binary data have zeros
# A list of puzzles has few words to go by, so the library chooses among few encodings.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1251", "cp932"),
)


def utf8_lines(blocks: Blocks, warn: Warn) -> Blocks:
    """The text in blocks of whole lines, unless one line is longer than a block."""
    head, blocks = first_block(_as_utf8(blocks, warn))
    if b"\0" in head[:_SAMPLE]:
        raise ParseError(
            "this has zero bytes, as a binary file does; export puzzles as text or CSV"
        )
    next(blocks)
    yield from _whole_lines(chain([head.removeprefix(codecs.BOM_UTF8)], blocks))


def _as_utf8(blocks: Blocks, warn: Warn) -> Blocks:
    """ASCII passes as it is. The first block that has anything else settles the encoding."""
    for block in blocks:
        if block.isascii() and b"\0" not in block[:_SAMPLE]:
            yield block
            continue
        import chardet

        if not block[-1:].isascii():  # it may end within a character
            block += next(filter(None, blocks), b"")
        found = chardet.detect(_telling_part(block), include_encodings=_ENCODINGS)
        encoding = found["encoding"] or "utf-8"
        if not encoding.lower().startswith(("utf", "ascii")):
            cause = f"this text is not UTF-8, and was read as {encoding}"
            line = block.decode("ascii", "replace").partition("\ufffd")[0].count("\n")
            warn(f"{cause}; if names come out wrong, save the file as UTF-8", line)
        yield from _transcoded(chain([block], blocks), encoding, warn)


def _telling_part(block: bytes) -> bytes:
    """The bytes that can show the encoding. Among thousands of digits, a name counts for little."""
    if b"\0" in block[:_SAMPLE]:
        return block[:_SAMPLE]
    words = [word for word in dict.fromkeys(re.split(rb"[0-9.,;\s]+", block)) if not word.isascii()]
    return b" ".join([word for word in words if len(set(word)) > 1] or words)  # not blanks: ···


def _transcoded(blocks: Blocks, encoding: str, warn: Warn) -> Blocks:
    """A byte that does not decode is spelled out, as in `\\xe9`, so that it is not lost."""
    decoder = codecs.getincrementaldecoder(encoding)()
    ends = chain(((block, False) for block in blocks), [(b"", True)])
    for block, is_last in ends:
        state = decoder.getstate()
        try:
            text = decoder.decode(block, is_last)
        except UnicodeDecodeError as error:
            decoder.setstate(state)
            decoder.errors = "backslashreplace"
            text = decoder.decode(block, is_last)
            cause = f"some bytes here are not {encoding}, and are kept as codes such as \\xe9"
            warn(cause, error.object.count(b"\n", 0, error.start))
        if text or not is_last:
            yield text.encode()


def _whole_lines(blocks: Blocks) -> Blocks:
    """The text, cut at the ends of lines. A zero byte ends it with an error."""
    rest = last = b""
    for block in blocks:
        text, zero, _ = (rest + block).partition(b"\0")
        end = text.rfind(b"\n") + 1 or text.rfind(b"\r", 0, -1) + 1  # a last CR may await its LF
        if not end and len(text) >= BLOCK:
            end = len(text)
        lines, rest = text[:end], text[end:]
        if lines or not block:
            yield lines
        if zero:
            raise ParseError("binary data starts here; the rest of the file was not read")
        last = text[-1:] or last
    if last not in b"\n":
        yield rest + b"\n"
