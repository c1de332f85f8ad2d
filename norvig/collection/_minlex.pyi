def minlex(lines: bytes, /) -> bytes:
    """The minlex form of each line of 81 digits or dots, as such a line."""
