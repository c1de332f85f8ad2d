"""Files that are compressed with gzip, bz2 or xz, a block at a time."""

from __future__ import annotations

from importlib import import_module

from ...errors import ParseError
from .blocks import BLOCK, Blocks, first_block

# A file's first bytes; then the module, its decompressor, and that one's arguments.
_COMPRESSIONS = {
    b"\x1f\x8b": ("zlib", "decompressobj", [31]),  # 31 asks for gzip's header and checksum
    b"BZh": ("bz2", "BZ2Decompressor", []),
    b"\xfd7zXZ\0": ("lzma", "LZMADecompressor", []),
}


def decompressed(blocks: Blocks) -> Blocks:
    """The file's contents if its first bytes say that it is compressed, and else its blocks."""
    head, blocks = first_block(blocks)
    for magic, compression in _COMPRESSIONS.items():
        if head.startswith(magic):
            return _contents(blocks, *compression)
    return blocks


def _contents(blocks: Blocks, module: str, maker: str, arguments: list[int]) -> Blocks:
    """The contents of each stream in the file.

    The libraries' own `open` would stop in silence at a damaged stream after the first.
    """
    stream = None
    for data in blocks:
        if not data:
            yield b""
        while stream or (data := data.lstrip(b"\0")):  # zeros may pad the space between streams
            stream = stream or getattr(import_module(module), maker)(*arguments)
            try:
                contents = stream.decompress(data, BLOCK)
            except Exception as error:  # each library has its own
                raise ParseError(f"the compressed file is damaged ({error})") from error
            if contents:
                yield contents
            if stream.eof:
                data, stream = stream.unused_data, None
            elif not (data := getattr(stream, "unconsumed_tail", b"")) and not contents:
                break
    if stream:
        raise ParseError("the compressed file is damaged or cut short")
