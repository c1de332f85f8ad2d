"""The options that commands share, defined once so that each means the same everywhere."""

from __future__ import annotations

import argparse
import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NoReturn, TypeVar

from .. import alphabets, engines
from ..geometry import VARIANTS, Geometry
from ..reading.hints import Hints, parse_box

T = TypeVar("T")

PUZZLE_FORMATS = ("line", "grid", "json", "jsonl", "csv")
ANSWER_FORMATS = ("line", "json", "jsonl", "csv")


class UsageError(Exception):
    """The command cannot do what was asked. The message says why."""


class Parser(argparse.ArgumentParser):
    """Takes its help from a docstring: a description, then `example:` and one or more of those."""

    def __init__(self, command: str, docstring: str) -> None:
        description, heading, examples = docstring.partition("example:")
        super().__init__(
            prog=f"norvig {command}",
            usage="%(prog)s [options]",
            description=description.strip(),
            epilog=(heading + examples).rstrip(),
            allow_abbrev=False,
            add_help=False,
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
        )
        self.add_argument("-h", "--help", action="help", help=argparse.SUPPRESS)

    def format_help(self) -> str:
        """Tightened, to fit 24 lines."""
        text = super().format_help().replace("options:\n", "").replace("example:\n  ", "example: ")
        return text.replace("\n\n", "\n", 1)

    def error(self, message: str) -> NoReturn:
        hint = ""
        if unknown := re.match(r"unrecognized arguments: (-[\w-]+)", message):
            message = f"{self.prog.split()[1]} has no option {unknown[1]}"
            hint = suggestion(unknown[1], self._option_string_actions)
        raise UsageError(message + (hint or f" (see `{self.prog} --help`)"))


def suggestion(word: str, choices: Iterable[str]) -> str:
    import difflib

    close = difflib.get_close_matches(word, list(choices), n=1, cutoff=0.7)
    return f"; did you mean {close[0]}?" if close else ""


def add_input(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [SOURCE ...] [options]"
    parser.add_argument("sources", nargs="*", help=argparse.SUPPRESS)
    add_geometry(parser)
    parser.add_argument(
        "--all-grids", action="store_true", help="a full grid after a puzzle is not its answer"
    )


def add_geometry(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", type=positive, metavar="N", help="the grids are NxN, from 4 to 25")
    add("--box", type=checked(parse_box), metavar="RxC", help="boxes of R rows by C columns")
    add("--variant", choices=VARIANTS, metavar="NAME", help=", ".join(VARIANTS))
    add("--symbols", type=checked(_symbols), metavar="SET", help="1-9A-P, 0-F, A-Y or decimal")


def add_output(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    """The first format is the default, unless the name of the -o file ends in another."""
    parser.add_argument("--format", choices=formats, metavar="NAME", help=", ".join(formats))
    parser.add_argument(
        "-o", dest="output", metavar="FILE", help="write here, not to standard output"
    )
    parser.set_defaults(formats=formats)


def add_sheet(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--per-page", type=int, choices=(1, 2, 4, 6), metavar="N", help="html: 1, 2, 4 (default), 6"
    )
    add("--title", metavar="TEXT", help="html: the heading of each page")


def add_engine(parser: argparse.ArgumentParser, default: str | None = "auto") -> None:
    names = engines.NAMES
    parser.add_argument(
        "--engine", choices=names, default=default, metavar="NAME", help=", ".join(names)
    )


def add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help="for each puzzle")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, metavar="N", help="cores to use (default: all)")


def add_first(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--first", action="store_true", help="skip the proof of uniqueness")


def hints(args: argparse.Namespace) -> Hints:
    """What the options say of the geometry. Options that cannot hold together are refused."""
    stated = Hints(args.size, args.box, args.variant, symbols=args.symbols)
    if args.box and args.variant == "jigsaw":
        raise UsageError("a jigsaw has regions, not boxes")
    if size := stated.stated_size():
        Geometry(size, box=args.box, variant=None if args.variant == "jigsaw" else args.variant)
    return stated


def checked(convert: Callable[[str], T]) -> Callable[[str], T]:
    """An argparse type that shows the message of the converter's ValueError."""

    def converted(text: str) -> T:
        try:
            return convert(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return converted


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


def _symbols(name: str) -> str:
    alphabets.named(name, 4)
    return name
