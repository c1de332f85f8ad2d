"""Pictures of a grid, in text, SVG and HTML, with its real boxes or regions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, sqrt

from ..geometry import LETTERS, Geometry

_SQUARE_STYLE = "width:30px;height:30px;padding:0;text-align:center;border:1px solid #999;"


def text(geometry: Geometry, cells: Sequence[str]) -> str:
    """The cells in a frame, each column as wide as its widest cell."""
    size = geometry.size
    widths = tuple(max(map(len, cells[column::size])) for column in range(size))
    return frame(geometry, widths) % tuple(map(str.ljust, cells, widths * size))


@lru_cache(maxsize=64)
def frame(geometry: Geometry, widths: tuple[int, ...]) -> str:
    """The frame around columns of these widths, with `%s` for each cell."""
    size = geometry.size
    # Room is left between two columns only if a wall parts them in some row.
    walled = [any(_wall(geometry, r, c - 1, r, c) for r in range(size)) for c in range(size + 1)]
    lines = []
    for row in range(size + 1):
        if any(_wall(geometry, row - 1, column, row, column) for column in range(size)):
            lines.append(_line_above(geometry, row, widths, walled))
        if row < size:
            lines.append(_row(geometry, row, walled))
    return "\n".join(lines)


def _wall(geometry: Geometry, row: int, column: int, next_row: int, next_column: int) -> bool:
    """Whether a thick line parts two adjacent squares: a box, a region or the grid ends there."""

    def block(r: int, c: int) -> int:
        if not (0 <= r < geometry.size and 0 <= c < geometry.size):
            return -1
        return geometry.blocks[r * geometry.size + c] if geometry.blocks else 0

    return block(row, column) != block(next_row, next_column)


def _row(geometry: Geometry, row: int, walled: list[bool]) -> str:
    parts = []
    for column in range(geometry.size):
        if walled[column]:
            parts.append("|" if _wall(geometry, row, column - 1, row, column) else " ")
        parts.append("%s")
    return " ".join([*parts, "|"])


def _line_above(geometry: Geometry, row: int, widths: Sequence[int], walled: list[bool]) -> str:
    """The horizontal walls above this row, with a + wherever one meets an upright wall."""
    line, dashed_before = "", False
    for column, width in enumerate(widths):
        dashed = _wall(geometry, row - 1, column, row, column)
        fill = "-" if dashed else " "
        if walled[column]:
            upright = any(_wall(geometry, r, column - 1, r, column) for r in (row - 1, row))
            corner = column == 0 or (upright and (dashed or dashed_before))
            line += ("+" if corner else "|" if upright else fill) + fill
        line += fill * (width + 1)
        dashed_before = dashed
    return line + "+"


def svg(geometry: Geometry, cells: Sequence[str], *, marks: bool = False) -> str:
    """The grid as an SVG element in the current text colour. An empty string is a blank.

    With `marks`, a cell of several symbols is a square's pencil marks, and not a number like 12.
    """
    size = geometry.size
    lines = "".join(f"M0 {n}H{size}M{n} 0V{size}" for n in range(1, size))
    parts = [
        *(_shade(*divmod(index, size)) for index in _shaded(geometry)),
        _stroke("lines", lines, 1),
        _stroke("walls", "".join(_walls(geometry)), 3),
        *_unit_letters(geometry),
    ]
    for index, cell in enumerate(cells):
        row, column = divmod(index, size)
        if marks and len(cell) > 1:
            parts += _pencil_marks(geometry, cell, row, column)
        elif cell:
            height = 0.62 if len(cell) == 1 else 0.52  # two figures must fit the square's width
            parts.append(_label(cell, column + 0.5, row + 0.5, height))
    return (
        f'<svg viewBox="-.1 -.1 {size + 0.2} {size + 0.2}" role="img" aria-label="Sudoku grid" '
        f'font-family="sans-serif" text-anchor="middle" fill="currentColor">{"".join(parts)}</svg>'
    )


def _stroke(name: str, path: str, pixels: int) -> str:
    """Its width does not shrink with the grid. One pixel prints as a clear 0.26 mm."""
    return (
        f'<path class="{name}" d="{path}" stroke="currentColor" stroke-width="{pixels}" '
        'stroke-linecap="square" vector-effect="non-scaling-stroke"/>'
    )


def _walls(geometry: Geometry) -> Iterator[str]:
    """A stroke of an SVG path for each side of a square that borders another box or region."""
    for line in range(geometry.size + 1):
        for along in range(geometry.size):
            if _wall(geometry, line - 1, along, line, along):
                yield f"M{along} {line}h1"
            if _wall(geometry, along, line - 1, along, line):
                yield f"M{line} {along}v1"


def _shaded(geometry: Geometry) -> list[int]:
    """The squares of diagonals, windows and extra units. A line would cross out their digits."""
    kinds = ("diagonal", "window", "unit")  # an extra unit is named "unit 1"
    units = [unit for name, unit in geometry.named_units.items() if name.startswith(kinds)]
    return sorted({geometry.index[square] for unit in units for square in unit})


def _shade(row: int, column: int) -> str:
    return f'<rect x="{column}" y="{row}" width="1" height="1" opacity=".15"/>'


def _unit_letters(geometry: Geometry) -> Iterator[str]:
    """A letter in each square of an extra unit, as shading cannot tell two that touch apart."""
    letters: dict[int, list[str]] = {}
    for number, unit in enumerate(geometry.extra_units):
        laps, place = divmod(number, len(LETTERS))
        name = LETTERS[place].lower() * (laps + 1)  # when the letters run out: aa, bb...
        for square in unit:
            letters.setdefault(geometry.index[square], []).append(name)
    for index, names in letters.items():
        row, column = divmod(index, geometry.size)
        label = _label(" ".join(names), column + 0.07, row + 0.15, 0.2)
        yield f'<g class="unit-letter" text-anchor="start" font-style="italic">{label}</g>'


def _pencil_marks(geometry: Geometry, cell: str, row: int, column: int) -> Iterator[str]:
    """Small digits, each in a place of its own within the square, as on a telephone's keys."""
    across = ceil(sqrt(geometry.size))
    pitch = 0.84 / across  # the rest of the square is a margin
    for digit in cell:
        down, along = divmod(geometry.symbols.index(digit), across)
        x, y = column + 0.08 + (along + 0.5) * pitch, row + 0.08 + (down + 0.5) * pitch
        yield _label(digit, x, y, min(pitch, 0.27))  # under half a clue's height, even in a 4x4


def _label(text: str, x: float, y: float, height: float) -> str:
    """Text centred on a point. It is set large and scaled down, as browsers round tiny fonts."""
    baseline = 36 * height  # digits stand about 72% as high as their font, so this centres them
    return (
        f'<text transform="translate({x:.4g} {y:.4g}) scale(.01)" '
        f'y="{baseline:.0f}" font-size="{100 * height:.0f}">{text}</text>'
    )


def html(geometry: Geometry, cells: Sequence[str], *, marks: bool = False) -> str:
    """What `svg` draws, as an HTML table: a notebook that is not trusted strips SVG."""
    across = ceil(sqrt(geometry.size))

    def small(cell: str) -> str:
        lines = "<br>".join(cell[i : i + across] for i in range(0, len(cell), across))
        return f'<div style="font-size:60%;line-height:1">{lines}</div>'

    return table(geometry, [small(cell) if marks and len(cell) > 1 else cell for cell in cells])


def table(geometry: Geometry, contents: Sequence[str]) -> str:
    """A table with the grid's walls and shading. The contents of each square are HTML."""
    size, shaded = geometry.size, set(_shaded(geometry))
    rows = []
    for row in range(size):
        squares = []
        for column, content in enumerate(contents[row * size : (row + 1) * size]):
            style = _SQUARE_STYLE + _borders(geometry, row, column)
            if row * size + column in shaded:
                style += "background-color:rgba(128,128,128,0.3);"
            squares.append(f'<td style="{style}">{content or "&nbsp;"}</td>')
        rows.append(f'<tr style="background:transparent">{"".join(squares)}</tr>')
    # `border` keeps the lines where even styles are stripped.
    style = "border-collapse:collapse;margin:4px 0;font-size:15px"
    return f'<table border="1" style="{style}">{"".join(rows)}</table>'


def _borders(geometry: Geometry, row: int, column: int) -> str:
    sides = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}
    return "".join(
        f"border-{side}:2px solid;"
        for side, (down, along) in sides.items()
        if _wall(geometry, row, column, row + down, column + along)
    )
