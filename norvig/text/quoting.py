"""Users' text stays text: safe in a terminal or a spreadsheet, and the same when read back."""

from __future__ import annotations

import re

# Codes that a terminal obeys, that break a line or turn it round, or that stand for bad bytes.
_CONTROL_CODES = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# Apostrophes before a formula count too, or else `unescape_formula` could not tell them from ours.
_FORMULA = r"'*\s*[-=+@]"
_NUMBER = r"[-+]([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?"


def printable(text: str) -> str:
    """The text with its control codes spelled out, as `\\x1b` is."""
    if text.isprintable():
        return text
    return re.sub(_CONTROL_CODES, lambda code: ascii(code[0])[1:-1], text)


def escape_formula(text: str) -> str:
    """The text for a cell, with an apostrophe first if a spreadsheet would run it as a formula."""
    return f"'{text}" if _is_formula(text) else text


def unescape_formula(cell: str) -> str:
    """The text that `escape_formula` was given."""
    return cell[1:] if cell.startswith("'") and _is_formula(cell[1:]) else cell


def _is_formula(text: str) -> bool:
    return bool(re.match(_FORMULA, text)) and not re.fullmatch(_NUMBER, text)


def needs_quotes(text: str) -> bool:
    """Whether the text would break its line, or be changed by `unquote`."""
    return printable(text) != text or unquote(text) != text


def quote(text: str) -> str:
    """The text as a JSON string, for a line or a comment where it would be misread if bare."""
    import json

    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub(_CONTROL_CODES, lambda code: f"\\u{ord(code[0]):04x}", quoted)


def unquote(text: str) -> str:
    """The text that `quote` was given. Any that is not a whole JSON string stays as it is."""
    if not (text.startswith('"') and text.endswith('"')):
        return text
    import json

    try:
        return str(json.loads(text))
    except ValueError:
        return text
