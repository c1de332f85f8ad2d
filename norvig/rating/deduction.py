"""What a technique finds, in the numbers of `numbering`. `wording` turns it into a `Step`."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple


class Escape(NamedTuple):
    """How the grid avoids a deadly pattern: one that would allow two solutions."""

    type: int  # 1 to 4, as players number them
    extras: list[int]  # the candidates of which one must be true
    victims: list[int]  # the candidates that this rules out
    unit: int = 0  # types 3 and 4: where it happens
    digits: int = 0  # the mask of the set's digits, or of the locked digit
    partners: Sequence[int] = ()  # type 3: the set's other squares
    is_hidden: bool = False  # type 3: a hidden set, not a naked one


class Kind(IntEnum):
    """The shapes of a proof by chains. At equal value and length, the earlier is taken."""

    TWO_WAY, X_CYCLE, X_CHAIN, Y_CYCLE, CYCLE, CHAIN, SQUARE, UNIT, CONTRADICTION = range(9)


class Argument(NamedTuple):
    """A proof by chains: each of the `starts` leads to all the `goals`, so `conclusions` hold.

    Those three fields hold nodes: `candidate` for the claim that it is true, and `~candidate` for
    the claim that it is false. The links between them are not kept, as `chains.retrace` can find
    them again.
    """

    length: int  # the nodes of all its branches together
    kind: Kind
    starts: tuple[int, ...]
    goals: tuple[int, ...]
    conclusions: tuple[int, ...]
    group: int | None = None  # in an argument by cases, the group whose candidates are the starts


class Deduction(NamedTuple):
    """A pattern of `digits` in `squares` and `units`, and the candidates that it settles."""

    technique: str
    value: float
    squares: Sequence[int] = ()
    digits: int = 0  # a mask
    units: Sequence[int] = ()
    place: Sequence[int] = ()
    remove: Sequence[int] = ()
    escape: Escape | None = None  # for unique loops and BUGs
    argument: Argument | None = None  # for chains
    search: int = 0  # for chains: which one found it, as a `chains.searches.Search`
