"""Finding a field by the name that a user gives."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from .chunk import Chunk
from .columns import MISSING, Column

# A forum line ends in three ratings, as in `ED=11.9/1.2/1.2`. Each can be asked for as a field.
_FORUM_RATINGS = ("ER", "EP", "ED")
_FORUM_NOTE = re.compile("/".join([r"([0-9]+(?:\.[0-9]*)?)"] * 3))


def field_column(chunk: Chunk, name: str) -> Column:
    """The values of the field with this name, with MISSING in the rows that lack it."""
    column = _find(chunk, name)
    return [MISSING] * len(chunk) if column is None else column


def require_fields(chunks: Iterable[Chunk], names: Sequence[str]) -> Iterator[Chunk]:
    """Pass the chunks on. Raises ValueError, listing the fields, if no row has a name.

    A table's header settles that at once. Other input must be read to its end, since any record
    may bring a new field.
    """
    unseen, known, has_rows = list(names), dict[str, None](), False
    for chunk in chunks:
        if unseen and chunk.has_puzzles:
            unseen = [name for name in unseen if _find(chunk, name) is None]
            known |= dict.fromkeys(_names(chunk) if unseen else chunk.named_columns())
            if unseen and chunk.table and not has_rows:
                raise unknown_field(unseen[0], known)
            has_rows = True
        yield chunk
    if unseen and has_rows:
        raise unknown_field(unseen[0], known)


def unknown_field(name: str, known: Iterable[str]) -> ValueError:
    listed = ", ".join(known)
    fields = f"the fields are {listed}" if listed else "these puzzles have no fields"
    return ValueError(f"there is no field {name!r}; {fields}")


def _names(chunk: Chunk) -> list[str]:
    """Every name that `field_column` finds in this chunk."""
    ratings = [name for name in _FORUM_RATINGS if _find(chunk, name) is not None]
    return [*chunk.named_columns(), *ratings]


def _find(chunk: Chunk, name: str) -> Column | None:
    columns = {**chunk.fields, **chunk.columns}
    if name in columns:
        return columns[name]
    if name.startswith("input_"):  # how a field is known beside our own column of the same name
        return chunk.fields.get(name.removeprefix("input_"))
    if name in _FORUM_RATINGS and "after" in columns:
        notes = [_FORUM_NOTE.search(str(text)) for text in columns["after"]]
        if any(notes):
            return [note[1 + _FORUM_RATINGS.index(name)] if note else MISSING for note in notes]
    return None
