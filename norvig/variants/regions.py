"""A jigsaw's regions: connected sets of squares that take the place of the boxes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..errors import ParseError


def number_regions(regions: Iterable[Any], size: int) -> tuple[int, ...]:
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


def neighbours(index: int, size: int) -> list[int]:
    """The squares that share an edge with this one, all by their place in reading order."""
    row, column = divmod(index, size)
    around = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
    return [r * size + c for r, c in around if 0 <= r < size and 0 <= c < size]


def is_connected(region: Iterable[int], size: int) -> bool:
    """Whether one can walk between any two of these squares, across edges that they share."""
    unreached = set(region)
    frontier = [unreached.pop()]
    while frontier:
        found = unreached.intersection(neighbours(frontier.pop(), size))
        unreached -= found
        frontier += found
    return not unreached
