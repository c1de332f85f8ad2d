"""A list's comment belongs to every row, but is written out once.

Later rows have a reference such as `(as above: 5d41402a)`, so that a long licence is not repeated.
The reference is a checksum of the comment, and so holds when files are joined or rows are moved.
"""

from __future__ import annotations

from binascii import crc32
from typing import Any

from ...records.chunk import Chunk
from ...records.columns import FILE_COMMENT, is_constant
from ...text.quoting import printable

_REFERENCE = "(as above: {:08x})"
_LENGTH = len(_REFERENCE.format(0))  # a comment of at most this length is simply repeated


class _Comments:
    """The long comments that a file has had so far."""

    def __init__(self) -> None:
        self.references: dict[str, str] = {}  # by comment
        self.comments: dict[str, str] = {}  # by reference

    def reference(self, comment: str) -> str:
        """Only letters and digits count, since formats differ in what they do to the rest."""
        if comment not in self.references:
            words = "".join(filter(str.isalnum, printable(comment)))
            self.references[comment] = _REFERENCE.format(crc32(words.encode()))
        return self.references[comment]


class Shortener(_Comments):
    """Replaces each comment that one output already has by its reference."""

    def shortened(self, chunk: Chunk) -> Chunk:
        if FILE_COMMENT not in chunk.fields:
            return chunk
        column = list(map(self.to_write, chunk.fields[FILE_COMMENT]))
        return chunk.replace(fields={**chunk.fields, FILE_COMMENT: column})

    def to_write(self, comment: Any) -> Any:
        """The comment itself the first time, and its reference from then on."""
        if not isinstance(comment, str) or len(comment) <= _LENGTH:
            return comment
        reference = self.reference(comment)
        is_written = self.comments.get(reference) == comment
        self.comments[reference] = comment
        return reference if is_written else comment


class Expander(_Comments):
    """Replaces each reference in one input by the comment that it stands for."""

    def expanded(self, chunk: Chunk) -> Chunk:
        typed = chunk.fields.get(FILE_COMMENT)
        if not typed:
            return chunk
        if is_constant(typed):
            column = [self._meant(typed[0])] * len(typed)
        else:
            column = list(map(self._meant, typed))
        if column == typed:
            return chunk
        # An object as typed would keep its reference, though the row with the comment were dropped.
        originals = None if chunk.is_json_lines else chunk.originals
        return chunk.replace(fields={**chunk.fields, FILE_COMMENT: column}, originals=originals)

    def _meant(self, text: Any) -> Any:
        if not isinstance(text, str):
            return text
        if len(text) > _LENGTH:
            self.comments[self.reference(text)] = text
        return self.comments.get(text, text)
