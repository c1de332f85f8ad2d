"""A killer's cages in free text, where they may be wrapped, or listed above or below their grid."""

from __future__ import annotations

import re

from ...errors import ParseError
from ..stream.cursor import Cursor

_SQUARE = r"[A-Y][0-9]{1,2}(?:C[0-9]{1,2})?\b"  # B2 or r2c2
CAGE = rf"(?i)\b[0-9]{{1,3}} ?[:=] ?{_SQUARE} ?\+ ?{_SQUARE}"  # the start of one: `7:B2+B3`
_CAGE_LINE = rf"""(?ix)
    \s* (?P<heading> cages [ ]? [:=]? )? [ \t]*
    (?P<cages> [+/]? [ ]? (?: [0-9]{{1,3}} [ ]?:[ ]? {_SQUARE} | {_SQUARE} [+/] ) [\w:+/,; \t]* )?
"""
_ENDS_IN_CAGES = r"(?i)\bcages=\S+\s*$"
_REACH = 1 << 14  # bytes, which hold the cages of a 25x25


def with_all_cages(line: str, cursor: Cursor) -> str:
    """The line, with the lines of cages that continue it joined on as one `cages=` tag.

    The cursor is after the line, and moves past those.
    """
    if ":" not in line and "cages" not in line.lower():
        return line
    own = re.fullmatch(_CAGE_LINE, line)
    if not (own or re.search(_ENDS_IN_CAGES, line)):
        return line
    joined = f"cages={_tidied(own['cages'] or '')}" if own else line.rstrip()
    waiting = ""  # empty lines, which are passed only if more cages follow
    for text in cursor.peek(_REACH).split("\n")[:-1]:
        waiting += f"{text}\n"
        if not text.strip():
            continue
        more = re.fullmatch(_CAGE_LINE, text)
        if not (more and more["cages"]) or (more["heading"] and not own):
            break
        cages = _tidied(more["cages"])
        may_be_new = more["heading"] or waiting != f"{text}\n"
        if may_be_new and _squares(joined) & _squares(cages):  # they are another puzzle's
            break
        is_parted = joined.endswith(("=", "+", "/")) or cages.startswith(("+", "/"))
        joined += cages if is_parted else f"/{cages}"
        cursor.skip(waiting)
        waiting = ""
    return line if joined == "cages=" else joined


def _tidied(cages: str) -> str:
    return re.sub(r" ?([:+/]) ?", r"\1", " ".join(cages.split())).rstrip(",;")


def _squares(cages: str) -> set[str]:
    return set(re.findall(_SQUARE, cages.upper()))


def has_cage(text: str) -> bool:
    """Whether the text has something like `7:B2+B3` in it."""
    return "+" in text and re.search(CAGE, text) is not None


def refuse_untagged_cages(text: str) -> None:
    """Raise ParseError if a cage stands in this text, whose tags have been taken out."""
    if has_cage(text):
        raise ParseError("these cages need `cages=` right before them, as in cages=7:A1+A2/4:B1+B2")
