"""A step of reasoning as data, and as a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from textwrap import dedent, indent
from typing import Any, NamedTuple

from ..puzzle import Puzzle
from ..text.english import joined
from .picture import Picture

_PROOF_INDENT = " " * 8  # deeper than the lines of the chain that it is part of


class Candidate(NamedTuple):
    """A digit in a square, both as the player writes them."""

    square: str
    digit: str


@dataclass(frozen=True)
class Link:
    """One claim of a chain: the square `holds` the digit, or it does not.

    The `reason` is empty for the assumption that starts the chain, and for a candidate that is
    ruled out by the digit placed just before. In a nested chain, a whole step may be needed to rule
    a candidate out: that is its `proof`.
    """

    square: str
    digit: str
    holds: bool
    reason: str = ""
    proof: Step | None = None

    def __str__(self) -> str:
        claim = f"{self.square} {'is' if self.holds else 'is not'} {self.digit}"
        return f"{claim} ({self.reason})" if self.reason else claim

    def as_dict(self) -> dict[str, Any]:
        claim = {name: getattr(self, name) for name in ("square", "digit", "holds", "reason")}
        return claim | {"proof": self.proof.as_dict()} if self.proof else claim


Chain = tuple[Link, ...]


@dataclass(frozen=True)
class Step:
    """One deduction: the pattern in `squares` proves what is `placed` or `removed`.

    `position` is the puzzle after the step, from which `explain` goes on with the next one.
    A step with no `value` is a remark, such as what is wrong with a puzzle, and has no position.
    """

    technique: str
    value: float | None
    text: str
    squares: tuple[str, ...] = ()
    placed: tuple[Candidate, ...] = ()
    removed: tuple[Candidate, ...] = ()
    chains: tuple[Chain, ...] = ()
    position: Puzzle | None = field(default=None, repr=False)
    picture: Picture | None = field(default=None, repr=False, compare=False)  # before the step

    def __str__(self) -> str:
        sentence = f"{_capitalised(self.technique)}: {self.text}"
        return "\n".join([sentence, *map(_spell_out, self.chains)])

    def as_dict(self) -> dict[str, Any]:
        """The step as JSON would have it."""
        return {
            "technique": self.technique,
            "value": self.value,
            "text": self.text,
            "squares": list(self.squares),
            "placed": [candidate._asdict() for candidate in self.placed],
            "removed": [candidate._asdict() for candidate in self.removed],
            "chains": [[link.as_dict() for link in chain] for chain in self.chains],
            "position": str(self.position) if self.position else None,
        }

    def _repr_html_(self) -> str:
        """For notebooks: the sentence, the grid and any chains, in tags that no notebook strips."""
        value = "" if self.value is None else f"<code>{self.value}</code> "
        html = f"<p>{value}<b>{escape(_capitalised(self.technique))}:</b> {escape(self.text)}</p>"
        if self.picture:
            html += self.picture.html(self.squares, self.placed, self.removed)
        if self.chains:
            chains = dedent("\n".join(map(_spell_out, self.chains)))
            html += f"<pre>{escape(chains)}</pre>"
        return html


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def conclusion(placed: Sequence[Candidate], removed: Sequence[Candidate]) -> str:
    """A step's effect in words, such as `remove 1 and 2 from A1 and A2; 7 from B3`."""
    if placed:
        return "place " + joined([f"{digit} in {square}" for square, digit in placed])
    squares_by_digit: dict[str, list[str]] = {}
    for square, digit in removed:
        squares_by_digit.setdefault(digit, []).append(square)
    digits_by_squares: dict[str, list[str]] = {}
    for digit, squares in squares_by_digit.items():
        digits_by_squares.setdefault(joined(squares), []).append(digit)
    clauses = (f"{joined(digits)} from {where}" for where, digits in digits_by_squares.items())
    return "remove " + "; ".join(clauses)


def _spell_out(chain: Chain) -> str:
    """The assumption, then a line for each thing that follows from it."""
    assumption, *links = chain
    if not links:
        return f"  If {assumption}, there is nothing more to show."
    text = f"  If {assumption}"
    for claim in _claims(links):
        if not text.endswith("."):  # as it does after a nested proof
            text += ","
        text += f"\n    then {claim}"
    return text.removesuffix(".") + "."


def _claims(links: list[Link]) -> list[str]:
    """The lines of a chain: one for each digit placed, and one for each nested proof.

    A line also has the removals that lead up to it.
    """
    claims: list[str] = []
    ruled_out: list[str] = []
    for link in links:
        if link.proof:
            if ruled_out:
                claims.append(joined(ruled_out))
            proof = indent(str(link.proof), _PROOF_INDENT).removesuffix(".")
            claims.append(f"{link}:\n{proof}.")
            ruled_out = []
        elif link.holds:
            claims.append(f"{joined(ruled_out)}, so {link}" if ruled_out else str(link))
            ruled_out = []
        else:
            ruled_out.append(str(link))
    if ruled_out:
        claims.append(joined(ruled_out))
    return claims
