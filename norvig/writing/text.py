"""Users' text, made safe for a terminal or a spreadsheet and otherwise left as typed."""

from __future__ import annotations

import re

# Codes that a terminal obeys, that break a line or turn it round, or that stand for bad bytes.
_CONTROL_CODES = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_NUMBER = r"[-+]([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?"


def printable(text: str) -> str:
    """The text with its control codes spelled out, as `\\x1b` is."""
    if text.isprintable():
        return text
    return re.sub(_CONTROL_CODES, lambda code: ascii(code[0])[1:-1], text)


def escape_formula(text: str) -> str:
    """The text for a cell, with a quote before it if a spreadsheet would run it as a formula."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(_NUMBER, text)
    return f"'{text}" if is_formula else text
