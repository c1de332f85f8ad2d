"""Drawings of a grid, with its real boxes or regions.

layout      where the walls run and which squares are marked, for every kind of drawing
frames      plain text
pictures    SVG: the one drawing behind the printed sheet, the replay, notebooks and .svg files
outlines    the dashed line around a cage
card        a picture that stands alone, on a white card with its rules
tables      an HTML table, whose squares can hold any markup
"""

from .frames import frame, text
from .pictures import svg
from .tables import table

__all__ = ["frame", "svg", "table", "text"]
