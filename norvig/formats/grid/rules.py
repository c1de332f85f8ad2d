"""All that is stated about a grid apart from its cells, and the geometry that it adds up to."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from ...errors import ParseError
from ...geometry import Geometry, Unit, shared
from ...variants import VARIANTS, find_variant
from .cages import StatedCages, named_cages

CLASSIC_NAME = "classic"  # as a variant, it cancels those that are stated around a puzzle
SHOWN_BY_PUZZLE = frozenset(["jigsaw", "killer"])  # their rule is in the regions and the cages


class Rules(NamedTuple):
    """What an option, a tag, a column or a key states. An empty member states nothing."""

    size: int | None = None
    box: tuple[int, int] | None = None
    variants: frozenset[str] = frozenset()  # names from the table of variants, or `classic`
    regions: tuple[str, ...] | None = None
    units: tuple[Unit, ...] | None = None
    cages: tuple[StatedCages, ...] = ()  # once for each place that states them; all must agree
    symbols: str | None = None
    geometry: Geometry | None = None  # it overrules those above
    refusal: str | None = None  # why no puzzle under these rules can be read

    def over(self, outer: Rules) -> Rules:
        """These rules, with the gaps filled by those that are stated around them.

        The variants of both hold, unless these say `classic`.
        """
        both = self.replacing(outer)
        if CLASSIC_NAME in self.variants or both.variants >= outer.variants:
            return both
        return both._replace(variants=self.variants | outer.variants)

    def replacing(self, weaker: Rules) -> Rules:
        """These rules, and the weaker ones only where these say nothing, as for an option."""
        if NO_RULES in (self, weaker):
            return weaker if self == NO_RULES else self
        if self.regions or not self.variants.isdisjoint(("latin", "jigsaw")):  # no boxes
            weaker = weaker._replace(box=None, size=weaker.stated_size())
        both = Rules._make(own or other for own, other in zip(self, weaker, strict=True))
        if self.variants and self.variants <= SHOWN_BY_PUZZLE:  # so no other variant is in the way
            return both._replace(variants=self.variants | weaker.variants)
        return both

    def plus(self, other: Rules) -> Rules:
        """Two statements of equal weight, such as two tags on one line. Both hold."""
        if NO_RULES in (self, other):
            return other if self == NO_RULES else self
        cages = tuple(dict.fromkeys(self.cages + other.cages))[:4]  # enough to see a difference
        return self.replacing(other)._replace(variants=self.variants | other.variants, cages=cages)

    def stated_size(self) -> int | None:
        """The size that is stated, or that follows from the boxes or regions."""
        if self.geometry:
            return self.geometry.size
        if self.size is None and self.box:
            return self.box[0] * self.box[1]
        if self.size is None and self.regions:
            return round(sqrt(len(self.regions)))
        return self.size

    def make_geometry(self, size: int) -> Geometry:
        """The geometry of a grid of this size. Raises ParseError if the rules allow none."""
        if self.refusal:
            raise ParseError(self.refusal)
        if self.geometry:
            return self.geometry
        names = sorted(self.variants - {CLASSIC_NAME})
        for name in names:
            if not find_variant(name):
                known = ", ".join([CLASSIC_NAME, *VARIANTS])
                raise ParseError(f"the variant {name!r} is not supported; these are: {known}")
        grid = size, self.box, ",".join(names) or None, self.regions, self.units or ()
        first, *others = [shared(*grid, named_cages(cages, size)) for cages in self.cages or [()]]
        if any(other != first for other in others):
            raise ParseError("two different sets of cages are stated for this puzzle")
        return first


NO_RULES = Rules()
