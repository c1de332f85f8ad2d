"""One step of a solver's work, as data."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from ..geometry import Square

Kind = Literal["start", "eliminate", "place", "guess", "contradiction", "backtrack", "fault", "end"]


class Event(NamedTuple):
    """What happened, and why. Digits are in the puzzle's own symbols.

    start          the clues are written in; always the first event
    eliminate      `square` loses `digit`, by `rule`
    place          `square` is down to `digit`, as a naked or a hidden single
    guess          the search tries `digit` in `square`, and goes one level deeper
    contradiction  the grid has no solution: `square` has no candidate, or `digit` has no place
    backtrack      the search takes back its guess of `digit` in `square`, and all that followed
    fault          the first wrong step of a user's solver; `digit` is the true digit of `square`
    end            the outcome; always the last event
    """

    kind: Kind
    text: str  # the event in words
    square: Square | None = None
    digit: str | None = None
    rule: str | None = None  # the name of the solver's method that is responsible
    unit: str | None = None  # the unit in which it applied, such as "row C"; or the cage
    because: tuple[Square, ...] = ()  # the other squares that caused it, or a guess's rivals
    depth: int = 0  # how many guesses are in force

    def __str__(self) -> str:
        return self.text

    def as_dict(self) -> dict[str, Any]:
        """The fields that apply to this event."""
        return {name: value for name, value in self._asdict().items() if value not in (None, ())}
