"""Rows of figures as tables, in any of tabulate's styles."""

from __future__ import annotations

import math
import re
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from ..render import tables
from ..text.english import joined
from ..text.quoting import printable
from .measurement import Measurement, PuzzleTime, SlowPuzzle

_WIDTH = 100  # of the note under a table in a terminal: about that of the table


def timing_table(rows: Sequence[Measurement], style: str) -> str:
    """The main table. A column that no row has a figure for is left out."""
    any_wrong, any_timeouts = any(r.wrong for r in rows), any(r.timeouts for r in rows)
    columns: dict[str, Callable[[Measurement], str | None]] = {
        "puzzles": _puzzles,
        "solved": lambda row: f"{row.solved:,}",
        "wrong": lambda row: f"{row.wrong:,}" if any_wrong else None,
        "timeouts": lambda row: f"{row.timeouts:,}" if any_timeouts else None,
        "per second": rate_text,
        "relative": lambda row: _shown(row.relative, _ratio),
        "spread": lambda row: _shown(_of_speed(row, "spread"), "±{:.0%}".format),
        "time vs baseline": _change,
        "start-up": lambda row: _shown(_of_speed(row, "start_up"), duration),
        **{name: partial(_time, name=name) for name in ("mean", "median", "p99", "max")},
        "guesses": lambda row: _shown(_of_speed(row, "guesses"), "{:,.1f}".format),
    }
    filled = {name: cell for name, cell in columns.items() if any(map(cell, rows))}
    cells = [[*_names(row), *(cell(row) or "-" for cell in filled.values())] for row in rows]
    return _tabulated(["collection", "solver", *filled], cells, style, names=2)


def slowest_table(rows: Sequence[tuple[Measurement, Sequence[SlowPuzzle]]], style: str) -> str:
    """Each row's slowest puzzles, by line. Random grids are in no file, so each is given whole."""
    cells = []
    for row, slowest in rows:
        if row.is_random:
            cells += [[*_names(row), f"{p.puzzle} ({duration(p.seconds)})"] for p in slowest]
        else:
            lines = (
                f"line {str(p.source).split(':')[-1]} ({duration(p.seconds)})" for p in slowest
            )
            cells.append([*_names(row), ", ".join(lines)])
    return _tabulated(["collection", "solver", "slowest puzzles"], cells, style, names=3)


def each_table(puzzles: Sequence[PuzzleTime], style: str) -> str:
    """A row for each puzzle and solver, with a note if some times include a process's start-up."""
    header, cells = ["source", "solver", "seconds", "guesses", "verdict", "puzzle"], []
    for one in puzzles:
        figures = f"{one.seconds:.7f}", _shown(one.guesses, "{:,}".format) or "-"
        cells.append([str(one.source), one.engine, *figures, str(one.verdict), one.puzzle])
    table = _tabulated(header, cells, style, names=2)
    commands = list(dict.fromkeys(one.engine for one in puzzles if one.timing == "process"))
    note = f"{joined(commands)}: a process for each puzzle, start-up included. Others: in memory."
    return with_notes(table, [note] if commands else [], style)


def with_notes(table: str, notes: Sequence[str], style: str) -> str:
    """A table and its notes, all in the table's own markup, so that they can be pasted together.

    A note's second line, if it has one, is a command, which must come out as it is to be typed.
    """
    lines = [line for note in notes for line in note.splitlines()]
    if style.startswith("latex"):
        texts = (tables.latex_text(line).replace("--", "-{}-") for line in lines)  # and no dash
        return "\n".join([table, *(rf"\par\smallskip{{\footnotesize {t}\par}}" for t in texts)])
    if "html" in style:
        return "\n".join([table, *(f"<p><small>{escape(line)}</small></p>" for line in lines)])
    paragraphs = [table]
    for note in notes:
        words, _, command = note.partition("\n")
        paragraphs.append(
            textwrap.fill(tables.escaped(words, style), _WIDTH, break_on_hyphens=False)
        )
        if command:
            paragraphs.append(f"    {printable(command)}")  # in Markdown, a block of code
    return "\n\n".join(paragraphs)


def rate_text(row: Measurement) -> str | None:
    """A row's puzzles a second: after `<` if it had timeouts, or `>` if it was mostly start-up."""
    if row.error or row.unsound:
        return "failed" if row.error else "unsound"
    sign = "<" if row.timeouts else ">" if row.is_start_up_bound else ""
    return sign + _figure(row.speed.rate) if row.speed else None


def duration(seconds: float) -> str:
    """A time in a unit that suits it, such as `42.1 ms`."""
    for unit, scale in (("us", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{_figure(seconds * scale)} {unit}"
    return f"{_figure(seconds)} s"


def check_style(style: str) -> None:
    """Refuse a style that tabulate lacks: it would fall back to its default without a word."""
    from difflib import get_close_matches

    from tabulate import tabulate_formats

    if style not in tabulate_formats:
        close = get_close_matches(style, tabulate_formats, n=1) or ["github"]
        raise ValueError(f"unknown table style {style!r}; did you mean {close[0]}?")


def _tabulated(header: list[str], cells: list[list[str]], style: str, names: int) -> str:
    """A table whose first `names` columns are set left, as text, and the others right."""
    check_style(style)
    alignment = ["left"] * names + ["right"] * (len(header) - names)
    text = tables.tabulated(header, cells, style, alignment if cells else None)
    if style.startswith("latex"):
        # LaTeX's own gaps between so many columns would not leave room on a page.
        sides = [side[0] for side in alignment]
        text = text.replace("{" + "".join(sides) + "}", "{@{}" + "@{~~}".join(sides) + "@{}}", 1)
        return re.sub(r"(?<=\d) us(?= +[&\\])", r" $\\mu$s", text)
    return text


def _names(row: Measurement) -> list[str]:
    return [row.setup.collection, row.setup.engine]


def _puzzles(row: Measurement) -> str:
    return f"{row.puzzles:,}" + (f" of {row.of:,}" if row.of > row.puzzles else "")


def _change(row: Measurement) -> str | None:
    return _shown(row.against_baseline.change if row.against_baseline else None, "{:+.0%}".format)


def _time(row: Measurement, name: str) -> str | None:
    """One of a row's times for a single puzzle, after `>` if the time limit cut it short."""
    if (seconds := _of_speed(row, name)) is None:
        return None
    is_cut_short = row.timeouts and (name == "mean" or seconds >= row.timeout)
    return f">{duration(seconds)}" if is_cut_short else duration(seconds)


def _of_speed(row: Measurement, name: str) -> float | None:
    return getattr(row.speed, name) if row.speed else None


def _shown(value: float | None, show: Callable[[float], str]) -> str | None:
    return None if value is None else show(value)


def _ratio(ratio: float) -> str:
    """A ratio with three significant digits, however small it is."""
    if ratio >= 1:
        return _figure(ratio)
    return f"{ratio:.{2 - math.floor(math.log10(ratio))}f}"


def _figure(value: float) -> str:
    """A number with at least three significant digits, and no exponent."""
    decimals = 2 if value < 9.995 else 1 if value < 99.95 else 0
    return f"{value:,.{decimals}f}"
