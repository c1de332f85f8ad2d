"""The techniques in the order in which they are tried, and the path that they take.

That is not quite the order of their values: a long chain of 7.7 comes before an exclusion of 7.5.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from . import chains, native
from .chains import searches
from .chains.searches import Search
from .deduction import Deduction
from .grid import Grid
from .scale import BEYOND_NESTED_CHAINS, BEYOND_THE_LADDER, Rating
from .techniques import bug, exclusion, locked, loops, singles, subsets, wings

STUCK = "beyond the ladder"  # in place of a technique, where none of them makes progress

Ranges = dict[str, tuple[float, float]]  # the lowest and highest value of each technique


class Stage(NamedTuple):
    """One rung of the ladder: a search for steps, and the techniques that those may have."""

    steps: Callable[[Grid], Iterator[Deduction]]
    techniques: Ranges
    floor: float  # the least that one of its steps is worth


def _stage(steps: Callable[[Grid], Iterator[Deduction]], techniques: Ranges) -> Stage:
    return Stage(steps, techniques, min(low for low, _ in techniques.values()))


def _fixed(steps: Callable[[Grid], Iterator[Deduction]], values: dict[str, float]) -> Stage:
    """A stage whose techniques each have one value."""
    return _stage(steps, {name: (value, value) for name, value in values.items()})


def _sized(steps: Callable[..., Iterator[Deduction]], n: int, name: str, value: float) -> Stage:
    """A stage that looks for sets or fish of size n."""
    return _fixed(partial(steps, n=n, value=value), {name: value})


def _chains(search: Search) -> Stage:
    """The stage for one chain search. It has no highest value, as longer chains rate higher."""
    ranges = {name: (base, math.inf) for name, base in searches.TECHNIQUES[search].values()}
    return _stage(partial(chains.find, search=search), ranges)


LADDER = (
    _fixed(singles.last_squares, {"last square": 1.0}),
    _stage(singles.hidden_singles, {"hidden single": (1.2, 1.5)}),
    _fixed(locked.direct_locked_candidates, {"direct pointing": 1.7, "direct claiming": 1.9}),
    _sized(subsets.direct_hidden_sets, 2, "direct hidden pair", 2.0),
    _fixed(singles.naked_singles, {"naked single": 2.3}),
    _sized(subsets.direct_hidden_sets, 3, "direct hidden triple", 2.5),
    _fixed(locked.locked_candidates, {"pointing": 2.6, "claiming": 2.8}),
    _sized(subsets.naked_sets, 2, "naked pair", 3.0),
    _sized(subsets.fish, 2, "X-wing", 3.2),
    _sized(subsets.hidden_sets, 2, "hidden pair", 3.4),
    _sized(subsets.naked_sets, 3, "naked triple", 3.6),
    _sized(subsets.fish, 3, "swordfish", 3.8),
    _sized(subsets.hidden_sets, 3, "hidden triple", 4.0),
    _fixed(wings.xy_wings, {"XY-wing": 4.2}),
    _fixed(wings.xyz_wings, {"XYZ-wing": 4.4}),
    _stage(loops.unique_loops, loops.TECHNIQUES),
    _sized(subsets.naked_sets, 4, "naked quad", 5.0),
    _sized(subsets.fish, 4, "jellyfish", 5.2),
    _sized(subsets.hidden_sets, 4, "hidden quad", 5.4),
    _stage(bug.bugs, bug.TECHNIQUES),
    _fixed(exclusion.aligned_pairs, {"aligned pair exclusion": 6.2}),
    _chains(Search.PLAIN),
    _fixed(exclusion.aligned_triplets, {"aligned triplet exclusion": 7.5}),
    _chains(Search.NISHIO),
    _chains(Search.MULTIPLE),
    _chains(Search.DYNAMIC),
)

EXACT_LADDER = (*LADDER, *(_chains(search) for search in Search if search > Search.DYNAMIC))


def _ranges(stages: tuple[Stage, ...]) -> Ranges:
    """The lowest and highest value of every technique of these stages."""
    ranges: Ranges = {}
    for stage in stages:
        for name, (low, high) in stage.techniques.items():
            ranges.setdefault(name, (low, high))  # of stages that share a name, the first is lowest
    return ranges


# Every technique that a rating can name, in the ladder's order. Those that start at
# BEYOND_THE_LADDER or above appear only in exact ratings.
TECHNIQUES = _ranges(EXACT_LADDER)


class Path:
    """The steps that solve a grid. Each is the first find of the first stage that has one.

    The grid must have exactly one solution. The path ends when it is full, or when no stage up to
    the ceiling has a step. `floor` is then the least that the next step would be worth.

    An `exact` path goes on through nested chains. With None, it does so wherever the C can search
    for them: in Python, one such step can take many seconds.
    """

    def __init__(self, grid: Grid, ceiling: float = math.inf, exact: bool | None = None) -> None:
        self.grid, self.ceiling = grid, ceiling
        self.is_exact = native.is_exact(grid.numbering.geometry, exact)
        self.stages = EXACT_LADDER if self.is_exact else LADDER
        self.beyond = BEYOND_NESTED_CHAINS if self.is_exact else BEYOND_THE_LADDER
        self.floor = 0.0

    def __iter__(self) -> Iterator[Deduction]:
        while not self.grid.is_full() and (step := self._next_step()):
            yield step
            self.grid.apply(step)

    def _next_step(self) -> Deduction | None:
        for stage in self.stages:
            self.floor = stage.floor
            if stage.floor > self.ceiling:
                return None
            self.grid.time_limit.check()
            for step in stage.steps(self.grid):
                return step
        self.floor = self.beyond
        return None


def rate_grid(grid: Grid, ceiling: float, exact: bool | None) -> Rating:
    """The hardest step on the path; or a bound, if the path passes the ceiling or ends early."""
    path = Path(grid, ceiling, exact)
    hardest, technique, ep, ed = 0.0, None, None, None
    for step in path:
        if step.value > hardest:
            hardest, technique = step.value, step.technique
        if ed is None:
            ed = step.value
        if ep is None and step.place:
            ep = hardest
        if hardest > ceiling:
            break
    if grid.is_full():
        return Rating(hardest, False, technique, ep=ep or 0.0, ed=ed or 0.0)
    is_stuck = path.floor == path.beyond
    return Rating(max(hardest, path.floor), True, STUCK if is_stuck else None, ep=ep, ed=ed)
