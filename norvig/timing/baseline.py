"""Comparing a run with an earlier one, so that CI can fail when a solver gets slower."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .machine import machine

Figures = dict[str, Any]

TOLERANCE = 10.0  # percent
# What must be the same for two rows to be compared, and how a message says that it is not.
_SETUP = {
    "timing": "was timed in another way: --against makes every row a whole process",
    "first": "differs in --first",
    "sample": "differs in --sample",
}


class Baseline:
    """The rows of an earlier run, from its JSON or JSON Lines."""

    def __init__(self, path: str | os.PathLike[str], tolerance: float) -> None:
        if not tolerance >= 0:
            raise ValueError(f"the tolerance is a percentage, 0 or more, not {tolerance!r}")
        self.name, self.tolerance = os.fspath(path), tolerance / 100
        self.warnings: list[str] = []
        try:
            text = Path(path).read_text("utf-8-sig").strip()
            rows = json.loads(text) if text.startswith("[") else map(json.loads, text.splitlines())
            self.rows = {_key(row): row for row in rows}
            self.rates = {key: row["rate"] and float(row["rate"]) for key, row in self.rows.items()}
        except (ValueError, KeyError, TypeError):
            raise ValueError(
                f"{self.name} is no baseline; make one with `norvig bench ... -o baseline.json`"
            ) from None

    def check(self, setups: Sequence[Figures]) -> None:
        """Refuse, before any timing, a comparison that would mean nothing."""
        hashes = {collection_hash for collection_hash, _ in self.rows}
        for setup in setups:
            if setup["collection_hash"] not in hashes:
                raise ValueError(f"{self.name} is for other puzzles than {setup['collection']}")
            if not self.rates.get(_key(setup)):
                self.warnings.append(f"{self.name} has no speed for {_name(setup)}")
                continue
            for setting, difference in _SETUP.items():
                if self.rows[_key(setup)].get(setting) != setup[setting]:
                    raise ValueError(f"in {self.name}, {_name(setup)} {difference}")
        keys = set(map(_key, setups))
        run_now = {collection_hash for collection_hash, _ in keys}
        left_out = [name for key, name in self.rows.keys() - keys if key in run_now]
        if left_out and keys - self.rows.keys():  # a row that is renamed must not escape the gate
            raise ValueError(
                f"{self.warnings[0]}, and has {min(left_out)}, which is not in this run; "
                "give a solver the name that it had, as NAME=..."
            )
        if len(self.warnings) == len(setups):
            raise ValueError(f"{self.name} has a speed for none of these solvers")
        for part, noun in (("cpu", "CPU"), ("simd_backend", "SIMD backend")):
            for earlier in {row.get(part) for row in self.rows.values()} - {machine()[part]}:
                self.warnings.append(f"{self.name} is from another {noun}, {earlier}")

    def compare(self, row: Figures) -> Figures:
        """`change` is how much more time the row takes now, as a share of what it took."""
        if not (rate := self.rates.get(_key(row))) or not row["rate"]:
            return {"change": None, "is_slower": False}
        change = rate / row["rate"] - 1
        noise = max(row["spread"] or 0, self.rows[_key(row)].get("spread") or 0)
        return {"change": change, "is_slower": change > max(self.tolerance, noise)}


def _key(row: Figures) -> tuple[str, str]:
    return row["collection_hash"], row["engine"]


def _name(row: Figures) -> str:
    return f"{row['engine']} on {row['collection']}"
