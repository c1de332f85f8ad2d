"""Comparing a run with an earlier one, so that CI can fail when a solver gets slower."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .machine import machine
from .measurement import Change, Measurement, Setup

TOLERANCE = 10.0  # percent
# What must be the same for two rows to be compared, and how a message says that it is not.
_DIFFERENCES = {
    "timing": "was timed in another way: --against makes every row a whole process",
    "first": "differs in --first",
    "sample": "differs in --sample",
}


class _Earlier(NamedTuple):
    """What is needed of one row of a baseline."""

    setup: Setup
    rate: float | None
    spread: float
    machine: dict[str, str | None]

    @classmethod
    def read(cls, row: dict[str, Any]) -> _Earlier:
        given = {"is_yardstick": False, **row}
        setup = Setup(*(given[name] for name in Setup._fields))
        rate, spread = row["rate"] and float(row["rate"]), float(row.get("spread") or 0)
        return cls(setup, rate, spread, {part: row.get(part) for part in machine()})


class Baseline:
    """The rows of an earlier run, from its JSON or JSON Lines. `tolerance` is a percentage."""

    def __init__(self, path: str | os.PathLike[str], tolerance: float) -> None:
        if not tolerance >= 0:
            raise ValueError(f"the tolerance is a percentage, 0 or more, not {tolerance!r}")
        self.name, self.tolerance = os.fspath(path), tolerance / 100
        self.warnings: list[str] = []
        try:
            text = Path(path).read_text("utf-8-sig").strip()
            rows = json.loads(text) if text.startswith("[") else map(json.loads, text.splitlines())
            self.rows = {_key(row.setup): row for row in map(_Earlier.read, rows)}
        except (ValueError, KeyError, TypeError):
            raise ValueError(
                f"{self.name} is no baseline; make one with `norvig bench ... -o baseline.json`"
            ) from None

    def check(self, setups: Sequence[Setup]) -> None:
        """Refuse, before any timing, a comparison that would mean nothing."""
        gated = [setup for setup in setups if not setup.is_yardstick]
        for setup in gated:
            self._check_row(setup)
        self._check_names(gated)
        if not any(map(self._comparable, gated)):
            raise ValueError(f"{self.name} has a speed for none of these solvers")
        for part, noun in (("cpu", "CPU"), ("simd_backend", "SIMD backend")):
            for other in {row.machine[part] for row in self.rows.values()} - {machine()[part]}:
                self.warnings.append(f"{self.name} is from another {noun}, {other}")

    def is_matched(self, setup: Setup, rates: Sequence[float]) -> bool:
        """Whether one of these runs was as fast as the baseline's row, within the tolerance.

        A busy machine slows a run down, but nothing speeds one up. So one such run clears a solver.
        """
        earlier = self._comparable(setup)
        if not (earlier and earlier.rate and rates):
            return True
        return earlier.rate / max(rates) - 1 <= self.tolerance

    def compare(self, now: Measurement) -> Change:
        """How a row's time has changed, and whether that fails the gate."""
        earlier, speed = self._comparable(now.setup), now.speed
        if not (earlier and earlier.rate and speed):
            return Change()
        change = earlier.rate / speed.rate - 1
        is_clear = change > max(self.tolerance, speed.spread or 0, earlier.spread)
        is_excused = now.setup.is_yardstick or self.is_matched(now.setup, speed.rates)
        return Change(change, is_clear and not is_excused)

    def _comparable(self, setup: Setup) -> _Earlier | None:
        """The baseline's row for this setup, if it has a speed and was timed in the same way."""
        earlier = self.rows.get(_key(setup))
        return (
            earlier if earlier and earlier.rate and not _difference(earlier.setup, setup) else None
        )

    def _check_row(self, setup: Setup) -> None:
        if all(collection_hash != setup.collection_hash for collection_hash, _ in self.rows):
            raise ValueError(f"{self.name} is for other puzzles than {setup.collection}")
        earlier = self.rows.get(_key(setup))
        if not (earlier and earlier.rate):
            self.warnings.append(f"{self.name} has no speed for {_name(setup)}")
        elif difference := _difference(earlier.setup, setup):
            raise ValueError(f"in {self.name}, {_name(setup)} {difference}")

    def _check_names(self, gated: Sequence[Setup]) -> None:
        """Refuse a run that has lost one row and gained another: a new name must not escape."""
        keys = set(map(_key, gated))
        for new in (setup for setup in gated if _key(setup) not in self.rows):
            for key, old in self.rows.items():
                is_lost = key not in keys and old.setup.collection_hash == new.collection_hash
                if is_lost and not old.setup.is_yardstick:
                    raise ValueError(
                        f"{self.name} has no speed for {_name(new)}, and has {old.setup.engine}, "
                        "which is not in this run; give a solver the name that it had, as NAME=..."
                    )


def _difference(one: Setup, other: Setup) -> str | None:
    """The words for the first way in which two rows were timed differently, if there is one."""
    differing = (name for name in _DIFFERENCES if getattr(one, name) != getattr(other, name))
    return next(map(_DIFFERENCES.get, differing), None)


def _key(setup: Setup) -> tuple[str, str]:
    return setup.collection_hash, setup.engine


def _name(setup: Setup) -> str:
    return f"{setup.engine} on {setup.collection}"
