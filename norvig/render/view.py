"""Which columns are written, under which names: ours first, then those that came with the rows."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

from ..puzzle import FROM_TEXT
from ..records.chunk import Chunk
from ..records.columns import MISSING, Column, Lines, is_address, is_constant, renamed
from ..records.results import Verdict
from ..text.quoting import printable

# The reader takes these for the puzzle's own, so no field may have their names.
_RESERVED = ("geometry", "candidates")


class View(NamedTuple):
    """How one command shows its rows."""

    # What its step adds; an unreadable row has them empty. A table's `geometry` column stands
    # after them all, unless it is named among them.
    columns: tuple[str, ...] = ()
    grid: str | None = "puzzle"  # what lines and grids show: "puzzle", "solution" or neither
    notes: Callable[[Chunk], Column] | None = None  # the words that follow that grid
    has_source: bool = True


def _unusual_verdicts(chunk: Chunk) -> Column:
    verdicts = chunk.columns["verdict"]
    usual = (Verdict.UNIQUE, Verdict.SOLVED)
    if is_constant(verdicts):
        return () if verdicts[0] in usual else verdicts
    return ["" if verdict in usual else verdict for verdict in verdicts]


PUZZLES = View()
RESULTS = View(("solution", "verdict"), grid="solution", notes=_unusual_verdicts)


def record_columns(
    chunk: Chunk, view: View, keep: bool
) -> tuple[dict[str, Column], dict[str, Column]]:
    """Our own columns, and the fields to write after them."""
    empty = [None] * len(chunk)
    ours: dict[str, Column] = {"source": _sources(chunk)} if view.has_source else {}
    ours["puzzle"] = empty if chunk.is_unreadable else chunk.grids()
    ours |= dict.fromkeys(view.columns, empty) | dict(chunk.columns)
    if chunk.is_unreadable and "verdict" in ours:
        ours["verdict"] = [Verdict.UNREADABLE] * len(chunk)
    fields = chunk.own_fields() if keep else {}
    if "source" in fields and view.has_source:
        _merge_earlier_output(ours, fields)
    return ours, renamed(fields, [*ours, *_RESERVED])


def _sources(chunk: Chunk) -> Column:
    if chunk.file is None or chunk.lines is None:
        return [chunk.file] * len(chunk)
    prefix = f"{printable(chunk.file)}:"  # as messages spell it
    return [f"{prefix}{line}" for line in chunk.lines]


def _merge_earlier_output(ours: dict[str, Column], fields: dict[str, Column]) -> None:
    """Drop the fields that only repeat our columns, from records that we wrote before.

    Such a record keeps its `source`, as that is where the puzzle first came from.
    """
    were_ours = [not source or is_address(source) for source in fields["source"]]
    pairs = zip(were_ours, fields["source"], ours["source"], strict=True)
    ours["source"] = [earlier if was_ours else now for was_ours, earlier, now in pairs]
    for name in fields.keys() & ours.keys():
        is_same = _is_same_grid if isinstance(ours[name], Lines) else _is_same_value
        rows = zip(were_ours, fields[name], ours[name], strict=True)
        fields[name] = [
            MISSING if was_ours and is_same(earlier, now) else earlier
            for was_ours, earlier, now in rows
        ]


def _is_same_value(earlier: Any, now: Any) -> bool:
    """Whether an earlier value adds nothing to ours. A table gives it back as text, or empty."""
    return earlier in (now, str(now), "", None)


def _is_same_grid(earlier: Any, line: str) -> bool:
    """Whether an earlier grid is ours, or empty. JSON gives it back as rows of numbers."""
    if isinstance(earlier, list) and all(isinstance(row, list) for row in earlier):
        return list(chain(*earlier)) == list(line.encode().translate(FROM_TEXT))
    return earlier in (line, "", None)
