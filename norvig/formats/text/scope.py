"""Which of the rules that free text has stated so far hold for the next grid."""

from __future__ import annotations

from ..grid.rules import NO_RULES, Rules


class Scope:
    """The rules of the list that is being read, and those in the heading of its next grid."""

    def __init__(self) -> None:
        self.rules = NO_RULES  # for the list from here on
        self.has_puzzles = False  # whether any has followed those
        self.heading = NO_RULES  # for the next grid alone, unless it is promoted
        self.is_heading_alone = False  # whether its line has nothing but tags
        self.line = 0  # of the latest statement

    def current(self) -> Rules:
        return self.heading.over(self.rules)

    def unused(self) -> Rules:
        """The rules that no puzzle has followed yet."""
        return self.heading if self.has_puzzles else self.current()

    def add_list_rules(self, rules: Rules, line: int) -> None:
        """Rules for all the puzzles that follow. They replace those of the puzzles before."""
        self.rules = rules if self.has_puzzles else rules.plus(self.rules)
        self.has_puzzles, self.line = False, line

    def add_heading(self, rules: Rules, line: int, is_alone: bool) -> None:
        """Rules from a title, or from a line of tags alone."""
        if rules != NO_RULES:
            self.heading, self.is_heading_alone = rules.plus(self.heading), is_alone
            self.line = line

    def promote_heading(self) -> None:
        """Make a line of tags alone hold for the whole list, as no drawn grid is right under it."""
        if self.heading != NO_RULES and self.is_heading_alone:
            self.add_list_rules(self.heading, self.line)
            self.heading = NO_RULES

    def take(self, is_drawn: bool) -> Rules:
        """The rules for a grid that starts here, which uses the heading up."""
        if not is_drawn:
            self.promote_heading()
        rules = self.current()
        self.heading, self.has_puzzles = NO_RULES, True
        if self.rules.cages:  # they are one puzzle's, and never a list's
            self.rules = self.rules._replace(cages=())
        return rules
