"""Measurements as tables and as a plot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import Unavailable
from ..writing.text import printable
from .measure import Measurement

Row = dict[str, Any]


class Timings:
    """`rows` holds a dict of figures, times in seconds, for each collection and solver."""

    def __init__(self, measurements: Sequence[Measurement]) -> None:
        self.rows = [measurement.row for measurement in measurements]
        self._times = [measurement.times for measurement in measurements]

    def table(self, tablefmt: str = "simple") -> str:
        """In any of tabulate's formats."""
        timeouts = any(row["timeouts"] for row in self.rows)
        return _tabulated([_cells(row, timeouts) for row in self.rows], tablefmt, left=2)

    def slowest(self, tablefmt: str = "simple") -> str:
        """A table of each row's slowest puzzles, by line."""
        cells = [
            {
                "collection": printable(row["collection"]),
                "engine": row["engine"],
                "slowest puzzles": ", ".join(map(_slow_puzzle, row["slowest"])),
            }
            for row in self.rows
        ]
        return _tabulated(cells, tablefmt, left=3)

    def plot(self, path: str) -> None:
        """Save each row's times, as the share of puzzles that take longer, on log axes."""
        axes = figure_class()(figsize=(9, 5), layout="constrained").add_subplot()
        for number, (row, times) in enumerate(zip(self.rows, self._times, strict=True)):
            shares = [100 * (1 - n / len(times)) for n in range(len(times))]
            label = printable(f"{row['collection']}, {row['engine']}").replace("$", r"\$")
            label += f" ({row['timeouts']} timed out)" if row["timeouts"] else ""
            style = ("-", "--", ":", "-.")[number % 4]
            (line,) = axes.step(times, shares, linestyle=style, label=label)
            axes.plot(times[-1], shares[-1], "x" if row["timeouts"] else "o", c=line.get_color())
        axes.set(xscale="log", yscale="log", title="How long puzzles take")
        axes.set(xlabel="time for one puzzle", ylabel="puzzles that take this long or longer")
        axes.xaxis.set_major_formatter(lambda seconds, _: duration(seconds))
        axes.yaxis.set_major_formatter(lambda share, _: f"{share:g}%")
        axes.tick_params(which="minor", labelleft=False, labelbottom=False)
        axes.grid(alpha=0.3)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        axes.figure.savefig(path, dpi=120)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __str__(self) -> str:
        return self.table()

    def _repr_html_(self) -> str:
        return self.table("html")


def figure_class() -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise Unavailable.extra("plotting", "plot") from error
    return Figure


def check_style(tablefmt: str) -> None:
    """Tabulate would fall back to its default without a word."""
    from difflib import get_close_matches

    from tabulate import tabulate_formats

    if tablefmt not in tabulate_formats:
        close = get_close_matches(tablefmt, tabulate_formats, n=1) or ["github"]
        raise ValueError(f"unknown table style {tablefmt!r}; did you mean {close[0]}?")


def duel_table(rows: Sequence[Row], tablefmt: str) -> str:
    cells = [
        {
            "collection": printable(row["collection"]),
            "puzzles": f"{row['puzzles']:,}",
            "norvig solved": f"{row['solved']:,}",
            "other solved": f"{row['against_solved']:,}",
            "norvig": duration(row["seconds"]),
            "other": duration(row["against_seconds"]),
            "other / norvig": f"{row['ratio']:.2f}x" if row["ratio"] else "wrong answers",
        }
        for row in rows
    ]
    return _tabulated(cells, tablefmt, left=1)


def duration(seconds: float) -> str:
    units = (("us", 1e6), ("ms", 1e3))
    unit, scale = next(((u, scale) for u, scale in units if seconds * scale < 999.5), ("s", 1))
    return f"{_figure(seconds * scale)} {unit}"


def _figure(value: float) -> str:
    """Three significant digits, and no exponent."""
    return f"{value:,.{2 if value < 9.995 else 1 if value < 99.95 else 0}f}"


def _cells(row: Row, with_timeouts: bool) -> dict[str, str]:
    def time(name: str) -> str:
        cut_short = row["timeouts"] and (name == "mean" or row[name] >= row["timeout"])
        return (">" if cut_short else "") + duration(row[name])

    sampled = f" of {row['of']:,}" if row["of"] > row["puzzles"] else ""
    return {
        "collection": printable(row["collection"]),
        "engine": row["engine"],
        "puzzles": f"{row['puzzles']:,}{sampled}",
        "solved": f"{row['solved']:,}",
        **({"timeouts": f"{row['timeouts']:,}"} if with_timeouts else {}),
        "per second": "<" * bool(row["timeouts"]) + _figure(row["rate"]),
        **{name: time(name) for name in ("mean", "median", "p99", "max")},
        "guesses": f"{row['guesses']:,.1f}",
    }


def _slow_puzzle(puzzle: Row) -> str:
    _, colon, place = puzzle["source"].rpartition(":")
    return f"{'line ' if colon else ''}{printable(place)} ({duration(puzzle['seconds'])})"


def _tabulated(cells: list[dict[str, str]], tablefmt: str, left: int) -> str:
    from tabulate import tabulate

    check_style(tablefmt)
    align = ["left"] * left + ["right"] * (len(cells[0]) - left)
    return tabulate(cells, "keys", tablefmt, disable_numparse=True, colalign=align)
