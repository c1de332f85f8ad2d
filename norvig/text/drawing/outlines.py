"""The line that runs just inside the edge of a cage. Lengths are in squares, and y runs down."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

Place = tuple[int, int]  # a square's x and y: its column and its row
Point = tuple[float, float]

INSET = 0.1  # clear of a thick wall, and of the digit

_RIGHT, _DOWN, _LEFT, _UP = _HEADINGS = (1, 0), (0, 1), (-1, 0), (0, -1)


class Loop(NamedTuple):
    """A closed line. A cage has one around each of its separate parts, and one in each hole."""

    corners: list[Point]  # around a part, they run clockwise from the top left
    is_hole: bool


def loops(cage: set[Place]) -> Iterator[Loop]:
    """The loops that outline these squares.

    Each is a walk through the squares at the edge, with the outside always on the left hand.
    """
    walked: set[tuple[Place, Place]] = set()
    for square in sorted(cage, key=lambda place: place[::-1]):
        # In reading order, a part is first met at its top side, and a hole from the square above.
        for heading in _RIGHT, _LEFT:
            if _step(square, _to_the_left(heading)) not in cage and (square, heading) not in walked:
                corners = list(_walk(cage, square, heading, walked))
                yield Loop(corners[-1:] + corners[:-1], is_hole=heading == _LEFT)


def _walk(
    cage: set[Place], square: Place, heading: Place, walked: set[tuple[Place, Place]]
) -> Iterator[Point]:
    """The corners that a walk turns at, until it is back where it began. It adds to `walked`."""
    while (square, heading) not in walked:
        walked.add((square, heading))
        left, ahead = _to_the_left(heading), _step(square, heading)
        if ahead not in cage:
            yield _point(square, heading, 0.5 - INSET)
            heading = -left[0], -left[1]
        elif _step(ahead, left) in cage:
            yield _point(square, heading, 0.5 + INSET)
            square, heading = _step(ahead, left), left
        else:
            square = ahead


def _point(square: Place, heading: Place, forward: float) -> Point:
    """The point on the line that lies so far forward of the square's centre."""
    left, aside = _to_the_left(heading), 0.5 - INSET
    x, y = (square[n] + 0.5 + forward * heading[n] + aside * left[n] for n in (0, 1))
    return x, y


def _to_the_left(heading: Place) -> Place:
    return _HEADINGS[_HEADINGS.index(heading) - 1]


def _step(square: Place, heading: Place) -> Place:
    return square[0] + heading[0], square[1] + heading[1]
