"""Where a command's results go, and in which format."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

from .. import render

_BINARY_FORMATS = ("parquet", "npy")


class Destination:
    """The `output` and its `writer`, as the options of `options.add_output` ask for them.

    The output may not be one of the `protected` files. A format that `render` lacks, or that is
    among `own_formats`, is one that the command writes itself; its writer is the one for lines.
    Leaving the `with` block ends the file.
    """

    def __init__(
        self,
        args: argparse.Namespace,
        protected: list[os.stat_result],
        own_formats: Sequence[str] = (),
    ) -> None:
        self.format = chosen_format(args)
        self.protected = protected
        self.output = render.Output(args.output or _standard_output(), lambda: protected)
        self.is_terminal = not args.output and sys.stdout.isatty()
        if self.is_terminal and self.format in _BINARY_FORMATS:
            raise ValueError(f"{self.format} is not text; write it to a file with -o")
        self.can_switch_to_grids = _can_switch_to_grids(args)
        self._keep = args.keep
        is_own = self.format in own_formats or self.format not in render.FORMATS
        self.writer = render.open_writer(
            "line" if is_own else self.format, self.output, args.keep, args.title, args.per_page
        )

    def switch_to_grids(self) -> None:
        """Draw grids, if a person is watching and chose no format. Call it before any writing."""
        if self.can_switch_to_grids:
            self.format, self.can_switch_to_grids = "grid", False
            self.writer = render.open_writer("grid", self.output, self._keep)

    def write_text(self, text: str) -> None:
        """Write a result that the command has put into words itself."""
        self.output.has_results = True
        self.output.write(text)

    def __enter__(self) -> Destination:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.writer.__exit__(kind, error, traceback)


def chosen_format(args: argparse.Namespace, is_one_puzzle: bool = False) -> str:
    """The --format, or else the one that the -o file's name promises, or else the default.

    For one puzzle at a terminal, the default is a grid.
    """
    if is_one_puzzle and _can_switch_to_grids(args):
        return "grid"
    return render.choose_format(args.format, args.output or "", args.formats)


def _can_switch_to_grids(args: argparse.Namespace) -> bool:
    is_terminal = sys.stdout is not None and sys.stdout.isatty()
    return is_terminal and not (args.format or args.output) and "grid" in args.formats


def _standard_output() -> render.Target:
    if sys.stdout is None:
        raise ValueError("standard output is closed")
    return sys.stdout.buffer
