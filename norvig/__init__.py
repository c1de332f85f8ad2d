"""Solve, check, rate, explain and generate Sudoku puzzles. Start reading at `primer.py`."""

from importlib import import_module

__version__ = "0.4.0"

# Each name is imported when it is first used, so that a command loads only what it runs.
_HOMES = {
    "api": ["count", "read", "solutions", "solve", "solve_all", "write"],
    "batch.arrays": ["solve_array"],
    "batch.check": ["check"],
    "batch.score": ["score"],
    "collection.canonical": ["canonical"],
    "collection.selection": ["select"],
    "collection.shuffling": ["shuffle"],
    "errors": ["ParseError"],
    "formats": ["parse"],
    "generator": ["generate", "generate_all"],
    "geometry": ["Geometry"],
    "puzzle": ["Puzzle"],
    "rating": ["Rating", "Step", "explain", "rate"],
    "rating.depth": ["depth"],
    "rating.many": ["rate_all"],
    "records.results": ["Result"],
    "study": ["Trace", "trace"],
    "timing": ["Timings", "bench"],
}

TYPE_CHECKING = False
if TYPE_CHECKING:  # the same names, for editors and type checkers
    from .api import count as count
    from .api import read as read
    from .api import solutions as solutions
    from .api import solve as solve
    from .api import solve_all as solve_all
    from .api import write as write
    from .batch.arrays import solve_array as solve_array
    from .batch.check import check as check
    from .batch.score import score as score
    from .collection.canonical import canonical as canonical
    from .collection.selection import select as select
    from .collection.shuffling import shuffle as shuffle
    from .errors import ParseError as ParseError
    from .formats import parse as parse
    from .generator import generate as generate
    from .generator import generate_all as generate_all
    from .geometry import Geometry as Geometry
    from .puzzle import Puzzle as Puzzle
    from .rating import Rating as Rating
    from .rating import Step as Step
    from .rating import explain as explain
    from .rating import rate as rate
    from .rating.depth import depth as depth
    from .rating.many import rate_all as rate_all
    from .records.results import Result as Result
    from .study import Trace as Trace
    from .study import trace as trace
    from .timing import Timings as Timings
    from .timing import bench as bench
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
