"""Plain chains: cycles, and chains by which a candidate rules itself out.

Following every candidate in turn would be slow. `_sweep` lengthens all chains at once, as masks,
and only the few that prove something are then followed link by link.

A chain that proves a candidate true needs no search of its own: the same links rule out that
candidate's partner at the same length, which leaves a single.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..limits import check
from .grid import Grid
from .layout import bits, mask_of, union
from .links import EVERYWHERE, IN_HOUSES, IN_SQUARES, Links, Trail
from .scale import chain_value
from .steps import Step


class Kind(NamedTuple):
    """Which links a chain may use, and the technique and base value of each shape."""

    weak: slice
    strong: slice
    cycle: tuple[str, float]
    forcing: tuple[str, float] | None


KINDS = (
    Kind(IN_HOUSES, IN_HOUSES, ("X-cycle", 6.5), ("forcing X-chain", 6.6)),
    Kind(IN_HOUSES, IN_SQUARES, ("Y-cycle", 6.5), None),
    Kind(EVERYWHERE, EVERYWHERE, ("mixed cycle", 7.0), ("forcing chain", 7.0)),
)


class Find(NamedTuple):
    value: float
    length: int
    technique: str
    trail: Trail
    nodes: list[int]
    victims: list[int]

    @property
    def rank(self) -> tuple[float, int]:
        return self.value, self.length


def chains(grid: Grid) -> Iterator[Step]:
    """The easiest chain, if there is any."""
    best = None
    for kind in KINDS:
        best = _improve(grid, kind, best)
    if best:
        yield _step(grid, best)


def _improve(grid: Grid, kind: Kind, best: Find | None) -> Find | None:
    """The easiest chain of this kind, if it is easier than the best so far."""

    def beats_best(base: float, length: int) -> bool:
        return best is None or (chain_value(base, length), length) < best.rank

    if not beats_best(kind.cycle[1], 4):
        return best
    links, tried = Links(grid, kind.weak, kind.strong), set()
    for strong_links, victims in enumerate(_sweep(links), 1):
        check(grid.deadline)
        for end in sorted(victims.keys() - tried):  # a cycle that removes anything has such an end
            tried.add(end)
            for cycle in _cycles(links.follow(end), *kind.cycle):
                best = cycle if beats_best(kind.cycle[1], cycle.length) else best
        if victims and kind.forcing and beats_best(kind.forcing[1], 2 * strong_links + 2):
            best = _forcing(links.follow(bits(union(victims.values()))[0]), *kind.forcing)
        if not beats_best(kind.cycle[1], 2 * strong_links + 2):
            break
    return best


def _sweep(links: Links) -> Iterator[dict[int, int]]:
    """For chains of 1, 2, 3... strong links: the mask of the victims of each end that has some.

    An end is a candidate with a partner. A victim is off when the end is on, and when it is off.
    """
    layout, live = links.grid.layout, mask_of(links.candidates)
    partners = {end: pairs for end, pairs in links.partners.items() if pairs}
    if_on = {
        end: union([layout.group_masks[g] for g in layout.groups_of[end][links.weak]]) & live
        ^ 1 << end
        for end in partners
    }
    if_off = {end: union([if_on[p] for p, _ in pairs]) for end, pairs in partners.items()}
    ends = mask_of(partners)
    onward = {end: bits(offs & ends) for end, offs in if_off.items()}
    while True:
        yield {end: both for end, offs in if_off.items() if (both := offs & if_on[end])}
        longer = {}
        for end, offs in if_off.items():
            for other in onward[end]:
                offs |= if_off[other]
            longer[end] = offs
        if longer == if_off:
            return
        if_off = longer


def _forcing(trail: Trail, technique: str, base: float) -> Find:
    nodes = trail.nodes(~trail.start)
    return Find(chain_value(base, len(nodes)), len(nodes), technique, trail, nodes, [trail.start])


def _cycles(trail: Trail, technique: str, base: float) -> Iterator[Find]:
    """The cycles that come back to the trail's start through its partner, and remove something."""
    links = trail.links
    for partner, _ in links.partners[trail.start]:
        for last in links.rivals[partner]:
            if last in trail.ons and last != trail.start:
                nodes = [*trail.nodes(last), ~partner]
                is_simple = len({max(node, ~node) for node in nodes}) == len(nodes)
                if is_simple and (victims := _cycle_victims(links.grid, nodes)):
                    value = chain_value(base, len(nodes))
                    yield Find(value, len(nodes), technique, trail, nodes, victims)


def _cycle_victims(grid: Grid, nodes: list[int]) -> list[int]:
    """Either all the on nodes hold, or all the others. A candidate that sees both kinds goes."""
    ons, offs = [0] * grid.size, [0] * grid.size
    for node in nodes:
        square, digit = divmod(max(node, ~node), grid.size)
        (ons if node >= 0 else offs)[digit] |= grid.layout.peers[square]
    outside = ~mask_of(max(node, ~node) // grid.size for node in nodes)
    return [
        victim
        for digit in range(grid.size)
        for victim in grid.candidates(bits(ons[digit] & offs[digit] & outside), 1 << digit)
    ]


def _step(grid: Grid, find: Find) -> Step:
    trail = find.trail
    square, digit = grid.names.candidate[trail.start]
    if find.victims == [trail.start]:
        reason, chain = f"{digit} in {square} would rule itself out", trail.chain(~trail.start)
    else:
        reason = "this loop holds as written, or with every claim the other way round"
        chain = trail.loop(find.nodes[-2], ~find.nodes[-1])
    squares = dict.fromkeys(max(node, ~node) // grid.size for node in find.nodes)
    return grid.step(
        find.technique, find.value, reason, squares, remove=find.victims, chains=[chain]
    )
