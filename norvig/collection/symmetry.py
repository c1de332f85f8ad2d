"""The changes that turn a puzzle into an equivalent one.

One can reorder the bands, the stacks, the rows within a band and the columns within a stack;
turn rows into columns, if the boxes are square; and rename the digits.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..records.chunk import Chunk

# For each square of the new grid, the square of the old one that goes there; and the new name of
# each digit, as a table for `bytes.translate`. It is a plain pair, since every row needs one.
Symmetry = tuple[Sequence[int], bytes]


def apply(symmetry: Symmetry, line: bytes) -> bytes:
    """A grid in the symbols 1-9A-P, moved. Any other character is a blank, and stays as typed."""
    order, names = symmetry
    if type(order) is bytes:  # up to 16x16 a square's number fits a byte, so one call moves all
        return order.translate(line.ljust(256)).translate(names)
    return bytes(map(line.__getitem__, order)).translate(names)


def box_of(chunk: Chunk, action: str) -> tuple[int, int]:
    """The height and width of the chunk's boxes, if every symmetry keeps its rules.

    Otherwise it raises ValueError, saying that the `action`, such as "shuffle", cannot be done.
    """
    geometry = chunk.geometry
    rules = [variant.name for variant in geometry.variants]
    if geometry.extra_units:
        rules.append("extra units")
    if rules or not geometry.box:
        reason = f"its rules ({', '.join(rules)}) have other symmetries than plain boxes do"
        raise refusal(chunk, action, reason)
    if chunk.marks:
        raise refusal(chunk, action, "it has pencil marks, and only clues can be moved")
    return geometry.box


def refusal(chunk: Chunk, action: str, reason: str) -> ValueError:
    """The error that says why an action cannot be done to the chunk's first puzzle."""
    return ValueError(f"cannot {action} {chunk.source(0) or 'this puzzle'}: {reason}")
