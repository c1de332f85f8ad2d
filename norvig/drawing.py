"""Pictures of a grid, in text and in SVG, with its real boxes or regions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .geometry import Geometry


def text(geometry: Geometry, cells: Sequence[str]) -> str:
    """The cells in a frame, each column as wide as its widest cell."""
    size = geometry.size
    widths = [max(map(len, cells[column::size])) for column in range(size)]
    # A line of the frame takes up room only if there is a wall somewhere along it.
    walled = [any(_wall(geometry, r, c - 1, r, c) for r in range(size)) for c in range(size + 1)]
    lines = []
    for row in range(size + 1):
        if any(_wall(geometry, row - 1, column, row, column) for column in range(size)):
            lines.append(_rule(geometry, row, widths, walled))
        if row < size:
            lines.append(_row(geometry, row, cells[row * size : (row + 1) * size], widths, walled))
    return "\n".join(lines)


def _wall(geometry: Geometry, row: int, column: int, next_row: int, next_column: int) -> bool:
    """Whether two adjacent positions are in different blocks; the outside counts as one."""

    def block(r: int, c: int) -> int:
        if not (0 <= r < geometry.size and 0 <= c < geometry.size):
            return -1
        return geometry.blocks[r * geometry.size + c] if geometry.blocks else 0

    return block(row, column) != block(next_row, next_column)


def _row(
    geometry: Geometry, row: int, cells: Sequence[str], widths: list[int], walled: list[bool]
) -> str:
    parts = []
    for column, cell in enumerate(cells):
        if walled[column]:
            parts.append("|" if _wall(geometry, row, column - 1, row, column) else " ")
        parts.append(cell.ljust(widths[column]))
    return " ".join([*parts, "|"])


def _rule(geometry: Geometry, row: int, widths: list[int], walled: list[bool]) -> str:
    line, before = "", False
    for column, width in enumerate(widths):
        dashed = _wall(geometry, row - 1, column, row, column)
        fill = "-" if dashed else " "
        if walled[column]:
            upright = any(_wall(geometry, r, column - 1, r, column) for r in (row - 1, row))
            corner = column == 0 or (upright and (dashed or before))
            line += ("+" if corner else "|" if upright else fill) + fill
        line += fill * (width + 1)
        before = dashed
    return line + "+"


def svg(geometry: Geometry, cells: Sequence[str]) -> str:
    """The grid as an SVG element in the current text colour. An empty string is a blank."""
    size = geometry.size
    lines = "".join(f"M0 {n}H{size}M{n} 0V{size}" for n in range(1, size))
    return (
        f'<svg viewBox="-.1 -.1 {size + 0.2} {size + 0.2}" role="img" aria-label="Sudoku grid" '
        'font-family="sans-serif" text-anchor="middle" fill="currentColor">'
        + "".join(_extra_units(geometry))
        + f'<path d="{lines}" stroke="currentColor" stroke-width=".02" opacity=".55"/>'
        + f'<path d="{"".join(_walls(geometry))}" stroke="currentColor" stroke-width=".075" '
        'stroke-linecap="square"/>'
        + "".join(_label(cell, *divmod(i, size)) for i, cell in enumerate(cells) if cell)
        + "</svg>"
    )


def _walls(geometry: Geometry) -> Iterator[str]:
    for across in range(geometry.size + 1):
        for along in range(geometry.size):
            if _wall(geometry, across - 1, along, across, along):
                yield f"M{along} {across}h1"
            if _wall(geometry, along, across - 1, along, across):
                yield f"M{across} {along}v1"


def _extra_units(geometry: Geometry) -> Iterator[str]:
    size = geometry.size
    for square in dict.fromkeys(square for unit in geometry.extra_units for square in unit):
        row, column = divmod(geometry.index[square], size)
        yield f'<rect x="{column}" y="{row}" width="1" height="1" opacity=".13"/>'
    if geometry.variant == "diagonal":
        yield (
            f'<path d="M0 0L{size} {size}M{size} 0L0 {size}" stroke="currentColor" '
            'stroke-width=".05" opacity=".3"/>'
        )


def _label(cell: str, row: int, column: int) -> str:
    # Set large and scaled down, since browsers round tiny font sizes.
    height = min(62, 150 // len(cell), 62 if len(cell) == 1 else 50)
    return (
        f'<text transform="translate({column + 0.5} {row + 0.5}) scale(.01)" '
        f'y="{height * 36 // 100}" font-size="{height}">{cell}</text>'
    )
