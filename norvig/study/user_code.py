"""Loading a user's class or function from a file, and naming the line of an error in it."""

from __future__ import annotations

import sys
import sysconfig
import traceback
from pathlib import Path
from types import ModuleType

# An error that surfaces in this package or in a library is shown at the line that called it.
_LIBRARIES = [str(Path(__file__).parents[1]), *map(sysconfig.get_path, ("stdlib", "purelib"))]


def is_address(text: str) -> bool:
    """Whether the text has the form `FILE.py:name`."""
    path, _, name = text.rpartition(":")
    return bool(path) and name.isidentifier()


def load(address: str) -> object:
    """Run the file of `FILE.py:name`, and return what it calls `name`. Raises `ValueError`."""
    path, _, name = address.rpartition(":")
    module = _run_file(path)
    if hasattr(module, name):
        return getattr(module, name)
    defined = [
        key
        for key, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    raise ValueError(f"{path} has no {name}; it defines {', '.join(defined) or 'nothing'}")


def _run_file(path: str) -> ModuleType:
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    # Dataclasses look their module up by name. With its path in the name, it hides no other.
    module = ModuleType(f"<strategy {path}>")
    module.__file__ = path
    sys.modules[module.__name__] = module
    if (folder := str(Path(path).resolve().parent)) not in sys.path:
        sys.path.append(folder)  # so that it can import the files beside it
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise ValueError(describe(error)) from error
    return module


def describe(error: BaseException) -> str:
    """The error on one line, with the place and the text of the user's last line before it."""
    if isinstance(error, SyntaxError) and error.lineno:
        message = f"{type(error).__name__}: {error.msg}"
        return _at(f"{error.filename}:{error.lineno}: {message}", error.text)
    message = f"{type(error).__name__}: {error}".removesuffix(": ")
    if frame := _last_frame(error):
        return _at(f"{frame.filename}:{frame.lineno}: in {frame.name}: {message}", frame.line)
    return message


def last_place(error: BaseException) -> str | None:
    """Where the user's code was when the error arose, such as `my_rule (mine.py:7)`."""
    frame = _last_frame(error)
    return f"{frame.name} ({frame.filename}:{frame.lineno})" if frame else None


def _last_frame(error: BaseException) -> traceback.FrameSummary | None:
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame for frame in frames if _is_users(frame.filename)), None)


def _at(message: str, code: str | None) -> str:
    return f"{message}, at `{code.strip()}`" if code else message


def _is_users(filename: str) -> bool:
    frozen = filename.startswith("<frozen ")  # the standard library's, built into Python
    return not frozen and not any(map(Path(filename).is_relative_to, _LIBRARIES))
