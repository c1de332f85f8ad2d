"""Comparing a field's value with a text or a range. In a table, even a number is a text."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any

from .columns import MISSING
from .ranges import SpanLike, span

Condition = str | SpanLike  # a text, a range as text such as "9-11" or "11+", or one as numbers

_PLAIN = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
_UNPADDED = rf"-?(?!0[0-9]){_PLAIN}"  # 007 is a name, and not the number 7
_RANGE = rf"({_UNPADDED})(?:-({_UNPADDED})|(\+))?"
# A rating as lists print it, perhaps with words after it: `9.0+`, `ED=11.9/1.2/1.2 Ann`, `7 hard`.
_RATING = re.compile(
    rf"[\s#;:,]*(?:[A-Za-z]+=)?(-?{_PLAIN}(?:[/ ]{_PLAIN})*)[+%]?(?:$|[\s;|]|,(?![0-9]))"
)


def as_typed(value: Any) -> str:
    """A value as one would type it on a command line."""
    if value is None or value is MISSING or (isinstance(value, float) and math.isnan(value)):
        return ""
    text = str(value).strip()
    return text.lower() if text in ("True", "False", "TRUE", "FALSE") else text


def matcher(condition: Condition) -> Callable[[Any], bool]:
    """A test of whether a value is that very text, or a number in that range."""
    text = as_typed(condition) if isinstance(condition, str | int) else None
    ends: tuple[Any, Any] | None = None
    if text is None:
        ends = span(condition, "a field")  # type: ignore[arg-type]
    elif found := re.fullmatch(_RANGE, text):
        ends = _exact(found[1]), math.inf if found[3] else _exact(found[2] or found[1])

    def matches(value: Any) -> bool:
        if ends and type(value) in (int, float):
            return bool(ends[0] <= value <= ends[1])
        typed = as_typed(value)
        if typed == text or not ends:
            return typed == text
        if ends[0] == ends[1] and re.match("0[0-9]", typed):  # nor is 7 the name 007
            return False
        numbers = numbers_in(typed)
        return numbers is not None and bool(ends[0] <= numbers[0] <= ends[1])

    return matches


def _exact(number: str) -> float:
    """A whole number stays an int, as two long ids can round to the same float."""
    return int(number) if len(number) < 100 and number.lstrip("-").isdecimal() else float(number)


def numbers_in(text: str) -> tuple[float, ...] | None:
    """The number that a text is, or those of a rating such as `11.9/1.2/1.2`; otherwise None."""
    if text.replace(".", "", 1).isdecimal() or text in ("inf", "-inf"):  # by far the commonest
        return (_exact(text),)
    if re.fullmatch(r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", text):  # 1,234
        text = text.replace(",", "")
    elif re.fullmatch(r"-?[0-9]+,[0-9]+", text):  # 11,9
        text = text.replace(",", ".")
    found = _RATING.match(text.removeprefix("+"))
    return tuple(map(_exact, re.split("[/ ]", found[1]))) if found else None
