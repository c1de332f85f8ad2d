"""Comment lines: their text, and the rules that they state."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...text.quoting import unquote
from .rules import NO_RULES, Rules
from .statements import rules_in, split_tags

HASH_WARNING = "this row starts with #, but was read, as its id may (delete it if it is a comment)"
_MARK = r"^\s*(?:#|//|%) ?"  # which opens a comment
_VARIANT = r"(?i)\s*variant *(?::|= |(?<= )=) *(.+)"  # Variant: diagonal, or variant = diagonal
# The same with no # before it. Only a name may follow, so that `variant = [[5, 3, ...` is a grid.
_UNMARKED_VARIANT = re.compile(r"(?i) {0,8}variant {0,8}(?::|= | =) {0,8}[a-z][^\[{=]{0,200}")
_HASHED_ID = r"#(?:[0-9]{1,9}:?\s+|\w{1,20}[,;\t])[.0-9]{36}"  # `#17 ` and a 6x6 or more
FIELD_COMMENT = r'("(?:[^"\\]|\\.)*"|[^:"][^:]*):(?: (.*))?'  # name: value, or "a: b": value


def is_comment(line: str) -> bool:
    if line.lstrip().startswith(("#", "//", "%")):
        return not re.match(_HASHED_ID, line)
    return _UNMARKED_VARIANT.fullmatch(line) is not None


def unmarked(comment: str) -> str:
    return re.sub(_MARK, "", comment, count=1)


def _split_comment(comment: str) -> tuple[str | None, Rules]:
    """A comment's text, which is None if it is all rules, and those rules."""
    text = unmarked(comment)
    if (unquoted := unquote(text)) != text:
        return unquoted, NO_RULES
    if stated := re.fullmatch(_VARIANT, text):
        return None, rules_in({"variant": stated[1]})
    rest, rules = split_tags(text)
    if rules == NO_RULES:
        return text, rules
    return rest.strip(" ,;\t") or None, rules


def rules_in_comment(comment: str, is_under_frame: bool = False) -> Rules:
    """Under a frame, `# name: value` is a kept field, and states nothing."""
    is_field = is_under_frame and re.fullmatch(FIELD_COMMENT, unmarked(comment))
    return NO_RULES if is_field else _split_comment(comment)[1]


def comment_text(comments: Sequence[str]) -> str | None:
    texts = [text for text, _ in map(_split_comment, comments) if text is not None]
    return "\n".join(texts) if texts else None


class ListComments:
    """The comments that stand over the records of a table or a JSON file."""

    def __init__(self) -> None:
        self.text: str | None = None  # of the latest block of them
        self.rules = NO_RULES

    def read(self, comments: Sequence[str]) -> None:
        for comment in comments:
            self.rules = rules_in_comment(comment).over(self.rules)
        self.text = comment_text(comments) or self.text
