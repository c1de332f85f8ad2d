"""Rows of figures as tables, in any of tabulate's styles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..render import tables

Row = dict[str, Any]

MARKDOWN = ("github", "pipe")


def timing_table(rows: Sequence[Row], style: str) -> str:
    """Columns and marks that no row needs are left out."""
    table = []
    for row in rows:
        sampled = f" of {row['of']:,}" if row["of"] > row["puzzles"] else ""
        cells = _names(row) | {
            "puzzles": f"{row['puzzles']:,}{sampled}",
            "solved": f"{row['solved']:,}",
        }
        if any(other["timeouts"] for other in rows):
            cells["timeouts"] = f"{row['timeouts']:,}"
        cells["per second"] = _rate(row, with_method=any(other["batched"] for other in rows))
        if row["runs"] > 1:
            cells["spread"] = percentage(row["spread"])
        cells |= {name: _time(row, name) for name in ("mean", "median", "p99", "max")}
        table.append(cells | {"guesses": "-" if row["unsound"] else f"{row['guesses']:,.1f}"})
    return tabulated(table, style, names=2)


def slowest_table(rows: Sequence[Row], style: str) -> str:
    def place(puzzle: Row) -> str:
        _, colon, line = puzzle["source"].rpartition(":")
        return f"{'line ' if colon else ''}{line} ({duration(puzzle['seconds'])})"

    table = [
        _names(row) | {"slowest puzzles": ", ".join(map(place, row["slowest"]))} for row in rows
    ]
    return tabulated(table, style, names=3)


def each_table(rows: Sequence[Row], style: str) -> str:
    table = [
        row | {"seconds": f"{row['seconds']:.7f}", "guesses": f"{row['guesses']:,}"} for row in rows
    ]
    return tabulated(table, style, names=2)


def _names(row: Row) -> dict[str, str]:
    return {"collection": row["collection"], "engine": row["engine"]}


def _rate(row: Row, with_method: bool) -> str:
    if row["unsound"]:
        return "unsound"
    method = "batched " if row["batched"] else "singly "
    return method * with_method + "<" * bool(row["timeouts"]) + _figure(row["rate"])


def _time(row: Row, name: str) -> str:
    if row["unsound"]:
        return "-"
    cut_short = row["timeouts"] and (name == "mean" or row[name] >= row["timeout"])
    return (">" if cut_short else "") + duration(row[name])


def percentage(spread: float | None) -> str:
    return "-" if spread is None else f"±{spread:.1%}"


def duration(seconds: float) -> str:
    units = (("us", 1e6), ("ms", 1e3))
    unit, scale = next(((u, scale) for u, scale in units if seconds * scale < 999.5), ("s", 1))
    return f"{_figure(seconds * scale)} {unit}"


def _figure(value: float) -> str:
    """Three significant digits, and no exponent."""
    return f"{value:,.{2 if value < 9.995 else 1 if value < 99.95 else 0}f}"


def check_style(style: str) -> None:
    """Tabulate would fall back to its default without a word."""
    from difflib import get_close_matches

    from tabulate import tabulate_formats

    if style not in tabulate_formats:
        close = get_close_matches(style, tabulate_formats, n=1) or ["github"]
        raise ValueError(f"unknown table style {style!r}; did you mean {close[0]}?")


def tabulated(table: list[dict[str, str]], style: str, names: int) -> str:
    """The first few columns hold `names`, which are users' text. The others hold figures."""
    check_style(style)
    align = ["left"] * names + ["right"] * (len(table[0]) - names)
    return tables.tabulated(list(table[0]), [list(row.values()) for row in table], style, align)
