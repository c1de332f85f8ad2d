"""A file's bytes, a block at a time.

Each step in this package takes blocks and gives blocks. An empty block says that the next one must
be waited for, as on a pipe, and every step passes it on.
"""

from __future__ import annotations

import select
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from ...errors import ParseError

Blocks = Iterator[bytes]

BLOCK = 4096 * 82  # whole bare lines, and few enough of them to stay in a core's cache
_PATIENCE = 0.002  # seconds, in which a busy program upstream writes again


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
