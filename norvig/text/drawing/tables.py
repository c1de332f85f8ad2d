"""A grid as an HTML table, with inline styles, which even a notebook that is not trusted keeps."""

from __future__ import annotations

from collections.abc import Sequence

from ...geometry import Geometry
from .layout import has_wall, markings

_SQUARE = "width:30px;height:30px;padding:0;text-align:center;border:1px solid #999;"
_MARKS = {
    "shading": "background-color:rgba(128,128,128,0.3);",
    "circles": "background-image:radial-gradient(closest-side,#0000 88%,#888 90% 96%,#0000 98%);",
    "diamonds": "outline:1px dotted;outline-offset:-4px;",  # the nearest that a table can do
}


def table(geometry: Geometry, contents: Sequence[str]) -> str:
    """A table with the grid's walls and marked units. The contents of each square are HTML."""
    size = geometry.size
    styles = [_SQUARE + _borders(geometry, *divmod(index, size)) for index in range(size * size)]
    for marking in markings(geometry):
        for index in marking.squares:
            styles[index] += _MARKS[marking.style]
    squares = [
        f'<td style="{style}">{content or "&nbsp;"}</td>'
        for style, content in zip(styles, contents, strict=True)
    ]
    rows = "".join(
        f'<tr style="background:transparent">{"".join(squares[start : start + size])}</tr>'
        for start in range(0, size * size, size)
    )
    # `border` keeps the lines where even styles are stripped.
    style = "border-collapse:collapse;margin:4px 0;font-size:15px"
    return f'<table border="1" style="{style}">{rows}</table>'


def _borders(geometry: Geometry, row: int, column: int) -> str:
    sides = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}
    return "".join(
        f"border-{side}:2px solid;"
        for side, (down, along) in sides.items()
        if has_wall(geometry, row, column, row + down, column + along)
    )
