"""Plain chains: cycles, and chains by which a candidate rules itself out.

Following every candidate in turn would be slow. `_sweep` lengthens all chains at once, as masks,
and only the few that prove something are then followed link by link.

A chain that proves a candidate true needs no search of its own: the same links rule out that
candidate's partner at the same length, which leaves a single.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..engines.limits import check
from .grid import Grid
from .layout import bits, mask_of, union
from .links import EVERYWHERE, IN_HOUSES, IN_SQUARES, Links, Trail, candidate_of, squares_of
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
    links, tried = Links(grid, kind.weak, kind.strong), set[int]()
    for strong_links, (victims, ends) in enumerate(_sweep(links), 1):
        check(grid.deadline)
        for end in sorted(ends - tried):
            for cycle in _cycles(links.follow(end), *kind.cycle):
                best = cycle if beats_best(kind.cycle[1], cycle.length) else best
        tried |= ends
        if victims and kind.forcing and beats_best(kind.forcing[1], 2 * strong_links + 2):
            best = _forcing(links.follow(bits(victims)[0]), *kind.forcing)
        if not beats_best(kind.cycle[1], 2 * strong_links + 2):
            break
    return best


def _sweep(links: Links) -> Iterator[tuple[int, set[int]]]:
    """For 1, 2, 3... strong links: the mask of what such chains remove, and the ends they may use.

    An end is a candidate with a partner. A victim is off when some end is on, and when it is off.
    """
    if_on = links.rival_masks(links.partners)
    if_off = {end: union([if_on[p] for p in partners]) for end, partners in links.partners.items()}
    every_end = mask_of(if_on)
    onward = {end: bits(offs & every_end) for end, offs in if_off.items()}
    while True:
        if victims := union([offs & if_on[end] for end, offs in if_off.items()]):
            pairs = ((end, p) for end, partners in links.partners.items() for p in partners)
            yield victims, {end for end, p in pairs if if_off[end] & if_off[p] & victims}
        else:
            yield 0, set()
        shorter, if_off = if_off, if_off.copy()
        for end, others in onward.items():
            for other in others:
                if_off[end] |= shorter[other]
        if if_off == shorter:
            return


def _forcing(trail: Trail, technique: str, base: float) -> Find:
    nodes = trail.nodes(~trail.start)
    return Find(chain_value(base, len(nodes)), len(nodes), technique, trail, nodes, [trail.start])


def _cycles(trail: Trail, technique: str, base: float) -> Iterator[Find]:
    """The cycles that come back to the trail's start through its partner, and remove something."""
    links = trail.links
    for partner in links.partners[trail.start]:
        for last in links.rivals[partner]:
            if last in trail.ons and last != trail.start:
                nodes = [*trail.nodes(last), ~partner]
                is_simple = len(set(map(candidate_of, nodes))) == len(nodes)
                if is_simple and (victims := _cycle_victims(links.grid, nodes)):
                    value = chain_value(base, len(nodes))
                    yield Find(value, len(nodes), technique, trail, nodes, victims)


def _cycle_victims(grid: Grid, nodes: list[int]) -> list[int]:
    """Either all the on nodes hold, or all the others. A candidate that sees both kinds goes."""
    ons, offs = [0] * grid.size, [0] * grid.size
    for node in nodes:
        square, digit = divmod(candidate_of(node), grid.size)
        (ons if node >= 0 else offs)[digit] |= grid.layout.peers[square]
    outside = ~mask_of(squares_of(grid, nodes))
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
        reason = "this loop's claims are all true or all false, and some digits lose either way"
        chain = trail.loop(find.nodes[-2], ~find.nodes[-1])
    squares = squares_of(grid, find.nodes)
    return grid.step(
        find.technique, find.value, reason, squares, remove=find.victims, chains=[chain]
    )
