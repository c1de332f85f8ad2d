"""Make puzzles with exactly one solution; by default, hard ones.

example: norvig generate -n 100 --symmetry rotate180 -o booklet.html
"""

from __future__ import annotations

import argparse
import math

from .. import alphabets
from ..chunk import Chunk
from ..generator import Rated, make_distinct, new_seed
from ..generator.digging import count_clues
from ..generator.judging import Made
from ..generator.request import Request, make_request
from ..generator.symmetry import SYMMETRIES
from ..puzzle import Puzzle
from ..rating.scale import LEVELS, Rating
from ..render import View
from ..solving import solution_column
from . import options
from .inputs import Inputs
from .job import Job
from .messages import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, level = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    levels = (*LEVELS, "any")
    add("-n", type=options.positive, default=1, metavar="N", help="how many (default 1)")
    level("--difficulty", choices=levels, metavar="LEVEL", help=", ".join(levels))
    level(
        "--rating",
        type=options.number_range,
        metavar="LOW-HIGH",
        help="on the Sudoku Explainer scale; also 7.1 or 9.5+",
    )
    add("--technique", metavar="NAME", help="of the hardest step, as `rate` prints it: X-wing")
    add(
        "--clues",
        type=options.number_range,
        metavar="N[-M]",
        help="how many clues (default: a minimal set)",
    )
    add(
        "--symmetry", choices=SYMMETRIES, default="none", metavar="NAME", help=", ".join(SYMMETRIES)
    )
    add("--seed", help="the same seed and options give the same puzzles")
    options.add_output(parser, (*options.GRID_FORMATS, "html"))
    options.add_sheet(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_engine(parser)
    options.add_geometry(parser)


def run(args: argparse.Namespace) -> int:
    request, seed = _request(args), new_seed() if args.seed is None else args.seed
    alphabet = args.symbols and alphabets.named(args.symbols, request.geometry.size)
    inputs = Inputs([], options.read_options(args))
    inputs.is_typed = args.n == 1  # one puzzle on a terminal is drawn as a grid
    args.keep = False  # new puzzles have no fields, so a table need not wait for any
    job = Job(args, inputs, View(("solution",), has_source=False))
    job.progress.total = lambda: args.n
    job.workers.at_once = args.n > 1 and (request.is_extreme or request.geometry.size > 9)
    if args.seed is None:
        say(f"seed {seed}")
    if request.is_classic:
        job.note_engine(args.engine, request.geometry)
    rated = _rated(args, request, job.format)
    try:
        with job:
            for made in make_distinct(request, seed, args.n, args.timeout, rated, job.workers):
                job.write(_chunk(made, alphabet, bool(rated)))
                is_unrated = rated and not made.rating
                job.verdicts["unrated" if is_unrated else "made"] += 1
                if is_unrated:
                    cause = f"was made, but not rated within {args.timeout} seconds"
                    job.messages.report(f"norvig: puzzle {job.done()} {cause}")
    except TimeoutError:
        say(f"norvig: puzzle {job.done() + 1} was not made within {args.timeout} seconds")
        return 1
    if args.n > 1:
        job.summarise()
    return job.status("unrated")


def _rated(args: argparse.Namespace, request: Request, form: str) -> Rated | None:
    """How much of the rating the format shows."""
    if form in ("line", "grid", "npy"):
        return None
    if form == "html":
        return Rated(LEVELS["fiendish"][1], exact=False)  # past this, the level is settled
    is_asked_for = args.rating is not None and request.is_classic
    return Rated(math.inf, exact=is_asked_for or request.needs_nested_chains)


def _request(args: argparse.Namespace) -> Request:
    return make_request(
        difficulty=args.difficulty,
        rating=args.rating,
        technique=args.technique,
        clues=args.clues,
        symmetry=args.symmetry,
        geometry=options.geometry(args),
        jigsaw=args.variant == "jigsaw",
        engine=args.engine,
    )


def _chunk(made: Made, alphabet: alphabets.Alphabet | None, is_rated: bool) -> Chunk:
    chunk = Chunk.of([Puzzle(made.puzzle.cells, made.puzzle.geometry, None, alphabet)])
    chunk = chunk.add(solution=solution_column(chunk, [made.solution]))
    if is_rated:
        rating = made.rating or Rating()
        chunk = chunk.add(
            rating=[rating.value], rating_is_bound=[rating.is_bound], level=[rating.level]
        )
    return chunk.add(clues=[count_clues(made.puzzle)])
