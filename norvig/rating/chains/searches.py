"""The chain searches by name, and what each calls the arguments that it makes."""

from __future__ import annotations

from enum import IntEnum

from ..deduction import Argument, Deduction, Kind
from ..grid import Grid
from ..scale import chain_value
from . import plain


class Search(IntEnum):
    """The chain searches in the ladder's order. The last four nest other steps in their chains."""

    PLAIN, NISHIO, MULTIPLE, DYNAMIC = range(4)
    DYNAMIC_PLUS, NESTED_PLAIN, NESTED_MULTIPLE, NESTED_DYNAMIC = range(4, 8)


BY_CASES = {Kind.SQUARE: "square", Kind.UNIT: "unit"}
ANY_ARGUMENT = {Kind.TWO_WAY: "two-way", **BY_CASES, Kind.CONTRADICTION: "contradiction"}


def _named(title: str, base: float, kinds: dict[Kind, str]) -> dict[Kind, tuple[str, float]]:
    return {kind: (title.format(word), base) for kind, word in kinds.items()}


# For each search, the technique and the base value of each kind of argument that it makes.
TECHNIQUES = {
    Search.PLAIN: {kind: (name, base) for kind, (name, base, _, _) in plain.KINDS.items()},
    Search.NISHIO: {Kind.CONTRADICTION: ("Nishio", 7.5)},
    Search.MULTIPLE: _named("{} forcing chains", 8.0, BY_CASES),
    Search.DYNAMIC: _named("dynamic {} chains", 8.5, ANY_ARGUMENT),
    Search.DYNAMIC_PLUS: _named("dynamic plus {} chains", 9.0, ANY_ARGUMENT),
    Search.NESTED_PLAIN: _named("nested {} chains", 9.5, ANY_ARGUMENT),
    Search.NESTED_MULTIPLE: _named("nested {} chains", 10.0, ANY_ARGUMENT),
    Search.NESTED_DYNAMIC: _named("nested {} chains", 10.5, ANY_ARGUMENT),
}


def deduction_of(grid: Grid, search: Search, argument: Argument) -> Deduction:
    """The step that an argument proves, with its technique and value."""
    technique, base = TECHNIQUES[search][argument.kind]
    value = chain_value(base, argument.length)
    place = [node for node in argument.conclusions if node >= 0]
    remove = [~node for node in argument.conclusions if node < 0]
    remove.sort(key=lambda candidate: candidate % grid.size)
    return Deduction(technique, value, place=place, remove=remove, argument=argument, search=search)
