"""The ways in which filled squares can break the rules, and the sentence for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..geometry import Cage, Geometry, Square
from .alphabets import Alphabet
from .english import joined, listed

Filled = Mapping[Square, int]  # the value in each square that has one


class Conflict(NamedTuple):
    """A digit that stands more than once in a unit."""

    digit: str
    unit: str
    squares: tuple[Square, ...]

    def __str__(self) -> str:
        return _repeated(self.digit, f"in {self.unit}", self.squares)


class Breach(NamedTuple):
    """Squares that break a cage or a variant's rule. It has a `Conflict`'s members, and a `cause`.

    `unit` names the cage or the variant. `digit` is None unless one digit is repeated.
    """

    digit: str | None
    unit: str
    squares: tuple[Square, ...]
    cause: str

    def __str__(self) -> str:
        return self.cause


def clashes(geometry: Geometry, filled: Filled, alphabet: Alphabet) -> Iterator[Conflict | Breach]:
    """Every rule that the filled squares break."""
    for name, unit in geometry.named_units.items():
        for value, squares in _repeats(unit, filled):
            yield Conflict(alphabet[value - 1], name, squares)
    for group in geometry.groups:
        for value, squares in _repeats(group.squares, filled):
            digit = alphabet[value - 1]
            yield Breach(digit, group.name, squares, _repeated(digit, group.phrase, squares))
    for one, other in geometry.non_consecutive:
        if one in filled and other in filled and abs(filled[one] - filled[other]) == 1:
            digits = joined([alphabet[filled[square] - 1] for square in (one, other)])
            cause = f"{digits} are consecutive, and share an edge ({one} and {other})"
            yield Breach(None, "non-consecutive", (one, other), cause)
    for cage in geometry.cages:
        if fault := _wrong_sum(cage, filled, geometry.size):
            yield Breach(None, cage.name, cage.squares, f"{cage.name} {fault}")
    if geometry.cages and (fault := _wrong_grand_total(geometry)):
        yield Breach(None, "the cages", (), fault)


def _repeats(squares: Sequence[Square], filled: Filled) -> Iterator[tuple[int, tuple[Square, ...]]]:
    """Each value that stands in more than one of these squares, and where it stands."""
    values = [filled[square] for square in squares if square in filled]
    if len(set(values)) < len(values):
        for value in sorted({value for value in values if values.count(value) > 1}):
            yield value, tuple(square for square in squares if filled.get(square) == value)


def _repeated(digit: str, where: str, squares: Sequence[Square]) -> str:
    times = "twice" if len(squares) == 2 else f"{len(squares)} times"
    return f"{digit} appears {times} {where} ({joined(squares)})"


def _wrong_sum(cage: Cage, filled: Filled, size: int) -> str | None:
    """Why the cage cannot reach its total, whatever the rest of the grid holds."""
    count, digits = len(cage.squares), range(1, size + 1)
    if count > size:
        return f"has {count} squares, and there are only {size} different digits"
    if not _can_make(cage.total, count, digits):
        made = "1 digit makes" if count == 1 else f"{count} different digits make"
        return f"cannot be made: {made} {sum(digits[:count])} to {sum(digits[-count:])}"
    given = [filled[square] for square in cage.squares if square in filled]
    blanks, lack = count - len(given), cage.total - sum(given)
    if _can_make(lack, blanks, [digit for digit in digits if digit not in given]):
        return None
    if not blanks:
        return f"adds up to {sum(given)}"
    if lack <= 0:
        return f"has {sum(given)} already, and is not full"
    others = "no other digit makes" if blanks == 1 else f"no {blanks} other digits make"
    return f"has {sum(given)} so far, and {others} {lack}"


def _wrong_grand_total(geometry: Geometry) -> str | None:
    """Why the cages cannot add up to what the whole grid does. Most slips in typing show here."""
    size, caged = geometry.size, {square for cage in geometry.cages for square in cage.squares}
    whole, total = size * sum(range(size + 1)), sum(cage.total for cage in geometry.cages)
    left = [square for square in geometry.squares if square not in caged]
    if len(left) <= whole - total <= size * len(left):
        return None
    sums = f"the cages add up to {total}, and the whole grid to {whole}"
    return f"{sums}, with {listed(left, 'squares')} in no cage" if left else sums


def _can_make(total: int, count: int, digits: Sequence[int]) -> bool:
    """Whether so many of these digits, each used once, add up to the total."""
    sums = [1] + [0] * count  # bit n of sums[k] is set if some k digits add up to n
    for digit in digits:
        sums[1:] = [same | fewer << digit for fewer, same in zip(sums, sums[1:], strict=False)]
    return total >= 0 and bool(sums[count] >> total & 1)
