"""A puzzle's title, author and credit: the fields that are named so, and no others."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

# The names that each kind of field goes by, in the order that the kinds are printed.
NAMES = {
    "title": ("title", "name"),
    "author": ("author", "authors", "by", "maker", "creator", "setter", "constructor", "composer"),
    "credit": ("credit", "credits", "attribution", "copyright", "license", "licence"),
}


def credits_in(fields: Mapping[str, Any]) -> dict[str, str]:
    """The title, author and credit that these fields give, if any."""
    found: dict[str, list[str]] = {kind: [] for kind in NAMES}
    for field, value in fields.items():
        name = _plain_name(field)
        for kind, names in NAMES.items():
            if name in names:
                found[kind] += _texts(value)
    return {kind: ", ".join(dict.fromkeys(texts)) for kind, texts in found.items() if texts}


def _plain_name(field: str) -> str:
    """`Puzzle Title` and a sheet's own `data-title` are a title, and `created_by` is `by`."""
    name = re.sub(r"[-_\s]+", " ", field.casefold()).strip()
    return re.sub(r"^(data|input|puzzle|made|created|set|composed|constructed) ?", "", name)


def _texts(value: Any) -> list[str]:
    if isinstance(value, list | tuple):
        return [text for item in value for text in _texts(item)]
    is_text = type(value) in (str, int) and str(value).strip()
    return [str(value)] if is_text else []
