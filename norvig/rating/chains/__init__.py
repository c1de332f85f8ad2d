"""The chain searches: a grid's candidates go in, and the easiest `Argument` comes out.

`easiest_in_python` is the definition. The C in `../search/` gives the same argument for the
classic grid, much sooner, and is used if it was built.
"""

from __future__ import annotations

from collections.abc import Iterator

from .. import native
from ..deduction import Argument, Deduction
from ..grid import Grid
from . import forcing, nested, plain
from .links import IN_UNITS, Links, Trail
from .searches import Search, deduction_of


def find(grid: Grid, search: Search) -> Iterator[Deduction]:
    """The easiest deduction of this search, if it has any."""
    easiest = native.easiest if native.can_search(grid) else easiest_in_python
    if argument := easiest(grid, search):
        yield deduction_of(grid, search, argument)


def easiest_in_python(grid: Grid, search: Search) -> Argument | None:
    """The easiest argument that this chain search has, or None, in any geometry."""
    if search == Search.PLAIN:
        return plain.easiest(grid)
    links = _links(grid, search)
    if search == Search.NISHIO:
        arguments = forcing.nishio(links)
    elif search == Search.MULTIPLE:
        arguments = forcing.multiple_chains(links)
    else:
        arguments = forcing.dynamic_chains(links)
    return min(arguments, key=forcing.rank, default=None)


def retrace(grid: Grid, search: Search, argument: Argument) -> list[Trail]:
    """The trail of each branch of an argument, which says why each of its nodes holds."""
    links = plain.links_for(grid, argument.kind) if search == Search.PLAIN else _links(grid, search)
    follow = links.follow if search in (Search.PLAIN, Search.MULTIPLE) else links.propagate
    return [follow(start) for start in argument.starts]


def _links(grid: Grid, search: Search) -> Links:
    if search > Search.DYNAMIC:
        return nested.links_for(grid, search)
    return Links(grid, IN_UNITS, IN_UNITS) if search == Search.NISHIO else Links(grid)
