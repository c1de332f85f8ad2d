"""Finding a field by its name, and comparing its values: to filter, sort or group by it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from .chunk import Chunk
from .columns import MISSING, Column
from .ranges import SpanLike, span

Condition = str | SpanLike  # a text, a range as text such as "9-11" or "11+", or one as numbers

_NUMBER = r"[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?"
_RANGE = rf"(-?{_NUMBER})(?:-(-?{_NUMBER})|(\+))?"
# A text such as `11.9 1.2 1.2`, `ED=11.9/1.2/1.2` or `9.0+` counts as its first numbers.
_LEADING_NUMBERS = re.compile(rf"[\s#;:,]*(?:[A-Za-z]+=)?(-?{_NUMBER}(?:[-/ ]{_NUMBER})*)(?![\w.])")
_FORUM_RATINGS = ("ER", "EP", "ED")
_FORUM_NOTE = re.compile(rf"({_NUMBER})/({_NUMBER})/({_NUMBER})")


def field_column(chunk: Chunk, name: str) -> Column:
    """The values of that field, with MISSING in the rows that lack it."""
    column = _find(chunk, name)
    return [MISSING] * len(chunk) if column is None else column


def require_fields(chunks: Iterable[Chunk], names: Sequence[str]) -> Iterator[Chunk]:
    """The same chunks. Raises ValueError, listing the fields, if no row has one of these.

    The header of a table tells at once. Other records may bring a field at any time.
    """
    unseen, known, has_rows = list(names), dict[str, None](), False
    for chunk in chunks:
        if unseen and chunk.has_puzzles:
            known |= dict.fromkeys(chunk.named_columns())
            unseen = [name for name in unseen if _find(chunk, name) is None]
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


def matcher(condition: Condition) -> Callable[[Any], bool]:
    """Whether a value is that very text, or a number in that range."""
    text, ends = None, None
    if isinstance(condition, str | bool):
        text = as_typed(condition)
        if found := re.fullmatch(_RANGE, text):
            ends = float(found[1]), math.inf if found[3] else float(found[2] or found[1])
    else:
        ends = span(condition, "a field")

    def matches(value: Any) -> bool:
        if as_typed(value) == text:
            return True
        numbers = _numbers(value) if ends else ()
        return bool(numbers and ends and ends[0] <= numbers[0] <= ends[1])

    return matches


def sort_key(value: Any) -> tuple[Any, ...]:
    """Numbers come first, from the highest; then texts, from A to Z; then rows with no value."""
    if numbers := _numbers(value):
        return 0, *[-number for number in numbers]
    text = as_typed(value)
    return (1, text.casefold(), text) if text else (2,)


def as_typed(value: Any) -> str:
    """A value as one would type it on a command line."""
    if value is None or value is MISSING:
        return ""
    text = str(value).strip()
    return text.lower() if text in ("True", "False", "TRUE", "FALSE") else text


def _numbers(value: Any) -> tuple[float, ...]:
    if type(value) in (int, float):
        return () if value != value else (value,)  # NaN is no value
    if not isinstance(value, str):
        return ()
    if value.replace(".", "", 1).isdecimal():  # by far the commonest
        return (int(value) if len(value) < 20 and value.isdecimal() else float(value),)
    if re.fullmatch(r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", value):  # 1,234
        value = value.replace(",", "")
    elif re.fullmatch(r"-?[0-9]+,[0-9]+", value):  # 11,9
        value = value.replace(",", ".")
    found = _LEADING_NUMBERS.match(value)
    return tuple(map(float, re.findall(rf"(?:^-)?{_NUMBER}", found[1]))) if found else ()
