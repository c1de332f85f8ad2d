"""Plain chains: cycles, and chains by which a candidate rules itself out.

Following every candidate in turn would be slow. `_sweep` lengthens all chains at once, as masks,
and only the few that prove something are then followed link by link.

On the ladder, a chain that proves a candidate true needs no search of its own: the same links rule
out that candidate's partner at the same length, which leaves a single. Inside a nested chain the
difference changes the count of nodes, so `every_chain` has both.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..deduction import Argument, Kind
from ..grid import Grid
from ..numbering import bits, mask_of, union
from ..scale import chain_value, length_tenths
from .links import EVERYWHERE, IN_SQUARES, IN_UNITS, Links, Trail, candidate_of

# Each kind of chain: its name, its base value, and where its weak and strong links may lie.
KINDS = {
    Kind.X_CYCLE: ("X-cycle", 6.5, IN_UNITS, IN_UNITS),
    Kind.X_CHAIN: ("forcing X-chain", 6.6, IN_UNITS, IN_UNITS),
    Kind.Y_CYCLE: ("Y-cycle", 6.5, IN_UNITS, IN_SQUARES),
    Kind.CYCLE: ("mixed cycle", 7.0, EVERYWHERE, EVERYWHERE),
    Kind.CHAIN: ("forcing chain", 7.0, EVERYWHERE, EVERYWHERE),
}
# A pass over the grid finds one kind of cycle, and the open chains that use the same links.
PASSES = (Kind.X_CYCLE, Kind.X_CHAIN), (Kind.Y_CYCLE, None), (Kind.CYCLE, Kind.CHAIN)
CYCLES = tuple(cycle for cycle, _ in PASSES)
SHORTEST_CYCLE = 4  # two strong links and two weak ones


def links_for(grid: Grid, kind: Kind) -> Links:
    _, _, weak, strong = KINDS[kind]
    return Links(grid, weak, strong)


def easiest(grid: Grid) -> Argument | None:
    """The chain of the lowest value, and then the shortest."""
    best: Argument | None = None

    def rank(kind: Kind, length: int) -> tuple[float, int]:
        return chain_value(KINDS[kind][1], length), length

    def beats_best(kind: Kind, length: int) -> bool:
        return best is None or rank(kind, length) < rank(best.kind, best.length)

    for cycle_kind, chain_kind in PASSES:
        if not beats_best(cycle_kind, SHORTEST_CYCLE):
            continue
        links, tried = links_for(grid, cycle_kind), set[int]()
        for strong_links, (victims, ends) in enumerate(_sweep(links), 1):
            grid.time_limit.check()
            for end in sorted(ends - tried):
                for cycle in _cycles(links.follow(end), cycle_kind):
                    if beats_best(cycle_kind, cycle.length):
                        best = cycle
            tried |= ends
            length = 2 * strong_links + 2  # the victim counts at both ends
            if victims and chain_kind and beats_best(chain_kind, length):
                victim = bits(victims)[0]
                best = Argument(length, chain_kind, (victim,), (~victim,), (~victim,))
            if not beats_best(cycle_kind, length):
                break
    return best


def every_chain(grid: Grid) -> Iterator[Argument]:
    """All the cycles and chains, in the order in which Sudoku Explainer finds them."""
    for cycle_kind, chain_kind in PASSES:
        grid.time_limit.check()
        links = links_for(grid, cycle_kind)
        *_, (victims, ends) = _sweep(links)
        for start in links.candidates:
            if start in ends:
                yield from _cycles(links.follow(start), cycle_kind)
            if chain_kind and victims >> start & 1:
                yield _self_refuting(links.follow(start), chain_kind)
            if chain_kind and victims & mask_of(links.partners.get(start, ())):
                yield _self_refuting(links.follow(~start), chain_kind)


def inner_rank(argument: Argument) -> tuple[float, int]:
    """The key that sorts the chains inside a nested chain as Sudoku Explainer does.

    It compares unrounded sums, in which 6.6 + 0.1 comes before 6.5 + 0.2.
    """
    bonus = 0.0
    for _ in range(length_tenths(argument.length)):
        bonus += 0.1
    return KINDS[argument.kind][1] + bonus, argument.length


def _self_refuting(trail: Trail, kind: Kind) -> Argument:
    """The chain from a trail's start to the opposite of it."""
    opposite = ~trail.start
    return Argument(trail.length(opposite), kind, (trail.start,), (opposite,), (opposite,))


def _sweep(links: Links) -> Iterator[tuple[int, set[int]]]:
    """For 1, 2, 3... strong links: the mask of what such chains remove, and the ends they may use.

    An end is a candidate that has a strong link. `if_on` and `if_off` give, for each end, the mask
    of what turns off when that end is on, or off. A candidate in both masks is off either way.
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


def _cycles(trail: Trail, kind: Kind) -> Iterator[Argument]:
    """The cycles that come back to the trail's start through its partner, and remove something."""
    links = trail.links
    for partner in links.partners[trail.start]:
        for last in links.rivals[partner]:
            if last in trail.ons and last != trail.start:
                nodes = [*trail.nodes(last), ~partner]
                is_simple = len(set(map(candidate_of, nodes))) == len(nodes)
                if is_simple and (victims := _cycle_victims(links.grid, nodes)):
                    removals = tuple(~victim for victim in sorted(victims))
                    yield Argument(len(nodes), kind, (trail.start,), (last, ~partner), removals)


def _cycle_victims(grid: Grid, nodes: list[int]) -> list[int]:
    """The candidates that a cycle removes.

    Either all its on nodes are true, or all the others are. So a candidate that sees one of each
    kind goes.
    """
    ons, offs = [0] * grid.size, [0] * grid.size
    for node in nodes:
        square, digit = divmod(candidate_of(node), grid.size)
        (ons if node >= 0 else offs)[digit] |= grid.numbering.peers[square]
    outside = ~mask_of(candidate_of(node) // grid.size for node in nodes)
    return [
        victim
        for digit in range(grid.size)
        for victim in grid.candidates(bits(ons[digit] & offs[digit] & outside), 1 << digit)
    ]
