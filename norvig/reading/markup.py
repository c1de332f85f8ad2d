"""OpenSudoku's XML and our own printed sheets, whose puzzles are in `data` attributes."""

from __future__ import annotations

import re

_DATA = re.compile(r"""\sdata\s?=\s?["']([^"']*)""")
_SAVED_CELL = re.compile(r"([0-9])\|[^|]{1,20}\|([01])\|")  # value, notes, whether it is editable


class Markup:
    in_comment = False

    @classmethod
    def opened_by(cls, line: str) -> Markup | None:
        return cls() if re.match(r"<(\?xml|opensudoku|!doctype)", line, re.I) else None

    def puzzles(self, line: str) -> list[str]:
        return list(map(_clues, _DATA.findall(self._without_comments(line))))

    def _without_comments(self, line: str) -> str:
        kept = []
        for part in re.split("(<!--|-->)", line):
            if part in ("<!--", "-->"):
                self.in_comment = part == "<!--"
            elif not self.in_comment:
                kept.append(part)
        return " ".join(kept)


def _clues(data: str) -> str:
    """A saved game holds the player's digits too."""
    cells = _SAVED_CELL.findall(data) if data.startswith("version:") else []
    return "".join("." if editable == "1" else value for value, editable in cells) or data
