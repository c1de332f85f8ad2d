"""Solve, check, rate, explain and generate Sudoku puzzles. `norvig.solver` is the algorithm."""

from importlib import import_module

__version__ = "0.1.0"

# Each name is imported when it is first used, so that a command loads only what it runs.
_HOMES = {
    "Geometry": "geometry",
    "ParseError": "errors",
    "Puzzle": "puzzle",
    "Rating": "rating",
    "Result": "results",
    "Step": "rating",
    "Timings": "timing",
    "Trace": "study",
    "bench": "timing",
    "count": "running.solving",
    "explain": "rating",
    "generate": "generator",
    "parse": "reading",
    "rate": "rating",
    "read": "sources",
    "solutions": "running.solving",
    "solve": "running.solving",
    "solve_all": "running.solving",
    "trace": "study",
}

__all__ = [
    "Geometry",
    "ParseError",
    "Puzzle",
    "Rating",
    "Result",
    "Step",
    "Timings",
    "Trace",
    "bench",
    "count",
    "explain",
    "generate",
    "parse",
    "rate",
    "read",
    "solutions",
    "solve",
    "solve_all",
    "trace",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .errors import ParseError
    from .generator import generate
    from .geometry import Geometry
    from .puzzle import Puzzle
    from .rating import Rating, Step, explain, rate
    from .reading import parse
    from .results import Result
    from .running.solving import count, solutions, solve, solve_all
    from .sources import read
    from .study import Trace, trace
    from .timing import Timings, bench
else:

    def __getattr__(name):
        if name in ("boards", "solver"):
            return import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
