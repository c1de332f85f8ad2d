"""From a file in any common encoding to lines of UTF-8.

Each step takes blocks of bytes and gives blocks. An empty block says that the next one must be
waited for, as on a pipe, and every step passes it on.
"""

from __future__ import annotations

import codecs
import re
import select
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from ...errors import ParseError

Blocks = Iterator[bytes]

BLOCK = 4096 * 82  # whole bare lines, and few enough of them to stay in a core's cache
_SAMPLE = 1024  # bytes, in which any UTF-16 or UTF-32 text has zeros
_PATIENCE = 0.002  # seconds, in which a busy program upstream writes again

# A word of letters past ASCII alone. In a Western text, they have plain ones beside them.
_CYRILLIC_WORD = rb"(?<![A-Za-z\xc0-\xff])[\xc0-\xff]{2,}(?![A-Za-z\xc0-\xff])"
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def ask(file: object, question: str) -> bool:
    """What a file answers to `seekable` or `isatty`. Some have nothing but `read`."""
    return hasattr(file, question) and bool(getattr(file, question)())


def read_blocks(file: IO[Any]) -> Blocks:
    """The bytes of a file as they come. The text of a text file comes as UTF-8."""
    is_pipe = not ask(file, "seekable")
    is_text = isinstance(file.read(0), str)
    read = getattr(file, "readline" if is_text else "read1", file.read) if is_pipe else file.read
    try:
        while block := read(BLOCK):
            yield block.encode(errors="replace") if is_text else block
            if is_pipe and not _is_ready(file):
                yield b""
    except UnicodeError as error:
        raise ParseError(f"{error}; pass a path or a binary file instead") from error


def _is_ready(pipe: IO[Any]) -> bool:
    try:
        return bool(select.select([pipe], [], [], _PATIENCE)[0])
    except (OSError, TypeError, ValueError):  # not a real file, or Windows
        return False


def first_block(blocks: Blocks) -> tuple[bytes, Blocks]:
    """The first block that holds something, and all the blocks from that one on."""
    head = next(filter(None, blocks), b"")
    return head, chain([head], blocks)


def utf8_lines(blocks: Blocks) -> Blocks:
    """The text in blocks of whole lines, unless one line is longer than a block."""
    head, blocks = first_block(blocks)
    sample = head[: min(len(head), _SAMPLE) // 4 * 4]  # whole characters of any width
    if b"\0" in sample:
        blocks = _transcoded(blocks, _encoding(sample, ["utf_8", *_WIDE]))
    head, blocks = first_block(blocks)
    if b"\0" in head[:_SAMPLE]:
        raise ParseError("this is a binary file of no known kind; export puzzles as text or CSV")
    next(blocks)
    blocks = _whole_lines(chain([head.removeprefix(codecs.BOM_UTF8)], blocks))
    for block in blocks:
        if block.isascii():
            yield block
        else:  # the first text that is not ASCII settles the encoding
            whole_characters = block.rstrip(bytes(range(128, 256)))
            code_page = "cp1251" if re.search(_CYRILLIC_WORD, block) else "cp1252"
            encoding = _encoding(whole_characters, ["utf_8", code_page])
            yield from _transcoded(chain([block], blocks), encoding)


def _encoding(sample: bytes, choices: list[str]) -> str:
    """Of the encodings that can decode the sample, the one that makes it most like puzzles."""
    from charset_normalizer import from_bytes

    def share_of_ascii(text: str) -> float:
        return len(text.replace("\0", "").encode("ascii", "ignore")) / (len(text) + 1)

    # The library's own ranking expects prose, and to it any list of puzzles is a mess.
    matches = from_bytes(sample, cp_isolation=choices, threshold=float("inf"))
    best = max(matches, key=lambda match: share_of_ascii(str(match)), default=None)
    return best.encoding if best else "utf_8"


def _transcoded(blocks: Blocks, encoding: str) -> Blocks:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    return (decoder.decode(block).encode() for block in blocks)


def _whole_lines(blocks: Blocks) -> Blocks:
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
