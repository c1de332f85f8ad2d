"""The figures of a benchmark, as data. Times are in seconds, and rates in puzzles a second."""

from __future__ import annotations

import statistics
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..records.results import Verdict

Timing = Literal["memory", "process"]  # with the solver already loaded, or with its start-up

# From this share of a process's time, start-up puts a ratio of speeds off by a third or more.
_START_UP_SHARE = 0.25


class Setup(NamedTuple):
    """What a row of the table times, and how. It is known before anything runs."""

    collection: str
    engine: str  # the solver's name, whatever sort of solver it is
    timing: Timing
    first: bool  # whether one solution will do, with no proof that it is the only one
    sample: int | None  # as the user asked for it
    collection_hash: str
    is_yardstick: bool  # whether `bench` added the solver itself, to compare the others with


class PuzzleTime(NamedTuple):
    """One solver on one puzzle alone."""

    source: str | None
    engine: str
    seconds: float
    guesses: int | None  # a function or a command counts none
    verdict: Verdict
    timing: Timing
    puzzle: str


class SlowPuzzle(NamedTuple):
    """One of the puzzles that a solver took longest on."""

    source: str | None
    seconds: float
    puzzle: str


class Unsolved(NamedTuple):
    """A puzzle that got no right answer, and why."""

    source: str | None
    verdict: Verdict
    cause: str
    puzzle: str


class Speed(NamedTuple):
    """How fast a solver was. A figure that its way of timing does not give is None."""

    rate: float
    rates: tuple[float, ...]  # one for each run
    mean: float | None = None  # this and the next three are times of one puzzle alone
    median: float | None = None
    p99: float | None = None
    max: float | None = None
    guesses: float | None = None  # the mean for a puzzle
    slowest: tuple[SlowPuzzle, ...] = ()
    start_up: float | None = None  # a whole process's time on no puzzles
    is_batched: bool = False  # whether the rate is for all the puzzles at once

    @property
    def spread(self) -> float | None:
        """Half the distance from the slowest run to the fastest, as a share of the median."""
        if len(self.rates) < 2:
            return None
        return (max(self.rates) - min(self.rates)) / 2 / statistics.median(self.rates)


class Change(NamedTuple):
    """A row against the same row of a baseline."""

    change: float | None = None  # how much more time it takes now, as a share of what it took
    is_slower: bool = False  # whether that is enough to fail


@dataclass(frozen=True)
class Measurement:
    """One solver on one collection: a row of the table."""

    setup: Setup
    puzzles: int  # how many were tried
    of: int  # how many the collection has
    timeout: float  # for each puzzle
    runs: int
    solved: int = 0
    timeouts: int = 0
    wrong: int = 0  # answers that were wrong or missing, or that raised an exception
    speed: Speed | None = None  # a solver that went wrong has none
    unsolved: tuple[Unsolved, ...] = ()  # the first of them
    unsound: str | None = None  # the first wrong step of a user's class
    error: str | None = None  # why the solver could not be run at all
    printed: str | None = None  # the start of what it printed as it ran
    proves_uniqueness: bool = False
    is_random: bool = False  # whether its puzzles are in no file, so that no address leads to them
    relative: float | None = None  # its speed over that of the collection's first solver
    against_baseline: Change | None = None

    @property
    def is_start_up_bound(self) -> bool:
        """Whether so much of its time was start-up that its rate says little about its solving."""
        if not (self.speed and self.speed.start_up):
            return False
        return self.speed.start_up >= _START_UP_SHARE * self.puzzles / self.speed.rate

    @property
    def fails(self) -> bool:
        """Whether it makes the run fail. Against a baseline, a yardstick never does."""
        if self.against_baseline and self.setup.is_yardstick:
            return False
        is_slower = self.against_baseline is not None and self.against_baseline.is_slower
        return self.solved < self.puzzles or self.unsound is not None or is_slower

    def as_dict(self) -> dict[str, Any]:
        """The flat dict that `Timings.rows`, JSON and CSV have for this row."""
        speed = self.speed
        return {
            "collection": self.setup.collection,
            "engine": self.setup.engine,
            **_members(self, "puzzles of solved timeouts timeout"),
            **_members(speed, "rate mean median p99 max guesses"),
            "slowest": [puzzle._asdict() for puzzle in speed.slowest] if speed else [],
            **_members(speed, "spread start_up"),
            **_members(self, "runs wrong"),
            "unsolved": [puzzle._asdict() for puzzle in self.unsolved],
            **_members(self, "unsound error printed"),
            **self.setup._asdict(),
            **_members(self, "is_start_up_bound relative"),
            **(self.against_baseline._asdict() if self.against_baseline else {}),
        }


def _members(record: object, names: str) -> dict[str, Any]:
    """These attributes of a record, by name. If there is no record, each is None."""
    return {name: None if record is None else getattr(record, name) for name in names.split()}
