"""Solve, check, rate, explain and generate Sudoku puzzles. Start reading at `primer.py`."""

from importlib import import_module

__version__ = "0.2.0"

# Each name is imported when it is first used, so that a command loads only what it runs.
_HOMES = {
    "collection.canonical": ["canonical"],
    "collection.selection": ["select"],
    "collection.symmetry": ["shuffle"],
    "arrays": ["solve_array"],
    "errors": ["ParseError"],
    "generator": ["generate"],
    "geometry": ["Geometry"],
    "puzzle": ["Puzzle"],
    "rating": ["Rating", "Step", "explain", "rate"],
    "rating.depth": ["depth"],
    "rating.many": ["rate_all"],
    "reading": ["parse"],
    "results": ["Result"],
    "running.solving": ["count", "solutions", "solve", "solve_all"],
    "sources": ["read"],
    "study": ["Trace", "trace"],
    "timing": ["Timings", "bench"],
    "writing": ["write"],
}

TYPE_CHECKING = False
if TYPE_CHECKING:  # the same names, for editors and type checkers
    from .arrays import solve_array as solve_array
    from .collection.canonical import canonical as canonical
    from .collection.selection import select as select
    from .collection.symmetry import shuffle as shuffle
    from .errors import ParseError as ParseError
    from .generator import generate as generate
    from .geometry import Geometry as Geometry
    from .puzzle import Puzzle as Puzzle
    from .rating import Rating as Rating
    from .rating import Step as Step
    from .rating import explain as explain
    from .rating import rate as rate
    from .rating.depth import depth as depth
    from .rating.many import rate_all as rate_all
    from .reading import parse as parse
    from .results import Result as Result
    from .running.solving import count as count
    from .running.solving import solutions as solutions
    from .running.solving import solve as solve
    from .running.solving import solve_all as solve_all
    from .sources import read as read
    from .study import Trace as Trace
    from .study import trace as trace
    from .timing import Timings as Timings
    from .timing import bench as bench
    from .writing import write as write
else:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name):
        if name in ("boards", "primer", "solver"):
            return import_module(f"{__name__}.{name}")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
