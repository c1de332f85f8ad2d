"""The three plots: speeds as bars, and the times or the guesses of single puzzles as curves."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..records.results import Verdict
from ..text.english import joined
from ..text.quoting import printable
from .figure import FONT_SIZE, Figure
from .measurement import Measurement, PuzzleTime
from .table import duration, rate_text

KINDS = ("times", "speed", "guesses")

_LINE_STYLES = ("-", "--", "-.", ":")  # for a paper in black and white
_CURVES_INCHES, _BAR_INCHES, _AXIS_INCHES = 2.6, 0.3, 0.8  # heights
_LONGEST_NAME = 24  # characters; a command with no NAME= would leave no room for its bar
_WIDE_RANGE = 30  # from this ratio of highest to lowest, an axis needs powers of ten


class Series(NamedTuple):
    """One solver's puzzles from one collection, each timed alone."""

    collection: str
    puzzles: list[PuzzleTime]


def checked_kind(kind: str | None, has_processes: bool) -> str:
    """The kind of plot to draw. Beside a whole process, single times are mostly start-up."""
    if kind is None:
        return "speed" if has_processes else "times"
    if kind not in KINDS:
        raise ValueError(f"unknown kind of plot {kind!r}: choose from {', '.join(KINDS)}")
    return kind


# Bars


def speeds(rows: Sequence[Measurement], advice: list[str], path: str | os.PathLike[str]) -> None:
    """A bar of puzzles a second for each row, with a line from its slowest run to its fastest.

    Each collection has a panel for each way of timing, as rates taken in two ways do not compare.
    """
    panels: dict[str, list[Measurement]] = {}
    for row in rows:
        how = "whole processes" if row.setup.timing == "process" else "in memory"
        panels.setdefault(f"{row.setup.collection}: {how}", []).append(row)
    runs = max(row.runs for row in rows)
    notes = [f"Medians of {runs} runs; a line spans the slowest to the fastest."] * (runs > 1)
    height = _AXIS_INCHES + _BAR_INCHES * max(map(len, panels.values()))
    figure = Figure(list(panels), height, [*notes, *advice])
    solvers = list(dict.fromkeys(row.setup.engine for row in rows))
    for axes, panel in zip(figure.panels, panels.values(), strict=True):
        for place, row in enumerate(panel):
            _bar(axes, place, row, _colour(solvers.index(row.setup.engine)))
        _label_bars(axes, panel)
    figure.save(path)


def _bar(axes: Any, place: int, row: Measurement, colour: str) -> None:
    """One row's bar and its figure. A rate that is mostly start-up gets words, and no bar."""
    text, end, where = rate_text(row) or "wrong answers", 0.0, axes.get_yaxis_transform()
    if row.is_start_up_bound:
        text = "not measured: mostly start-up"
    elif speed := row.speed:
        hatch = {"hatch": "////", "fill": False} if row.timeouts else {}
        axes.barh(place, speed.rate, 0.6, color=colour, edgecolor=colour, **hatch)
        end, where = max(speed.rate, *speed.rates), axes.transData
        if len(speed.rates) > 1:
            span = min(speed.rates), max(speed.rates)
            axes.plot(span, [place] * 2, "|-", color="black", linewidth=0.8, markersize=5)
        text += " (timeouts)" if row.timeouts else ""
    offset = {"xytext": (4, 0), "textcoords": "offset points"}
    axes.annotate(text, (end, place), xycoords=where, va="center", size=FONT_SIZE, **offset)


def _label_bars(axes: Any, rows: list[Measurement]) -> None:
    """Name the bars, and scale their axis so that the figure at the end of each still fits."""
    shown = [row.speed for row in rows if row.speed and not row.is_start_up_bound]
    rates = [rate for speed in shown for rate in (speed.rate, *speed.rates)]
    low, high = min(rates, default=1), max(rates, default=1)
    is_wide = high > _WIDE_RANGE * low
    if is_wide:
        axes.set(xscale="log", xlim=(low / 5, high * (5 * high / low) ** 0.5))
        axes.xaxis.get_major_locator().set_params(numticks=5)
    else:
        axes.set_xlim(0, 1.5 * high)
        axes.locator_params(axis="x", nbins=4)
    axes.xaxis.set_major_formatter(lambda rate, _: _count(rate) if rates else "")
    axes.set_xlabel(f"puzzles a second{' (log scale)' if is_wide else ''}", fontsize=FONT_SIZE)
    axes.set_yticks(range(len(rows)), [_name(row.setup.engine) for row in rows], parse_math=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)  # the first solver on top, as in the table


# Curves


def times(series: Sequence[Series], path: str | os.PathLike[str]) -> None:
    """For each solver, the share of the puzzles that take each time or longer.

    Each collection has a panel, and another for commands, whose times include their start-up.
    """

    def title(one: Series) -> str:
        is_process = one.puzzles[0].timing == "process"
        return f"{one.collection}: {'a process each, with start-up' if is_process else 'in memory'}"

    figure = _curves(series, title, lambda puzzle: puzzle.seconds)
    for axes in figure.panels:
        axes.set_xscale("log")
        shortest, longest = axes.get_xlim()
        steps = (1,) if longest > _WIDE_RANGE * shortest else (1, 2, 5)
        axes.xaxis.get_major_locator().set_params(subs=steps, numticks=8)
        axes.xaxis.set_major_formatter(lambda seconds, _: _time(seconds))
        axes.set_xlabel("time for one puzzle", fontsize=FONT_SIZE)
        axes.set_ylabel("puzzles this slow or slower", fontsize=FONT_SIZE)
    figure.save(path)


def guesses(series: Sequence[Series], path: str | os.PathLike[str]) -> None:
    """For each solver that counts guesses, the share of the puzzles that take so many or more."""
    counting = [one for one in series if all(p.guesses is not None for p in one.puzzles)]
    if not counting:
        others = joined(list(dict.fromkeys(one.puzzles[0].engine for one in series)))
        raise ValueError(
            f"there are no guesses to plot{f' for {others}' if others else ''}: "
            "only engines and subclasses of Solver count them"
        )
    figure = _curves(counting, lambda one: one.collection, lambda puzzle: puzzle.guesses or 0)
    most = max(puzzle.guesses or 0 for one in counting for puzzle in one.puzzles)
    for axes in figure.panels:
        if most > _WIDE_RANGE:
            axes.set_xscale("symlog", linthresh=1, linscale=0.4)  # a log scale that also has 0
            axes.set_xlim(-0.3, 2 * most)
        else:
            axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        axes.xaxis.set_major_formatter(lambda count, _: _count(count))
        axes.set_xlabel("guesses for one puzzle", fontsize=FONT_SIZE)
        axes.set_ylabel("puzzles with so many or more", fontsize=FONT_SIZE)
    figure.save(path)


def _curves(
    series: Sequence[Series], title: Callable[[Series], str], value: Callable[[PuzzleTime], float]
) -> Figure:
    """A figure with a falling curve for each series, in the panel that has its title."""
    titles = list(dict.fromkeys(map(title, series))) or [""]
    solvers = list(dict.fromkeys(one.puzzles[0].engine for one in series))
    is_cut = [any(puzzle.verdict == Verdict.TIMEOUT for puzzle in one.puzzles) for one in series]
    notes = ["A cross ends a curve that the time limit cut short."] * any(is_cut)
    figure, lines = Figure(titles, _CURVES_INCHES, notes), {}
    for one, has_timeouts in zip(series, is_cut, strict=True):
        axes, solver = figure.panels[titles.index(title(one))], one.puzzles[0].engine
        values, number = sorted(map(value, one.puzzles)), solvers.index(solver)
        shares = [100 * (1 - n / len(values)) for n in range(len(values))]
        style, colour = _LINE_STYLES[number % len(_LINE_STYLES)], _colour(number)
        [lines[_name(solver)]] = axes.step(values, shares, ls=style, color=colour, linewidth=1.2)
        axes.plot(values[-1], shares[-1], "x" if has_timeouts else "o", color=colour, markersize=3)
    for axes in figure.panels:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter(lambda share, _: f"{share:g}%")
        axes.grid(alpha=0.3)
    figure.add_legend(lines)
    return figure


def _colour(number: int) -> str:
    """The solver's colour, from Matplotlib's cycle of ten."""
    return f"C{number % 10}"


def _name(solver: str) -> str:
    """A solver's name, with its middle cut out if it is too long."""
    name, half = printable(solver), _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[-half:]}"


def _time(seconds: float) -> str:
    """A tick's label, such as `20 µs`."""
    number, unit = duration(seconds).split()
    return f"{float(number.replace(',', '')):g} {unit.replace('us', 'µs')}"


def _count(number: float) -> str:
    """A tick's label, such as `500`, `20k` or `1.5M`."""
    for suffix, size in (("M", 1e6), ("k", 1e3)):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return f"{number:g}"
