"""The times of single puzzles, as a picture."""

from __future__ import annotations

import io
import math
import os
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

from ..errors import Unavailable
from ..text.quoting import printable
from .table import duration

_LINE_STYLES = ("-", "--", "-.", ":")  # for a paper in black and white
# A panel fits one column of a paper, so its text prints at the size that it is set in.
_PANEL_INCHES = 3.3, 2.6
_PANELS_ACROSS = 2


class Curve(NamedTuple):
    collection: str
    solver: str
    seconds: list[float]
    timeouts: int
    is_process: bool  # each time is that of a process, with its start-up


def plot(curves: Sequence[Curve], path: str | os.PathLike[str]) -> None:
    """The share of the puzzles that take each time or longer.

    Each collection has a panel, and another for commands, whose times include their start-up.
    """
    panels = list(dict.fromkeys(map(_title, curves))) or [""]
    solvers = list(dict.fromkeys(curve.solver for curve in curves))
    across = min(len(panels), _PANELS_ACROSS)
    down = math.ceil(len(panels) / across)
    width, height = _PANEL_INCHES
    legend_height = 0.17 * math.ceil(len(solvers) / (2 * across))
    figure = _figure((width * across, height * down + legend_height))
    lines = {}
    for number, title in enumerate(panels, 1):
        axes = figure.add_subplot(down, across, number)
        for curve in curves:
            if _title(curve) == title:
                lines[curve.solver] = _draw(axes, curve, solvers.index(curve.solver))
        _dress(axes, title)
    if lines:
        # The names go in afterwards, since a legend leaves out any that starts with `_`.
        options = {
            "loc": "outside lower center",
            "ncols": 2 * across,
            "frameon": False,
            "fontsize": 8,
        }
        legend = figure.legend(lines.values(), ["curve"] * len(lines), **options)
        for text, label in zip(legend.get_texts(), lines, strict=True):
            text.set(text=printable(label), parse_math=False)
    _save(figure, path, None)


def _title(curve: Curve) -> str:
    how = "a process each, with start-up" if curve.is_process else "in memory"
    return f"{curve.collection}: {how}"


def _draw(axes: Any, curve: Curve, number: int) -> Any:
    """A cross at its end marks a curve that the time limit cut short."""
    times = sorted(curve.seconds)
    shares = [100 * (1 - n / len(times)) for n in range(len(times))]
    style, colour = _LINE_STYLES[number % len(_LINE_STYLES)], f"C{number % 10}"
    (line,) = axes.step(times, shares, linestyle=style, color=colour, linewidth=1.2)
    axes.plot(times[-1], shares[-1], "x" if curve.timeouts else "o", color=colour, markersize=3)
    return line


def _dress(axes: Any, title: str) -> None:
    axes.set(xscale="log", yscale="log")
    axes.set_title(printable(title), fontsize=9, parse_math=False)
    axes.set_xlabel("time for one puzzle", fontsize=8)
    axes.set_ylabel("puzzles this slow or slower", fontsize=8)
    shortest, longest = axes.get_xlim()
    is_narrow = longest < 30 * shortest  # a label at each power of ten would leave just one
    axes.xaxis.get_major_locator().set_params(subs=(1, 2, 5) if is_narrow else (1,), numticks=8)
    axes.xaxis.set_major_formatter(lambda seconds, _: _tick(seconds))
    axes.yaxis.set_major_formatter(lambda share, _: f"{share:g}%")
    axes.tick_params(labelsize=8)
    axes.tick_params(which="minor", labelleft=False, labelbottom=False)
    axes.grid(alpha=0.3)


def _tick(seconds: float) -> str:
    number, unit = duration(seconds).split()
    return f"{float(number.replace(',', '')):g} {unit.replace('us', 'µs')}"


def check_plot(path: str) -> None:
    """Refuse now, and not after a long run, a kind of picture that cannot be drawn here."""
    figure, kind = _figure(_PANEL_INCHES), os.path.splitext(path)[1][1:].lower()
    if kind not in figure.canvas.get_supported_filetypes():
        raise ValueError("the plot's name must end in .png, .svg or .pdf")
    figure.add_subplot(title="A trial")
    _save(figure, io.BytesIO(), kind)


def _figure(inches: tuple[float, float]) -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise Unavailable.extra("plotting", "plot") from error
    return Figure(figsize=inches, layout="constrained")


def _save(figure: Any, target: str | os.PathLike[str] | IO[bytes], kind: str | None) -> None:
    from matplotlib import rc_context

    try:
        with rc_context({"pdf.fonttype": 42}):  # publishers refuse the default, Type 3 fonts
            figure.savefig(target, format=kind, dpi=250)
    except OSError:
        raise
    except Exception as error:  # each kind fails in its own way: .pgf, for one, without TeX
        cause = str(error).partition("\n")[0]
        raise Unavailable(f"that kind of plot cannot be drawn here; try .pdf ({cause})") from error
