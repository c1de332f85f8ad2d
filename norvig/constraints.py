"""The rules for what units and peers cannot say: a cage's sum, and non-consecutive neighbours.

Each is a rule like `Solver.hidden_single`. It is told of a square that has lost a digit, and says
which other options must go. The words are those of `solver.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations
from math import comb

from .geometry import SYMBOLS, Cage, Geometry, Square

Values = dict[Square, str]
Options = list[tuple[Square, str]]
CagesOf = Mapping[Square, Sequence[Cage]]

NUMBER = {digit: number for number, digit in enumerate(SYMBOLS, 1)}  # 'A' is ten

# A large cage of a large grid has millions of combinations, which rule out nothing. They are not
# tried until enough of it is filled in. No cage of a 9x9 has more than 126.
MOST_COMBINATIONS = 1000
LARGEST_IMPLIED = 7  # squares; a larger implied cage seldom rules anything out


def constraints_of(geometry: Geometry) -> list[Callable[[Values, Square, str], Options]]:
    """The rules that this geometry needs, beyond those of the classic grid."""
    rules: list[Callable[[Values, Square, str], Options]] = []
    if geometry.non_consecutive:
        rules.append(partial(non_consecutive, geometry.neighbours))
    if geometry.cages:
        rules.append(partial(cage_sum, by_square(geometry.cages)))
        rules.append(partial(unit_sum, by_square(implied_cages(geometry))))
    return rules


def non_consecutive(
    neighbours: Mapping[Square, Sequence[Square]], values: Values, square: Square, lost: str
) -> Options:
    """A neighbour cannot hold a digit that is within 1 of every candidate of this square."""
    candidates = values[square]
    if len(candidates) > 3:
        return []
    low, high = NUMBER[candidates[0]], NUMBER[candidates[-1]]
    return [
        (neighbour, digit)
        for neighbour in neighbours[square]
        for digit in values[neighbour]
        if high - 1 <= NUMBER[digit] <= low + 1
    ]


def cage_sum(cages_of: CagesOf, values: Values, square: Square, lost: str) -> Options:
    """A cage keeps only the digits of the combinations that can still make its total."""
    options = []
    for total, squares in cages_of.get(square, ()):
        for place, digit in unusable(total, tuple([values[s] for s in squares])):
            options.append((squares[place], digit))
    return options


def unit_sum(implied: CagesOf, values: Values, square: Square, lost: str) -> Options:
    """The sum rule for `implied_cages`, under a name of its own for traces to give."""
    return cage_sum(implied, values, square, lost)


def implied_cages(geometry: Geometry) -> Iterator[Cage]:
    """A unit adds up to 45, on a 9x9. Take away the cages inside it, and the rest is a cage too."""
    for unit in geometry.named_units.values():
        inside = [cage for cage in geometry.cages if set(cage.squares) <= set(unit)]
        rest = tuple(s for s in unit if not any(s in cage.squares for cage in inside))
        if inside and 0 < len(rest) <= LARGEST_IMPLIED:
            yield Cage(sum(range(len(unit) + 1)) - sum(cage.total for cage in inside), rest)


@lru_cache(maxsize=50_000)  # a search meets the same cage in the same state again and again
def unusable(total: int, cage: tuple[str, ...]) -> list[tuple[int, str]]:
    """For the candidates of a cage's squares: each (place, digit) that no combination can use."""
    usable = set().union(*ways_to_make(total, cage))
    return [(n, d) for n, digits in enumerate(cage) for d in digits if NUMBER[d] not in usable]


def ways_to_make(total: int, cage: tuple[str, ...]) -> list[set[int]]:
    """The sets of numbers that make the total and suit the candidates of a cage's squares.

    If there are too many to try, one larger set stands for them all.
    """
    squares = [{NUMBER[digit] for digit in candidates} for candidates in cage]
    solved = {min(numbers) for numbers in squares if len(numbers) == 1}
    count, rest = len(cage) - len(solved), total - sum(solved)
    others = within_reach(sorted(set().union(*squares) - solved), count, rest)
    if comb(len(others), count) > MOST_COMBINATIONS:
        return [solved.union(others)]
    ways = [solved.union(way) for way in combinations(others, count) if sum(way) == rest]
    return [way for way in ways if not any(map(way.isdisjoint, squares))]


def within_reach(numbers: list[int], count: int, total: int) -> list[int]:
    """The sorted `numbers` that could be one of `count` different ones that make the total."""
    lowest, highest = numbers[: count - 1], numbers[::-1][: count - 1]
    low, high = total - sum(highest), total - sum(lowest)
    return [number for number in numbers if low <= number <= high]


def by_square(cages: Iterable[Cage]) -> CagesOf:
    """The cages that each square is in."""
    cages_of: dict[Square, list[Cage]] = {}
    for cage in cages:
        for square in cage.squares:
            cages_of.setdefault(square, []).append(cage)
    return cages_of
