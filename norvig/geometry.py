"""The shape of a grid, as data: its squares, units and peers.

Sizes and variants differ only here. Rows are lettered and columns numbered, so the classic grid
runs from A1 to I9.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import isqrt
from types import MappingProxyType
from typing import Any

from .errors import ParseError

Square = str
Unit = tuple[Square, ...]

SIZES = range(4, 26)
VARIANTS = ("diagonal", "jigsaw", "latin", "windoku", "hyper")  # the last two are one
SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"


class Geometry:
    """An immutable grid shape. `Geometry()` is the classic 9x9.

    `box` is (rows, columns); by default boxes are as near square as can be, and wide. A prime
    size has none, and is a Latin square unless it has `regions`: one label for each square, flat
    or in rows. Each of `extra_units` names `size` squares that must also hold every digit.
    """

    size: int
    box: tuple[int, int] | None
    variant: str | None
    regions: tuple[int, ...] | None
    extra_units: tuple[Unit, ...]

    def __init__(
        self,
        size: int = 9,
        *,
        box: Sequence[int] | None = None,
        variant: str | None = None,
        regions: Iterable[Any] | None = None,
        extra_units: Iterable[Iterable[Square]] = (),
    ) -> None:
        size, box = _native(size), _native(box)
        variant = "windoku" if variant == "hyper" else variant
        _check_options(size, box, variant, regions)
        numbered = None if regions is None else _number_regions(_native(regions), size)
        shape = None if numbered or variant == "latin" else _box_shape(size, box)
        if shape is None and variant is None:
            variant = "jigsaw" if numbered else "latin"
        vars(self).update(size=size, box=shape, variant=variant, regions=numbered)
        vars(self)["extra_units"] = tuple(self._checked_unit(unit) for unit in extra_units)

    @cached_property
    def symbols(self) -> str:
        """The digits, one character each: 1-9, then A for ten."""
        return SYMBOLS[: self.size]

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        """Every square, in reading order."""
        columns = range(1, self.size + 1)
        return tuple(f"{row}{column}" for row in LETTERS[: self.size] for column in columns)

    @cached_property
    def index(self) -> Mapping[Square, int]:
        """Each square's place in reading order."""
        return MappingProxyType({square: i for i, square in enumerate(self.squares)})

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
        size, squares = self.size, self.squares
        units = {f"row {LETTERS[n]}": squares[n * size : (n + 1) * size] for n in range(size)}
        units |= {f"column {n + 1}": squares[n::size] for n in range(size)}
        for square, block in zip(squares, self.blocks or (), strict=False):
            name = f"{'box' if self.box else 'region'} {block + 1}"
            units[name] = (*units.get(name, ()), square)
        if self.variant == "diagonal":
            units["diagonal 1"] = squares[:: size + 1]
            units["diagonal 2"] = squares[size - 1 : -1 : size - 1]
        if self.variant == "windoku":
            for number, (rows, columns) in enumerate(product(("BCD", "FGH"), ("234", "678")), 1):
                units[f"window {number}"] = tuple(map("".join, product(rows, columns)))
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
    def peers(self) -> Mapping[Square, tuple[Square, ...]]:
        """The other squares of each square's units. Tuples, as sets would make runs differ."""
        peers = {
            square: tuple(dict.fromkeys(s for unit in units for s in unit if s != square))
            for square, units in self.units.items()
        }
        return MappingProxyType(peers)

    @cached_property
    def is_classic(self) -> bool:
        return self == CLASSIC

    @cached_property
    def tags(self) -> str:
        """The words that state this geometry in text, such as `box=2x3`. None are classic."""
        words = []
        if self.box and (self.size != 9 or self.box != (3, 3)):
            words.append(f"box={self.box[0]}x{self.box[1]}")
        if self.variant in ("diagonal", "latin", "windoku"):
            words.append(f"variant={self.variant}")
        if self.regions:
            words.append("regions=" + "".join(LETTERS[region] for region in self.regions))
        if self.extra_units:
            words.append("units=" + "/".join("+".join(unit) for unit in self.extra_units))
        return " ".join(words)

    def _checked_unit(self, squares: Iterable[Square]) -> Unit:
        if not isinstance(squares, Iterable):
            raise ParseError(f"an extra unit is a list of squares, not {squares!r}")
        unit = tuple(squares.split() if isinstance(squares, str) else _native(squares))
        for square in unit:
            if square not in self.squares:
                raise ParseError(f"{square!r} is not a square: they run A1 to {self.squares[-1]}")
            if unit.count(square) > 1:
                raise ParseError(f"an extra unit names {square} twice")
        if len(unit) != self.size:
            raise ParseError(f"an extra unit has {len(unit)} squares, expected {self.size}")
        return unit

    def _key(self) -> tuple[Any, ...]:
        return self.size, self.box, self.variant, self.regions, self.extra_units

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
) -> Geometry:
    """One instance for equal arguments, so that a collection works out its peers once."""
    return Geometry(size, box=box, variant=variant, regions=regions, extra_units=extra_units)


def check_geometry(geometry: Geometry) -> Geometry:
    if not isinstance(geometry, Geometry):
        raise TypeError(f"expected a Geometry, such as Geometry(6), not {geometry!r}")
    return geometry


def neighbours(index: int, size: int) -> list[int]:
    """The squares that share an edge with this one, all by their place in reading order."""
    row, column = divmod(index, size)
    around = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
    return [r * size + c for r, c in around if 0 <= r < size and 0 <= c < size]


def is_connected(region: Iterable[int], size: int) -> bool:
    unreached = set(region)
    frontier = [unreached.pop()]
    while frontier:
        found = unreached.intersection(neighbours(frontier.pop(), size))
        unreached -= found
        frontier += found
    return not unreached


def _native(value: Any) -> Any:
    """NumPy's numbers and arrays, and a DataFrame, as Python's own numbers and lists."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    if type(value) in (list, tuple):
        return type(value)(map(_native, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _check_options(size: int, box: object, variant: str | None, regions: object) -> None:
    if not isinstance(size, int) or size not in SIZES:
        raise ParseError(f"grids run from 4x4 to 25x25, so the size cannot be {size!r}")
    if variant is not None and variant not in VARIANTS:
        raise ParseError(f"unknown variant {variant!r}: choose from {', '.join(VARIANTS)}")
    if variant == "jigsaw" and regions is None:
        raise ParseError("a jigsaw needs its regions: one label for each square")
    if variant == "latin" and (box is not None or regions is not None):
        raise ParseError("a Latin square has no boxes or regions")
    if variant == "windoku" and (size != 9 or regions is not None):
        raise ParseError("a windoku is a 9x9 with 3x3 boxes")
    if box is not None and regions is not None:
        raise ParseError("a grid has boxes or regions, not both")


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


def _number_regions(regions: Iterable[Any], size: int) -> tuple[int, ...]:
    """Each square's region, numbered in order of appearance whatever the labels were."""
    if not isinstance(regions, Iterable):
        raise ParseError(f"regions are one label for each square, not {regions!r}")
    items = list("".join(regions.split()) if isinstance(regions, str) else regions)
    if len(items) == size and all(isinstance(row, Iterable) for row in items):
        items = [label for row in items for label in row]
    labels = [str(label) for label in items]
    if len(labels) != size * size:
        raise ParseError(f"the regions label {len(labels)} squares, expected {size * size}")
    areas = Counter(labels)
    for label, area in areas.items():
        if area != size:
            raise ParseError(f"region {label} has {area} squares, expected {size}")
        if not is_connected((i for i, other in enumerate(labels) if other == label), size):
            raise ParseError(f"region {label} is not connected")
    return tuple(map(list(areas).index, labels))


CLASSIC = shared(9)
