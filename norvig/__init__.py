"""Solve, check, rate, explain and generate Sudoku puzzles. Start reading at `primer.py`."""

import sys
from importlib import import_module
from types import ModuleType

__version__ = "0.3.0"

# Each name is imported when it is first used, so that a command loads only what it runs.
_HOMES = {
    "api": ["count", "read", "solutions", "solve", "solve_all", "write"],
    "arrays": ["solve_array"],
    "checking": ["check"],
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
    "results": ["Result"],
    "scoring": ["score"],
    "study": ["Trace", "trace"],
    "bench": ["Timings", "bench"],
}

TYPE_CHECKING = False
if TYPE_CHECKING:  # the same names, for editors and type checkers
    from .api import count as count
    from .api import read as read
    from .api import solutions as solutions
    from .api import solve as solve
    from .api import solve_all as solve_all
    from .api import write as write
    from .arrays import solve_array as solve_array
    from .bench import Timings as Timings
    from .bench import bench as bench
    from .checking import check as check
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
    from .results import Result as Result
    from .scoring import score as score
    from .study import Trace as Trace
    from .study import trace as trace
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

    class _Package(ModuleType):
        def __setattr__(self, name, value):
            """Importing the folder bench/ would put it in the place of the function `bench`."""
            if not (name in __all__ and isinstance(value, ModuleType)):
                super().__setattr__(name, value)

        def __reduce__(self):
            """Dask sends a function's modules by name, but knows only plain ones."""
            return import_module, (__name__,)

    sys.modules[__name__].__class__ = _Package
