"""The local search, started from known puzzles: it finds new ones near them, as collectors do."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import count

from ..collection.measures import canonical_keys
from ..puzzle import Puzzle
from ..rating.many import rate_chunks, ratings_of
from ..rating.scale import LEVELS
from ..records.chunk import Chunk
from ..runtime.parallel import Pool
from ..runtime.timelimit import TimeLimit
from .band import Band
from .digging import with_clues
from .judging import Made
from .known import Known
from .moves import wide_move
from .request import ONLY_CLASSIC_SOURCES, Impossible, Request, check_band
from .sampling import random_source
from .search import NOT_REACHED, Search

# A round's width must not depend on the number of cores, or the finds would. It starts small, so
# that the first come soon, and grows by one with each round, so that many cores have work.
_FIRST_WIDTH, _MOST_WIDTH = 8, 64
_SOURCES_A_MOVE = 4  # a long list would take hours to vary in full, so its best go first
MOST_STEPS_IN_VAIN = 10_000  # moves and ratings with no find: half an hour with nested chains
_SOURCES_RATED = 6  # to tell how hard they are, at up to some seconds each


def check_kind(chunk: Chunk) -> None:
    """Refuse rows from which no search can start, whether they are proper or not."""
    name = chunk.source(0) or chunk.puzzle(0)
    if not chunk.geometry.is_classic:
        raise ValueError(f"{name}: {ONLY_CLASSIC_SOURCES}")
    if chunk.marks:
        raise ValueError(f"{name}: a search starts from clues, and this puzzle has pencil marks")


def like_sources(
    request: Request, sources: Sequence[Chunk], timeout: float | None, executor: Pool
) -> Request:
    """A request that names no difficulty is for puzzles about as hard as the sources.

    That is from the lowest rating in a sample of them, to the top of the sample's highest level.
    """
    if not request.is_like_sources:
        return request
    puzzles = _rows(sources)
    spacing = math.ceil(len(puzzles) / _SOURCES_RATED)
    sample = Chunk.of([chunk.puzzle(row) for chunk, row in puzzles[::spacing]])
    lowest, highest = math.inf, 0.0
    for chunk in rate_chunks([sample], True, executor, "auto", timeout):
        for rating in ratings_of(chunk):
            if rating.value is None or rating.level is None:
                raise TimeLimit(timeout).error()
            lowest, highest = min(lowest, rating.value), max(highest, LEVELS[rating.level][1])
    request = request._replace(band=Band(lowest, highest), is_like_sources=False)
    check_band(request)
    return request


def finds_near(
    request: Request,
    sources: Sequence[Chunk],
    seed: int | str,
    timeout: float | None,
    executor: Pool,
    known: Known,
) -> Iterator[Made]:
    """New puzzles without end, equivalent to no source, earlier find or `known` puzzle.

    The sources are proper classic puzzles. `timeout` is the longest wait for the next find.
    """
    rng = random_source(seed, "nearby")
    search = Search(request, wide_move, rng, timeout, _canonical_keys, executor)
    for chunk in sources:
        search.seen.update(canonical_keys(chunk))
    unused = _rows(sources)
    rng.shuffle(unused)
    time_limit, steps_in_vain = TimeLimit(timeout), 0
    for number in count():
        width = min(_FIRST_WIDTH + number, _MOST_WIDTH)
        for _ in range(min(_SOURCES_A_MOVE * width, len(unused))):
            chunk, row = unused.pop()
            source = chunk.puzzle(row)
            search.start_from(_made_symmetric(request, source), source.source or str(source))
            steps_in_vain = 0
        if search.is_exhausted() or steps_in_vain >= MOST_STEPS_IN_VAIN:
            raise Impossible(NOT_REACHED)
        for made in search.round(width):
            time_limit.check()
            steps_in_vain += 1
            if made and made.puzzle not in known:
                yield made
                time_limit, steps_in_vain = TimeLimit(timeout), 0


def _rows(chunks: Sequence[Chunk]) -> list[tuple[Chunk, int]]:
    return [(chunk, row) for chunk in chunks for row in range(len(chunk))]


def _canonical_keys(puzzles: list[Puzzle]) -> list[int]:
    return canonical_keys(Chunk.of(puzzles))


def _made_symmetric(request: Request, source: Puzzle) -> Puzzle:
    """The source, with those clues of its solution that the request's symmetry calls for."""
    touched = [orbit for orbit in request.orbits if any(source.cells[s] for s in orbit)]
    return with_clues(Puzzle(bytes(81)), request.solution_of(source), touched)
