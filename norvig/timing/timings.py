"""The outcome of a benchmark: its figures, and the ways to show them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from ..records.results import Verdict
from . import table
from .baseline import Baseline, Figures
from .machine import machine
from .plot import Curve, plot
from .row import Row

_FAILURES_NAMED = 3  # for each row: enough to start looking, and a class's table stays readable


class Timings:
    """`rows` holds a dict of figures, with times in seconds, for each collection and solver."""

    def __init__(self, measured: Sequence[Row], baseline: Baseline | None = None) -> None:
        self._measured = measured
        self.warnings = baseline.warnings if baseline else []
        self.rows: list[Figures] = []
        for _, on_one_collection in groupby(measured, lambda row: id(row.collection)):
            rows = [row.figures() for row in on_one_collection]
            for row in rows:
                compared = baseline.compare(row) if baseline else {}
                self.rows.append(row | {"relative": _relative(row, rows[0])} | compared | machine())

    @property
    def ok(self) -> bool:
        """Whether every puzzle got a right answer in time, and no row is slower than before."""
        return not any(
            row["solved"] < row["puzzles"] or row["unsound"] or row.get("is_slower") for row in self
        )

    @property
    def each(self) -> list[Figures]:
        """A dict for each puzzle and solver, timed alone."""
        singles = filter(None, map(Row.timed_singles, self._measured))
        return [puzzle for timed in singles for puzzle in timed.each()]

    def table(self, tablefmt: str = "simple") -> str:
        """In any of tabulate's styles, with a note under it on how the rows were timed."""
        return table.with_note(table.timing_table(self.rows, tablefmt), self._method(), tablefmt)

    def slowest(self, tablefmt: str = "simple") -> str:
        """A table of each row's slowest puzzles, by line."""
        rows = [
            figures | {"slowest": singles.slowest()}
            for figures, row in zip(self.rows, self._measured, strict=True)
            if figures["rate"] and (singles := row.timed_singles())
        ]
        return table.slowest_table(rows, tablefmt)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Save a picture of how the times of single puzzles are spread."""
        curves = []
        for figures, row in zip(self.rows, self._measured, strict=True):
            if figures["rate"] and (singles := row.timed_singles()):
                timeouts = [f.verdict for f in singles.failures.values()].count(Verdict.TIMEOUT)
                is_process = row.contender.shell_command is not None
                names = figures["collection"], figures["engine"]
                curves.append(Curve(*names, singles.seconds(), timeouts, is_process))
        plot(curves, path)

    def problems(self) -> list[str]:
        """A sentence for each thing that went wrong, or for the first few of each row's."""
        return list(dict.fromkeys(problem for row in self for problem in _problems(row)))

    def __iter__(self) -> Iterator[Figures]:
        return iter(self.rows)

    def __str__(self) -> str:
        return "\n\n".join([self.table(), *self.problems()])

    def _repr_html_(self) -> str:
        return self.table("html") + "".join(f"<p>{escape(text)}</p>" for text in self.problems())

    def _method(self) -> str:
        # A function or a command is only asked for a solution, and counts no guesses.
        pairs = zip(self.rows, self._measured, strict=True)
        proving = [
            figures["engine"]
            for figures, row in pairs
            if not figures["first"] and (row.contender.is_ours or figures["guesses"] is not None)
        ]
        is_batched = any(row.is_batched for row in self._measured)
        return table.method(self.rows, is_batched, list(dict.fromkeys(proving)))


def _relative(row: Figures, first: Figures) -> float | None:
    """Its speed over the first solver's, if both were timed in one way and did the same work."""
    is_fair = row["timing"] == first["timing"] and not (row["timeouts"] or first["timeouts"])
    return row["rate"] / first["rate"] if is_fair and row["rate"] and first["rate"] else None


def _problems(row: Figures) -> Iterator[str]:
    name = row["engine"]
    if row["error"]:
        yield f"{name}: {row['error']}"
    if row["printed"]:
        yield f"{name} prints as it runs, which slows it: {row['printed']!r}"
    if row["unsound"]:
        yield f"{name} is unsound. {row['unsound']}"
    elif row["unsolved"]:
        for puzzle in row["unsolved"][:_FAILURES_NAMED]:
            yield f"{puzzle['source']}: {name}: {puzzle['cause']}"
        if (more := row["puzzles"] - row["solved"] - _FAILURES_NAMED) > 0:
            yield f"{row['collection']}: {name}: and {more:,} more"
    if row.get("is_slower"):
        yield f"{name} takes {row['change']:.0%} longer on {row['collection']} than in the baseline"
