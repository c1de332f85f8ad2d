"""What is stated about a grid apart from its cells: by an option, a tag, a column or a key."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

from ..errors import ParseError
from ..geometry import SIZES, Geometry, Unit, shared
from .options import parse_box

# Names are compared as `_name` gives them: in small letters, without punctuation or "sudoku".
_VARIANTS = {
    "classic": ("", "classic", "standard", "normal", "regular", "vanilla", "plain", "9x9"),
    "diagonal": ("diagonal", "diagonals", "diag", "x"),
    "jigsaw": ("jigsaw", "irregular", "squiggly", "nonomino", "geometric"),
    "latin": ("latin", "latinsquare"),
    "windoku": ("windoku", "hyper", "window", "nrc"),
}
_VARIANT_OF = {name: variant for variant, names in _VARIANTS.items() for name in names}
_FLAGS = ("diagonal", "diagonals", "jigsaw", "irregular", "latin", "windoku", "hyper")
_UNSUPPORTED = re.compile(
    "(anti(knight|king|queen|diagonal)|(knight|king)s?move|knight|(killer)?cage|(little)?killer"
    "|thermo(meter)?|kropki(dot)?|arrow|sandwich|(non)?consecutive|(german)?whisper|renban|xv"
    "|palindrome|evenodd|oddeven|disjoint(group)?|inequalit(y|ie)|greaterthan|skyscraper"
    "|betweenline|quadruple|asterisk|girandola|cent(er|re)dot|samurai|argyle)(e?s)?"
)
_SHAPE_KEYS = ("variant", "variants", "box", "regions", "extraunits")
# These may hold anything, so only the names of known rules count in them.
_GENERAL_KEYS = ("geometry", "type", "kind", "rule", "rules", "constraints", "meta", "metadata")
_FALSE = ("", "0", "0.0", "false", "f", "no", "n", "off", "none", "null", "nan", "na", "n/a", "-")
_TAG = r"""(?x)                 # box=2x3
    (?<![^\s,;"'\#(\[])         # at the start of a word
    ([A-Za-z][-\w]{1,20}) = ([^\s,;"')\]]+)
"""
_BOX = r"\W*([0-9]{1,2})\W*[xX×,]\W*([0-9]{1,2})\W*"  # 2x3 or [2, 3]
_BETWEEN_NAMES = r"[,;+&/|]|\band\b"  # diagonal, windoku and latin
_NOT_NAME = r"^(is|has)(?=...)|sudoku|[\W_]"  # `is_diagonal` and `Diagonal Sudoku` are `diagonal`
# Quicker to search for, and finds every tag: an `=` after anything but a rating's name, as in ED=.
TAG_SIGN = r"=(?<![\W_][A-WYZa-wyz][A-Za-z]=)(?<!\WSER=)(?<!\Wrating=)"


class Rules(NamedTuple):
    size: int | None = None
    box: tuple[int, int] | None = None
    variant: str | None = None
    regions: tuple[str, ...] | None = None
    units: tuple[Unit, ...] | None = None
    symbols: str | None = None
    geometry: Geometry | None = None  # it overrules those above
    refusal: str | None = None  # why no puzzle under these rules can be read

    def over(self, weaker: Rules) -> Rules:
        """These rules, with the weaker ones filling the gaps."""
        if NO_RULES in (self, weaker):
            return weaker if self == NO_RULES else self
        if self.variant in ("latin", "jigsaw") or self.regions:
            weaker = weaker._replace(box=None, size=weaker.stated_size())
        return Rules._make(own or other for own, other in zip(self, weaker, strict=True))

    def plus(self, other: Rules) -> Rules:
        """Two statements of equal weight. A geometry has one variant, beside a jigsaw's regions."""
        variants = {self.variant, other.variant} - {None, "classic"}
        if len(variants) > 1 and (self.regions or other.regions):
            variants.discard("jigsaw")
        both = self.over(other)
        if len(variants) > 1:
            names = " and ".join(sorted(map(str, variants)))
            return both._replace(refusal=f"{names} rules together are not supported")
        return both._replace(variant=variants.pop()) if variants else both

    def stated_size(self) -> int | None:
        if self.geometry:
            return self.geometry.size
        if self.size is None and self.box:
            return self.box[0] * self.box[1]
        if self.size is None and self.regions:
            return round(sqrt(len(self.regions)))
        return self.size

    def make_geometry(self, size: int) -> Geometry:
        if self.refusal:
            raise ParseError(self.refusal)
        if self.geometry:
            return self.geometry
        if self.variant not in (None, *_VARIANTS):
            known = ", ".join(_VARIANTS)
            raise ParseError(f"the variant {self.variant!r} is not supported; these are: {known}")
        variant = None if self.variant == "classic" else self.variant
        return shared(size, self.box, variant, self.regions, self.units or ())


NO_RULES = Rules()


def split_tags(text: str) -> tuple[str, Rules]:
    """The text without its tags, such as `box=2x3`, and what they state."""
    if "=" not in text:
        return text, NO_RULES
    stated = NO_RULES

    def take(tag: re.Match[str]) -> str:
        nonlocal stated
        rules = _tag(tag[1].lower(), tag[2])
        stated = stated.plus(rules)
        return tag[0] if rules == NO_RULES else ""

    return re.sub(_TAG, take, text), stated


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


@lru_cache(maxsize=1024)
def _name(text: str) -> str:
    return re.sub(_NOT_NAME, "", text.lower())


@lru_cache(maxsize=1024)
def may_state_rules(key: str) -> bool:
    """Whether a column or key of this name is about the rules."""
    name = _name(key)
    return name in (*_FLAGS, *_SHAPE_KEYS, *_GENERAL_KEYS) or bool(_UNSUPPORTED.fullmatch(name))


def rules_in(fields: Mapping[Any, Any]) -> Rules:
    """What the keys of a record, or the columns of a row, state."""
    rules = NO_RULES
    for key in filter(may_state_rules, map(str, fields)):
        value: Any = fields.get(key)
        value = value.tolist() if hasattr(value, "tolist") else value
        if value and str(value).strip().lower() not in (*_FALSE, "[]", "{}"):
            rules = _stated_by(key, value).plus(rules)
    return rules


def _stated_by(key: str, value: Any) -> Rules:
    name = _name(key)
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
    if name in ("variant", "variants", *_GENERAL_KEYS):
        return _named_in(value, is_strict=name not in _GENERAL_KEYS)
    return _named(key, is_strict=False)


def _labels(regions: Any) -> tuple[str, ...]:
    """A label for each square, from text or lists, flat or in rows."""
    words = re.findall(r"[^\W_]+(?:\.0)?", str(regions))  # `AAB`, `1` or `1.0`
    is_spelled_out = len(words) >= SIZES[0] ** 2 and len(words) > len(words[0]) ** 2
    return tuple(words if is_spelled_out else "".join(words))


def _named_in(value: Any, is_strict: bool) -> Rules:
    """The rules in a name, a list of names, some tags or an object of flags."""
    if isinstance(value, Mapping):
        return rules_in(value)
    rules = NO_RULES
    if not isinstance(value, list | tuple):
        text, rules = split_tags(str(value))
        value = re.split(_BETWEEN_NAMES, re.sub(_TAG, "", text))
    for item in value:
        stated = rules_in(item) if isinstance(item, Mapping) else _named(str(item), is_strict)
        rules = rules.plus(stated)
    return rules


def _named(text: str, is_strict: bool) -> Rules:
    """The rule of this name. If `is_strict`, an unknown name is a rule too, and will be refused."""
    name = _name(text)
    variant = _VARIANT_OF.get(name)
    if variant and (is_strict or variant != "classic"):
        return Rules(variant=variant)
    words = [name, *re.findall("[a-z]+", text.lower())]
    if any(word in _FLAGS or _UNSUPPORTED.fullmatch(word) for word in words):  # as in a sentence
        return Rules(refusal=f"the rule {text.strip()[:60]!r} is not supported")
    return Rules(variant=text.strip()[:60]) if is_strict else NO_RULES
