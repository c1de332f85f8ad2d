"""For studying the algorithm: other strategies, and traces of what a solver did and why.

strategies, user_code       the built-in variations on `Solver`; a user's own code, from a file
attempts, tracing           `attempt` and `trace`: one search, from its start to its verdict
checker, answers, shapes    finding a solver's first wrong step, answer or return value
reference, watchdog         the trusted solutions to check it against; stopping it if it loops
tracer, events, watching    turning a solver's calls into events
narrator, reasons, choices  the sentences: what happened, why a candidate went, why that guess
outline, replay             a trace as text, and as a page (replay.html, the .css and the .js)
"""

from .attempts import Attempt, attempt
from .events import Event
from .strategies import STRATEGIES, Essay, load_strategy
from .tracing import Trace, trace

__all__ = ["STRATEGIES", "Attempt", "Essay", "Event", "Trace", "attempt", "load_strategy", "trace"]
