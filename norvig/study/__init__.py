"""For studying the algorithm: other strategies, and traces of what a solver did and why."""

from .strategies import STRATEGIES

__all__ = ["STRATEGIES"]
