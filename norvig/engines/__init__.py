"""Choosing an engine. They all give the same counts, and the same solution where there is one.

base                   the question that every engine answers
python, native, sat    the engines; kernel/ is the C behind `native`
meters                 counting guesses, and giving up
"""

from __future__ import annotations

from functools import cache, lru_cache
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


@lru_cache(maxsize=64)
def choose(name: str, geometry: Geometry) -> Engine:
    """The engine of that name, or for "auto" the fastest that is installed and can do the job."""
    engine = load(resolve(name, geometry))
    if name == "native" and not geometry.is_classic:
        raise Unavailable("the native engine solves only the classic 9x9; use the auto engine")
    return engine


def resolve(name: str, geometry: Geometry) -> str:
    """The name of the engine that "auto" stands for on this geometry. Other names stay."""
    if name != "auto":
        return name
    return best(geometry) if is_installed(best(geometry)) else "python"


def best(geometry: Geometry) -> str:
    if geometry.is_classic:
        return "native"
    # Below 9x9, propagation and a few guesses are done before the clauses are written.
    return "sat" if geometry.size >= 9 and not geometry.cages else "python"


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
    """The native engine, for the work that only it can do."""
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
    wanted = best(geometry)
    if is_installed(wanted):
        return None
    if wanted == "native":
        return f"this is running on the Python engine because {NO_KERNEL}"
    return f"the 'sat' extra is much faster on grids like this: {install_hint('sat')}"
