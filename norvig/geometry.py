"""The shape of a grid, as data: its squares, units, groups, peers and constraints.

The algorithm knows sizes and variants only through this. Rows are lettered and columns numbered,
so the classic grid runs from A1 to I9.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import isqrt
from types import MappingProxyType
from typing import Any, NamedTuple

from .errors import ParseError
from .variants import VARIANTS, Pattern, Variant, variant_names
from .variants.cages import Cage as Cage
from .variants.cages import checked_cages
from .variants.regions import number_regions
from .variants.squares import LETTERS as LETTERS
from .variants.squares import square_index

Square = str
Unit = tuple[Square, ...]

SIZES = range(4, 26)
SYMBOLS = "123456789ABCDEFGHIJKLMNOP"


class Group(NamedTuple):
    """Squares whose digits differ. Unlike a unit, they need not hold every digit."""

    name: str  # of the cage or the variant
    phrase: str  # where they are: "a knight's move apart", "in the cage of 15 at A1"
    squares: tuple[Square, ...]


class Geometry:
    """An immutable grid shape, with its rules. `Geometry()` is the classic 9x9.

    `box` is (rows, columns); by default boxes are as near square as can be, and wide. A prime
    size has none, and is a Latin square unless it has `regions`: one label for each square, flat
    or in rows. `variant` is one name or several, such as "anti-knight,diagonal". Each of
    `extra_units` names `size` squares that must also hold every digit. Each of `cages` is a total
    and the squares that make it, such as (15, ["A1", "A2", "B1"]).
    """

    size: int
    box: tuple[int, int] | None
    variant: str | None
    regions: tuple[int, ...] | None
    extra_units: tuple[Unit, ...]
    cages: tuple[Cage, ...]

    def __init__(
        self,
        size: int = 9,
        *,
        box: Sequence[int] | None = None,
        variant: str | None = None,
        regions: Iterable[Any] | None = None,
        extra_units: Iterable[Iterable[Square]] = (),
        cages: Iterable[Any] = (),
    ) -> None:
        size, box, names = _native(size), _native(box), variant_names(variant)
        _check_options(size, box, names, regions)
        numbered = None if regions is None else number_regions(_native(regions), size)
        shape = None if numbered or "latin" in names else _box_shape(size, box)
        for name in names:
            if not VARIANTS[name].fits(size, shape):
                raise ParseError(VARIANTS[name].needs)
        stated = _variant_text(names, size, shape, numbered)
        vars(self).update(size=size, box=shape, variant=stated, regions=numbered)
        vars(self)["cages"] = checked_cages(_native(cages), size)
        vars(self)["extra_units"] = tuple(self._checked_unit(unit) for unit in extra_units)
        if "killer" in names and not self.cages:
            raise ParseError("a killer needs its cages, as in cages=15:A1+A2+B1/7:A3+A4")

    def with_cages(self, cages: Iterable[Any]) -> Geometry:
        """This grid and its variants, with these cages in place of any that it has."""
        size, box, variant, regions, units, _ = self._key()
        return Geometry(
            size, box=box, variant=variant, regions=regions, extra_units=units, cages=cages
        )

    @cached_property
    def without_cages(self) -> Geometry:
        """The grid that the cages lie on. A list of killers shares one, and works it out once."""
        return shared(*self._key()[:-1]) if self.cages else self

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        """The table's row for each variant that holds, be it named or shown by the grid itself."""
        names = variant_names(self.variant)
        if self.box is None:
            names.append("jigsaw" if self.regions else "latin")
        if self.cages:
            names.append("killer")
        return tuple(VARIANTS[name] for name in sorted(set(names)))

    @cached_property
    def symbols(self) -> str:
        """The digits, one character each: 1-9, then A for ten."""
        return SYMBOLS[: self.size]

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        """Every square, in reading order."""
        return self.without_cages.squares if self.cages else tuple(self.index)

    @cached_property
    def index(self) -> Mapping[Square, int]:
        """Each square's place in reading order."""
        return square_index(self.size)

    @cached_property
    def blocks(self) -> tuple[int, ...] | None:
        """The box or region of each square, numbered from 0. None for a Latin square."""
        if self.box is None:
            return self.regions
        (height, width), span = self.box, range(self.size)
        return tuple(row // height * height + column // width for row in span for column in span)

    @cached_property
    def named_units(self) -> Mapping[str, Unit]:
        """Every unit by its name: "row A", "column 1", "box 5", "region 2", "diagonal 1"..."""
        if self.cages:
            return self.without_cages.named_units
        size, squares = self.size, self.squares
        units = {f"row {LETTERS[n]}": squares[n * size : (n + 1) * size] for n in range(size)}
        units |= {f"column {n + 1}": squares[n::size] for n in range(size)}
        for square, block in zip(squares, self.blocks or (), strict=False):
            name = f"{'box' if self.box else 'region'} {block + 1}"
            units[name] = (*units.get(name, ()), square)
        for variant in self.variants:
            for number, unit in enumerate(self.squares_of(variant.units), 1):
                units[f"{variant.unit_name} {number}"] = unit
        units |= {f"unit {n}": unit for n, unit in enumerate(self.extra_units, 1)}
        return MappingProxyType(units)

    @cached_property
    def units(self) -> Mapping[Square, tuple[Unit, ...]]:
        """The units that each square belongs to."""
        units: dict[Square, tuple[Unit, ...]] = dict.fromkeys(self.squares, ())
        for unit in self.named_units.values():
            for square in unit:
                units[square] += (unit,)
        return MappingProxyType(units)

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """Every group: the variants', such as two squares a knight's move apart, then the cages."""
        if self.cages:
            cages = (Group(cage.name, f"in {cage.name}", cage.squares) for cage in self.cages)
            return *self.without_cages.groups, *cages
        return tuple(
            Group(variant.name, variant.group_phrase, squares)
            for variant in self.variants
            for squares in self.squares_of(variant.groups)
        )

    @cached_property
    def peers(self) -> Mapping[Square, tuple[Square, ...]]:
        """The other squares of each square's units and groups, which cannot hold its digit."""
        # Dicts and tuples keep their order. Sets would make one run differ from the next.
        seen: dict[Square, dict[Square, None]] = {square: {} for square in self.squares}
        for squares in (*self.named_units.values(), *(group.squares for group in self.groups)):
            for square in squares:
                seen[square] |= dict.fromkeys(squares)
        peers = {square: tuple(s for s in seen[square] if s != square) for square in seen}
        return MappingProxyType(peers)

    @cached_property
    def non_consecutive(self) -> tuple[tuple[Square, ...], ...]:
        """The pairs of squares whose digits must differ by more than 1."""
        if self.cages:
            return self.without_cages.non_consecutive
        return tuple(pair for v in self.variants for pair in self.squares_of(v.non_consecutive))

    @cached_property
    def neighbours(self) -> Mapping[Square, tuple[Square, ...]]:
        """For each square, those that are in a `non_consecutive` pair with it."""
        neighbours: dict[Square, tuple[Square, ...]] = dict.fromkeys(self.squares, ())
        for one, other in self.non_consecutive:
            neighbours[one] += (other,)
            neighbours[other] += (one,)
        return MappingProxyType(neighbours)

    @cached_property
    def is_classic(self) -> bool:
        return self == CLASSIC

    @cached_property
    def tags(self) -> str:
        """The words that state this geometry in text, such as `box=2x3`. The classic has none."""
        words = []
        if self.box and (self.size != 9 or self.box != (3, 3)):
            words.append(f"box={self.box[0]}x{self.box[1]}")
        if self.variant not in (None, "jigsaw"):
            words.append(f"variant={self.variant}")
        if self.regions:
            words.append("regions=" + "".join(LETTERS[region] for region in self.regions))
        if self.extra_units:
            words.append("units=" + "/".join("+".join(unit) for unit in self.extra_units))
        if self.cages:
            words.append("cages=" + "/".join(map(str, self.cages)))
        return " ".join(words)

    def squares_of(self, pattern: Pattern) -> list[tuple[Square, ...]]:
        """The sets of squares that one of a variant's patterns has on this grid."""
        size, squares = self.size, self.squares
        return [tuple(squares[r * size + c] for r, c in part) for part in pattern(size, self.box)]

    def _checked_unit(self, squares: Iterable[Square]) -> Unit:
        if not isinstance(squares, Iterable):
            raise ParseError(f"an extra unit is a list of squares, not {squares!r}")
        unit = tuple(squares.split() if isinstance(squares, str) else _native(squares))
        for square in unit:
            if not isinstance(square, str) or square not in self.index:
                last = list(self.index)[-1]
                raise ParseError(f"{square!r} is not a square: they run A1 to {last}")
            if unit.count(square) > 1:
                raise ParseError(f"an extra unit names {square} twice")
        if len(unit) != self.size:
            raise ParseError(f"an extra unit has {len(unit)} squares, expected {self.size}")
        return unit

    def _key(self) -> tuple[Any, ...]:
        return self.size, self.box, self.variant, self.regions, self.extra_units, self.cages

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Geometry) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Geometry is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Geometry is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return shared, self._key()

    def __repr__(self) -> str:
        return f"<Geometry {self.size}x{self.size} {self.tags or 'classic'}>"


@lru_cache(maxsize=64)
def shared(
    size: int,
    box: tuple[int, int] | None = None,
    variant: str | None = None,
    regions: tuple[Any, ...] | None = None,
    extra_units: tuple[Unit, ...] = (),
    cages: tuple[Any, ...] | str = (),
) -> Geometry:
    """One instance for equal arguments, so that a collection works out its peers once."""
    return Geometry(
        size, box=box, variant=variant, regions=regions, extra_units=extra_units, cages=cages
    )


def check_geometry(geometry: Geometry) -> Geometry:
    if not isinstance(geometry, Geometry):
        raise TypeError(f"expected a Geometry, such as Geometry(6), not {geometry!r}")
    return geometry


def _native(value: Any) -> Any:
    """NumPy's numbers and arrays, and a DataFrame, as Python's own numbers and lists."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    if type(value) in (list, tuple):
        return type(value)(map(_native, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _check_options(size: int, box: object, names: list[str], regions: object) -> None:
    if not isinstance(size, int) or size not in SIZES:
        raise ParseError(f"grids run from 4x4 to 25x25, so the size cannot be {size!r}")
    if "jigsaw" in names and regions is None:
        raise ParseError("a jigsaw needs its regions: one label for each square")
    if "latin" in names and (box is not None or regions is not None):
        raise ParseError("a Latin square has no boxes or regions")
    if box is not None and regions is not None:
        raise ParseError("a grid has boxes or regions, not both")


def _variant_text(names: list[str], size: int, box: object, regions: object) -> str | None:
    """One spelling for equal geometries, which leaves out what the grid itself shows.

    Cages show a killer, regions a jigsaw, and a prime size a Latin square. Only where no other
    name is left does a grid without boxes go by the name of its shape.
    """
    shown = ("killer", "jigsaw") if _box_shape(size, None) else ("killer", "jigsaw", "latin")
    stated = ",".join(name for name in names if name not in shown)
    return stated or (None if box else "jigsaw" if regions else "latin")


def _box_shape(size: int, box: Sequence[int] | None) -> tuple[int, int] | None:
    if box is None:
        height = max(n for n in range(1, isqrt(size) + 1) if size % n == 0)
        return (height, size // height) if height > 1 else None
    match box:
        case [int(height), int(width)] if height * width == size and min(height, width) > 1:
            return height, width
        case [int(height), int(width)]:
            raise ParseError(f"{height}x{width} boxes do not fit a {size}x{size} grid")
    raise ParseError(f"a box is (rows, columns), not {box!r}")


CLASSIC = shared(9)
