from typing import NewType

Search = NewType("Search", object)

def most_units() -> int:
    """How many units a geometry may have."""

def start(
    grid: bytes,
    size: int,
    units: bytes,
    groups: bytes,
    neighbours: bytes,
    cages: bytes,
    totals: bytes,
    script: bytes | None,
    /,
) -> Search:
    """A search that has yet to begin. Data that is not as described raises ValueError.

    `grid` has a byte for each square, with its clue or 0; or a native 32-bit mask of candidates.
    `units`, `groups`, `neighbours` and `cages` are lists of squares in native 16-bit numbers: the
    length of each, then its squares. `totals` has a native 32-bit number for each cage.
    With a `script`, it is the search that `scripted.py` defines.
    """

def advance(search: Search, limit: int, microseconds: int, /) -> tuple[int, int, int, bytes]:
    """Go on until `limit` solutions are found in all, or for about so long, without the GIL.

    Returns why it stopped (0 paused, 1 at the limit, 2 finished, 3 out of script), the solutions
    and the guesses so far, and the latest solution, with a byte for each square.
    """
