"""Zip archives, each of whose members is read as a file."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import IO

from ...errors import ParseError
from ...records.chunk import Chunk
from ..record.reader import Reader

ReadMember = Callable[[IO[bytes], Reader], Iterator[Chunk]]

MAX_EXPANSION = 500  # puzzles shrink less than tenfold, and a zip bomb about a thousandfold
_SMALL = 1 << 24  # bytes, which may have shrunk by any factor
_ASIDE = r"""(?ix) (.*/)? (              # the members that are not meant to hold puzzles
      \. [^./] .* | __MACOSX/ .*         # hidden files and folders
    | (readme|licen[cs]e|copying) (\b[^/]*)?
)"""


def open_archive(file: IO[bytes]) -> zipfile.ZipFile:
    """The archive. Raises ParseError if it would expand past the limit."""
    archive = zipfile.ZipFile(file)
    size = sum(member.file_size for member in archive.infolist())
    if size > max(_SMALL, MAX_EXPANSION * file.seek(0, io.SEEK_END)):
        raise ParseError(f"this archive expands more than the limit of {MAX_EXPANSION} times")
    return archive


def read_members(archive: zipfile.ZipFile, reader: Reader, read: ReadMember) -> Iterator[Chunk]:
    """The chunks of every member but a README and its like, whose puzzles get a warning."""
    if reader.is_part:  # each level could multiply the size again
        raise ParseError("this is an archive within an archive; unpack it")
    files = [member for member in archive.infolist() if not member.is_dir()]
    count = sum(not re.fullmatch(_ASIDE, member.filename) for member in files)
    for member in files:
        name = member.filename
        if re.fullmatch(_ASIDE, name):
            _warn_of_puzzles(archive.open(member), reader.part(name), read)
        else:
            part = reader.part(name) if count > 1 else reader.part(None, hint=name)
            yield from read(archive.open(member), part)


def _warn_of_puzzles(file: IO[bytes], part: Reader, read: ReadMember) -> None:
    quiet = Reader(part.name, part.options)
    quiet.is_part = quiet.is_silent = True
    for chunk in read(file, quiet):
        for line in (chunk.lines or ()) if chunk.has_puzzles else ():
            part.warn_of_unread("a puzzle in a README, a licence or a hidden file", line)
