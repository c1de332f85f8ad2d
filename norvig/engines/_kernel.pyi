def backends() -> tuple[str, ...]:
    """The SIMD backends that this processor can run, fastest first."""

def solve(
    backend: str, puzzles: bytes, marked: bool, limit: int, seconds: float, /
) -> tuple[bytearray, bytes, int]:
    """Count each puzzle's solutions up to `limit`, for at most `seconds` in all.

    `puzzles` are lines of 81 digits or dots; or if `marked`, 81 native 16-bit masks each. Returns
    a native int64 for each (-1 if unfinished), a line with a solution for each, and the guesses.
    """

def probe(backend: str, line: bytes, rounds: int, /) -> int:
    """How many candidates survive each round of probing, added up."""

def depth(backend: str, puzzle: bytes, marked: bool, solution: bytes, seconds: float, /) -> int:
    """The trial-and-error depth of a puzzle with only that solution, or -1 if time ran out."""

def plain_lines(text: bytes, start: int, /) -> int:
    """How many lines in a row, from `start` on, are 81 digits or dots and clearly a puzzle: each
    has a dot, or at least 14 zeros.
    """
