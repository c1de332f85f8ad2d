"""What `norvig solve` is to an engine, this is to a strategy: a whole process for `race` to time.

python -m norvig.timing.strategy_process STRATEGY LIMIT JOBS TIMEOUT < puzzles > solutions
"""

from __future__ import annotations

import sys
from functools import partial

from ..api import read, write
from ..chunk import Chunk
from ..engines.python import PythonEngine
from ..parallel import map_step
from ..rows import Rows, puzzles_of
from ..study import load_strategy
from ..workers import Workers


def _solve(strategy: str, limit: int, timeout: float, chunk: Chunk) -> Chunk:
    answers = PythonEngine(load_strategy(strategy)).answer_all(chunk, limit, timeout)
    return Chunk(answers.solutions, chunk.geometry, chunk.alphabet)


if __name__ == "__main__":
    _, strategy, limit, jobs, timeout = sys.argv
    step = partial(_solve, strategy, int(limit), float(timeout))
    with Workers(int(jobs)) as workers:
        chunks = read(sys.stdin.buffer, all_grids=True).chunks()
        write(Rows(map_step(step, chunks, workers), puzzles_of), sys.stdout.buffer)
