"""Arguments by cases: an assumption leads to a clash, or every case leads to one conclusion."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..deduction import Argument, Kind
from ..grid import Grid
from .links import Links, Trail


def nishio(links: Links) -> Iterator[Argument]:
    """The assumptions that lead to a clash by dynamic chains on their own digit alone."""
    return _contradictions(_trails(links, links.propagate, _both_ways(links)))


def multiple_chains(links: Links) -> Iterator[Argument]:
    """The conclusions that plain chains reach from every candidate of a group."""
    trails = _trails(links, links.follow, links.candidates)
    # Sudoku Explainer reaches a group through its first square, and skips squares with only two
    # candidates. That depends on which way up the puzzle is, but its ratings depend on it too.
    starts = [c for c in links.candidates if _square_size(links.grid, c) > 2]
    return _by_cases(links, trails, starts)


def dynamic_chains(links: Links) -> Iterator[Argument]:
    """Every argument by dynamic chains: those that remember what they have removed."""
    trails = _trails(links, links.propagate, _both_ways(links))
    yield from _contradictions(trails)
    yield from _two_ways(links.grid, trails)
    yield from _by_cases(links, trails, links.candidates)


def rank(argument: Argument) -> tuple[int, int]:
    """The key that sorts the easiest argument first."""
    return argument.length, argument.kind


def _both_ways(links: Links) -> list[int]:
    """The assumptions to try: each candidate on, and also off if anything can follow from it."""
    nodes = []
    for candidate in links.candidates:
        nodes.append(candidate)
        if links.inner_rules or candidate in links.partners:
            nodes.append(~candidate)
    return nodes


def _trails(links: Links, follow: Callable[[int], Trail], nodes: list[int]) -> dict[int, Trail]:
    trails = {}
    for node in nodes:
        links.grid.time_limit.check()
        trails[node] = follow(node)
    return trails


def _square_size(grid: Grid, candidate: int) -> int:
    return grid.counts[grid.numbering.first_square_group + candidate // grid.size]


def _contradictions(trails: dict[int, Trail]) -> Iterator[Argument]:
    """An argument for each assumption that leads to a clash."""
    for node, trail in trails.items():
        if (clash := trail.clash) is not None:
            length = _length([trail], clash, ~clash)
            yield Argument(length, Kind.CONTRADICTION, (node,), (clash, ~clash), (~node,))


def _two_ways(grid: Grid, trails: dict[int, Trail]) -> Iterator[Argument]:
    """An argument for each claim that follows both from a candidate and from its absence."""
    for node, trail in trails.items():
        if node < 0 and _square_size(grid, ~node) > 2:
            yield from _agreements(Kind.TWO_WAY, [trails[~node], trail])


def _by_cases(links: Links, trails: dict[int, Trail], starts: list[int]) -> Iterator[Argument]:
    """The arguments from each group whose first candidate is one of `starts`."""
    numbering = links.grid.numbering
    for start in starts:
        links.grid.time_limit.check()
        for group in numbering.groups_of[start]:
            if links.members[group][0] == start and len(links.members[group]) > 1:
                kind = Kind.UNIT if group < numbering.first_square_group else Kind.SQUARE
                yield from _agreements(kind, [trails[c] for c in links.members[group]], group)


def _agreements(kind: Kind, trails: list[Trail], group: int | None = None) -> Iterator[Argument]:
    """An argument for each node that all the trails reach."""
    first, *others = trails
    starts = tuple(trail.start for trail in trails)
    ons, offs = list(first.ons), list(first.offs)
    for trail in others:
        ons = list(filter(trail.ons.__contains__, ons))
        offs = list(filter(trail.offs.__contains__, offs))
    for node in ons + [~candidate for candidate in offs]:
        length = _length(trails, node)
        yield Argument(length, kind, starts, (node,), (node,), group)


def _length(trails: list[Trail], *goals: int) -> int:
    """How many nodes the branches need, plus those of each different inner chain that they use."""
    length = sum([trail.length(goal) for trail in trails for goal in goals])
    inner_chains = {
        trail.finds[~node].branches
        for trail in trails
        if trail.finds
        for goal in goals
        for node in trail.ancestry(goal)
        if ~node in trail.finds
    }
    return length + sum([len(branch) for branches in inner_chains for branch in branches])
