"""The limit on how deep lists and dicts may nest. Whatever is read has been held to it."""

from __future__ import annotations

from itertools import chain
from typing import Any

MAX_DEPTH = 32  # no real file comes near it, and later steps may recurse through a field
TOO_DEEP = f"brackets nest deeper than the limit of {MAX_DEPTH}"

_SCALARS = {int, float, str, bool, type(None)}


def is_too_deep(value: Any, levels_around: int = 0) -> bool:
    """Whether the value has lists or dicts more than `MAX_DEPTH` deep, or holds itself.

    `levels_around` do not count: for a whole column of values, that is 1.
    """
    level = [value]
    for _ in range(levels_around + MAX_DEPTH + 1):
        if _SCALARS.issuperset(map(type, level)):
            return False
        nests = {id(item): item for item in level if isinstance(item, list | tuple | dict)}
        if not nests:
            return False
        contents = (nest.values() if isinstance(nest, dict) else nest for nest in nests.values())
        level = list(chain.from_iterable(contents))
    return True
