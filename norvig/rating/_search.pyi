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

def can_exclude(marks: bytes, size: int, /) -> bool:
    """Whether aligned exclusion, with teams of 2 or 3 squares, can remove a candidate."""
