"""Timing a whole process that reads puzzles, one a line, and starts a line with each solution."""

from __future__ import annotations

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from typing import IO, NamedTuple

from ..errors import ParseError
from ..formats import read_field
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.results import Verdict
from .child import kill_tree
from .in_memory import Timed
from .judging import TIMEOUT, Failure

Command = str | list[str]  # a string goes to the shell

_SECONDS_A_LOOK = 0.02  # between looks at how much a command has printed
_MOST_BYTES_A_LINE = 4096  # a command that prints this for each puzzle, and 1 MB more, loops


class Finished(NamedTuple):
    """One run of a command: how long it took, and the lines that it printed."""

    seconds: float
    lines: list[bytes]
    was_stopped: bool  # by us: it went too long without printing
    complaint: str | None  # if its exit status was not 0


def execute(command: Command, puzzles: bytes, patience: float) -> Finished:
    """Run a command on these puzzles, until it ends or is silent for `patience` seconds."""
    lines_wanted = max(1, puzzles.count(b"\n"))
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed:
        given.write(puzzles)
        given.seek(0)
        with tempfile.TemporaryFile() as errors:
            seconds, status, was_stopped = _run(
                command, given, printed, errors, patience, lines_wanted
            )
            errors.seek(max(0, errors.seek(0, os.SEEK_END) - _MOST_BYTES_A_LINE))
            said = errors.read().decode(errors="replace").strip().splitlines() or ["no message"]
        printed.seek(0)
        lines = printed.read().splitlines(keepends=True)
    if was_stopped and lines and not lines[-1].endswith(b"\n"):
        lines.pop()
    complaint = f"it failed with status {status}: {said[-1]}" if status else None
    return Finished(seconds, lines, was_stopped, None if was_stopped else complaint)


def _run(
    command: Command,
    given: IO[bytes],
    printed: IO[bytes],
    errors: IO[bytes],
    patience: float,
    puzzles: int,
) -> tuple[float, int, bool]:
    """Run a command between these files. Give its seconds, its status, and whether we ended it.

    Another thread watches its output, so that this one sees the moment that it ends.
    """
    ended, stopped = threading.Event(), threading.Event()

    def watch() -> None:
        size, grew_at = 0, start
        while not ended.wait(_SECONDS_A_LOOK):
            now, new_size = time.perf_counter(), os.fstat(printed.fileno()).st_size
            if new_size > size:
                size, grew_at = new_size, now
            is_endless = (
                now - start > patience * puzzles or size > 2**20 + _MOST_BYTES_A_LINE * puzzles
            )
            if now - grew_at > patience or is_endless:
                stopped.set()
                kill_tree(process.pid)
                return

    is_text, start = isinstance(command, str), time.perf_counter()
    process = subprocess.Popen(
        command, shell=is_text, stdin=given, stdout=printed, stderr=errors, start_new_session=True
    )
    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
        status = process.wait()
        return time.perf_counter() - start, status, stopped.is_set()
    finally:
        ended.set()
        kill_tree(process.pid)  # and all that it left running
        process.wait()
        if watcher.is_alive():
            watcher.join()  # before the file that it looks at is closed


def time_one(command: Command, puzzle: Puzzle, timeout: float) -> Timed:
    """Time a command on one puzzle, in a process of its own, start-up included."""
    finished = execute(command, f"{puzzle}\n".encode(), timeout)
    if finished.was_stopped:
        return Timed(finished.seconds, failure=TIMEOUT)
    grid, gridless = read_answers(Chunk.of([puzzle]), finished.lines[:1], missing_line(finished))
    return Timed(finished.seconds, grid[:-1], gridless.get(0))


def missing_line(finished: Finished) -> Failure:
    """The failure of a puzzle for which this run printed no line."""
    return Failure(Verdict.MISSING, finished.complaint or "it printed no line for this puzzle")


def read_answers(
    puzzles: Chunk, lines: Sequence[bytes], no_line: Failure
) -> tuple[bytes, dict[int, Failure]]:
    """A grid for each puzzle, from the start of its line; and the rows whose lines have none."""
    squares = puzzles.squares
    if puzzles.is_plain and len(lines) == len(puzzles):
        block = b"\n".join([*(line[:squares] for line in lines), b""])
        are_all_digits = block.translate(None, b"123456789") == b"\n" * len(lines)
        if len(block) == len(puzzles.cells) and are_all_digits:
            return block, {}
    grids, gridless = [], {}
    for row in range(len(puzzles)):
        found = _grid_in(lines[row], puzzles) if row < len(lines) else no_line
        if isinstance(found, Failure):
            gridless[row], found = found, b"." * squares
        grids.append(found)
    return b"\n".join([*grids, b""]), gridless


def _grid_in(line: bytes, puzzles: Chunk) -> bytes | Failure:
    """The grid at the start of one line of a command's output, or why there is none."""
    squares, text = puzzles.squares, line.decode(errors="replace").strip()
    if text.endswith(" timeout"):  # as `norvig solve` says it
        return TIMEOUT
    is_decimal = puzzles.alphabet is not None and len(puzzles.alphabet[-1]) > 1
    word = text.partition(" ")[0] if is_decimal else text[:squares]
    if puzzles.is_plain and len(word) == squares and not word.strip(".0123456789"):
        return word.encode()
    try:
        return read_field(word, puzzles.geometry, puzzles.alphabet).text()
    except ParseError:
        return Failure(Verdict.WRONG, f"its line is not a grid: {text[:100]!r}")
