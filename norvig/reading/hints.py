"""What is known of a grid apart from its cells: from options, tags like `box=2x3`, a frame."""

from __future__ import annotations

import re
from math import isqrt
from typing import Any, NamedTuple

from ..errors import ParseError
from ..geometry import Geometry, Unit, shared

TAG_NAMES = ("box", "regions", "size", "symbols", "units", "variant")
_TAG = rf"""(?<![^\s,;"'])({"|".join(TAG_NAMES)})=([^\s,;"']+)"""


class Hints(NamedTuple):
    size: int | None = None
    box: tuple[int, int] | None = None
    variant: str | None = None
    regions: tuple[Any, ...] | None = None
    units: tuple[Unit, ...] | None = None
    symbols: str | None = None
    geometry: Geometry | None = None  # if given, it overrules the rest

    def over(self, weaker: Hints) -> Hints:
        """These hints, with the weaker ones filling the gaps."""
        if self == NO_HINTS or weaker == NO_HINTS:
            return weaker if self == NO_HINTS else self
        if self.variant in ("latin", "jigsaw") or self.regions:
            weaker = weaker._replace(box=None, size=weaker.stated_size())
        return Hints._make(a if a is not None else b for a, b in zip(self, weaker, strict=True))

    def stated_size(self) -> int | None:
        if self.geometry:
            return self.geometry.size
        if self.size is None and self.box:
            return self.box[0] * self.box[1]
        return isqrt(len(self.regions)) if self.size is None and self.regions else self.size

    def states_geometry(self) -> bool:
        return self._replace(symbols=None) != NO_HINTS

    def awaits_regions(self) -> bool:
        return self.variant == "jigsaw" and not self.regions

    def make_geometry(self, size: int) -> Geometry:
        return self.geometry or shared(size, self.box, self.variant, self.regions, self.units or ())


NO_HINTS = Hints()


def split_tags(text: str) -> tuple[str, Hints]:
    """The text without its tags, and what they say."""
    tags = dict(re.findall(_TAG, text)) if "=" in text else None
    if not tags:
        return text, NO_HINTS
    size, units = tags.get("size", ""), tags.get("units")
    return without_tags(text), Hints(
        size=int(size) if re.fullmatch("[0-9]{1,2}", size) else None,
        box=parse_box(tags["box"]) if "box" in tags else None,
        variant=None if tags.get("variant") == "classic" else tags.get("variant"),
        regions=tuple(tags["regions"]) if "regions" in tags else None,
        units=tuple(tuple(unit.split("+")) for unit in units.split("/")) if units else None,
        symbols=tags.get("symbols"),
    )


def without_tags(text: str) -> str:
    return re.sub(_TAG, "", text)


def parse_box(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,2})[xX×]([0-9]{1,2})", text)):
        raise ParseError(f"a box is rows x columns, such as 2x3, not {text[:20]!r}")
    return int(match[1]), int(match[2])
