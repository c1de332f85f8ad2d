"""The rules that a file states: by a tag such as `box=2x3`, or by a column or key."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from ...errors import ParseError
from ...geometry import SIZES
from ...variants import VARIANTS, find_variant
from ..nesting import is_too_deep
from ..options import parse_box
from .cages import read_cages
from .rules import CLASSIC_NAME, NO_RULES, Rules

# Names are compared as `plain_name` gives them: in small letters, without punctuation or "sudoku".
_CLASSIC_NAMES = ("", "classic", "standard", "normal", "regular", "vanilla", "plain", "9x9")
_UNSUPPORTED = (
    *("antiqueen", "antidiagonal", "littlekiller", "thermo", "thermometer", "kropki", "kropkidot"),
    *("arrow", "sandwich", "consecutive", "whisper", "germanwhisper", "renban", "xv", "palindrome"),
    *("evenodd", "oddeven", "inequality", "inequalities", "greaterthan", "skyscraper", "quadruple"),
    *("betweenline", "asterisk", "girandola", "centerdot", "centredot", "samurai", "argyle"),
)
# These name a variant only where one is expected, or beside the word "sudoku".
_EVERYDAY_WORDS = ("x", "diag", "window", "geometric")
_CAGE_KEYS = ("cages", "cage", "killercage", "killercages")
_VARIANT_KEYS = ("variant", "variants")
_SHAPE_KEYS = ("box", "regions", "extraunits", *_CAGE_KEYS)
# Keys that may hold anything, so only the names of known rules count in them.
_GENERAL_KEYS = ("geometry", "type", "kind", "rule", "rules", "constraints", "meta", "metadata")
_NOT_ABOUT_RULES = "(?i)symmetr|techniq|strateg"  # under these, `diagonal` means something else
_TRUE = ("1", "1.0", "true", "t", "yes", "y", "on", "x")
_FALSE = ("", "0", "0.0", "false", "f", "no", "n", "off", "none", "null", "nan", "na", "n/a", "-")

_TAG = r"""(?x)                 # box=2x3
    (?<![^\s,;"'\#(\[])         # at the start of a word
    ([A-Za-z][-\w]{1,20}) = ([^\s,;"')\]]+)
"""
_NEXT_NAME = r", ?([A-Za-z][-\w]*)(?![-\w=])"  # `,diagonal`, after `variant=anti-knight`
_MORE_CAGES = r"[\s,;/]+[0-9]+:[A-Ya-y][0-9]|(?:[,;]|\s*\+|(?<=\+))\s*[A-Ya-y][0-9]{1,2}\b"
_CAGE_SYNTAX = "cages have only + and / between them, and no spaces, as in 7:A1+A2/4:B1+B2"
_BOX = r"\W*([0-9]{1,2})\W*[xX×,]\W*([0-9]{1,2})\W*"  # 2x3 or [2, 3]
_BETWEEN_NAMES = r"[,;+&/|]|\band\b"  # diagonal, windoku and latin
_REMARK = r"[(:#]|\s[-–—]+\s|\.(?:\s|$)"  # where one starts, as in `Diagonal (Sudoku X)`
_NOT_NAME = r"^(is|has)(?=...)|sudoku|[\W_]"  # `is_diagonal` and `Diagonal Sudoku` are `diagonal`
_WORD = r"[a-z0-9]+(?:[-_'’][a-z]+)*"  # `X-wing` is one word, and so names no rule
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha() and code != ord("\n"))
# Quicker to search for, and finds every tag: an `=` after anything but a rating's name, as in ED=.
TAG_SIGN = r"=(?<![\W_][A-WYZa-wyz][A-Za-z]=)(?<!\WSER=)(?<!\Wrating=)"


# Names


@lru_cache(maxsize=1024)
def plain_name(text: str) -> str:
    """A name in small letters, without punctuation or the word "sudoku"."""
    return re.sub(_NOT_NAME, "", text.lower())


@lru_cache(maxsize=1024)
def rule_called(text: str) -> Rules:
    """The rule that this text is the name of, if any. One that we do not support is a refusal."""
    name = plain_name(text)
    if name in _EVERYDAY_WORDS and "sudoku" not in text.lower():
        return NO_RULES
    if variant := find_variant(name):
        return Rules(variants=frozenset([variant.name]))
    singulars = {name, name.removesuffix("s"), name.removesuffix("es")}
    return NO_RULES if singulars.isdisjoint(_UNSUPPORTED) else _unsupported(text)


def rules_mentioned(text: str) -> list[tuple[str, Rules]]:
    """Each rule whose name is among the words of a text, with those words."""
    words, found = re.findall(_WORD, text.lower()), []
    start = 0
    while start < len(words):
        phrases = (" ".join(words[start : start + count]) for count in (3, 2, 1))
        phrase = next((phrase for phrase in phrases if rule_called(phrase) != NO_RULES), "")
        if phrase:
            found.append((phrase, rule_called(phrase)))
        start += phrase.count(" ") + 1
    return found


@lru_cache(maxsize=4)  # a list's long comment comes again with every chunk
def may_mention_rules(text: str) -> bool:
    """A quick test, on a text of any length, that `rules_mentioned` may find something."""
    lines = set(text.encode("ascii", "ignore").translate(None, _NOT_LETTERS).split())
    letters = b" ".join(lines).lower()  # titles that differ only in their numbers count once
    return any(name in letters for name in _names_of_rules())


@cache
def _names_of_rules() -> list[bytes]:
    """Every name that `rule_called` knows, in letters alone."""
    names = [name for row in VARIANTS.values() for name in (row.name, *row.other_names)]
    names = [name.replace("-", "") for name in names]
    names = [name for name in names if name not in _EVERYDAY_WORDS]
    names += [name for word in _EVERYDAY_WORDS for name in (f"sudoku{word}", f"{word}sudoku")]
    return [name.encode() for name in (*names, *_UNSUPPORTED)]


def _unsupported(text: str) -> Rules:
    return Rules(refusal=f"the rule {text.strip()[:60]!r} is not supported")


# Tags


def split_tags(text: str) -> tuple[str, Rules]:
    """The text without its tags, such as `box=2x3`, and what they state."""
    if "=" not in text:
        return text, NO_RULES
    stated, kept, start = NO_RULES, [], 0
    for tag in re.finditer(_TAG, text):
        name = tag[1].lower()
        end = _end_of_names(tag) if name in _VARIANT_KEYS else tag.end()
        if name == "cages" and re.compile(_MORE_CAGES).match(text, end):
            rules = Rules(refusal=_CAGE_SYNTAX)
        else:
            rules = _tag(name, text[tag.start(2) : end])
        if rules != NO_RULES:
            stated = stated.plus(rules)
            kept.append(text[start : tag.start()])
            start = end
    return "".join([*kept, text[start:]]), stated


def _end_of_names(tag: re.Match[str]) -> int:
    """Where `variant=a,b` ends.

    A comma may instead start a remark or the next field. So after a comma and a space, or on a
    line whose fields are parted by commas, only the name of a rule continues the tag.
    """
    text, end = tag.string, tag.end()
    is_among_fields = text.endswith(",", 0, tag.start())
    while more := re.compile(_NEXT_NAME).match(text, end):
        is_rule = find_variant(more[1]) or rule_called(more[1]) != NO_RULES
        if not is_rule and (is_among_fields or " " in more[0]):
            break
        end = more.end()
    return end


def _tag(name: str, value: str) -> Rules:
    if name == "size" and value in map(str, SIZES):
        return Rules(size=int(value))
    if name == "symbols":
        return Rules(symbols=value)
    if name == "units" and "+" in value:
        return Rules(units=tuple(tuple(unit.split("+")) for unit in value.upper().split("/")))
    if name == "box":
        try:
            return Rules(box=parse_box(value))
        except ParseError as error:
            return Rules(refusal=error.cause)
    return rules_in({name: value})


# Columns and keys


@lru_cache(maxsize=1024)
def may_state_rules(key: str) -> bool:
    """Whether a column or key of this name is about the rules."""
    is_shape = plain_name(key) in _SHAPE_KEYS
    return is_shape or holds_names_of_rules(key) or rule_called(key) != NO_RULES


def holds_names_of_rules(key: str) -> bool:
    """Whether this is a key such as `variant` or `rules`, and not a flag such as `diagonal`."""
    return plain_name(key) in (*_VARIANT_KEYS, *_GENERAL_KEYS)


def rules_in(fields: Mapping[Any, Any]) -> Rules:
    """What the keys of a record, or the columns of a row, state. Nested objects count too."""
    rules = NO_RULES
    for key, value in fields.items():
        if may_state_rules(str(key)):
            value = value.tolist() if hasattr(value, "tolist") else value
            if value and str(value).strip().lower() not in (*_FALSE, "[]", "{}"):
                rules = _stated_by(str(key), value).plus(rules)
        elif type(value) is dict and not re.search(_NOT_ABOUT_RULES, str(key)):
            rules = rules.plus(_in_nested(value))
    return rules


def _in_nested(fields: dict[Any, Any]) -> Rules:
    """What an object under a key such as `options` states.

    It may be about anything. So a number is no flag there, and a `variant` counts only if we know
    its name. An object with a puzzle of its own states that puzzle's rules.
    """
    if not fields.keys().isdisjoint(("puzzle", "grid", "board")):
        return NO_RULES
    rules = NO_RULES
    for key, value in fields.items():
        if plain_name(str(key)) in _VARIANT_KEYS:
            rules = rules.plus(_named_in(value, is_strict=False))
        elif type(value) not in (int, float):
            rules = rules.plus(rules_in({key: value}))
    return rules


def _stated_by(key: str, value: Any) -> Rules:
    name = plain_name(key)
    if name == "box":
        sides = re.fullmatch(_BOX, str(value))
        return Rules(box=(int(sides[1]), int(sides[2]))) if sides else NO_RULES
    labels = _labels(value) if name in ("regions", "jigsaw") else ()
    if len(labels) >= SIZES[0] ** 2 - 1:  # a map, even one that lost a label, and not a flag
        return Rules(regions=labels)
    if name == "extraunits":
        units = re.split(r"[\])/]", str(value))  # [["A1", "B2"], ...] or A1+B2/...
        squares = (tuple(re.findall(r"\w+", unit)) for unit in units)
        return Rules(units=tuple(filter(None, squares)))
    if name in _CAGE_KEYS or (name == "killer" and isinstance(value, list)):
        return _cages(_from_json(value))
    if holds_names_of_rules(key):
        return _named_in(_from_json(value), is_strict=name in _VARIANT_KEYS)
    rules = rule_called(key)
    return rules.plus(rules_in(value)) if isinstance(value, Mapping) else rules


def _from_json(value: Any) -> Any:
    """The list or object that a table's cell holds as JSON. Any other value stays as it is."""
    if not (isinstance(value, str) and value.startswith(("[", "{"))):
        return value
    import json

    try:
        parsed = json.loads(value)
    except (ValueError, RecursionError):
        return value
    return value if is_too_deep(parsed) else parsed


def _cages(value: Any) -> Rules:
    if str(value).lower() in _TRUE:
        return rule_called("killer")
    try:
        return Rules(cages=(read_cages(value),))
    except ParseError as error:
        return Rules(refusal=error.cause)


def _labels(regions: Any) -> tuple[str, ...]:
    """A label for each square, from text or lists, flat or in rows."""
    words = re.findall(r"[^\W_]+(?:\.0)?", str(regions))  # `AAB`, `1` or `1.0`
    is_spelled_out = len(words) >= SIZES[0] ** 2 and len(words) > len(words[0]) ** 2
    return tuple(words if is_spelled_out else "".join(words))


def _named_in(value: Any, is_strict: bool) -> Rules:
    """The rules in a name, a list of names, some tags or an object of flags."""
    if isinstance(value, Mapping):
        return rules_in(value)
    rules, remark = NO_RULES, [""]
    if not isinstance(value, list | tuple):
        text, rules = split_tags(str(value))
        text = re.sub(_TAG, "", text)
        names, *remark = re.split(_REMARK, text, maxsplit=1)
        value = [name for name in re.split(_BETWEEN_NAMES, names) if name.strip()]
    for item in value:
        stated = rules_in(item) if isinstance(item, Mapping) else _named(str(item), is_strict)
        rules = rules.plus(stated)
    return rules.plus(_unclear("".join(remark), rules))


def _named(text: str, is_strict: bool) -> Rules:
    """The rule of this name. If `is_strict`, an unknown name is a rule too, and will be refused."""
    name = plain_name(text)
    if name in _CLASSIC_NAMES:
        return Rules(variants=frozenset([CLASSIC_NAME])) if is_strict else NO_RULES
    if variant := find_variant(name):
        return Rules(variants=frozenset([variant.name]))
    unclear = _unclear(text, NO_RULES)
    if is_strict and unclear == NO_RULES:
        return Rules(variants=frozenset([text.strip()[:60]]))
    return unclear


def _unclear(sentence: str, stated: Rules) -> Rules:
    """A refusal, if the sentence mentions a rule beyond those stated: it may say "no diagonals"."""
    for words, rule in rules_mentioned(sentence):
        if rule.refusal:
            return _unsupported(sentence)
        if not rule.variants <= stated.variants:
            return Rules(
                refusal=f"cannot tell whether {sentence.strip()[:60]!r} states the rule {words!r}; "
                f"if it does, write just {min(rule.variants)!r}"
            )
    return NO_RULES
