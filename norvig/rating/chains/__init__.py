"""The chain searches: a grid's candidates go in, and the easiest `Argument` comes out."""

from __future__ import annotations

from collections.abc import Iterator

from ..deduction import Argument, Deduction
from ..grid import Grid
from ..scale import chain_value
from . import forcing, plain
from .links import IN_HOUSES, Links, Trail

PLAIN, NISHIO, MULTIPLE, DYNAMIC = range(4)

# The searches that argue by cases: each one's name and base value.
TITLES = {
    NISHIO: ("Nishio", 7.5),
    MULTIPLE: ("{kind} forcing chains", 8.0),
    DYNAMIC: ("dynamic {kind} chains", 8.5),
}


def find(grid: Grid, search: int) -> Iterator[Deduction]:
    """The easiest deduction of this search, if it has any."""
    if argument := easiest(grid, search):
        yield deduction(grid, search, argument)


def easiest(grid: Grid, search: int) -> Argument | None:
    if search == PLAIN:
        return plain.easiest(grid)
    by_cases = {NISHIO: forcing.nishio, MULTIPLE: forcing.multiple_chains}
    arguments = by_cases.get(search, forcing.dynamic_chains)(_links(grid, search))
    return min(arguments, key=lambda argument: (argument.length, argument.kind), default=None)


def deduction(grid: Grid, search: int, argument: Argument) -> Deduction:
    title, base = plain.KINDS[argument.kind][:2] if search == PLAIN else TITLES[search]
    technique = title.format(kind=argument.kind.name.lower().replace("_", "-"))
    value = chain_value(base, argument.length)
    place = [node for node in argument.conclusions if node >= 0]
    remove = [~node for node in argument.conclusions if node < 0]
    remove.sort(key=lambda candidate: candidate % grid.size)
    return Deduction(technique, value, place=place, remove=remove, argument=argument, search=search)


def retrace(grid: Grid, search: int, argument: Argument) -> list[Trail]:
    """The trail of each branch of an argument, which says why each of its nodes holds."""
    links = plain.links_for(grid, argument.kind) if search == PLAIN else _links(grid, search)
    follow = links.follow if search in (PLAIN, MULTIPLE) else links.propagate
    return [follow(start) for start in argument.starts]


def _links(grid: Grid, search: int) -> Links:
    return Links(grid, IN_HOUSES, IN_HOUSES) if search == NISHIO else Links(grid)
