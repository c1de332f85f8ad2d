"""gzip, bz2 and xz. The libraries' own `open` would end in silence at a damaged later stream."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from itertools import chain

from ..errors import ParseError

# A file's first bytes; then the module, its decompressor, and that one's arguments.
_FORMATS = {
    b"\x1f\x8b": ("zlib", "decompressobj", [31]),  # 31 asks for gzip's header and checksum
    b"BZh": ("bz2", "BZ2Decompressor", []),
    b"\xfd7zXZ\0": ("lzma", "LZMADecompressor", []),
}


def decompressed(blocks: Iterator[bytes], size: int) -> Iterator[bytes]:
    """The blocks as they are or, if they are compressed, their contents, `size` bytes at a time."""
    head = next(blocks, b"")
    blocks, magic = chain([head], blocks), next(filter(head.startswith, _FORMATS), None)
    if magic is None:
        yield from blocks
        return
    module, maker, arguments = _FORMATS[magic]
    stream = None
    for data in blocks:
        while stream or (data := data.lstrip(b"\0")):  # zeros may pad the space between streams
            stream = stream or getattr(import_module(module), maker)(*arguments)
            try:
                contents = stream.decompress(data, size)
            except Exception as error:  # each library has its own
                raise ParseError(f"the compressed file is damaged ({error})") from error
            yield from [contents] if contents else []
            if stream.eof:
                data, stream = stream.unused_data, None
            elif not (data := getattr(stream, "unconsumed_tail", b"")) and not contents:
                break
    if stream:
        raise ParseError("the compressed file is damaged or cut short")
