"""Rows of figures as tables, in any of tabulate's styles."""

from __future__ import annotations

import math
import re
import textwrap
from collections.abc import Callable, Sequence
from html import escape

from ..render import tables
from ..text.english import joined
from .baseline import Figures

_WIDTH = 100  # of the note under a table in a terminal: about that of the table


def timing_table(rows: Sequence[Figures], style: str) -> str:
    """A column that no row has a figure for is left out."""
    columns: dict[str, Callable[[Figures], str | None]] = {
        "puzzles": _puzzles,
        "solved": lambda row: f"{row['solved']:,}",
        "wrong": lambda row: f"{row['wrong']:,}" if any(r["wrong"] for r in rows) else None,
        "timeouts": lambda row: (
            f"{row['timeouts']:,}" if any(r["timeouts"] for r in rows) else None
        ),
        "per second": _rate,
        "relative": lambda row: _shown(row["relative"], _ratio),
        "spread": lambda row: _shown(row["spread"], "±{:.0%}".format),
        "time vs baseline": lambda row: _shown(row.get("change"), "{:+.0%}".format),
        "start-up": lambda row: _shown(row["start_up"], duration),
        "mean": lambda row: _time(row, "mean"),
        "median": lambda row: _time(row, "median"),
        "p99": lambda row: _time(row, "p99"),
        "max": lambda row: _time(row, "max"),
        "guesses": lambda row: _shown(row["guesses"], "{:,.1f}".format),
    }
    filled = {name: cell for name, cell in columns.items() if any(map(cell, rows))}
    cells = [[*_names(row), *(cell(row) or "-" for cell in filled.values())] for row in rows]
    return _tabulated(["collection", "solver", *filled], cells, style, names=2)


def method(rows: Sequence[Figures], is_batched: bool, proving: list[str]) -> str:
    """How the rows were timed. `proving` are the solvers known to prove uniqueness."""
    in_memory = list(dict.fromkeys(row["engine"] for row in rows if row["timing"] == "memory"))
    has_processes = any(row["timing"] == "process" for row in rows)
    sentences = []
    if has_processes:
        sentences.append("Timed as whole processes, from file to file, with start-up included.")
    if in_memory:
        who = f"{joined(in_memory)}: timed" if has_processes else "Timed"
        at_once = ", which the native kernel takes at once" if is_batched else ""
        sentences.append(
            f"{who} in memory. Per second is for the whole sample{at_once}; mean to max are for "
            "one puzzle alone."
        )
    runs = max(row["runs"] for row in rows)
    medians = f", from medians of {runs} runs" if runs > 1 else ""
    sentences.append(f"Relative is the speed over that of the first solver{medians}.")
    if proving:
        are_all = len(proving) == len({row["engine"] for row in rows})
        sentences.append(f"Uniqueness is proved{'' if are_all else ' by ' + joined(proving)}.")
    sentences.append(
        "{cpu}; {python}; norvig {version}; SIMD backend {simd_backend}.".format_map(rows[0])
    )
    return " ".join(sentences)


def with_note(table: str, note: str, style: str) -> str:
    """The note is in the table's own language, so that the two can be pasted together."""
    if style.startswith("latex"):
        return f"{table}\n\\par\\smallskip{{\\footnotesize {tables.latex_text(note)}\\par}}"
    if "html" in style:
        return f"{table}\n<p><small>{escape(note)}</small></p>"
    return (
        f"{table}\n\n{textwrap.fill(tables.escaped(note, style), _WIDTH, break_on_hyphens=False)}"
    )


def slowest_table(rows: Sequence[Figures], style: str) -> str:
    def place(puzzle: Figures) -> str:
        return f"line {puzzle['source'].rpartition(':')[2]} ({duration(puzzle['seconds'])})"

    cells = [[*_names(row), ", ".join(map(place, row["slowest"]))] for row in rows]
    return _tabulated(["collection", "solver", "slowest puzzles"], cells, style, names=3)


def each_table(rows: Sequence[Figures], style: str) -> str:
    cells = []
    for row in rows:
        guesses = _shown(row["guesses"], "{:,}".format) or "-"
        cells.append(
            [row["source"], row["engine"], f"{row['seconds']:.7f}", guesses, row["verdict"]]
        )
    table = _tabulated(["source", "solver", "seconds", "guesses", "verdict"], cells, style, names=2)
    commands = list(dict.fromkeys(row["engine"] for row in rows if row["timing"] == "process"))
    if not commands:
        return table
    note = f"{joined(commands)}: a process for each puzzle, start-up included. Others: in memory."
    return with_note(table, note, style)


def duration(seconds: float) -> str:
    for unit, scale in (("us", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{_figure(seconds * scale)} {unit}"
    return f"{_figure(seconds)} s"


def check_style(style: str) -> None:
    """Tabulate would fall back to its default without a word."""
    from difflib import get_close_matches

    from tabulate import tabulate_formats

    if style not in tabulate_formats:
        close = get_close_matches(style, tabulate_formats, n=1) or ["github"]
        raise ValueError(f"unknown table style {style!r}; did you mean {close[0]}?")


def _tabulated(header: list[str], cells: list[list[str]], style: str, names: int) -> str:
    """The first few columns hold `names`, which are users' text. The others hold figures."""
    check_style(style)
    alignment = ["left"] * names + ["right"] * (len(header) - names)
    text = tables.tabulated(header, cells, style, alignment if cells else None)
    if style.startswith("latex"):
        # LaTeX's own gaps between so many columns would not leave room on a page.
        sides = [side[0] for side in alignment]
        text = text.replace("{" + "".join(sides) + "}", "{@{}" + "@{~~}".join(sides) + "@{}}", 1)
        return re.sub(r"(?<=\d) us(?= +[&\\])", r" $\\mu$s", text)
    return text


def _names(row: Figures) -> list[str]:
    return [row["collection"], row["engine"]]


def _puzzles(row: Figures) -> str:
    return f"{row['puzzles']:,}" + (f" of {row['of']:,}" if row["of"] > row["puzzles"] else "")


def _rate(row: Figures) -> str | None:
    if row["error"] or row["unsound"]:
        return "failed" if row["error"] else "unsound"
    rate = _shown(row["rate"], _figure)
    return f"<{rate}" if rate and row["timeouts"] else rate


def _time(row: Figures, name: str) -> str | None:
    text = _shown(row[name], duration)
    is_cut_short = text and row["timeouts"] and (name == "mean" or row[name] >= row["timeout"])
    return f">{text}" if is_cut_short else text


def _shown(value: float | None, show: Callable[[float], str]) -> str | None:
    return None if value is None else show(value)


def _ratio(ratio: float) -> str:
    """Three significant digits, however small it is."""
    if ratio >= 1:
        return _figure(ratio)
    return f"{ratio:.{2 - math.floor(math.log10(ratio))}f}"


def _figure(value: float) -> str:
    """At least three significant digits, and no exponent."""
    decimals = 2 if value < 9.995 else 1 if value < 99.95 else 0
    return f"{value:,.{decimals}f}"
