"""A trace as one web page: replay.html, with its style, its scripts and the events filled in."""

from __future__ import annotations

import html
import json
from collections.abc import Sequence
from importlib import resources
from string import Template
from typing import Any

from ..puzzle import Puzzle
from ..text import drawing
from ..text.instructions import further_rules
from .events import Event

SCRIPTS = ("dom.js", "timeline.js", "board.js", "inspector.js", "tree.js", "keys.js", "player.js")


def page(puzzle: Puzzle, events: Sequence[Event], strategy: str, outcome: str) -> str:
    """The whole page. The `outcome` is one of the keys of `OUTCOMES`, in timeline.js."""
    geometry = puzzle.geometry
    data = json.dumps(_data(puzzle, events), separators=(",", ":"))
    kind = ", ".join(variant.title for variant in geometry.variants) or "Sudoku"
    return Template(_read("replay.html")).substitute(
        title=f"{geometry.size}×{geometry.size} {kind}",
        strategy=html.escape(strategy),
        outcome=outcome,
        rules=html.escape(" ".join(further_rules(geometry))),
        ending=html.escape(events[-1].text),
        walls=drawing.svg(geometry, []),
        style=_read("replay.css") + _read("board.css"),
        data=data.replace("<", r"\u003c"),  # so that nothing in it can end its <script>
        script="\n".join(map(_read, SCRIPTS)),
    )


def framed(page: str, events: Sequence[Event]) -> str:
    """The page in a frame, which keeps its ids, style and keys apart from a notebook's.

    An untrusted notebook strips the frame, so the outcome is also given in plain words.
    """
    words = " ".join(event.text for event in events if event.kind in ("fault", "end"))
    return (
        '<iframe title="Sudoku replay" sandbox="allow-scripts" '
        f'style="width:100%;height:680px;border:0" srcdoc="{html.escape(page)}"></iframe>'
        f"<p>{html.escape(words)}</p>"
    )


def _data(puzzle: Puzzle, events: Sequence[Event]) -> dict[str, Any]:
    """What the page's scripts need: `events[order[step]]` is the event of a step."""
    # A long search says the same things over and over, so each is stored once.
    distinct: dict[Event, int] = {}
    order = [distinct.setdefault(event._replace(depth=0), len(distinct)) for event in events]
    cages = {cage.name: cage.squares for cage in puzzle.geometry.cages}
    return {
        "squares": puzzle.geometry.squares,
        "units": {**puzzle.geometry.named_units, **cages},
        "hasCages": bool(cages),
        "digits": puzzle.alphabet,
        "masks": puzzle.masks(),
        "clashing": [square for conflict in puzzle.conflicts() for square in conflict.squares],
        "events": [event.as_dict() for event in distinct],
        "order": order,
        "depths": [event.depth for event in events],
    }


def _read(name: str) -> str:
    return resources.files("norvig.study").joinpath(name).read_text(encoding="utf-8")
