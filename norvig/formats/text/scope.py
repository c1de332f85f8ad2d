"""Which of the rules that free text has stated so far hold for the next grid."""

from __future__ import annotations

from ..grid.rules import NO_RULES, Rules


class Scope:
    def __init__(self) -> None:
        self.rules = NO_RULES  # for the list from here on
        self.has_puzzles = False  # since those were stated
        self.heading = NO_RULES  # for the next grid alone, unless it is promoted
        self.is_heading_alone = False  # on its line

    def current(self) -> Rules:
        return self.heading.over(self.rules)

    def add_list_rules(self, rules: Rules) -> None:
        """They replace those of the list before."""
        self.rules = rules if self.has_puzzles else rules.plus(self.rules)
        self.has_puzzles = False

    def add_heading(self, rules: Rules, is_alone: bool) -> None:
        if rules != NO_RULES:
            self.heading, self.is_heading_alone = rules.plus(self.heading), is_alone

    def promote_heading(self) -> None:
        """Tags alone on a line are for a whole list, unless they stand right on a drawn grid."""
        if self.heading != NO_RULES and self.is_heading_alone:
            self.add_list_rules(self.heading)
            self.heading = NO_RULES

    def take(self, is_drawn: bool) -> Rules:
        """The rules for a grid that starts here, which uses the heading up."""
        if not is_drawn:
            self.promote_heading()
        rules = self.current()
        self.heading, self.has_puzzles = NO_RULES, True
        return rules
