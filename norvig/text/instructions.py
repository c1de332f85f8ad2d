"""A puzzle's rules in sentences, for someone who solves it on paper."""

from __future__ import annotations

from itertools import groupby

from ..geometry import Geometry
from ..variants.regions import is_connected
from .alphabets import Alphabet
from .drawing.layout import markings
from .english import joined


def basic_rule(geometry: Geometry, alphabet: Alphabet) -> str:
    """A sentence such as `Put 1 to 9 once in each row, column and box.`"""
    units = ["row", "column"]
    if geometry.blocks:
        units.append("box" if geometry.box else "outlined region")
    return f"Put {_in_words(alphabet)} once in each {joined(units)}."


def further_rules(geometry: Geometry) -> list[str]:
    """A sentence for each rule beyond the basic one, and for what a picture's marks mean."""
    styles = {marking.unit_name: marking.style for marking in markings(geometry)}
    sentences = []
    for variant in geometry.variants:
        if variant.sentence:
            sentences.append(variant.sentence)
        if (style := styles.get(variant.unit_name, "shading")) != "shading":
            sentences.append(f"{style.capitalize()} mark the {variant.unit_name}s.")
    cages = ([geometry.index[square] for square in cage.squares] for cage in geometry.cages)
    if not all(is_connected(cage, geometry.size) for cage in cages):
        sentences.append("Parts with the same capital letter are one cage.")
    if geometry.extra_units:
        sentences.append("Squares with the same small letter also hold every digit.")
    return sentences


def _in_words(alphabet: Alphabet) -> str:
    """The symbols, with each run shortened: `1 to 9 and A to G`, but `W, O, R and D`."""
    words = []
    for are_numbers, group in groupby(alphabet, str.isdigit):
        symbols = list(group)
        places = [int(symbol) if are_numbers else ord(symbol) for symbol in symbols]
        is_run = places == list(range(places[0], places[0] + len(places)))
        if is_run and len(symbols) > 2:
            words.append(f"{symbols[0]} to {symbols[-1]}")
        else:
            words += symbols
    return joined(words)
