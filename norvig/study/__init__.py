"""For studying the algorithm: other strategies, and traces of what a solver did and why."""

from .events import Event
from .strategies import STRATEGIES
from .tracing import Trace, trace

__all__ = ["STRATEGIES", "Event", "Trace", "trace"]
