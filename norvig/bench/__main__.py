"""What `norvig solve` is to an engine, this is to a strategy or a function: a process to time.

python -m norvig.bench SOLVER LIMIT TIMEOUT < puzzles > solutions
"""

from __future__ import annotations

import os
import sys

from ..api import read
from ..engines.base import Answer
from ..errors import ParseError
from ..results import TIMED_OUT
from ..study import user_code
from .solvers import Contender, grid_of


def main(solver: str, limit: int, timeout: float) -> None:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what the solver prints is no answer
    solve = Contender(solver, solver).load()
    for puzzle in read(sys.stdin.buffer, all_grids=True, on_error=lambda error: None):
        try:
            returned = solve(puzzle, limit, timeout)
            if not isinstance(returned, Answer):
                line = str(grid_of(returned, puzzle))
            else:
                line = "- timeout" if returned.found == TIMED_OUT else str(returned.solution)
        except ParseError as error:
            line = error.cause
        except (Exception, SystemExit) as error:
            line = user_code.describe(error)
        answers.write(" ".join(line.split()) + "\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]))
