"""The values that Python, NumPy, C and MiniZinc spell, parsed without evaluating anything."""

from __future__ import annotations

import re
from typing import Any

from ...errors import ParseError
from ..nesting import MAX_DEPTH, TOO_DEEP
from .nested import UNPAIRED, without_loss

_TOKEN = re.compile(
    r"""(?x)
      " (?:[^"\\\n]|\\.)* "?        # a string, which ends with its line at the latest
    | ' (?:[^'\\\n]|\\.)* '?
    | (?:\#|%|//) [^\n]*            # a comment
    | /\* (?s:.*?) (?:\*/|\Z)       # one of C's
    | [:=]                          # what follows a key
    | [\[\]{}()]                    # a bracket
    | [^\s\[\]{}()=,:|"'\#%]+ \(?   # a number, a word, or the start of a call
    """
)
_ESCAPE = r"""\\([n\\"'])"""  # of a line break, a backslash or a quote
_NUMBER = r"-?[0-9]{1,9}(\.[0-9]*)?"  # nine digits may be a row; more stay text, with their zeros
_COMMENT_MARKS = ("#", "%", "//", "/*")
_AFTER_KEY = object()  # stands for a colon or an equals sign among a level's items
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_WORDS = {"none": None, "null": None, "nan": None, "true": True, "false": False}


def parse_loosely(text: str) -> tuple[Any, int] | None:
    """The first value and its end, or None if it is not closed. Commas are optional."""
    stack: list[tuple[str, list[Any]]] = [("", [])]  # what opened each level, and its items
    is_paired = True
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token.startswith(_COMMENT_MARKS):
            continue
        is_opening = token[-1] in _CLOSING and token[0] not in "\"'"
        if is_opening:
            stack.append((token, []))
            if len(stack) > MAX_DEPTH:
                raise ParseError(TOO_DEEP)
        elif token in _CLOSING.values():
            is_paired &= _close(token, stack)
        else:
            stack[-1][1].append(_AFTER_KEY if token in ":=" else _atom(token))
        if len(stack) == 1:
            values = stack[0][1]
            value = (
                values[0]
                if is_paired and values and values[0] is not _AFTER_KEY
                else ParseError(UNPAIRED)
            )
            return value, match.end()
    return None if text.strip() else (ParseError(UNPAIRED), len(text))


def _close(bracket: str, stack: list[tuple[str, list[Any]]]) -> bool:
    """End the innermost level, and say whether this was the bracket for it.

    After a wrong bracket, the braces decide where the object ends, so that the next one survives.
    """
    is_paired = _CLOSING.get(stack[-1][0][-1:]) == bracket
    if not is_paired and not (bracket == "}" and any(opening == "{" for opening, _ in stack)):
        return False
    opening, items = stack.pop()
    while _CLOSING[opening[-1]] != bracket:
        opening, items = stack.pop()
    has_keys = not items or _AFTER_KEY in items  # without any, braces are an array of C's or a set
    items = [item for item in items if item is not _AFTER_KEY]
    value: Any = items
    if opening == "{" and has_keys:
        value = without_loss(list(zip(map(str, items[::2]), items[1::2], strict=False)))
    elif len(opening) > 1:  # a call, as in np.int64(5), stands for its first argument
        value = next(iter(items), None)
    stack[-1][1].append(value)
    return is_paired


def _atom(token: str) -> Any:
    if token[0] in "\"'":
        text = token[1:].removesuffix(token[0])
        return re.sub(_ESCAPE, lambda m: "\n" if m[1] == "n" else m[1], text)
    if re.fullmatch(_NUMBER, token):
        return float(token) if "." in token else int(token)
    return _WORDS.get(token.lower(), token)
