"""Arguments by cases: an assumption leads to a clash, or every case leads to one conclusion."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..engines.limits import check
from .grid import Grid
from .links import IN_HOUSES, Links, Trail, candidate_of, squares_of
from .scale import chain_value
from .steps import Step

TWO_WAY, SQUARE, UNIT, CONTRADICTION = range(4)  # at equal length, the earlier is the easier
KINDS = ("two-way", "square", "unit", "contradiction")


class Argument(NamedTuple):
    length: int  # of all its branches together
    kind: int
    conclusion: int  # a node
    trails: list[Trail]
    group: int | None = None  # the one whose candidates are the cases


def nishio(grid: Grid) -> Iterator[Step]:
    """An assumption about a digit clashes, by dynamic chains on that digit alone."""
    links = Links(grid, IN_HOUSES, IN_HOUSES)
    trails = _trails(links, links.propagate, _both_ways(links))
    return _easiest(grid, "Nishio", 7.5, _contradictions(trails))


def multiple_chains(grid: Grid) -> Iterator[Step]:
    """Plain chains from every candidate of a group agree."""
    links = Links(grid)
    trails = _trails(links, links.follow, links.candidates)
    # Sudoku Explainer reaches a group through its first square, and skips squares with only two
    # candidates. That depends on which way up the puzzle is, but its ratings depend on it too.
    starts = [c for c in links.candidates if _square_size(grid, c) > 2]
    return _easiest(grid, "{kind} forcing chains", 8.0, _by_cases(links, trails, starts))


def dynamic_chains(grid: Grid) -> Iterator[Step]:
    """Any of the four kinds of argument, by chains that remember what they have removed."""
    links = Links(grid)
    trails = _trails(links, links.propagate, _both_ways(links))
    arguments = [
        *_contradictions(trails),
        *_two_ways(grid, trails),
        *_by_cases(links, trails, links.candidates),
    ]
    return _easiest(grid, "dynamic {kind} chains", 8.5, arguments)


def _both_ways(links: Links) -> list[int]:
    """Each candidate on, and off too if it has a partner, as otherwise nothing would follow."""
    return [node for c in links.candidates for node in ((c, ~c) if c in links.partners else (c,))]


def _trails(links: Links, follow: Callable[[int], Trail], nodes: list[int]) -> dict[int, Trail]:
    trails = {}
    for node in nodes:
        check(links.grid.deadline)
        trails[node] = follow(node)
    return trails


def _square_size(grid: Grid, candidate: int) -> int:
    return grid.counts[grid.layout.first_square_group + candidate // grid.size]


def _contradictions(trails: dict[int, Trail]) -> Iterator[Argument]:
    for node, trail in trails.items():
        if trail.clash is not None:
            length = trail.length(trail.clash) + trail.length(~trail.clash)
            yield Argument(length, CONTRADICTION, ~node, [trail])


def _two_ways(grid: Grid, trails: dict[int, Trail]) -> Iterator[Argument]:
    for node, trail in trails.items():
        if node < 0 and _square_size(grid, ~node) > 2:
            yield from _agreements(TWO_WAY, [trails[~node], trail])


def _by_cases(links: Links, trails: dict[int, Trail], starts: list[int]) -> Iterator[Argument]:
    """The arguments from each group whose first candidate is one of `starts`."""
    layout = links.grid.layout
    for start in starts:
        check(links.grid.deadline)
        for group in layout.groups_of[start]:
            if links.members[group][0] == start:
                kind = UNIT if group < layout.first_square_group else SQUARE
                yield from _agreements(kind, [trails[c] for c in links.members[group]], group)


def _agreements(kind: int, trails: list[Trail], group: int | None = None) -> Iterator[Argument]:
    """An argument for each node that all the trails reach."""
    first, *others = trails
    ons, offs = list(first.ons), list(first.offs)
    for trail in others:
        ons = list(filter(trail.ons.__contains__, ons))
        offs = list(filter(trail.offs.__contains__, offs))
    for node in ons + [~candidate for candidate in offs]:
        yield Argument(sum([trail.length(node) for trail in trails]), kind, node, trails, group)


def _easiest(grid: Grid, title: str, base: float, arguments: Iterable[Argument]) -> Iterator[Step]:
    best = min(arguments, key=lambda argument: (argument.length, argument.kind), default=None)
    if best is None:
        return
    node, clash = best.conclusion, best.trails[0].clash
    goals = (clash, ~clash) if best.kind == CONTRADICTION and clash is not None else (node,)
    nodes = [n for trail in best.trails for n in trail.nodes(*goals)]
    yield grid.step(
        title.format(kind=KINDS[best.kind]),
        chain_value(base, best.length),
        _reason(grid, best, goals[0]),
        squares_of(grid, nodes),
        place=[node] if node >= 0 else [],
        remove=[~node] if node < 0 else [],
        chains=[trail.chain(*goals) for trail in best.trails],
    )


def _reason(grid: Grid, argument: Argument, goal: int) -> str:
    names, start = grid.names, argument.trails[0].start
    square, digit = names.candidate[candidate_of(start)]
    target, value = names.candidate[candidate_of(goal)]
    if argument.kind == CONTRADICTION:
        assumed = f"{square} {'were' if start >= 0 else 'were not'} {digit}"
        return f"if {assumed}, {target} would both be {value} and not be {value}"
    outcome = f"{target} {'is' if goal >= 0 else 'is not'} {value}"
    if argument.group is None:
        return f"whether or not {square} is {digit}, {outcome}"
    if argument.kind == SQUARE:
        return f"whichever digit {square} holds, {outcome}"
    return f"wherever {digit} goes in {names.house[argument.group // grid.size]}, {outcome}"
