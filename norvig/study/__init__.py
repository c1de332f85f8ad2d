"""For studying the algorithm: other strategies, and traces of what a solver did and why.

strategies, user_code        the built-in variations on `Solver`; a user's own, from a file
tracing, run                 `trace` and its result; one traced search from start to verdict
tracer, recorder, events     overhearing a solver's calls, and turning them into events
narrator, choices, words     the sentences: why a candidate went, why a guess was made
outline, replay              a trace as text, and as a page (replay.html, the .css and the .js)
blame, checker, referee      finding a solver's first wrong step, against trusted solutions
"""

from .events import Event
from .strategies import STRATEGIES
from .tracing import Trace, trace

__all__ = ["STRATEGIES", "Event", "Trace", "trace"]
