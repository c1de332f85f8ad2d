"""A picture that stands alone, as a file or in a notebook.

It cannot know the colour of the page around it, so it brings a white card of its own.
"""

from __future__ import annotations

import textwrap
from base64 import b64encode
from collections.abc import Sequence
from html import escape

from ...geometry import Geometry
from ..instructions import further_rules
from .pictures import TEXT_STYLE, digits, grid_lines, label, rule_marks

_PIXELS_A_SQUARE = 40
_MARGIN = 0.35  # in squares, as are the lengths below
_FONT, _LINE = 0.3, 0.4
_LETTER_WIDTH = 0.16  # on average, in a wide font
_INK, _FOUND_INK = "#111", "#1553b7"


def card(
    geometry: Geometry,
    cells: Sequence[str],
    *,
    marks: bool = False,
    clues: bytes | None = None,
    notes: Sequence[str] = (),
    attributes: str = "",
) -> str:
    """An SVG document: the grid as `svg` draws it, above its further rules and the `notes`.

    The `attributes` go on the element that holds the grid.
    """
    size, words = geometry.size, " ".join([*further_rules(geometry), *notes])
    lines = textwrap.wrap(words, int(size / _LETTER_WIDTH))
    caption = "".join(
        label(escape(line), size / 2, size + _LINE * number, _FONT)
        for number, line in enumerate(lines, 1)
    )
    width = size + 2 * _MARGIN
    height = width + _LINE * len(lines) + (0.05 if lines else 0)
    # Not every program that shows SVG knows style sheets, or lines that keep their width.
    filled = digits(geometry, cells, marks, clues).replace('class="found"', f'fill="{_FOUND_INK}"')
    grid = rule_marks(geometry) + grid_lines(geometry, 1 / _PIXELS_A_SQUARE) + filled
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" color="{_INK}" {TEXT_STYLE} '
        f'width="{width * _PIXELS_A_SQUARE:.0f}" height="{height * _PIXELS_A_SQUARE:.0f}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width:g} {height:g}">\n<title>Sudoku grid</title>\n'
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width:g}" height="{height:g}" rx=".2" '
        f'fill="#fff"/>\n<g {attributes}>{grid}</g>\n{caption}</svg>\n'
    )


def image(document: str, description: str) -> str:
    """A card as an HTML image. A notebook that is not trusted strips SVG, but keeps images."""
    data = b64encode(document.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(description)}">'
