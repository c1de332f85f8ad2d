def minlex(lines: bytes, /) -> bytes:
    """The minlex form of each line of 81 digits or dots, as such a line."""

def layouts(lines: bytes, /) -> bytes:
    """For each such line, 81 bytes: the square of the line that goes to each square of its form.

    If several layouts give the form, the same line always gets the same one.
    """
