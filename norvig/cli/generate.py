"""Make puzzles with exactly one solution; by default, hard ones. With --from,
find new ones near known puzzles; by default, about as hard as those.

example: norvig generate -n 6 --symmetry rotate180 -o booklet.html
         norvig generate -n 6 --variant killer -o killers.html
"""

from __future__ import annotations

import argparse
import math
from collections.abc import Iterator
from itertools import islice

from ..batch.solve import solution_column, solve_chunks
from ..generator import nearby
from ..generator.digging import count_clues
from ..generator.judging import Made
from ..generator.known import Known
from ..generator.request import Request, make_request
from ..generator.runs import Rated, make_distinct, new_seed, with_rating
from ..generator.symmetry import SYMMETRIES
from ..puzzle import Puzzle
from ..rating.scale import LEVELS, Rating
from ..records.chunk import Chunk
from ..records.results import Verdict, cause
from ..render import View
from ..runtime.timelimit import TimeLimit
from ..text import alphabets
from ..variants import variant_names
from . import options
from .destination import chosen_format
from .inputs import Inputs
from .job import IMPROPER_PUZZLES, Job
from .messages import say

_GRIDS_ALONE = ("line", "grid", "npy", "svg")  # the formats that show no rating


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, level = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    levels = (*LEVELS, "any")
    add("-n", type=options.positive, default=1, metavar="N", help="how many (default 1)")
    add(
        "--from",
        dest="sources",
        action="extend",
        nargs="+",
        metavar="SOURCE",
        help="search near these puzzles",
    )
    add(
        "--not-in",
        action="extend",
        nargs="+",
        metavar="FILE",
        help="make none that is equivalent to a puzzle in these",
    )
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
    options.add_output(parser, (*options.PICTURE_FORMATS, "html"))
    options.add_sheet(parser)
    options.add_timeout(parser)
    options.add_jobs(parser)
    options.add_engine(parser)
    options.add_reading(parser)


def run(args: argparse.Namespace) -> int:
    request, seed = _request(args), new_seed() if args.seed is None else args.seed
    alphabet = args.symbols and alphabets.named(args.symbols, request.geometry.size)
    excluded = Inputs(args.not_in or [], options.read_options(args))
    job = _job(args, request, excluded)
    if args.seed is None:
        say(f"seed {seed}")
    rated = _rated(args, request, job.format)
    has_rating_columns, has_improper_sources = job.format not in _GRIDS_ALONE, False
    try:
        with job:
            known = Known(
                _reported(excluded.chunks(job.messages.report), job) if args.not_in else ()
            )
            if request.has_sources:
                sources, has_improper_sources = _read_sources(job, args)
                puzzles = _finds(job, args, request, seed, sources, rated, known)
            else:
                puzzles = make_distinct(
                    request, seed, args.n, args.timeout, rated, job.workers, known
                )
            for made in puzzles:
                job.write(_chunk(made, alphabet, has_rating_columns))
                is_unrated = rated and not made.rating
                job.tally.verdicts["unrated" if is_unrated else "made"] += 1
                if is_unrated:
                    reason = f"was made, but not rated within {args.timeout} seconds"
                    job.messages.report(f"norvig: puzzle {job.tally.total()} {reason}")
    except TimeoutError:
        say(f"norvig: puzzle {job.tally.total() + 1} was not made within {args.timeout} seconds")
        return 1
    if args.n > 1:
        job.summarise()
    return max(job.tally.status("unrated"), int(has_improper_sources))


def _job(args: argparse.Namespace, request: Request, excluded: Inputs) -> Job:
    inputs = Inputs(args.sources or [], options.read_options(args))
    inputs.is_typed = args.n == 1  # one puzzle on a terminal is drawn as a grid
    # Lines and grids show `parent` as they would a kept field. Tables have it as our own column,
    # and new puzzles have no fields for them to wait for.
    form = chosen_format(args, inputs.is_typed)
    if form == "svg" and args.n > 1:
        raise ValueError("an .svg picture holds one puzzle; write several to an .html sheet")
    is_text = form in ("line", "grid")
    args.keep = is_text and request.has_sources
    hidden = ("solution", "clues") if is_text else ("solution",)
    job = Job(args, inputs, View(hidden, has_source=False), excluded.files() if args.not_in else ())
    job.progress.total = lambda: args.n
    is_slow = request.is_extreme or request.geometry.size > 9
    job.workers.at_once = request.has_sources or (args.n > 1 and is_slow)
    if request.is_classic:
        job.note_engine(args.engine, request.geometry)
    return job


def _reported(chunks: Iterator[Chunk], job: Job) -> Iterator[Chunk]:
    """Pass on the chunks of --not-in, and report those that could not be read."""
    for chunk in chunks:
        job.report_errors(chunk)
        yield chunk
    job.tally.verdicts.clear()  # the summary counts only the puzzles that are made


def _read_sources(job: Job, args: argparse.Namespace) -> tuple[list[Chunk], bool]:
    """The proper puzzles among the input, and whether any other was reported and left out."""
    sources, has_improper = [], False
    chunks = _of_a_fit_kind(job.read())
    for chunk in solve_chunks(chunks, False, job.workers, args.engine, args.timeout):
        job.report_errors(chunk)
        proper = []
        for row, verdict in enumerate(chunk.columns.get("verdict", ())):
            if verdict == Verdict.UNIQUE:
                proper.append(row)
            else:
                has_improper = True
                text = f"{chunk.source(row)}: {cause(chunk.puzzle(row), verdict)}; it is left out"
                job.messages.report(text, IMPROPER_PUZZLES)
        if proper:
            sources.append(chunk.take(proper))
    job.tally.verdicts.clear()  # the summary counts only the puzzles that are made
    if not sources:
        raise ValueError("there are no proper puzzles to search from")
    return sources, has_improper


def _of_a_fit_kind(chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    for chunk in chunks:
        if chunk.has_puzzles:
            nearby.check_kind(chunk)
        yield chunk


def _finds(
    job: Job,
    args: argparse.Namespace,
    request: Request,
    seed: int | str,
    sources: list[Chunk],
    rated: Rated | None,
    known: Known,
) -> Iterator[Made]:
    if request.is_like_sources:
        request = nearby.like_sources(request, sources, args.timeout, job.workers)
        job.messages.report(f"--rating {request.band}, going by the sources", "the request")
    finds = nearby.finds_near(request, sources, seed, args.timeout, job.workers, known)
    for made in islice(finds, args.n):
        yield with_rating(made, rated, TimeLimit(args.timeout))


def _rated(args: argparse.Namespace, request: Request, form: str) -> Rated | None:
    """How much of the rating the format shows."""
    if form in _GRIDS_ALONE or request.unratable:
        return None
    if form == "html":
        return Rated(LEVELS["fiendish"][1], exact=False)  # past this, the level is settled
    is_asked_for = request.has_sources or (args.rating is not None and request.is_classic)
    return Rated(math.inf, exact=is_asked_for or request.needs_nested_chains)


def _request(args: argparse.Namespace) -> Request:
    return make_request(
        difficulty=args.difficulty,
        rating=args.rating,
        technique=args.technique,
        clues=args.clues,
        symmetry=args.symmetry,
        geometry=options.geometry(args),
        jigsaw="jigsaw" in variant_names(args.variant),
        killer="killer" in variant_names(args.variant),
        engine=args.engine,
        has_sources=bool(args.sources),
        has_known=bool(args.not_in),
    )


def _chunk(made: Made, alphabet: alphabets.Alphabet | None, is_rated: bool) -> Chunk:
    chunk = Chunk.of([Puzzle(made.puzzle.cells, made.puzzle.geometry, None, alphabet)])
    chunk = chunk.add(solution=solution_column(chunk, [made.solution]))
    if is_rated:
        rating = made.rating or Rating()
        chunk = chunk.add(
            rating=[rating.value], rating_is_bound=[rating.is_bound], level=[rating.level]
        )
    chunk = chunk.add(clues=[count_clues(made.puzzle)])
    if made.parent:
        chunk = chunk.add(parent=[made.parent])
    if made.parent and is_rated:
        chunk = chunk.add(ep=[rating.ep], ed=[rating.ed])
    return chunk
