"""Make puzzles with exactly one solution; by default, hard ones.

example:
  norvig generate -n 100 --symmetry rotate180 -o booklet.html
"""

from __future__ import annotations

import argparse
import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import count

from .. import alphabets
from ..generator import make, new_seed
from ..generator.attempts import Made
from ..generator.digging import count_clues
from ..generator.request import Impossible, Request, make_request
from ..generator.symmetry import SYMMETRIES
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..rating import rate_unique
from ..rating.scale import LEVELS
from ..reading.records import Pause
from ..writing.writers import Entry
from . import options
from .console import say
from .job import Job

_MOST_REPEATS = 2000  # in a row; by then a tiny size has all but run out


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, level = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    levels = (*LEVELS, "any")
    add("-n", type=options.positive, default=1, metavar="N", help="how many (default 1)")
    add("--seed", help="the same seed and options give the same puzzles")
    level("--difficulty", choices=levels, metavar="LEVEL", help=", ".join(levels))
    level("--rating", type=_range, metavar="LOW-HIGH", help="on the Sudoku Explainer scale")
    add("--clues", type=_range, metavar="N[-M]", help="how many clues (default: a minimal set)")
    add(
        "--symmetry", choices=SYMMETRIES, default="none", metavar="NAME", help=", ".join(SYMMETRIES)
    )
    options.add_output(parser, (*options.PUZZLE_FORMATS, "html"))
    options.add_sheet(parser)
    options.add_engine(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_geometry(parser)


def _range(text: str) -> tuple[float, float]:
    number = r"([0-9]{1,4}(?:\.[0-9]+)?)"
    if not (match := re.fullmatch(rf"{number}(?:-{number}|(\+))?", text)):
        raise argparse.ArgumentTypeError(f"expected a number or LOW-HIGH, not {text!r}")
    return float(match[1]), math.inf if match[3] else float(match[2] or match[1])


def run(args: argparse.Namespace) -> int:
    request, seed = _request(args), new_seed() if args.seed is None else args.seed
    alphabet = args.symbols and alphabets.named(args.symbols, request.geometry.size)
    with Job(args) as job:
        if args.seed is None:
            say(f"seed {seed}")
        if request.is_classic:
            job.note_engine(request.geometry)
        if args.n > 1 and (request.is_extreme or request.geometry.size > 9):
            job.workers.start_at_once()
        rated = job.format not in ("line", "grid")
        try:
            for made in _distinct(job, partial(_make, request, seed, args.timeout, rated)):
                job.write(_entry(made, alphabet), "made")
        except TimeoutError:
            say(f"norvig: puzzle {job.done() + 1} was not made within {args.timeout} seconds")
            return 1
    if args.n > 1:
        job.summarise()
    return 0


def _request(args: argparse.Namespace) -> Request:
    jigsaw = args.variant == "jigsaw"
    size = options.hints(args).stated_size() or 9
    return make_request(
        difficulty=args.difficulty,
        rating=args.rating,
        clues=args.clues,
        symmetry=args.symmetry,
        geometry=Geometry(size, box=args.box, variant=None if jigsaw else args.variant),
        jigsaw=jigsaw,
        engine=args.engine,
    )


def _make(
    request: Request, seed: int | str, timeout: float | None, rated: bool, indexes: list[int]
) -> list[Made | Exception]:
    """A failure comes back as a value, after the puzzles that were made before it."""
    results: list[Made | Exception] = []
    try:
        for made in make(request, seed, indexes, timeout):
            unrated = rated and made.rating is None
            results.append(made._replace(rating=rate_unique(made.puzzle)) if unrated else made)
    except (Impossible, TimeoutError) as error:
        results.append(error)
    return results


def _distinct(job: Job, work: partial[list[Made | Exception]]) -> Iterator[Made]:
    seen: set[Puzzle] = set()
    wanted, repeats = job.args.n, 0

    def indexes() -> Iterator[int | Pause]:
        """One for each puzzle that is still needed; and again, if some turn out to be repeats."""
        numbers = count()
        while missing := wanted - len(seen):
            yield from (next(numbers) for _ in range(missing))
            yield Pause()

    for made in job.outputs(work, indexes()):
        if isinstance(made, Exception):
            raise made
        repeats = repeats + 1 if made.puzzle in seen else 0
        if repeats == _MOST_REPEATS:
            raise Impossible(f"ran out of such puzzles after {len(seen):,}: the rest were repeats")
        if not repeats:
            seen.add(made.puzzle)
            yield made


def _entry(made: Made, alphabet: alphabets.Alphabet | None) -> Entry:
    puzzle = Puzzle(made.puzzle.cells, made.puzzle.geometry, None, alphabet)
    fields: dict[str, object] = {
        "puzzle": puzzle,
        "solution": puzzle.with_cells(made.solution.cells),
    }
    if rating := made.rating:
        fields |= {
            "rating": rating.value,
            "rating_is_bound": rating.is_bound,
            "level": rating.level,
        }
    return Entry(fields | {"clues": count_clues(puzzle)}, puzzle)
