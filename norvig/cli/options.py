"""The options that commands share, defined once so that each means the same everywhere."""

from __future__ import annotations

import argparse
import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from .. import engines
from ..formats.options import ReadOptions, parse_box
from ..geometry import Geometry
from ..text import alphabets
from ..variants import VARIANTS, variant_names

T = TypeVar("T")

_TABLES = ("json", "jsonl", "csv", "tsv", "markdown", "latex", "parquet")
PUZZLE_FORMATS = ("line", "grid", *_TABLES)
GRID_FORMATS = (*PUZZLE_FORMATS, "npy")  # for a command whose result is just a grid
PICTURE_FORMATS = (*GRID_FORMATS, "svg")  # for one whose grid may also be drawn
ANSWER_FORMATS = ("line", *_TABLES)

# `generate` draws a jigsaw's regions and a killer's cages. Other commands read them with a puzzle.
_NOT_FIXED_BY_NAME = ("jigsaw", "killer")


def input_help() -> str:
    """The lines of `norvig --help` that explain the options for reading."""
    import textwrap

    names = f"one or more of {', '.join(VARIANTS)}"
    variants = ("\n" + " " * 23).join(textwrap.wrap(names, 57, break_on_hyphens=False))
    return f"""\
  --size N             the grids are NxN, from 4 to 25
  --box RxC            their boxes have R rows and C columns
  --variant NAME,...   {variants}
  --symbols SET        their digits are 1-9A-P, 0-F, A-Y or decimal
  --puzzle-field NAME  the column or key that holds the puzzle
  --all-grids          a full grid after a puzzle is a record, not its answer"""


def describe(parser: argparse.ArgumentParser, docstring: str) -> None:
    """Give a command its help, from a docstring that has a description and then `example:`."""
    description, heading, examples = docstring.partition("example:")
    parser.usage = "%(prog)s [options]"
    parser.description = description.strip()
    parser.epilog = (heading + examples).rstrip()
    parser.add_argument("-h", "--help", action="help", help=argparse.SUPPRESS)
    # Shared code reads these, even for a command that does not offer the option.
    parser.set_defaults(jobs=1, keep=None, title=None, per_page=None)
    parser.set_defaults(all_grids=False, puzzle_field=None)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message, such as `; did you mean solve?`. Empty if no choice is close."""
    import difflib

    close = difflib.get_close_matches(word, list(choices), n=1, cutoff=0.7)
    return f"; did you mean {close[0]}?" if close else ""


def add_input(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [SOURCE ...] [options]"
    parser.add_argument("sources", nargs="*", help=argparse.SUPPRESS)
    add_reading(parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
    """Add the options that say how to read a source, but not the SOURCE arguments."""
    add_geometry(parser, "--puzzle-field", "--all-grids")
    parser.add_argument("--puzzle-field", help=argparse.SUPPRESS)
    parser.add_argument("--all-grids", action="store_true", help=argparse.SUPPRESS)


def add_geometry(parser: argparse.ArgumentParser, *others: str) -> None:
    """Add --size, --box, --variant and --symbols, which only `norvig --help` explains.

    The command's own help names them, with the `others` that are explained there.
    """
    add = partial(parser.add_argument, help=argparse.SUPPRESS)
    add("--size", type=positive)
    add("--box", type=checked(parse_box))
    add("--variant", action=_AddVariants)
    add("--symbols", type=checked(_symbols))
    names = ", ".join(["--size", "--box", "--variant", "--symbols", *others])
    parser.epilog = f"also {names}:\n  see `norvig --help`\n{parser.epilog}"


class _AddVariants(argparse.Action):
    """Stores the names as `Geometry` takes them. `--variant a --variant b` is `--variant a,b`."""

    def __call__(self, parser: Any, args: Any, names: Any, option: str | None = None) -> None:
        try:
            args.variant = ",".join(sorted({*variant_names(args.variant), *variant_names(names)}))
        except ValueError as error:
            raise argparse.ArgumentError(self, str(error)) from None


def add_output(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    """Add --format and -o. The first format is the default, unless the file's name gives one."""
    parser.add_argument("--format", choices=formats, metavar="NAME", help=", ".join(formats))
    parser.add_argument(
        "-o", dest="output", type=_path, metavar="FILE", help="write here, not to standard output"
    )
    parser.set_defaults(formats=formats)


def add_keep(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--keep",
        action=argparse.BooleanOptionalAction,
        help="write each puzzle's own fields (tables and JSON do)",
    )


def add_sheet(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--per-page", type=int, choices=(1, 2, 4, 6), metavar="N", help="html: 1, 2, 4 or 6 puzzles"
    )
    add("--title", metavar="TEXT", help="html: the heading of each page")


def add_engine(parser: argparse.ArgumentParser) -> None:
    names = engines.NAMES
    parser.add_argument(
        "--engine", choices=names, default="auto", metavar="NAME", help=", ".join(names)
    )


def add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help="for each puzzle")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, metavar="N", help="cores to use (default: all)")
    parser.set_defaults(jobs=None)


def add_exact(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--exact",
        action=argparse.BooleanOptionalAction,
        help="go on through nested chains (classic puzzles do)",
    )


def add_first(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--first", action="store_true", help="skip the proof of uniqueness")


def read_options(args: argparse.Namespace) -> ReadOptions:
    """How the arguments say to read the input. Raises ValueError if they contradict each other."""
    if args.box and "jigsaw" in variant_names(args.variant):
        raise ValueError("a jigsaw has regions, not boxes")
    if args.size or args.box:
        geometry(args)
    return ReadOptions(
        size=args.size,
        box=args.box,
        variant=args.variant,
        symbols=args.symbols,
        puzzle_field=args.puzzle_field,
        all_grids=args.all_grids,
    )


def geometry(args: argparse.Namespace) -> Geometry:
    """The geometry that the options state, by default the classic grid.

    It has no regions or cages, even if --variant names a jigsaw or a killer.
    """
    size = args.size or (args.box[0] * args.box[1] if args.box else 9)
    names = [name for name in variant_names(args.variant) if name not in _NOT_FIXED_BY_NAME]
    return Geometry(size, box=args.box, variant=",".join(names) or None)


def checked(convert: Callable[[str], T]) -> Callable[[str], T]:
    """An argparse type that shows the message of the converter's ValueError."""

    def converted(text: str) -> T:
        try:
            return convert(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return converted


def number_range(text: str) -> tuple[float, float]:
    """The lowest and highest number of a range that is typed as `7.1`, `7.1-8.5` or `9+`."""
    number = r"([0-9]{1,4}(?:\.[0-9]+)?)"
    if not (match := re.fullmatch(rf"{number}(?:-{number}|(\+))?", text)):
        raise argparse.ArgumentTypeError(f"expected a number, LOW-HIGH or LOW+, not {text!r}")
    return float(match[1]), math.inf if match[3] else float(match[2] or match[1])


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number, 1 or more, not {text!r}")
    return int(text)


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {text!r}")
    return value


def _path(text: str) -> str | None:
    return None if text == "-" else text


def _symbols(name: str) -> str:
    alphabets.named(name, 4)
    return name
