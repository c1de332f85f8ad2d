"""What `norvig solve` is to an engine, this is to a strategy or a function: a process to time.

python -m norvig.timing SOLVER LIMIT TIMEOUT < puzzles > solutions
"""

from __future__ import annotations

import os
import sys

from ..api import read
from ..engines.base import Answer, OutOfTime
from ..errors import ParseError
from ..study import user_code
from .solvers import Contender, grid_of


def main(solver: str, limit: int, timeout: float) -> None:
    """Solve each puzzle of standard input, and print one line for it: its solution, or why not."""
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what the solver prints is no answer
    contender = Contender(solver, solver)
    solve = contender.solve_with(contender.code())
    for puzzle in read(sys.stdin.buffer, all_grids=True, on_error=lambda error: None):
        try:
            returned = solve(puzzle, limit, timeout)
            grid = returned.solution if isinstance(returned, Answer) else grid_of(returned, puzzle)
            line = str(grid)
        except OutOfTime:
            line = "- timeout"
        except ParseError as error:
            line = error.cause
        except (Exception, SystemExit) as error:
            line = user_code.describe(error)
        answers.write(" ".join(line.split()) + "\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]))
