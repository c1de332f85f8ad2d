_Nodes = tuple[int, ...]

def workspace() -> object:
    """Memory for the searches of one puzzle. Only one thread may use it at a time."""

def easiest(
    workspace: object, marks: bytes, search: int, seconds: float, /
) -> tuple[int, int, _Nodes, _Nodes, _Nodes, int | None] | None:
    """The fields of the easiest `Argument` of a `Search`, if it has one.

    `marks` are 81 native 16-bit masks, with 0 for a filled square. Raises `TimeoutError` after
    `seconds`, and whatever a signal handler raises.
    """

def first_team(marks: bytes, size: int, /) -> bytes:
    """The first 2 or 3 squares that lose a candidate by aligned exclusion, or no squares."""
