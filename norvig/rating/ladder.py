"""The techniques in the order in which they are tried, and the path that they take.

That is not quite the order of their values: a long chain of 7.7 comes before an exclusion of 7.5.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..engines.limits import check
from . import chains, singles
from .deduction import Deduction
from .grid import Grid
from .scale import BEYOND_THE_LADDER, Rating
from .techniques import bug, exclusion, locked, loops, subsets, wings

STUCK = "beyond the ladder"


class Stage(NamedTuple):
    floor: float  # the least that one of its steps is worth
    steps: Callable[[Grid], Iterator[Deduction]]


def _sized(value: float, technique: Callable[..., Iterator[Deduction]], n: int) -> Stage:
    return Stage(value, partial(technique, n=n, value=value))


LADDER = (
    Stage(1.0, singles.last_squares),
    Stage(1.2, singles.hidden_singles),
    Stage(1.7, locked.direct_locked_candidates),
    _sized(2.0, subsets.direct_hidden_sets, 2),
    Stage(2.3, singles.naked_singles),
    _sized(2.5, subsets.direct_hidden_sets, 3),
    Stage(2.6, locked.locked_candidates),
    _sized(3.0, subsets.naked_sets, 2),
    _sized(3.2, subsets.fish, 2),
    _sized(3.4, subsets.hidden_sets, 2),
    _sized(3.6, subsets.naked_sets, 3),
    _sized(3.8, subsets.fish, 3),
    _sized(4.0, subsets.hidden_sets, 3),
    Stage(4.2, wings.xy_wings),
    Stage(4.4, wings.xyz_wings),
    Stage(4.5, loops.unique_loops),
    _sized(5.0, subsets.naked_sets, 4),
    _sized(5.2, subsets.fish, 4),
    _sized(5.4, subsets.hidden_sets, 4),
    Stage(5.6, bug.bugs),
    Stage(6.2, exclusion.aligned_pairs),
    Stage(6.5, partial(chains.find, search=chains.PLAIN)),
    Stage(7.5, exclusion.aligned_triplets),
    Stage(7.5, partial(chains.find, search=chains.NISHIO)),
    Stage(8.0, partial(chains.find, search=chains.MULTIPLE)),
    Stage(8.5, partial(chains.find, search=chains.DYNAMIC)),
)


def path(grid: Grid, ceiling: float = math.inf) -> Iterator[Deduction]:
    """Take the first step of the first stage that has one, until the grid is full or none has.

    The grid must have exactly one solution. Stages above the ceiling are not tried.
    """
    stages = [stage for stage in LADDER if stage.floor <= ceiling]
    while not grid.is_full() and (step := _next_step(grid, stages)):
        yield step
        grid.apply(step)


def _next_step(grid: Grid, stages: list[Stage]) -> Deduction | None:
    for stage in stages:
        check(grid.deadline)
        for step in stage.steps(grid):
            return step
    return None


def climb(grid: Grid, ceiling: float = math.inf) -> Rating:
    """The hardest step on the path; or a bound, if the path passes the ceiling or ends early."""
    hardest, technique = 0.0, None
    for step in path(grid, ceiling):
        if step.value and step.value > hardest:
            hardest, technique = step.value, step.technique
            if hardest > ceiling:
                return Rating(hardest, is_bound=True)
    if grid.is_full():
        return Rating(hardest, technique=technique)
    if untried := [stage.floor for stage in LADDER if stage.floor > ceiling]:
        return Rating(min(untried), is_bound=True)
    return Rating(max(hardest, BEYOND_THE_LADDER), is_bound=True, technique=STUCK)
