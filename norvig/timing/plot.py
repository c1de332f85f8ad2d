"""The times of single puzzles, as a picture."""

from __future__ import annotations

import io
import os
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

from ..errors import Unavailable
from ..quoting import printable
from .table import duration


class Curve(NamedTuple):
    name: str
    seconds: list[float]
    timeouts: int


def plot(curves: Sequence[Curve], path: str | os.PathLike[str]) -> None:
    """Save each curve as the share of puzzles that take longer than each time, on log axes."""
    axes = _axes()
    for number, curve in enumerate(curves):
        times = sorted(curve.seconds)
        shares = [100 * (1 - n / len(times)) for n in range(len(times))]
        style = ("-", "--", ":", "-.")[number % 4]  # for a paper in black and white
        (line,) = axes.step(times, shares, linestyle=style, label="curve")
        axes.plot(times[-1], shares[-1], "x" if curve.timeouts else "o", c=line.get_color())
    axes.set(xscale="log", yscale="log")
    axes.set(xlabel="time for one puzzle", ylabel="puzzles that take this long or longer")
    shortest, longest = axes.get_xlim()
    if longest < 300 * shortest:  # a label at each power of ten would leave one or two
        axes.xaxis.get_major_locator().set_params(subs=(1, 2, 5))
    axes.xaxis.set_major_formatter(lambda seconds, _: duration(seconds))
    axes.yaxis.set_major_formatter(lambda share, _: f"{share:g}%")
    axes.tick_params(which="minor", labelleft=False, labelbottom=False)
    axes.grid(alpha=0.3)
    if curves:
        # The names go in afterwards, since a legend leaves out any that starts with `_`.
        legend = axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        for text, curve in zip(legend.get_texts(), curves, strict=True):
            remark = f" ({curve.timeouts} timed out)" if curve.timeouts else ""
            text.set(text=printable(curve.name) + remark, parse_math=False)
    _save(axes, path, None)


def check_plot(path: str) -> None:
    """Refuse now, and not after a long run, a kind of picture that cannot be drawn here."""
    axes, kind = _axes(), os.path.splitext(path)[1][1:].lower()
    if kind not in axes.figure.canvas.get_supported_filetypes():
        raise ValueError("the plot's name must end in .png, .svg or .pdf")
    _save(axes, io.BytesIO(), kind)


def _axes() -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise Unavailable.extra("plotting", "plot") from error
    return Figure(figsize=(9, 5), layout="constrained").add_subplot(title="How long puzzles take")


def _save(axes: Any, target: str | os.PathLike[str] | IO[bytes], kind: str | None) -> None:
    try:
        axes.figure.savefig(target, format=kind, dpi=120)
    except OSError:
        raise
    except Exception as error:  # each kind fails in its own way: .pgf, for one, without TeX
        cause = str(error).partition("\n")[0]
        raise Unavailable(f"that kind of plot cannot be drawn here; try .pdf ({cause})") from error
