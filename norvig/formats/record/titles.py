"""Titles that name a rule, such as `Sudoku X`, which may also be the tenth of a series.

Such a title states its rule if the puzzle has several solutions without it. A rule that is only
mentioned in passing is never taken up, but gets a warning on the same evidence.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import groupby
from typing import NamedTuple

from ...errors import ParseError
from ...geometry import Geometry
from ...records.chunk import Chunk
from ...records.columns import MISSING, Column, Lazy, is_constant
from ..grid.rules import NO_RULES, Rules
from ..grid.statements import may_mention_rules, rules_mentioned

_TITLES = "(?i)title|name|before|comment|file_comment|(outer_)*key|variant"
_REMARKS = "(?i)after|notes?|description|tags|verdict"
_LONGEST_TITLE = 60  # characters; a longer line is a sentence
_NEGATION = r"(?i)[:=] *(no|off|0)\b|\b(not|without|unlike|non|false)\b(?!.consec)"
_FILLER = r"\b(and|no|puzzles?)\b|[\W_]"  # beside the names in `Diagonal puzzle no. 1`
_TRIALS = 20  # puzzles with one solution, after which a mention is known to state nothing


class Mention(NamedTuple):
    rules: Rules
    is_title: bool  # as opposed to a sentence that has the rule's name in it


class Titles:
    """Gives the puzzles of one file the rules that their titles state."""

    def __init__(
        self,
        have_several_solutions: Callable[[Chunk], Sequence[bool | None]] | None,
        warn: Callable[[str, int | None], object],
    ) -> None:
        self.have_several_solutions, self.warn = have_several_solutions, warn
        self.trials: Counter[Mention] = Counter()
        self.confirmed: set[Mention] = set()  # each has stated its rule for some puzzle

    def applied(self, chunk: Chunk) -> Iterator[Chunk]:
        """The chunk's rows, each under the rule that its title states, or refused for it."""
        stated: dict[int, Rules] = {}
        for mention, rows in _mentions(chunk).items():
            stated |= dict.fromkeys(self._stating(mention, rows, chunk), mention.rules)
        if not stated:
            yield chunk
            return
        for rules, run in groupby(range(len(chunk)), stated.get):
            part = chunk.take(list(run))
            yield self._under(rules, part) if rules else part

    def _stating(self, mention: Mention, rows: list[int], chunk: Chunk) -> list[int]:
        """The rows for which the mention is a statement."""
        if not self.have_several_solutions:
            return rows if mention.is_title else []
        if mention not in self.confirmed:  # solving a long list twice would be slow
            tried = rows[: _TRIALS - self.trials[mention]]
            self.trials[mention] += len(tried)
            answers = self.have_several_solutions(chunk.take(tried)) if tried else []
            doubtful = [row for row, has in zip(tried, answers, strict=True) if has is not False]
            if not (mention.is_title and any(answers)):
                if doubtful:
                    self._doubt(mention, chunk, doubtful[0])
                return []
            self.confirmed.add(mention)
        answers = self.have_several_solutions(chunk.take(rows))
        return [row for row, has in zip(rows, answers, strict=True) if has is not False]

    def _doubt(self, mention: Mention, chunk: Chunk, row: int) -> None:
        cause = mention.rules.refusal or f"if it holds, write {_tag(mention.rules)}"
        self.warn(
            f"the text with this puzzle mentions a rule, which was not applied ({cause})",
            chunk.lines[row] if chunk.lines else None,
        )

    def _under(self, rules: Rules, rows: Chunk) -> Chunk:
        """The rows with these rules added, or as errors if that cannot be done."""
        try:
            if not self.have_several_solutions:
                raise ParseError(
                    f"it may also be just a name; write {_tag(rules)} or variant=classic beside "
                    "the grid, or use `read`, which solves the puzzle to decide"
                )
            geometry = _with_rules(rows.geometry, rules)
        except ParseError as error:
            cause = f"the title names a rule, but {rules.refusal or error.cause}"
            lines: Sequence[int | None] = rows.lines or [None for _ in range(len(rows))]
            return rows.replace(cells=b"", errors=[ParseError(cause, rows.file, n) for n in lines])
        table = rows.table and rows.table._replace(states_geometry=False)
        return rows.replace(geometry=geometry, table=table, originals=None)


def _tag(rules: Rules) -> str:
    return f"variant={','.join(sorted(rules.variants))}"


def _with_rules(geometry: Geometry, rules: Rules) -> Geometry:
    if rules.refusal:
        raise ParseError(rules.refusal)
    return Geometry(
        geometry.size,
        box=geometry.box,
        variant=",".join({*rules.variants, *(variant.name for variant in geometry.variants)}),
        regions=geometry.regions,
        extra_units=geometry.extra_units,
        cages=geometry.cages,
    )


def _mentions(chunk: Chunk) -> dict[Mention, list[int]]:
    """The rows whose fields mention a rule that their geometry lacks, by what is mentioned."""
    found: defaultdict[Mention, list[int]] = defaultdict(list)
    for name, column in chunk.fields.items():
        if texts := _texts_to_search(name, column, chunk):
            held = {variant.name for variant in chunk.geometry.variants}
            may_be_title = re.fullmatch(_TITLES, name) is not None
            for row, text in texts:
                mention = _mention(text, may_be_title)
                if mention and (mention.rules.refusal or not mention.rules.variants <= held):
                    found[mention].append(row)
    return found


def _texts_to_search(name: str, column: Column, chunk: Chunk) -> list[tuple[int, str]]:
    """The rows of a field that is a title or a remark, unless one look shows that none matters."""
    if re.fullmatch(_REMARKS, name):
        column = whole = list(column[:_TRIALS])
    elif not re.fullmatch(_TITLES, name) or isinstance(column, Lazy):
        return []  # a fast lane leaves its ids lazy only if none of them names a rule
    else:
        whole = list(column[:1] if is_constant(column) else column)
    texts = whole if set(map(type, whole)) == {str} else map(str, whole)
    if not may_mention_rules("\n".join(texts)):
        return []
    return [(row, str(value)) for row, value in enumerate(column) if value is not MISSING]


@lru_cache(maxsize=64)
def _mention(text: str, may_be_title: bool) -> Mention | None:
    """What the first line of the text that is a title names, or else all that the text mentions."""
    mentioned = NO_RULES
    for line in text.split("\n"):
        if names := rules_mentioned(line):
            rules = reduce(Rules.plus, (rule for _, rule in names))
            if may_be_title and _is_title(line, [words for words, _ in names]):
                return Mention(rules, is_title=True)
            mentioned = mentioned.plus(rules)
    return None if mentioned == NO_RULES else Mention(mentioned, is_title=False)


def _is_title(line: str, names: list[str]) -> bool:
    """Whether a line has a rule's name beside "Sudoku", or starts with nothing but such names."""
    if len(line) > _LONGEST_TITLE or re.search(_NEGATION, line):
        return False
    start = re.split(r"[0-9(,:]| - ", line.lower())[0]
    is_only_names = re.sub(_FILLER, "", start) == re.sub(_FILLER, "", " ".join(names))
    return is_only_names or any("sudoku" in name for name in names)
