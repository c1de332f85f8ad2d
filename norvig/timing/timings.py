"""The outcome of a benchmark: its figures, and the ways to show them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby
from typing import Any

from . import notes, plot, table
from .baseline import Baseline
from .machine import machine
from .measurement import Measurement, PuzzleTime
from .row import Row


class Timings:
    """What `bench` found. Print it for the table.

    `rows` has a dict of figures for each collection and solver, with times in seconds. `warnings`
    are about the baseline, and `advice` says where start-up hid a solver's speed.
    """

    def __init__(self, timed: Sequence[Row], baseline: Baseline | None = None) -> None:
        self._timed = timed
        self.warnings = baseline.warnings if baseline else []
        self.measurements: list[Measurement] = []
        self.advice: list[str] = []
        for collection, rows in groupby(timed, lambda row: row.collection):
            measured = [row.measurement() for row in rows]
            self.measurements += [_compared(row, measured[0], baseline) for row in measured]
            self.advice += filter(None, [notes.start_up(measured, collection)])
        self.rows = [row.as_dict() | machine() for row in self.measurements]

    @property
    def ok(self) -> bool:
        """Whether every puzzle got a right answer in time, and no row is slower than before."""
        return not any(row.fails for row in self.measurements)

    @property
    def each(self) -> list[dict[str, Any]]:
        """A dict for each puzzle and solver, with the time of that puzzle alone."""
        return [puzzle._asdict() for puzzle in self._each()]

    def table(self, tablefmt: str = "simple") -> str:
        """The table in any of tabulate's styles, with a note on how the rows were timed."""
        paragraphs = [*self.advice, notes.method(self.measurements)]
        return table.with_notes(
            table.timing_table(self.measurements, tablefmt), paragraphs, tablefmt
        )

    def each_table(self, tablefmt: str = "simple") -> str:
        """A table with a row for each puzzle and solver."""
        return table.each_table(list(self._each()), tablefmt)

    def slowest(self, tablefmt: str = "simple") -> str:
        """A table of each row's slowest puzzles: their lines, or for random grids the grids."""
        rows = [(measured, row.per_puzzle().slowest()) for measured, row in self._with_speeds()]
        return table.slowest_table(rows, tablefmt)

    def plot(self, path: str | os.PathLike[str], *, kind: str | None = None) -> None:
        """Save a plot: of the `times` or `guesses` of single puzzles, or bars of `speed`.

        The default is speed if any solver was timed as a whole process, and otherwise times.
        """
        has_processes = any(row.setup.timing == "process" for row in self.measurements)
        kind = plot.checked_kind(kind, has_processes)
        if kind == "speed":
            plot.speeds(self.measurements, self.advice, path)
            return
        series = [
            plot.Series(measured.setup.collection, list(row.per_puzzle().each()))
            for measured, row in self._with_speeds()
            if kind == "times" or not row.contender.shell_command
        ]
        (plot.times if kind == "times" else plot.guesses)(series, path)

    def problems(self) -> list[str]:
        """A sentence for each thing that went wrong, or for the first few of each row's."""
        return list(
            dict.fromkeys(text for row in self.measurements for text in notes.problems(row))
        )

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __str__(self) -> str:
        return "\n\n".join([self.table(), *self.problems()])

    def _repr_html_(self) -> str:
        return self.table("html") + "".join(f"<p>{escape(text)}</p>" for text in self.problems())

    def _each(self) -> Iterator[PuzzleTime]:
        return (one for row in self._timed if row.error is None for one in row.per_puzzle().each())

    def _with_speeds(self) -> Iterator[tuple[Measurement, Row]]:
        pairs = zip(self.measurements, self._timed, strict=True)
        return ((measured, row) for measured, row in pairs if measured.speed)


def _compared(row: Measurement, first: Measurement, baseline: Baseline | None) -> Measurement:
    """The row, with its speed set against its collection's first solver, and against a baseline."""
    change = baseline.compare(row) if baseline else None
    return replace(row, relative=_relative(row, first), against_baseline=change)


def _relative(row: Measurement, first: Measurement) -> float | None:
    """One row's speed over another's, if both were timed in one way and show their real speed."""
    if not (row.speed and first.speed) or row.setup.timing != first.setup.timing:
        return None
    if any(each.timeouts or each.is_start_up_bound for each in (row, first)):
        return None
    return row.speed.rate / first.speed.rate
