"""Putting the values of a field in order. What kind they are is decided from all of them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from . import times
from .comparing import numbers_in


def _seconds(text: str) -> float | None:
    """A duration, or a bare number of seconds such as a `59.5` beside a `1:02.3`."""
    return float(text) if text.replace(".", "", 1).isdecimal() else times.duration(text)


# Each gives the key of a text, or None if the text is not of its kind. The first wins a tie.
_KINDS: dict[str, Callable[[str], Any]] = {
    "day first": partial(times.moment, day_first=True),
    "month first": partial(times.moment, day_first=False),
    "duration": times.duration,
    "number": numbers_in,
    "seconds": _seconds,
}
_DATE_KINDS = ("day first", "month first")
_LONGEST_TIME = 60  # characters


class Ordering:
    """The order of one field's values, which are given as texts. `add` all of them first.

    The field is of the kind that most of its values with a digit are: dates, durations or numbers.
    Values of that kind come first, from the highest or latest. Other texts follow from A to Z, and
    empty ones come last.
    """

    def __init__(self, lowest_first: bool = False, from_z: bool = False) -> None:
        self.lowest_first, self.from_z = lowest_first, from_z
        self._fitting: Counter[str] = Counter()  # how many values are of each kind
        self._with_digits = 0

    def add(self, texts: Iterable[str]) -> None:
        """Count these values towards the choice of a kind."""
        for text, count in Counter(texts).items():
            self._with_digits += count * bool(re.search("[0-9]", text))
            for kind in _keys(text):
                self._fitting[kind] += count

    def kind(self) -> str | None:
        """The field's kind, or None if it is just text."""
        best = max(_KINDS, key=self._fitting.__getitem__)
        return best if self._fitting[best] * 2 >= self._with_digits else None

    def places(self, texts: Sequence[str]) -> list[int]:
        """The indexes of these values, in order. Ties stay as they came."""
        return self._places(texts, self.kind())

    def contenders(self, texts: Sequence[str], top: int) -> list[int]:
        """The indexes of the values that may be among the `top`, whatever the kind turns out to be.

        That lets a long list be thinned as it is read.
        """
        kinds = {kind for text in set(texts) for kind in _keys(text)}
        return sorted({n for kind in (*kinds, None) for n in self._places(texts, kind)[:top]})

    def is_ambiguous(self, texts: Sequence[str]) -> bool:
        """Whether the order of these depends on a guess: is 03/04/2024 in March or in April?"""
        is_tie = self.kind() == "day first" and len({self._fitting[k] for k in _DATE_KINDS}) == 1
        return is_tie and len({tuple(self._places(texts, kind)) for kind in _DATE_KINDS}) > 1

    def _places(self, texts: Sequence[str], kind: str | None) -> list[int]:
        key_of: dict[str, Any] = {text: _keys(text).get(kind or "") for text in set(texts)}
        keys = [key_of[text] for text in texts]
        of_kind = [n for n, key in enumerate(keys) if key is not None]
        of_kind.sort(key=keys.__getitem__, reverse=not self.lowest_first)
        others = [n for n, key in enumerate(keys) if key is None and texts[n]]
        others.sort(key=lambda n: _as_words(texts[n]), reverse=self.from_z)
        return of_kind + others + [n for n, text in enumerate(texts) if not text]


@lru_cache(maxsize=1 << 14)  # more than a chunk has rows
def _keys(text: str) -> dict[str, Any]:
    """The key of a text under each kind that it fits."""
    kinds: Iterable[str] = _KINDS
    if len(text) > _LONGEST_TIME:
        kinds = ["number"]
    elif text.replace(".", "", 1).isdecimal():  # the commonest value, which is no date
        kinds = ["number", "seconds"]
    return {kind: key for kind in kinds if (key := _KINDS[kind](text)) is not None}


@lru_cache(maxsize=1 << 14)
def _as_words(text: str) -> tuple[list[Any], str]:
    """The key of any text. Numbers in it count as numbers, so `no. 9` comes before `no. 10`."""
    parts = re.split("([0-9]{1,99})", text.casefold())
    return [int(part) if n % 2 else part for n, part in enumerate(parts)], text
