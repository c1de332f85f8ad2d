"""The `norvig` command. Each subcommand is a module with `add_arguments` and `run`.

They share `options`, `inputs` for the SOURCE arguments, and `report` and `console` for output.
"""

from __future__ import annotations

import os
import re
import sys
from importlib import import_module

from .. import __version__, engines
from ..errors import Unavailable
from ..running import interrupts
from . import options
from .console import say

COMMANDS = {
    "solve": "solve puzzles, and prove each solution unique",
    "check": "say whether the filled squares obey the rules",
    "count": "count each puzzle's solutions",
    "bench": "print a timing table",
    "convert": "write puzzles in another format",
    "select": "filter and sort a collection, and drop disguised duplicates",
    "generate": "make new puzzles, of any level",
    "rate": "rate puzzles on the Sudoku Explainer scale",
    "explain": "show the steps that a person would take",
    "trace": "show what the solver did, and why",
}

FAILED = 2
SIGNALLED = 128  # plus the signal's number, as a shell reports it
SIGINT, SIGPIPE = 2, 13

_PUZZLE_WITH_DASHES = r"-[-.\d]{9}|-[-\dA-Y]{35}|-[, ]"


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if argv is None:
        interrupts.install()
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
    name = argv[0] if argv else "--help"
    if name in ("-h", "--help", "help", "--version"):
        print(_version() if name == "--version" else _overview())
        return 0 if argv else FAILED
    if name not in COMMANDS:
        hint = options.suggestion(name, COMMANDS) or f"; the commands are {', '.join(COMMANDS)}"
        raise ValueError(f"unknown command {name[:40]!r}{hint}")
    command = import_module(f"{__name__}.{name}")
    parser = options.make_parser(name, command.__doc__ or "")
    command.add_arguments(parser)
    # A space before such a puzzle keeps argparse from taking it for an option.
    words = [f" {word}" if re.match(_PUZZLE_WITH_DASHES, word) else word for word in argv[1:]]
    args, unknown = parser.parse_known_intermixed_args(words)
    if unknown:
        hint = options.suggestion(unknown[0], re.findall(r"--[-\w]+", parser.format_help()))
        parser.error(f"{name} has no option {unknown[0]!r}{hint}".replace("'", ""))
    return int(command.run(args))


def _overview() -> str:
    commands = "\n".join(f"  {name:<9} {summary}" for name, summary in COMMANDS.items())
    return (
        f"usage: norvig COMMAND [SOURCE ...] [options]\n\n{commands}\n\n"
        "A SOURCE is a file, FILE:LINE, a bundled collection, a puzzle typed in place, or\n"
        "- for standard input. `norvig COMMAND --help` lists a command's options.\n\n"
        f"{options.GRID_HELP}\n\n"
        "example: norvig solve classics"
    )


def _version() -> str:
    at_hand = [str(engines.load(name)) for name in engines.NAMES[1:] if engines.is_installed(name)]
    return f"norvig {__version__}; engines: {', '.join(at_hand)}"
