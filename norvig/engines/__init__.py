"""Choosing an engine. They all give the same counts, and the same solution where there is one.

base          the question that every engine answers
python        the readable solver; `meters` counts its guesses, and makes it give up
native        the C: kernel/ for the classic 9x9, and `general` with general/ for any geometry
sat           MiniSat, on the puzzle's `clauses`
scripted      the generator's search, which is the same step for step in Python and in C
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, cast

from ..errors import Unavailable, install_hint
from ..geometry import Geometry
from .base import Engine

if TYPE_CHECKING:
    from .native import NativeEngine

NAMES = ("auto", "python", "native", "sat")

NO_KERNEL = (
    "the C kernel was not built; it needs a C compiler and Python's headers. "
    "To see why the build failed, install norvig again with `pip install -v`"
)


def choose(name: str, geometry: Geometry) -> Engine:
    """The engine of that name, or for "auto" the fastest that is installed."""
    return load(resolve(name, geometry))


def resolve(name: str, geometry: Geometry) -> str:
    """The name of the engine that "auto" stands for on this geometry. Other names stay."""
    if name != "auto":
        return name
    if is_installed("native"):
        return "native"
    return "sat" if _suits_sat(geometry) and is_installed("sat") else "python"


def _suits_sat(geometry: Geometry) -> bool:
    """Whether MiniSat beats Python, which is done with an easy grid before its clauses are made."""
    return geometry.size >= 9 and not geometry.is_classic and not geometry.cages


@cache
def load(name: str) -> Engine:
    if name not in NAMES[1:]:
        raise ValueError(f"unknown engine {name!r}: choose from {', '.join(NAMES)}")
    try:
        if name == "native":
            from .native import NativeEngine

            return NativeEngine()
        if name == "sat":
            from .sat import SatEngine

            return SatEngine()
    except ImportError as error:
        if name == "sat":
            raise Unavailable.extra("the sat engine", "sat") from error
        raise Unavailable(NO_KERNEL) from error
    from .python import PythonEngine

    return PythonEngine()


def kernel() -> NativeEngine:
    """The native engine, for the work on classic grids that only its kernel can do."""
    return cast("NativeEngine", load("native"))


@cache
def is_installed(name: str) -> bool:
    try:
        load(name)
    except Unavailable:
        return False
    return True


def advice(geometry: Geometry) -> str | None:
    """Why "auto" is slow on this geometry, if installing something would help."""
    if resolve("auto", geometry) != "python":
        return None
    if _suits_sat(geometry):
        return f"with no C, the 'sat' extra is much faster on such grids: {install_hint('sat')}"
    return f"this is running on the Python engine because {NO_KERNEL}"
