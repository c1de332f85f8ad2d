"""The `norvig` command. Each subcommand is a module with `add_arguments` and `run`.

They share these modules:

options       the options that mean the same in every command
inputs        the SOURCE arguments
destination   the output file and its format
messages      what is said on standard error; `progress` is the bar there
tally         the count of verdicts, which gives the summary and the exit status
job           one run, which joins all of these
"""

from __future__ import annotations

import argparse
import atexit
import gc
import os
import re
import sys
from functools import partial
from importlib import import_module

from .. import __version__, engines
from ..errors import Unavailable
from ..runtime import signals
from . import options
from .messages import say

COMMANDS = {
    "solve": "solve puzzles, and prove each solution unique",
    "check": "check boards against the rules, or score answers",
    "count": "count each puzzle's solutions",
    "bench": "print a timing table",
    "convert": "write puzzles in another format",
    "select": "filter, sort and sample a collection",
    "generate": "make new puzzles, of any level",
    "rate": "rate puzzles on the Sudoku Explainer scale",
    "explain": "show the steps that a person would take",
    "trace": "show what the solver did, and why",
}

_EPILOG = """\
A SOURCE is a file, FILE:LINE, a bundled collection, a puzzle typed in place, or
- for standard input. `norvig COMMAND --help` lists a command's options.

{input_options}

example: norvig solve extreme:2"""

FAILED = 2
SIGNALLED = 128  # plus the signal's number, as a shell reports it
SIGINT, SIGPIPE = 2, 13

# We make hardly any cycles. At Python's default, looking for them slows every short run.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000

_PUZZLE_WITH_DASHES = r"-[-.\d]{9}|-[-\dA-Y]{35}|-[, ]"


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if argv is None:
        signals.install()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)  # or Python would search all its modules for garbage as it ends
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except SystemExit as finished:  # argparse has shown the help, or what is wrong
        return int(finished.code or 0)
    except KeyboardInterrupt as interrupt:
        status = SIGNALLED + int(interrupt.args[0] if interrupt.args else SIGINT)
    except BrokenPipeError:
        status = SIGNALLED + SIGPIPE
    except OSError as error:
        say(f"{error.filename or 'norvig'}: {error.strerror or error}")
        status = FAILED
    except (Unavailable, ValueError) as error:
        say(f"norvig: {error}")
        status = FAILED
    if argv is None:
        os._exit(status)  # all is written, and a thread may be deep in a search that nobody wants
    return status


def _dispatch(argv: list[str]) -> int:
    """Parse the arguments and run the command. Only its module is imported, to start quickly."""
    top, parsers = _parsers()
    if not argv or argv[0] not in COMMANDS:  # only then can the general help be shown
        top.epilog = _EPILOG.format(input_options=options.input_help())
    if argv[:1] in ([], ["help"]):
        top.print_help()
        return 0 if argv else FAILED
    if argv[0] == "--version":
        print(_version())
        return 0
    if not argv[0].startswith("-") and (hint := _did_you_mean(argv[0])):
        raise ValueError(f"unknown command {argv[0][:40]!r}{hint}")
    name = top.parse_args(argv[:1]).command
    command, parser = import_module(f"{__name__}.{name}"), parsers[name]
    options.describe(parser, command.__doc__ or "")
    command.add_arguments(parser)
    # A space before such a puzzle keeps argparse from taking it for an option.
    words = [f" {word}" if re.match(_PUZZLE_WITH_DASHES, word) else word for word in argv[1:]]
    args, unknown = parser.parse_known_intermixed_args(words)
    if unknown:
        hint = options.suggestion(unknown[0], re.findall(r"--[-\w]+", parser.format_help()))
        parser.error(f"{name} has no option {unknown[0]}{hint}")
    return int(command.run(args))


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    layout = partial(argparse.RawDescriptionHelpFormatter, width=80)
    top = argparse.ArgumentParser(
        prog="norvig",
        usage="norvig COMMAND [SOURCE ...] [options]",
        formatter_class=layout,
    )
    top.add_argument("--version", action="store_true", help="show it, and the engines at hand")
    commands = top.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", prog="norvig", required=True
    )
    for name, summary in COMMANDS.items():
        commands.add_parser(
            name, help=summary, add_help=False, allow_abbrev=False, formatter_class=layout
        )
    return top, dict(commands.choices)


def _did_you_mean(word: str) -> str:
    return "" if word in COMMANDS else options.suggestion(word, COMMANDS)


def _version() -> str:
    at_hand = [str(engines.load(name)) for name in engines.NAMES[1:] if engines.is_installed(name)]
    return f"norvig {__version__}; engines: {', '.join(at_hand)}"
