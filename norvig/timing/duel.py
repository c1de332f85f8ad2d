"""Timing another solver against ours: whole process against whole process, in turns."""

from __future__ import annotations

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import islice
from typing import IO, Any

from ..batch import Batch
from ..checking import unsolved_lines
from ..errors import ParseError
from ..puzzle import Puzzle
from ..reading import parse
from .collection import Collection

ROUNDS = 3


def duel(collection: Collection, command: str, our_options: Sequence[str]) -> dict[str, Any]:
    """`command` goes to the shell. It reads puzzles, and starts a line with each solution.

    The ratio is its median time over ours, and is None unless it solved as many as we did.
    """
    ours = [sys.executable, "-m", "norvig", "solve", "--all-grids", *our_options]
    with tempfile.TemporaryFile() as puzzles:
        puzzles.writelines(map(_lines, collection.batches))
        rounds = [[_turn(c, puzzles, collection) for c in (ours, command)] for _ in range(ROUNDS)]
    our_time, its_time = (statistics.median(turns[i][0] for turns in rounds) for i in (0, 1))
    we_solved, it_solved = (min(turns[i][1] for turns in rounds) for i in (0, 1))
    return {
        "collection": collection.name,
        "against": command,
        "puzzles": len(collection),
        "solved": we_solved,
        "seconds": our_time,
        "against_solved": it_solved,
        "against_seconds": its_time,
        "ratio": its_time / our_time if it_solved >= we_solved > 0 else None,
    }


def _lines(batch: Batch) -> bytes:
    return batch.lines.replace(b"0", b".") or "".join(f"{puzzle}\n" for puzzle in batch).encode()


def _turn(command: str | list[str], puzzles: IO[bytes], wanted: Collection) -> tuple[float, int]:
    """The seconds that one run takes, and how many puzzles it solves."""
    puzzles.seek(0)
    with tempfile.TemporaryFile() as answers:
        start = time.perf_counter()
        process = subprocess.run(
            command,
            shell=isinstance(command, str),
            stdin=puzzles,
            stdout=answers,
            stderr=subprocess.PIPE,
        )
        seconds = time.perf_counter() - start
        if process.returncode and not answers.seek(0, 2):
            said = process.stderr.decode(errors="replace").strip().splitlines() or ["no message"]
            raise OSError(f"{command!r} failed with status {process.returncode}: {said[-1]}")
        answers.seek(0)
        return seconds, sum(_solved(part, answers) for part in wanted.batches)


def _solved(batch: Batch, answers: IO[bytes]) -> int:
    if not batch.lines:
        return sum(_is_solved(puzzle, answers) for puzzle in batch)
    lines = [line[:81].ljust(82) for line in islice(answers, len(batch))]
    return len(batch) - len(unsolved_lines(batch.lines, b"".join(lines)))


def _is_solved(part: Puzzle, answers: IO[bytes]) -> int:
    line = answers.readline().decode(errors="replace")
    grid = line.partition(" ")[0] if "," in str(part) else line[: len(part.cells)]
    try:
        return part.is_solved_by(parse(grid, geometry=part.geometry))
    except ParseError:
        return 0
