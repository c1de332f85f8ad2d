"""Grids and seeded makers that the tests share."""

from functools import cache
from pathlib import Path
from random import Random

from hypothesis import strategies as st

from norvig import Geometry, Puzzle, parse
from norvig.generator.grids import full_grid
from norvig.generator.jigsaws import full_jigsaw
from norvig.rating import ladder
from norvig.rating.chains.searches import Search
from norvig.rating.grid import Grid

ROOT = Path(__file__).parent.parent
FORMS = ROOT / "tests" / "data" / "forms"

HARD = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
HARD_SOLUTION = "417369825632158947958724316825437169791586432346912758289643571573291684164875293"
SEVERAL = ".....6....59.....82....8....45........3........6..3.54...325..6.................."
IMPOSSIBLE = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
EASY_SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
ESCARGOT = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
CLASHING = "55" + "." * 79
EMPTY = "." * 81

WINDOKU = Geometry(
    extra_units=[
        [row + column for row in rows for column in columns]
        for rows in ("BCD", "FGH")
        for columns in ("234", "678")
    ]
)


@cache
def full_grids():
    """A solved grid of each kind of geometry."""
    plain = [Geometry(size) for size in (4, 5, 6, 8, 9, 10, 12, 16)]
    variants = [Geometry(n, variant=name) for n in (4, 9) for name in ("diagonal", "latin")]
    geometries = [*plain, *variants, Geometry(6, box=(3, 2)), WINDOKU]
    rng = Random(0)
    return [full_grid(g, rng) for g in geometries] + [
        full_jigsaw(Geometry(n), rng) for n in (5, 7, 9)
    ]


@cache
def needs_nesting():
    """INKALA's pencil marks at the point where nothing but a nested chain makes progress."""
    grid = Grid(parse(INKALA))
    next(step for step in ladder.Path(grid, exact=True) if step.search == Search.NESTED_PLAIN)
    marks = [mask or 1 << cell - 1 for mask, cell in zip(grid.marks(), grid.cells, strict=True)]
    return Puzzle.from_marks(marks, Geometry())


def thinned(grid, share, rng):
    """The grid with about that share of its clues left, and at least one blank."""
    cells = [cell * (rng.random() < share) for cell in grid.cells]
    cells[rng.randrange(len(cells))] = 0
    return grid.with_cells(bytes(cells))


def pencilled(grid, share, rng):
    """Pencil marks that allow the grid, and about that share of the other candidates."""
    digits = range(grid.geometry.size)
    marks = [sum(1 << d for d in digits if rng.random() < share) for _ in grid.cells]
    marks = [mask | 1 << cell - 1 for mask, cell in zip(marks, grid.cells, strict=True)]
    return Puzzle.from_marks(marks, grid.geometry)


def classic_lines(number, seed=0, share=0.4):
    rng = Random(seed)
    return [str(thinned(full_grid(Geometry(), rng), share, rng)) for _ in range(number)]


def failing_at_300(numbers):
    """Work for another process, which could not import it from a test's own module."""
    return [number for number in numbers if 1 / (number - 300)]


def in_rows(line, between=""):
    return [between.join(line[start : start + 9]) for start in range(0, 81, 9)]


def sentences(result, kind):
    """The text of each event of that kind in a trace."""
    return [event.text for event in result.events if event.kind == kind]


rngs = st.integers(0, 2**32).map(Random)


@st.composite
def any_puzzles(draw):
    grid, rng = draw(st.sampled_from(full_grids())), draw(rngs)
    make = draw(st.sampled_from([thinned, thinned, pencilled]))
    return make(grid, draw(st.sampled_from([0.02, 0.3, 0.6, 0.95])), rng)
