"""Which texts the reader would not take back as text. The writers ask, and quote those."""

from __future__ import annotations

from ..grid.comments import rules_in_comment
from ..grid.rules import NO_RULES
from ..options import ReadOptions
from ..record.unread import puzzles_in
from .cage_lines import has_cage
from .free_text import grids_in
from .lines import states_rules_after_tab

_SHORTEST_GRID = 16  # characters


def is_misread_after_tab(text: str) -> bool:
    """Whether a value after a grid and a tab would be taken for rules, or for another puzzle."""
    if has_cage(text):
        return True
    if len(text) < _SHORTEST_GRID and "=" not in text:
        return False
    return states_rules_after_tab(text) or holds_puzzle(text)


def states_rules_in_comment(line: str) -> bool:
    """Whether this line, after a #, would be taken for a rule."""
    return rules_in_comment(f"# {line}") != NO_RULES


def holds_puzzle(text: str) -> bool:
    """Whether the reader would warn of a puzzle in this text, were it not quoted."""
    return any(puzzles_in(text, ReadOptions(), grids_in))
