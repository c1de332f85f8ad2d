"""What can go wrong, and how a message names its place."""

from __future__ import annotations

from typing import NamedTuple


def locate(name: str | None, line: int | None) -> str | None:
    """The `file:line` that starts a message, as far as it is known."""
    return name if name is None or line is None else f"{name}:{line}"


class ParseError(ValueError):
    """Input that is not a puzzle or a geometry: the `cause`, and the file's `name` and `line`."""

    def __init__(self, cause: str, name: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, name, line)
        self.cause = cause
        self.name = name
        self.line = line

    @property
    def source(self) -> str | None:
        return locate(self.name, self.line)

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}" if self.source else self.cause


class Notice(NamedTuple):
    """Something that a reader assumed or doubts, in input that it could still read."""

    cause: str
    source: str | None

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}" if self.source else self.cause


class Unavailable(RuntimeError):
    """The work needs the C kernel or an optional package, and it is not installed."""

    @classmethod
    def extra(cls, feature: str, extra: str) -> Unavailable:
        """The error for a feature that needs one of the package's optional extras."""
        return cls(f"{feature} needs the '{extra}' extra: {install_hint(extra)}")


def install_hint(extra: str) -> str:
    return f"run `pip install -e '.[{extra}]'` in the project's folder"
