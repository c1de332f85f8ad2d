"""Laying the sheet's figures out on numbered pages."""

from __future__ import annotations

from html import escape

_LONG_HEADING = 70  # characters: more than one line. It is set smaller, as are three lines


class Pages:
    """Each method returns the HTML that comes next. A page's first figure sets its layout."""

    def __init__(self) -> None:
        self.count = 0
        self._holds = 0  # how many figures the open page has room for
        self._placed = 0  # how many figures the open page has

    def place(self, figure: str, heading: str, per_page: int) -> str:
        """The figure, on a new page if this one is full or its places are too small."""
        opening = ""
        if self._placed in (0, self._holds) or per_page < self._holds:
            opening = f'{self.close()}<section class="page of-{per_page}">\n{_h1(heading)}\n'
            opening += '<div class="grids">\n'
            self._holds = per_page
        self._placed += 1
        return opening + figure

    def close(self) -> str:
        """The end of the open page, if there is one."""
        if not self._placed:
            return ""
        self._placed = 0
        return f"</div>\n{self._number()}</section>\n"

    def start_a_leaf(self) -> str:
        """Close the page, and add a blank one if the next would be printed on its back.

        CSS has `break-before: right` for this, but browsers ignore it.
        """
        closing = self.close()
        if self.count % 2 == 0:
            return closing
        words = "<p>Left blank, so that the answers start on a new leaf.</p>"
        return f'{closing}<section class="blank">{words}{self._number()}</section>\n'

    def text(self, heading: str, paragraphs: list[str]) -> str:
        """A last page of these paragraphs, which are HTML. It runs on for as long as they do."""
        parts = [self.close(), '<article class="notes">', _h1(heading), *paragraphs]
        return "\n".join([*parts, f"{self._number()}</article>\n"])

    def _number(self) -> str:
        self.count += 1
        return f'<p class="number">Page {self.count}</p>\n'


def _h1(heading: str) -> str:
    is_long = len(heading) > _LONG_HEADING or heading.count("\n") > 1
    return f'<h1 class="{"long" if is_long else "short"}" dir="auto">{escape(heading)}</h1>'
