"""What `norvig solve` is to an engine, this is to a strategy: a whole process for `race` to time.

python -m norvig.timing.strategy_process STRATEGY LIMIT JOBS TIMEOUT < puzzles > solutions
"""

from __future__ import annotations

import sys
from functools import partial

from ..batch import Answers, Batch
from ..engines.python import PythonEngine
from ..running.ordered import in_order
from ..running.stream import Stream, batches_of
from ..running.workers import Workers
from ..sources import read
from ..study import load_strategy
from ..writing import write


def _answer_all(strategy: str, limit: int, timeout: float, batch: Batch) -> Answers:
    return PythonEngine(load_strategy(strategy)).answer_all(batch, limit, timeout)


if __name__ == "__main__":
    _, strategy, limit, jobs, timeout = sys.argv
    work = partial(_answer_all, strategy, int(limit), float(timeout))
    with Workers(int(jobs)) as workers:
        batches = batches_of(read(sys.stdin.buffer, all_grids=True))
        write(Stream(in_order(work, batches, workers)), sys.stdout.buffer)
