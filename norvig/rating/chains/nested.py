"""Nested chains: when a dynamic chain is stuck, other techniques remove candidates inside it.

These inner rules look at the working grid, which is the real one less all that the chain has
turned off. What the chain has turned on is not placed there: it is just a lone candidate.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..deduction import Argument, Deduction
from ..grid import Grid
from ..numbering import bits
from ..techniques import locked, subsets
from . import forcing, plain
from .links import Find, Links, Trail
from .searches import Search, deduction_of

Rule = Callable[[Grid], Iterator[Deduction]]


def inner_chains(grid: Grid, search: Search) -> Iterator[Deduction]:
    """Every find of a chain search, the easiest first."""
    if search == Search.PLAIN:
        arguments = sorted(plain.every_chain(grid), key=plain.inner_rank)
    else:
        by_cases = forcing.multiple_chains if search == Search.MULTIPLE else forcing.dynamic_chains
        arguments = sorted(by_cases(Links(grid)), key=forcing.rank)
    return (deduction_of(grid, search, argument) for argument in arguments)


PATTERNS: tuple[Rule, ...] = (
    locked.locked_candidates,
    partial(subsets.hidden_sets, n=2, value=3.4),
    partial(subsets.naked_sets, n=2, value=3.0),
    partial(subsets.fish, n=2, value=3.2),
)

# The chain searches that each level may use inside, after the patterns.
INNER_SEARCHES = {
    Search.DYNAMIC_PLUS: (),
    Search.NESTED_PLAIN: (Search.PLAIN,),
    Search.NESTED_MULTIPLE: (Search.PLAIN, Search.MULTIPLE),
    Search.NESTED_DYNAMIC: (Search.DYNAMIC,),
}


def links_for(grid: Grid, level: Search) -> Links:
    """The grid's links, with the level's inner rules to call on."""
    chains: list[Rule] = [partial(inner_chains, search=search) for search in INNER_SEARCHES[level]]
    return Links(grid, inner_rules=partial(_finds, grid, [*PATTERNS, *chains]))


def _finds(real: Grid, rules: Sequence[Rule], trail: Trail) -> dict[int, Find]:
    """What the first successful rule removes: each candidate, with the first find to remove it."""
    working = real.without(trail.offs)
    finds: dict[int, Find] = {}
    for rule in rules:
        for found in rule(working):
            if victims := [victim for victim in _victims(working, found) if victim not in finds]:
                finds |= dict.fromkeys(victims, _find(working, found, trail))
        if finds:
            break
    return finds


def _victims(grid: Grid, found: Deduction) -> list[int]:
    """What a find removes, in reading order. To place a digit is to remove its square's others."""
    if found.place:
        placed = found.place[0]
        return [c for c in grid.candidates([placed // grid.size], -1) if c != placed]
    return sorted(found.remove)


def _find(working: Grid, found: Deduction, trail: Trail) -> Find:
    """An inner rule's deduction, with its premises: the trail's removals that it depends on.

    It always has some, or an earlier stage of the ladder would have found it in the real grid.
    """
    if found.argument:
        spoilers, branches = _chain_spoilers(working, Search(found.search), found.argument)
    else:
        spoilers, branches = _pattern_spoilers(working, found), ()
    return Find(working, found, sorted(spoilers & trail.offs.keys()), branches)


def _pattern_spoilers(grid: Grid, found: Deduction) -> set[int]:
    """What would spoil a pattern: another digit in a naked pair, or another place for a digit."""
    size, units = grid.size, grid.numbering.units
    if found.technique == "naked pair":
        return {square * size + digit for square in found.squares for digit in range(size)}
    bases = 2 if found.technique == "X-wing" else 1
    inside = {square for unit in found.units[:bases] for square in units[unit]}
    covered = {square for unit in found.units[bases:] for square in units[unit]}
    return {square * size + digit for square in inside - covered for digit in bits(found.digits)}


def _chain_spoilers(
    grid: Grid, search: Search, argument: Argument
) -> tuple[set[int], tuple[tuple[int, ...], ...]]:
    """What would spoil an inner chain, and the nodes of each of its branches.

    It is spoiled by one more candidate in any group where it counts on there being no others.
    """
    links = plain.links_for(grid, argument.kind) if search == Search.PLAIN else Links(grid)
    follow = links.propagate if search == Search.DYNAMIC else links.follow
    trails = [follow(start) for start in argument.starts]
    if argument.kind in plain.CYCLES:
        # A cycle is read in both directions, so Sudoku Explainer counts its weak links too.
        [trail], (last, partner) = trails, argument.goals
        nodes = (*trail.nodes(last), partner)
        groups = {trail.ons[node] for node in nodes[2::2]}
        groups.add(trail.links.partners[trail.start][~partner])
        weak_links = zip(nodes[::2], nodes[1::2], strict=True)
        groups.update(*(_shared_groups(grid, on, ~off)[:1] for on, off in weak_links))
        branches: tuple[tuple[int, ...], ...] = (nodes,)
    else:
        ways = [(trail, trail.ancestry(goal)) for trail in trails for goal in argument.goals]
        groups = {t.ons[node] for t, nodes in ways for node in nodes if 0 <= node != t.start}
        if argument.group is not None:
            groups.add(argument.group)
        branches = tuple(nodes for _, nodes in ways)
    return {candidate for group in groups for candidate in grid.numbering.groups[group]}, branches


def _shared_groups(grid: Grid, one: int, other: int) -> list[int]:
    """The groups that hold both candidates. Rivals such as a knight's move apart have none."""
    groups_of = grid.numbering.groups_of
    return [group for group in groups_of[one] if group in groups_of[other]]
