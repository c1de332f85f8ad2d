"""The fast lane: many plain one-line 9x9 puzzles at once, with no Python object for each.

It takes only lines that the line reader would read the same way, and leaves it all the others.
"""

from __future__ import annotations

import re
from functools import cache

from .drafts import is_region_map
from .hints import TAG_NAMES
from .records import STRIDE
from .streams import Cursor

_RARE_BLANKS = b"_*xX?-"
_TO_DOTS = bytes.maketrans(_RARE_BLANKS, b"." * len(_RARE_BLANKS))
_MEMBERS = {b"d": b"123456789", b".": b".0", b"_": _RARE_BLANKS}
_KIND_OF = {byte: kind for kind, members in _MEMBERS.items() for byte in members}
_KINDS = b"".join(_KIND_OF.get(byte, b"!") for byte in range(256))

_GAP = r'[,;:|\t "]'
_ID = rf'[\w .,;:|\t"+-]{{0,60}}{_GAP}'  # too short to hide a grid
_PUZZLE = r"(?![1-9]{81})[.0-9]{81}"
_REMARK = rf"(?:\n|{_GAP}.{{0,75}}\n|#.{{0,75}}\n)"  # too short, again
# A solution's first row has every digit. That of a jigsaw's region map has three or four labels.
_NO_REGIONS = "".join(f"(?=.{{0,8}}{digit})" for digit in "56789")
_SOLUTION = rf"{_GAP}{{1,3}}(?:[0-9]{{1,9}}{_GAP})??{_NO_REGIONS}[1-9]{{81}}"  # or count:solution
_DECORATED = rf"(?:|{_ID})({_PUZZLE})(?:{_REMARK}|{_SOLUTION}{_REMARK})"
_TAG = "=(?<=[a-z]=)(?:" + "|".join(f"(?<={name}=)" for name in TAG_NAMES) + ")"
_FEWEST = 2  # a line on its own may belong with the next


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(p, re.A | re.M) for p in (f"^{_DECORATED}", f"(?:{_DECORATED})*", _TAG)]


class FastLane:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.window = 1024  # follows the length of recent runs, so a failed try costs little

    def take(self) -> bytes:
        """The puzzles on the next lines, as a `Run` holds them. Empty if they are not plain."""
        cursor = self.cursor
        text, start = cursor.text, cursor.position
        stop = text.rfind("\n", start, start + self.window) + 1
        if stop - start < _FEWEST * STRIDE or text.find("\n", start, start + 81) >= 0:
            return b""
        if text[start + 81] == "\n" and (grids := bare_lines(text[start:stop])):
            stop = start + len(grids)
        else:
            grids, stop = _decorated_lines(text, start, stop)
        count = _before_jigsaw(grids, text[stop : stop + 81])
        self.window = 4 * (stop - start) * (count >= _FEWEST) + 1024
        if count < _FEWEST:
            return b""
        for _ in range(len(grids) // STRIDE - count):
            stop = text.rfind("\n", start, stop - 1) + 1
        cursor.position = stop
        cursor.line += count
        return grids[: count * STRIDE]


def _before_jigsaw(grids: bytes, next_line: str) -> int:
    """How many puzzles come before one that is followed by its regions.

    Regions labelled from 0 pass for a puzzle, but no puzzle has a digit three times running.
    """
    triples = [grids.find(triple) for triple in (b"111", b"222", b"333")] if b"0" in grids else []
    if found := [place for place in triples if place >= 0]:
        return min(found) // STRIDE - 1
    return len(grids) // STRIDE - is_region_map(next_line)


def bare_lines(text: str) -> bytes:
    """As many of the first lines as are exactly 81 cells, with a blank among them."""
    grids = text.encode("ascii", "replace")
    ends = grids[81::STRIDE]
    length = (len(ends) - len(ends.lstrip(b"\n"))) * STRIDE
    kinds = bytearray(grids[:length].translate(_KINDS))
    kinds[81::STRIDE] = b"." * (length // STRIDE)  # any other newline is a stranger
    rare = b"_" in kinds
    for fault in (b"!", b"d" * 81, *[b"_" * 81] * rare):  # a stranger, a full grid, a rule
        if (place := kinds.find(fault, 0, length)) >= 0:
            length = place - place % STRIDE
    return grids[:length].translate(_TO_DOTS) if rare else grids[:length]


def _decorated_lines(text: str, start: int, stop: int) -> tuple[bytes, int]:
    """The puzzles of as many lines as have nothing but an id, a solution and a remark besides."""
    line, lines, tag = _patterns()
    if text.find("=", start, stop) >= 0 and (tagged := tag.search(text, start, stop)):
        stop = max(start, text.rfind("\n", start, tagged.start()) + 1)
    window = text[start:stop]
    grids = line.findall(window)
    if len(grids) < window.count("\n"):
        unbroken = lines.match(window)
        stop = start + (unbroken.end() if unbroken else 0)
        del grids[text.count("\n", start, stop) :]
    return "\n".join([*grids, ""]).encode(), stop
