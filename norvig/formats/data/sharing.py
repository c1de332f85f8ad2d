"""The fields and rules that puzzles take from the object that holds them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from ...records.columns import FILE_COMMENT
from ..grid.statements import rules_in
from ..record.reader import Record

_LONGEST_SHARED = 1000  # characters. A longer value in every row would swell the output


def share(records: list[Record], fields: dict[str, Any], holder: Any, is_list: bool) -> None:
    """Give the records the object's other `fields`, and the rules that those state.

    `holder` is the value that the records were found in. If `is_list`, each record takes its own
    item of any field that has one for each. All other fields go to every record.
    """
    columns: dict[str, list[Any]] = {}
    if is_list:
        found = {key: _column(key, value, holder) for key, value in fields.items()}
        columns = {key: column for key, column in found.items() if len(column) == len(records)}
    common = {key: value for key, value in fields.items() if key not in columns}
    rules = rules_in(common)
    if isinstance(common.get("geometry"), Mapping):  # ours, which is syntax
        del common["geometry"]
    if len(records) > 1:
        common = _long_values_as_comment(common)
    for place, record in enumerate(records):
        own = {key: column[place] for key, column in columns.items()}
        record.obey(rules_in(own).over(rules) if own else rules)
        record.fields = _joined(common | own, record.fields)


def _column(key: str, value: Any, holder: Any) -> list[Any]:
    """The value's items, if they may be one for each puzzle. A dict must have the holder's keys."""
    if isinstance(value, dict) and isinstance(holder, Mapping) and value.keys() == holder.keys():
        return [value[name] for name in holder]
    is_one_box = key == "box" and isinstance(value, list) and set(map(type, value)) == {int}
    return value if isinstance(value, list) and not is_one_box else []


def _long_values_as_comment(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields, with the long ones moved to the list's comment, which is written only once."""
    texts = {
        key: value if isinstance(value, str) else json.dumps(value, default=str, skipkeys=True)
        for key, value in fields.items()
    }
    long = {key: text for key, text in texts.items() if len(text) > _LONGEST_SHARED}
    if not long.keys() - {FILE_COMMENT}:
        return fields
    lines = [f"{key}: {text}" for key, text in long.items() if key != FILE_COMMENT]
    comment = "\n".join([texts[FILE_COMMENT], *lines] if FILE_COMMENT in texts else lines)
    return {key: fields[key] for key in fields if key not in long} | {FILE_COMMENT: comment}


def _joined(outer: dict[str, Any], inner: dict[str, Any]) -> dict[str, Any]:
    """Both sets of fields. An outer one whose name is taken gets `outer_` before it."""
    if outer.keys().isdisjoint(inner):
        return outer | inner
    joined = {}
    for name, value in outer.items():
        while name in inner and inner[name] is not value and repr(inner[name]) != repr(value):
            name = f"outer_{name}"
        joined[name] = value
    return joined | inner


def add_key(records: list[Record], key: str) -> None:
    """Keep the key that the records stood under, such as an id or a level, as their field `key`."""
    for record in records:
        record.fields = _joined({"key": key}, record.fields)
