"""A solver under test has a name, and turns a puzzle into an answer. There are four sorts."""

from __future__ import annotations

import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from .. import engines
from ..engines.base import Answer
from ..engines.python import PythonEngine
from ..errors import ParseError
from ..formats import read_field
from ..puzzle import Puzzle
from ..solver import Solver
from ..study import STRATEGIES, user_code
from .collection import Collection

SolverLike = str | type[Solver] | Solver | Callable[[str], Any]
# A Solve takes a puzzle, the number of solutions to stop at, and the seconds allowed. An engine or
# a strategy returns an `Answer`; a function returns what it likes, for `grid_of` to read.
Solve = Callable[[Puzzle, int, float], Any]


class Settings(NamedTuple):
    """The options of one benchmark, as `bench` takes them."""

    first: bool = False
    timeout: float | None = None
    sample: int | None = None
    repeat: int | None = None
    jobs: int = 1  # for our engines as whole processes
    progress: Callable[[int], object] = lambda puzzles: None


class Task(NamedTuple):
    """What one solver is asked to do with each puzzle."""

    limit: int  # the solutions to stop at: 1, or 2 to prove uniqueness
    timeout: float
    most_timeouts: int | None  # after so many, the rest of the puzzles are not tried
    progress: Callable[[int], object]


@dataclass(frozen=True)
class Contender:
    """A solver under test: a `shell_command`, or else a `solver`.

    That is the name of an engine or a strategy, `FILE.py:name`, a class or a function.
    """

    name: str
    solver: Any = None
    shell_command: str | None = None
    is_yardstick: bool = False  # `bench` added it unasked, to compare the others with

    @property
    def is_engine(self) -> bool:
        return self.solver in engines.NAMES

    @property
    def is_ours(self) -> bool:
        """Whether it is one of our engines or strategies, and so safe to run in this process."""
        return self.is_engine or (isinstance(self.solver, str) and self.solver in STRATEGIES)

    @property
    def is_in_a_file(self) -> bool:
        """Whether a new process can load it by name. A class or function object may not be."""
        return isinstance(self.solver, str)

    def on(self, collection: Collection) -> Contender:
        """This contender for a collection: "auto" becomes its engine there, if it has only one."""
        suited = {engines.resolve("auto", chunk.geometry) for chunk in collection.chunks}
        if self.solver != "auto" or len(suited) > 1:
            return self
        engine = suited.pop()
        return replace(self, solver=engine, name=engine if self.name == "auto" else self.name)

    def code(self) -> Any:
        """The solver's class or function, or an engine's name.

        This runs a user's file, so call it only in a child process.
        """
        if self.is_engine or not self.is_in_a_file:
            return self.solver
        loaded = STRATEGIES.get(self.solver) or user_code.load(self.solver)
        if not callable(loaded) or (isinstance(loaded, type) and not is_strategy(loaded)):
            raise ValueError(
                f"{self.solver} is no function, nor a subclass of norvig.solver.Solver"
            )
        return loaded

    def solve_with(self, code: Any) -> Solve:
        """The function to time, given what `code()` returned."""
        if self.is_engine:
            return partial(_ask_engine, self.solver)
        if is_strategy(code):
            return PythonEngine(code).answer
        return partial(_call_function, code)

    def command_line(self, task: Task, jobs: int) -> str | list[str] | None:
        """The command that runs it as a whole process, or None for code that is in no file."""
        if self.is_engine:
            options = [f"--engine={self.solver}", f"--jobs={jobs}", f"--timeout={task.timeout}"]
            proof = ["--first"] if task.limit == 1 else []
            return [sys.executable, "-m", "norvig", "solve", "--all-grids", *options, *proof]
        if self.is_in_a_file:
            arguments = [self.solver, str(task.limit), str(task.timeout)]
            return [sys.executable, "-m", __package__, *arguments]
        return self.shell_command


def contender(solver: SolverLike, label: str = "") -> Contender:
    """The contender for a solver. A file is not read yet, so that a bad one spoils only its row."""
    if isinstance(solver, Solver):
        solver = type(solver)
    if isinstance(solver, str):
        if solver in engines.NAMES[1:]:
            engines.load(solver)  # it raises if it is not installed
        if solver in (*engines.NAMES, *STRATEGIES) or user_code.is_address(solver):
            return Contender(label or solver, solver)
    elif callable(solver) and (is_strategy(solver) or not isinstance(solver, type)):
        return Contender(label or getattr(solver, "__name__", "function"), solver)
    names = ", ".join([*engines.NAMES, *STRATEGIES])
    raise ValueError(
        f"unknown solver {solver!r}: give a function or a subclass of norvig.solver.Solver, "
        f"either of them as FILE.py:name, or one of {names}"
    )


def command(text: str, label: str = "") -> Contender:
    """The contender for a shell command, which may start with a name for its row.

    `fast=./solve -q` is a name and a command, but `THREADS=1 ./solve` is all command.
    """
    named = None if label else re.fullmatch(r"([^\s=/'\"]+)=(\S.*)", text, re.S)
    if named is None or _is_a_variable(named[2]):
        return Contender(label or text, shell_command=text)
    return Contender(named[1], shell_command=named[2])


def _is_a_variable(text: str) -> bool:
    """Whether the text after `NAME=` is a shell variable's value, followed by a command."""
    try:
        value, *rest = shlex.split(text)
    except ValueError:  # an open quote, of which the shell will complain
        return False
    is_command_next = bool(rest) and ("=" in rest[0] or shutil.which(rest[0]) is not None)
    return is_command_next and not shutil.which(value) and "=" not in value


def is_strategy(code: Any) -> bool:
    return isinstance(code, type) and issubclass(code, Solver)


def grid_of(returned: Any, puzzle: Puzzle) -> Puzzle | None:
    """What a function returned, as a grid: a string, a dict of squares or nested lists."""
    if returned is None or returned is False:
        return None
    grid = str(returned) if isinstance(returned, Puzzle) else returned
    if isinstance(returned, Mapping) and set(returned) == set(puzzle.geometry.squares):
        candidates = (str(returned[square]) for square in puzzle.geometry.squares)
        grid = "".join(digits if len(digits) == 1 else "." for digits in candidates)
    try:
        return read_field(grid, puzzle.geometry, puzzle.own_alphabet)
    except (ParseError, TypeError):
        raise ParseError(f"the answer is not a grid: {returned!r:.100}") from None


def _ask_engine(name: str, puzzle: Puzzle, limit: int, timeout: float) -> Answer:
    return engines.choose(name, puzzle.geometry).answer(puzzle, limit, timeout)


def _call_function(function: Callable[[str], Any], puzzle: Puzzle, *limits: float) -> Any:
    """Give a function the puzzle's cells; or its whole line, if it is nothing without its cages."""
    line = str(puzzle)
    returned = function(line if puzzle.geometry.cages else line.split()[0])
    # A generator of solutions, such as the primer's, does its work only when one is asked for.
    return next(returned, None) if isinstance(returned, Iterator) else returned
