"""Numbers and lists, as a sentence says them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

MOST_NAMED = 4  # a longer list is harder to take in than its count
_MOST_CLAUSES = 3  # more would not fit a line


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 guess`, `1,200 guesses`."""
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def joined(words: Sequence[str], conjunction: str = "and") -> str:
    """The words as a list in a sentence: `A1, A2 and A3`."""
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def listed(words: Sequence[str], plural: str) -> str:
    """A few words by name, as `A1 and A2`, or many by their count, as `12 squares`."""
    return joined(words) if len(words) <= MOST_NAMED else f"{len(words)} {plural}"


def first_few(clauses: Iterable[str], total: int) -> str:
    """The first few of `total` clauses: `A1 is empty; A2 is empty; A3 is empty; and 9 more`."""
    named = list(islice(clauses, _MOST_CLAUSES))
    if total > len(named):
        named.append(f"and {total - len(named)} more")
    return "; ".join(named)
