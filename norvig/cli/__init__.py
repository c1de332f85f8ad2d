"""The `norvig` command. Each subcommand is a module with `add_arguments` and `run`."""

from __future__ import annotations

import os
import re
import sys
from importlib import import_module

from .. import __version__, engines
from ..errors import Unavailable
from .console import say
from .options import Parser, UsageError, suggestion

COMMANDS = {
    "solve": "solve puzzles, and prove each solution unique",
    "check": "say whether the filled squares obey the rules",
    "count": "count each puzzle's solutions",
    "bench": "print a timing table",
    "convert": "write puzzles in another format",
    "generate": "make new puzzles, of any level",
    "rate": "rate puzzles on the Sudoku Explainer scale",
    "explain": "show the steps that a person would take",
    "trace": "show what the solver did, and why",
}

FAILED = 2
INTERRUPTED = 130  # 128 + SIGINT, as a shell reports it
PIPE_CLOSED = 141  # 128 + SIGPIPE


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = PIPE_CLOSED
    except OSError as error:
        say(f"{error.filename or 'norvig'}: {error.strerror or error}")
        status = FAILED
    except (UsageError, Unavailable, ValueError) as error:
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
        hint = suggestion(name, COMMANDS) or f"; the commands are {', '.join(COMMANDS)}"
        raise UsageError(f"unknown command {name[:40]!r}{hint}")
    command = import_module(f"{__name__}.{name}")
    parser = Parser(name, command.__doc__ or "")
    command.add_arguments(parser)
    # A puzzle with dashes for blanks is not an option.
    words = [
        f" {word}" if re.match(r"-[-.\d]{9}|-[-\dA-Y]{35}|-[, ]", word) else word
        for word in argv[1:]
    ]
    return int(command.run(parser.parse_intermixed_args(words)))


def _overview() -> str:
    commands = "\n".join(f"  {name:<9} {summary}" for name, summary in COMMANDS.items())
    return (
        f"usage: norvig COMMAND [SOURCE ...] [options]\n\n{commands}\n\n"
        "A SOURCE is a file, a bundled collection, a puzzle typed in place, or - for\n"
        "standard input. `norvig COMMAND --help` lists a command's options.\n\n"
        "example:\n  norvig solve classics"
    )


def _version() -> str:
    at_hand = [str(engines.load(name)) for name in engines.NAMES[1:] if engines.is_installed(name)]
    return f"norvig {__version__}; engines: {', '.join(at_hand)}"
