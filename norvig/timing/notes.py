"""The sentences around a timing table: how it was made, what went wrong, and what to do next."""

from __future__ import annotations

import math
import shlex
from collections.abc import Iterator, Sequence

from ..study import STRATEGIES
from ..text.english import joined
from .collection import Collection
from .machine import machine
from .measurement import Measurement

_FAILURES_NAMED = 3  # for each row: enough to start looking, and a class's table stays readable
# If a solver's work is too brief to measure, the list that we advise is long enough for this rate.
_RATE_OF_THE_FASTEST = 1_000_000
_IN_PYTHON = ("python", "sat", *STRATEGIES)  # these are known to be far slower than that


def method(rows: Sequence[Measurement]) -> str:
    """How the rows were timed, and on what machine."""
    in_memory = _solvers([row for row in rows if row.setup.timing == "memory"])
    has_processes = any(row.setup.timing == "process" for row in rows)
    sentences = []
    if has_processes:
        sentences.append("Timed as whole processes, from file to file, with start-up included.")
    if in_memory:
        who = f"{joined(in_memory)}: timed" if has_processes else "Timed"
        is_batched = any(row.speed and row.speed.is_batched for row in rows)
        at_once = ", which the native kernel takes at once" if is_batched else ""
        sentences.append(
            f"{who} in memory. Per second is for the whole sample{at_once}; mean to max are for "
            "one puzzle alone."
        )
    if any(row.is_start_up_bound for row in rows):
        sentences.append("A rate after > is mostly start-up.")
    if (runs := max(row.runs for row in rows)) > 1:
        sentences.append(f"Figures are medians of {runs} runs.")
    if any(row.relative for row in rows):
        sentences.append("Relative is the speed over that of the first solver.")
    if proving := _solvers([row for row in rows if row.proves_uniqueness]):
        by_whom = "" if proving == _solvers(rows) else f" by {joined(proving)}"
        sentences.append(f"Uniqueness is proved{by_whom}.")
    hardware = "{cpu}; {python}; norvig {version}; SIMD backend {simd_backend}."
    return " ".join([*sentences, hardware.format_map(machine())])


def start_up(rows: Sequence[Measurement], collection: Collection) -> str | None:
    """If start-up decides the time of any of one collection's rows: that, and how to avoid it."""
    bound = [row for row in rows if row.is_start_up_bound]
    if not bound:
        return None
    wanted = max(_puzzles_needed(row, collection) for row in bound)
    return (
        f"On {collection.name}, start-up decides the time of {joined(_solvers(bound))}. Such a "
        "rate is only a lower bound, and gives no ratio. "
        f"For the real speeds, {_how_to_time(wanted, bound[0], collection)}"
    )


def _puzzles_needed(row: Measurement, collection: Collection) -> int:
    """How many puzzles would make a row's start-up a tenth of its time, as a round number."""
    assert row.speed and row.speed.start_up
    to_start, in_all = row.speed.start_up, row.puzzles / row.speed.rate
    rate = row.puzzles / max(in_all - to_start, to_start / 100)
    is_lost_in_noise = in_all < 1.5 * to_start
    if is_lost_in_noise and collection.is_classic and row.setup.engine not in _IN_PYTHON:
        rate = max(rate, _RATE_OF_THE_FASTEST)
    needed = 9 * to_start * rate
    unit = int(10 ** math.floor(math.log10(needed)))
    return math.ceil(needed / unit) * unit


def _how_to_time(wanted: int, row: Measurement, collection: Collection) -> str:
    """How to time that many puzzles. A command to run is on a line of its own."""
    if row.setup.sample and wanted <= len(collection):
        return f"give --sample {wanted}."
    unsampled = ", with no --sample" if row.setup.sample else ""
    if collection.is_random:
        return f"give --random {wanted}{unsampled}."
    copies = math.ceil(wanted / len(collection))
    if collection.address is None or not collection.is_classic:
        return f"time a list {copies:,} times as long{unsampled}."
    shuffle = f"norvig convert {shlex.quote(collection.address)} --shuffle {copies} --seed 1"
    longer = f"still-{collection.name}" if collection.name.endswith("longer.txt") else "longer.txt"
    return f"time a longer list{unsampled}:\n{shuffle} -o {shlex.quote(longer)}"


def problems(row: Measurement) -> Iterator[str]:
    """A sentence for each thing that went wrong in a row, or for the first few of its puzzles."""
    name, collection = row.setup.engine, row.setup.collection
    if row.error:
        yield f"{name}: {row.error}"
    if row.printed:
        yield f"{name} prints as it runs, which slows it: {row.printed!r}"
    if row.unsound:
        yield f"{name} is unsound. {row.unsound}"
    elif row.unsolved:
        for failure in row.unsolved[:_FAILURES_NAMED]:
            grid = f": {failure.puzzle}" if row.is_random else ""
            yield f"{failure.source}: {name}: {failure.cause}{grid}"
        if (more := row.puzzles - row.solved - _FAILURES_NAMED) > 0:
            yield f"{collection}: {name}: and {more:,} more"
    if row.against_baseline and row.against_baseline.is_slower:
        change = row.against_baseline.change
        yield f"{name} takes {change:.0%} longer on {collection} than in the baseline"


def _solvers(rows: Sequence[Measurement]) -> list[str]:
    return list(dict.fromkeys(row.setup.engine for row in rows))
