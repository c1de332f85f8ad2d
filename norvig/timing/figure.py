"""A sheet of panels with notes under them, sized for a paper. Matplotlib draws and saves it."""

from __future__ import annotations

import io
import math
import os
import textwrap
from collections.abc import Mapping, Sequence
from typing import IO, Any

from ..errors import Unavailable
from ..text.quoting import printable

FONT_SIZE = 8
_PANEL_WIDTH = 3.3  # inches: one column of a paper, so that text prints at the size it is set in
_PANELS_ACROSS = 2
_NOTE_FONT_SIZE, _NOTE_LINE_INCHES, _NOTE_LETTERS = 6.5, 0.12, 64  # letters to a panel's width
_LEGEND_LINE_INCHES = 0.17


class Figure:
    """A panel of this height in inches for each title. Each of `panels` is Matplotlib's `Axes`."""

    def __init__(self, titles: Sequence[str], height: float, notes: Sequence[str] = ()) -> None:
        try:
            from matplotlib.figure import Figure as Canvas
        except ImportError as error:
            raise Unavailable.extra("plotting", "plot") from error
        self._across = across = min(len(titles), _PANELS_ACROSS)
        down = math.ceil(len(titles) / across)
        lines = [
            line
            for paragraph in "\n".join(notes).splitlines()
            for line in textwrap.wrap(
                printable(paragraph), _NOTE_LETTERS * across, break_on_hyphens=False
            )
        ]
        inches = _PANEL_WIDTH * across, height * down + _NOTE_LINE_INCHES * len(lines)
        self._figure = Canvas(figsize=inches, layout="constrained")
        self.panels: list[Any] = []
        for number, title in enumerate(titles, 1):
            axes = self._figure.add_subplot(down, across, number)
            axes.set_title(printable(title), fontsize=FONT_SIZE + 1, parse_math=False)
            axes.tick_params(labelsize=FONT_SIZE)
            axes.tick_params(which="minor", labelleft=False, labelbottom=False)
            self.panels.append(axes)
        if lines:
            style: dict[str, Any] = {"size": _NOTE_FONT_SIZE, "parse_math": False}
            self._figure.supxlabel("\n".join(lines), x=0.02, ha="left", **style)

    def add_legend(self, lines: Mapping[str, Any]) -> None:
        """Name these lines, above the panels."""
        if not lines:
            return
        columns, (width, height) = 2 * self._across, self._figure.get_size_inches()
        more = _LEGEND_LINE_INCHES * math.ceil(len(lines) / columns)
        self._figure.set_size_inches(width, height + more)
        style: dict[str, Any] = {"ncols": columns, "frameon": False, "fontsize": FONT_SIZE}
        # The names go in afterwards, since a legend leaves out any that starts with `_`.
        blanks = ["curve"] * len(lines)
        legend = self._figure.legend(lines.values(), blanks, loc="outside upper center", **style)
        for text, name in zip(legend.get_texts(), lines, strict=True):
            text.set(text=name, parse_math=False)

    def formats(self) -> list[str]:
        """The extensions of the files that it can be saved as, without their dots."""
        return list(self._figure.canvas.get_supported_filetypes())

    def save(self, target: str | os.PathLike[str] | IO[bytes], format: str | None = None) -> None:
        """Write the picture, by default in the format of the file's extension."""
        from matplotlib import rc_context

        try:
            with rc_context({"pdf.fonttype": 42}):  # publishers refuse the default, Type 3 fonts
                self._figure.savefig(target, format=format, dpi=250)
        except OSError:
            raise
        except Exception as error:  # each format fails in its own way: .pgf, for one, without TeX
            cause = str(error).partition("\n")[0]
            message = f"that kind of plot cannot be drawn here; try .pdf ({cause})"
            raise Unavailable(message) from error


def check_plot(path: str) -> None:
    """Refuse now, and not after a long run, a kind of file that cannot be drawn here."""
    trial, extension = Figure(["A trial"], 2), os.path.splitext(path)[1][1:].lower()
    if extension not in trial.formats():
        raise ValueError("the plot's name must end in .png, .svg or .pdf")
    trial.save(io.BytesIO(), extension)
