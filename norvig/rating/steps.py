"""A step of reasoning as data, and as a sentence."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from textwrap import dedent, indent
from typing import Any, NamedTuple

from .picture import Position


class Candidate(NamedTuple):
    """A digit in a square, both as the player writes them."""

    square: str
    digit: str


class Link(NamedTuple):
    """One claim of a chain: the square `holds` the digit, or it does not.

    The `reason` is empty for the assumption that starts the chain, and for a candidate that is
    ruled out by the digit placed just before.
    """

    square: str
    digit: str
    holds: bool
    reason: str = ""

    def __str__(self) -> str:
        claim = f"{self.square} {'is' if self.holds else 'is not'} {self.digit}"
        return f"{claim} ({self.reason})" if self.reason else claim


class NestedLink(Link):
    """A candidate that is ruled out by a whole step, its `proof`, made within the chain."""

    proof: Step


Chain = tuple[Link, ...]


class _SevenFields(NamedTuple):
    technique: str
    value: float | None
    text: str
    squares: tuple[str, ...] = ()
    placed: tuple[Candidate, ...] = ()
    removed: tuple[Candidate, ...] = ()
    chains: tuple[Chain, ...] = ()


class Step(_SevenFields):
    """One deduction: the pattern in `squares` proves what is `placed` or `removed`.

    A step without a `value` is a remark, such as what is wrong with an improper puzzle.
    """

    _position: Position | None = None  # only to draw it: it is not a field

    def _at(self, position: Position) -> Step:
        self._position = position
        return self

    def __str__(self) -> str:
        sentence = f"{_capitalised(self.technique)}: {self.text}"
        return "\n".join([sentence, *map(_spell_out, self.chains)])

    def as_dict(self) -> dict[str, Any]:
        """The step as JSON would have it."""
        return self._asdict() | {
            "squares": list(self.squares),
            "placed": [candidate._asdict() for candidate in self.placed],
            "removed": [candidate._asdict() for candidate in self.removed],
            "chains": [[_link_as_dict(link) for link in chain] for chain in self.chains],
        }

    def _repr_html_(self) -> str:
        """For notebooks: the sentence, the grid and any chains, in tags that no notebook strips."""
        value = "" if self.value is None else f"<code>{self.value}</code> "
        heading = f"{value}<b>{escape(_capitalised(self.technique))}:</b> {escape(self.text)}"
        grid = self._position.html(self) if self._position else ""
        chains = escape(dedent("\n".join(map(_spell_out, self.chains))))
        return f"<p>{heading}</p>{grid}" + (f"<pre>{chains}</pre>" if chains else "")


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _link_as_dict(link: Link) -> dict[str, Any]:
    proof = {"proof": link.proof.as_dict()} if isinstance(link, NestedLink) else {}
    return link._asdict() | proof


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """`A1`, `A1 and A2`, or `A1, A2 and A3`."""
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def conclusion(placed: Sequence[Candidate], removed: Sequence[Candidate]) -> str:
    """What to do, with the digits that leave the same squares named together."""
    if placed:
        return "place " + listed(f"{digit} in {square}" for square, digit in placed)
    squares_by_digit: dict[str, list[str]] = {}
    for square, digit in removed:
        squares_by_digit.setdefault(digit, []).append(square)
    digits_by_squares: dict[str, list[str]] = {}
    for digit, squares in squares_by_digit.items():
        digits_by_squares.setdefault(listed(squares), []).append(digit)
    clauses = (f"{listed(digits)} from {where}" for where, digits in digits_by_squares.items())
    return "remove " + "; ".join(clauses)


def _spell_out(chain: Chain) -> str:
    """The assumption, then a line for each digit that it places, and for each nested proof."""
    assumption, *links = chain
    text = f"  If {assumption}"
    ruled_out: list[str] = []

    def then(claim: str) -> str:
        comma = "" if text.endswith(".") else ","
        return f"{comma}\n    then {claim}"

    for link in links:
        if isinstance(link, NestedLink):
            text += then(listed(ruled_out)) if ruled_out else ""
            text += then(f"{link}:\n{indent(str(link.proof), ' ' * 8).removesuffix('.')}.")
        elif link.holds:
            text += then(f"{listed(ruled_out)}, so {link}" if ruled_out else str(link))
        else:
            ruled_out.append(str(link))
            continue
        ruled_out = []
    text += then(listed(ruled_out)) if ruled_out else ""
    return text.removesuffix(".") + ("." if links else ", there is nothing more to show.")
