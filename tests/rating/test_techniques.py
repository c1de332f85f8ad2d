"""Each technique on a small position of its own: a few pencil marks on a grid that is wide open."""

from fnmatch import fnmatchcase
from functools import partial

import pytest

from norvig import Puzzle
from norvig.geometry import CLASSIC, Geometry
from norvig.rating import chains
from norvig.rating.chains.searches import Search
from norvig.rating.grid import Grid
from norvig.rating.ladder import LADDER
from norvig.rating.names import names_of
from norvig.rating.techniques import bug, exclusion, locked, loops, singles, subsets, wings
from norvig.rating.wording import Wording


def mask(digits):
    return sum(1 << int(digit) - 1 for digit in digits)


def sketch(position, geometry=CLASSIC):
    """`A1=12` gives a square's candidates, and `12 in row A: A1 A5` the only places of digits."""
    marks = dict.fromkeys(geometry.squares, mask(geometry.symbols))
    for clause in position.split("; "):
        if " in " in clause:
            digits, unit, places = clause.replace(" in ", ":").split(":")
            for square in set(geometry.named_units[unit]) - set(places.split()):
                marks[square] &= ~mask(digits)
        else:
            marks |= {word[:2]: mask(word[3:]) for word in clause.split()}
    return Grid(Puzzle.from_marks(list(marks.values()), geometry))


def grave(**extras):
    """Two solutions laid over each other: A1 is 1 or 2, A2 is 2 or 3... with some extra digits."""
    words = []
    for index, square in enumerate(CLASSIC.squares):
        row, column = divmod(index, 9)
        digit = (3 * row + row // 3 + column) % 9
        words.append(f"{square}={digit + 1}{(digit + 1) % 9 + 1}{extras.get(square, '')}")
    return " ".join(words)


def effects(text):
    """`E4=7` is placed; `12 from A1 A5` are removed. A name such as `A[2-4]` is a range."""
    if "=" in text:
        return {tuple(text.split("="))}, set()
    removed = set()
    for clause in text.split("; "):
        digits, _, *patterns = clause.split()
        squares = [s for s in CLASSIC.squares if any(fnmatchcase(s, p) for p in patterns)]
        removed |= {(square, digit) for square in squares for digit in digits}
    return set(), removed


def sized(technique, n, value):
    return partial(technique, n=n, value=value)


plain_chains, nishio, multiple_chains, dynamic_chains = (
    partial(chains.find, search=search)
    for search in (Search.PLAIN, Search.NISHIO, Search.MULTIPLE, Search.DYNAMIC)
)


def steps(technique, position):
    grid = sketch(position)
    return map(Wording(grid, names_of(Puzzle(bytes(81), CLASSIC), "A1")).step, technique(grid))


# fmt: off
POSITIONS = [
    ("last square", 1.0, singles.last_squares, "A1=1 A2=2 A3=3 A4=4 A5=5 A6=6 A7=7 A8=8", "A9=9"),
    ("hidden single", 1.2, singles.hidden_singles, "7 in box 5: E4; 5 in row A: A4", "E4=7"),
    ("hidden single", 1.5, singles.hidden_singles, "5 in row A: A4", "A4=5"),
    ("naked single", 2.3, singles.naked_singles, "A1=12 A5=1", "A1=2"),
    ("direct pointing", 1.7, locked.direct_locked_candidates,
        "5 in box 1: A1 A2; 5 in box 2: A4 B5", "B5=5"),
    ("direct claiming", 1.9, locked.direct_locked_candidates,
        "5 in row A: A1 A2; 5 in row B: B1 B7", "B7=5"),
    ("pointing", 2.6, locked.locked_candidates, "5 in box 1: A1 A2", "5 from A[4-9]"),
    ("claiming", 2.8, locked.locked_candidates, "5 in row A: A1 A2", "5 from [BC][1-3]"),
    ("direct hidden pair", 2.0, sized(subsets.direct_hidden_sets, 2, 2.0),
        "12 in row A: A1 A5; 3 in row A: A1 A9", "A9=3"),
    ("direct hidden triple", 2.5, sized(subsets.direct_hidden_sets, 3, 2.5),
        "123 in row A: A1 A4 A7; 4 in row A: A1 A4 A9", "A9=4"),
    ("naked pair", 3.0, sized(subsets.naked_sets, 2, 3.0), "A1=12 A9=12", "12 from A[2-8]"),
    ("naked triple", 3.6, sized(subsets.naked_sets, 3, 3.6),
        "A1=12 A2=23 A9=13", "123 from A[3-8]"),
    ("naked quad", 5.0, sized(subsets.naked_sets, 4, 5.0),
        "A1=12 A2=23 A3=34 A9=14", "1234 from A[4-8]"),
    ("hidden pair", 3.4, sized(subsets.hidden_sets, 2, 3.4),
        "12 in row A: A1 A5", "3456789 from A[15]"),
    ("hidden triple", 4.0, sized(subsets.hidden_sets, 3, 4.0),
        "123 in row A: A1 A5 A9", "456789 from A[159]"),
    ("hidden quad", 5.4, sized(subsets.hidden_sets, 4, 5.4),
        "1234 in row A: A1 A2 A5 A9", "56789 from A[1259]"),
    ("X-wing", 3.2, sized(subsets.fish, 2, 3.2),
        "5 in row A: A1 A9; 5 in row I: I1 I9", "5 from [B-H][19]"),
    ("swordfish", 3.8, sized(subsets.fish, 3, 3.8),
        "5 in column 1: A1 E1; 5 in column 5: E5 I5; 5 in column 9: A9 I9", "5 from [AEI][!159]"),
    ("jellyfish", 5.2, sized(subsets.fish, 4, 5.2),
        "5 in row A: A1 A4; 5 in row B: B2 B7; 5 in row D: D4 D7; 5 in row G: G1 G2",
        "5 from [!ABDG][1247]"),
    ("XY-wing", 4.2, wings.xy_wings, "A1=12 A5=13 E1=23", "3 from E5"),
    ("XYZ-wing", 4.4, wings.xyz_wings, "A1=123 A5=13 B2=23", "3 from A2 A3"),
    ("unique rectangle type 1", 4.5, loops.unique_loops,
        "A1=12 A2=12 D1=12 D2=1234", "12 from D2"),
    ("unique rectangle type 2", 4.5, loops.unique_loops,
        "A1=12 A4=123 B1=12 B4=123", "3 from [C-I]4 [A-C][56]"),
    ("unique rectangle type 3", 4.6, loops.unique_loops,
        "A1=12 A2=12 D1=123 D2=124 D9=34", "34 from D[3-8]"),
    ("unique rectangle type 3", 4.5, loops.unique_loops,
        "A1=12 A2=12 D1=123 D2=124; 12 in row D: D1 D2 D9", "3456789 from D9"),
    ("unique rectangle type 4", 4.5, loops.unique_loops,
        "A1=12 A2=12 D1=1234 D2=1256; 1 in row D: D1 D2", "2 from D1 D2"),
    ("unique loop type 1", 4.6, loops.unique_loops,
        "A1=12 A2=12 D2=12 D3=12 G3=12 G1=123", "12 from G1"),
    ("BUG type 1", 5.6, bug.bugs, grave(A1="5"), "12 from A1"),
    ("BUG type 2", 5.7, bug.bugs, grave(A1="5", A8="5"), "5 from A4 A5"),
    ("BUG type 3", 5.8, bug.bugs, grave(A1="5", A8="6"), "5 from A4; 6 from A6"),
    ("BUG type 4", 5.7, bug.bugs, grave(A1="5", A2="7"), "1 from A1; 3 from A2"),
    ("aligned pair exclusion", 6.2, exclusion.aligned_pairs,
        "A2=234 A5=12 A8=14 B3=13", "1 from A1"),
    ("aligned triplet exclusion", 7.5, exclusion.aligned_triplets,
        "A2=23 A3=34 A5=12 B1=134", "1 from A1"),
    ("X-cycle", 6.5, plain_chains,
        "5 in row A: A1 A4; 5 in row D: D4 D7; 5 in row G: G1 G7", "5 from [!ADG][147]"),
    ("Y-cycle", 6.6, plain_chains, "A1=12 A9=23 I9=34 I1=14",
        "2 from A[2-8]; 3 from [B-H]9; 4 from I[2-8]; 1 from [B-H]1"),
    ("forcing X-chain", 6.6, plain_chains,
        "5 in column 1: A1 E1; 5 in column 5: B5 E5", "5 from A4"),
    ("mixed cycle", 7.0, plain_chains, "A1=12; 2 in column 9: A9 I9; 1 in row I: I1 I9",
        "2 from A[2-8]; 1 from [B-H]1"),
    ("forcing chain", 7.2, plain_chains, "A1=12 A5=23 E5=34 E9=14", "1 from A9"),
    ("Nishio", 7.8, nishio, "5 in box 2: A4 A5 B6 C6; 5 in row E: E1 E6", "5 from A1"),
    ("square forcing chains", 8.3, multiple_chains,
        "A1=123 A4=14 A5=24 B2=34 B4=567 B5=567 B6=567", "4 from A2"),
    ("unit forcing chains", 8.1, multiple_chains,
        "1 in row A: A1 A2 A9; 1 in row E: E3 E9", "1 from B3"),
    ("dynamic square chains", 8.6, dynamic_chains, "A1=12 A5=13 E1=23", "3 from E5"),
    ("dynamic unit chains", 8.5, dynamic_chains,
        "1 in row A: A1 A9; 1 in row E: E3 E9", "1 from B3"),
    ("dynamic contradiction chains", 8.8, dynamic_chains,
        "A3=123 A4=123 A5=13", "1 from A1"),
    ("dynamic two-way chains", 8.8, dynamic_chains,
        "1 in row A: A1 A5; 1 in column 1: A1 E1; 1 in box 5: D5 E4 F6; 2 in row F: F1 F6",
        "2 from A1"),
]
# fmt: on


@pytest.mark.slow
@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: f"{case[0]} {case[1]}")
def test_a_technique_finds_its_pattern(case):
    name, value, technique, position, expected = case
    step = next(step for step in steps(technique, position) if step.technique == name)
    assert step.value == value
    assert (set(step.placed), set(step.removed)) == effects(expected)
    assert all(square in step.text for square, _ in step.placed + step.removed)


def test_no_technique_finds_anything_in_an_open_grid():
    assert not [step for stage in LADDER for step in stage.steps(sketch("A1=1"))]


def test_a_rectangle_in_four_boxes_is_not_deadly():
    assert not list(loops.unique_loops(sketch("A1=12 A4=12 D1=12 D4=123")))


def test_a_diagonal_through_one_corner_saves_a_rectangle():
    position = "A1=12 A2=12 D1=12 D2=123"
    assert list(loops.unique_loops(sketch(position)))
    assert not list(loops.unique_loops(sketch(position, Geometry(variant="diagonal"))))


def test_a_lock_spares_its_own_squares_where_two_diagonals_cross():
    position = "5 in diagonal 1: D4 E5; 5 in diagonal 2: A9 E5"
    grid = sketch(position, Geometry(variant="diagonal"))
    assert list(locked.locked_candidates(grid))
    assert not list(locked.direct_locked_candidates(grid))


@pytest.mark.slow
def test_a_chain_lists_its_links():
    step = next(steps(plain_chains, "5 in column 1: A1 E1; 5 in column 5: B5 E5"))
    assert str(step).splitlines() == [
        "Forcing X-chain: 5 in A4 would rule itself out, so remove 5 from A4",
        "  If A4 is 5,",
        "    then B5 is not 5, so E5 is 5 (the last place in column 5),",
        "    then E1 is not 5, so A1 is 5 (the last place in column 1),",
        "    then A4 is not 5.",
    ]
