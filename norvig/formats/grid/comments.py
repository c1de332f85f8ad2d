"""Comment lines: their text, and the rules that they state."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...text.quoting import unquote
from .cells import SHEET_ERROR
from .rules import NO_RULES, Rules
from .statements import holds_names_of_rules, rules_in, split_tags

_MARK = r"^\s*(?:#|//|%) ?"  # which opens a comment
_NAMED_VALUE = r"\s*([A-Za-z]{4,12}) *(?::|= |(?<= )=) *[\"']?([A-Za-z].*)"  # Variant: diagonal
# A rule's line needs no # before it. It has no bracket, so that `variant = array([[5, 3` is a grid.
_UNMARKED_RULE = re.compile(r" {0,8}[A-Za-z]{4,12} {0,8}(?::|= | =) {0,8}[\"'A-Za-z][^\[{=]{0,200}")
_HASHED_ID = r"#(?:[0-9]{1,9}:?\s+|\w{1,20}[,;\t])[.0-9]{36}"  # `#17 ` and a 6x6 or more
FIELD_COMMENT = r'("(?:[^"\\]|\\.)*"|[^:"][^:]*):(?: (.*))?'  # name: value, or "a: b": value


def is_comment(line: str) -> bool:
    """Whether the line starts with #, // or %, or states a rule as `Variant: diagonal` does."""
    if line.lstrip().startswith(("#", "//", "%")):
        return not re.match(f"{_HASHED_ID}|{SHEET_ERROR}[,;\t]", line)
    is_named_value = _UNMARKED_RULE.fullmatch(line) and not re.search("[.0-9]{16}", line)
    return bool(is_named_value) and _named_rules(line) != NO_RULES


def _named_rules(text: str) -> Rules:
    """What a line such as `Variant: diagonal` or `Rules: anti-knight` states."""
    named = re.fullmatch(_NAMED_VALUE, text)
    return rules_in({named[1]: named[2]}) if named and holds_names_of_rules(named[1]) else NO_RULES


def unmarked(comment: str) -> str:
    """The comment without the mark that opens it."""
    return re.sub(_MARK, "", comment, count=1)


def _split_comment(comment: str) -> tuple[str | None, Rules]:
    """A comment's text, which is None if it is all rules, and those rules."""
    text = unmarked(comment)
    if (unquoted := unquote(text)) != text:
        return unquoted, NO_RULES
    if (rules := _named_rules(text)) != NO_RULES:
        return None, rules
    rest, rules = split_tags(text)
    if rules == NO_RULES:
        return text, rules
    return rest.strip(" ,;\t") or None, rules


def is_field_comment(comment: str) -> bool:
    """Whether a comment has the form `# name: value`, in which we write fields under a frame."""
    return re.fullmatch(FIELD_COMMENT, unmarked(comment)) is not None


def rules_in_comment(comment: str, is_under_frame: bool = False) -> Rules:
    """The rules that a comment states. Under a frame, `# name: value` is a field, and no rule."""
    is_field = is_under_frame and is_field_comment(comment)
    return NO_RULES if is_field else _split_comment(comment)[1]


def comment_text(comments: Sequence[str]) -> str | None:
    """The comments as one text, without their marks and rules. None if nothing is left."""
    texts = [text for text, _ in map(_split_comment, comments) if text is not None]
    return "\n".join(texts) if texts else None


class ListComments:
    """The comments that stand over the records of a table or a JSON file."""

    def __init__(self) -> None:
        self.text: str | None = None  # of the latest block of them
        self.rules = NO_RULES
        self.unused = NO_RULES  # those of the rules that no record has followed yet

    def read(self, comments: Sequence[str]) -> None:
        """Take in a block of comments. Its rules replace those of the records before it."""
        for comment in comments:
            self.unused = rules_in_comment(comment).plus(self.unused)
        self.rules = self.unused.replacing(self.rules)
        self.text = comment_text(comments) or self.text
