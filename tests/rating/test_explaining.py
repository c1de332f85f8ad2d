"""`explain`: the path for a proper puzzle, and the diagnosis of an improper one."""

import io
import json
import pickle
import re

import pytest

from norvig import (
    Geometry,
    Puzzle,
    Step,
    count,
    explain,
    generate,
    parse,
    rate,
    read,
    shuffle,
    solve,
)

HARD = "...3......3..72..8.7..9...3.9.5.8..18.....9..1....9.4772....3.5...7.....5.61....."
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
UNSOLVABLE = "4" + HARD[1:]
AMBIGUOUS = HARD[:3] + "." + HARD[4:]


def changed(puzzle, digits):
    """The puzzle with other digits, or dots, in some squares."""
    squares = parse(puzzle).geometry.squares
    return "".join(digits.get(s, cell) for s, cell in zip(squares, puzzle, strict=True))


def only(puzzle, squares):
    return changed(puzzle, {s: "." for s in parse(puzzle).geometry.squares if s not in squares})


def test_the_steps_fill_the_grid_and_the_hardest_is_the_rating():
    steps = list(explain(HARD))
    assert changed(HARD, dict(c for step in steps for c in step.placed)) == str(solve(HARD))
    assert max(step.value for step in steps) == rate(HARD).value == 7.1


def test_a_step_is_a_sentence_and_data():
    step = next(explain(HARD))
    assert str(step) == "Hidden single: in box 5, only E6 can hold 7"
    assert json.loads(json.dumps(step.as_dict()))["placed"] == [{"square": "E6", "digit": "7"}]


@pytest.mark.parametrize("puzzle", [HARD, "33" + HARD[2:], UNSOLVABLE, AMBIGUOUS])
def test_r1c1_notation_leaves_no_lettered_row(puzzle):
    words = repr(list(explain(puzzle, notation="r1c1")))
    assert re.search(r"r\dc\d", words) and not re.search(r"\b[A-I]\d|row [A-I]", words)


def test_an_unknown_notation_is_refused_at_once():
    with pytest.raises(ValueError, match="A1, r1c1"):
        explain(HARD, notation="chess")


def test_steps_use_the_puzzles_own_symbols():
    letters = HARD.translate(str.maketrans("123456789", "ABCDEFGHI"))
    assert str(next(explain(letters))) == "Hidden single: in box 5, only E6 can hold G"


def test_pencil_marks_take_up_the_path_where_the_player_left_it():
    steps, puzzle = list(explain(HARD)), parse(HARD)
    done = next(n for n, step in enumerate(steps) if step.chains)
    marks, index = list(puzzle.masks()), puzzle.geometry.index
    for step in steps[:done]:
        for square, digit in step.placed:
            marks[index[square]] = 1 << int(digit) - 1
        for square, digit in step.removed:
            marks[index[square]] &= ~(1 << int(digit) - 1)
    assert any(step.removed for step in steps[:done])
    assert next(explain(Puzzle.from_marks(marks, puzzle.geometry))) == steps[done]


def test_the_end_of_the_ladder_is_announced():
    last = list(explain(INKALA, exact=False))[-1]
    assert (last.technique, last.value) == ("beyond the ladder", None)


def test_a_full_grid_is_called_solved():
    assert [step.technique for step in explain(solve(HARD))] == ["solved"]


def test_clues_that_clash_are_named():
    [step] = explain(changed(HARD, {"A8": "3", "C9": "."}))
    assert str(step) == "Clash: 3 appears twice in row A (A4 and A8), so keep at most one of them"
    assert step.squares == ("A4", "A8")


def test_an_unsolvable_puzzle_gets_a_minimal_set_of_clues_and_those_to_erase():
    *_, problem, cure = explain(UNSOLVABLE)
    core = only(UNSOLVABLE, problem.squares)
    assert solve(core) is None
    assert all(solve(changed(core, {square: "."})) for square in problem.squares)
    assert "A1" in cure.squares
    assert all(solve(changed(UNSOLVABLE, {square: "."})) for square in cure.squares)


def test_two_separate_mistakes_are_not_promised_one_cure():
    no_place_for_4 = "...123..." "4........" "......4.."  # fmt: skip
    no_place_for_8 = "...567..." ".8......." ".......8."  # fmt: skip
    puzzle = no_place_for_4 + "." * 27 + no_place_for_8
    assert "more than one clue is wrong" in list(explain(puzzle))[-1].text


def test_a_wrong_pencil_mark_is_found():
    puzzle = parse(HARD)
    assert str(solve(HARD))[0] == "9"
    problem, cure = explain(Puzzle.from_marks([0b1010, *puzzle.masks()[1:]], puzzle.geometry))
    assert "2 or 4 in A1" in problem.text and "A1" in cure.squares


def test_a_true_candidate_that_was_crossed_out_is_blamed_and_no_printed_clue():
    puzzle = parse(HARD)
    *_, cure = explain(Puzzle.from_marks([0b011111111, *puzzle.masks()[1:]], puzzle.geometry))
    assert cure.text == "erase your pencil marks in A1, and there is a solution"


def test_the_candidates_that_hodoku_has_removed_stay_removed():
    line = f":0000:x:{HARD}:911::"
    assert list(explain(line))[-1].text == "erase your pencil marks in A1, and there is a solution"


def test_units_that_no_grid_fits_are_named():
    [step] = explain("." * 16 + " variant=latin units=A1+A2+A3+B4/A1+A2+A3+C4")
    assert "no grid at all" in step.text


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", [AMBIGUOUS, "." * 27 + HARD[27:]], ids=["a clue", "a band"])
def test_an_ambiguous_puzzle_gets_a_minimal_set_of_clues_to_add(puzzle):
    problem, cure = explain(puzzle)
    for digits in problem.text.split("can hold ")[1].split(", or "):
        assert solve(changed(puzzle, dict(zip(problem.squares, digits.split(), strict=True))))
    fixed = changed(puzzle, dict(cure.placed))
    assert count(fixed, limit=2) == 1
    assert all(count(changed(fixed, {square: "."}), limit=2) == 2 for square in cure.squares)


@pytest.mark.slow
def test_one_clue_is_advised_wherever_one_will_do():
    line = ".9...5836.....8.....1.7..2.9.41......2.....5......97.8.6....2.....7.....3728...1."
    assert list(explain(line))[-1].text == "place 9 in G5, and the solution is unique"
    for square, clue in zip(parse(HARD).geometry.squares[:40], HARD, strict=False):
        if clue != "." and count(fewer := changed(HARD, {square: "."}), limit=2) > 1:
            [(place, digit)] = list(explain(fewer))[-1].placed
            assert count(changed(fewer, {place: digit}), limit=2) == 1


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", [UNSOLVABLE, AMBIGUOUS], ids=["unsolvable", "ambiguous"])
def test_every_engine_gives_the_same_diagnosis(puzzle, engine):
    assert list(explain(puzzle, engine=engine)) == list(explain(puzzle, engine="python"))


def test_a_notebook_shows_the_step_on_the_grid_as_it_stood():
    step = next(step for step in explain(HARD) if step.removed)
    html = pickle.loads(pickle.dumps(step))._repr_html_()
    squares = dict(zip(parse(HARD).geometry.squares, re.findall("<td.*?</td>", html), strict=True))
    assert step.text in html and not re.search("<(svg|script|style|iframe)", html)
    assert {square for square, td in squares.items() if "background" in td} == set(step.squares)
    struck = {(s, digit) for s, td in squares.items() for digit in re.findall("<s>(.)</s>", td)}
    assert struck == set(step.removed)
    digits = {s: "".join(re.findall(r">(\d)<", td)) for s, td in squares.items()}
    assert (digits["A4"], digits["E6"], digits["D5"]) == ("3", "7", "246")  # given, placed, open


def test_a_notebook_shows_chains_and_diagnoses_too():
    chain = next(step for step in explain(HARD) if step.chains)
    assert "<pre>If A8 is 1,\n  then " in chain._repr_html_()
    assert "<table" in next(explain(UNSOLVABLE))._repr_html_()
    assert "&lt;b&gt;" in Step("remark", None, "<b>")._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"difficulty": "hard"},
        {"difficulty": "tricky", "geometry": Geometry(6, box=(3, 2))},
        {"difficulty": "tricky", "geometry": Geometry(6), "jigsaw": True},
        {"difficulty": "tricky", "geometry": Geometry(variant="windoku")},
    ],
    ids=["chains", "6x6", "jigsaw", "windoku"],
)
def test_each_position_as_text_leads_to_the_next_step(options):
    puzzle = generate(seed=1, **options)
    steps = list(explain(puzzle))
    assert [next(explain(str(step.position))) for step in steps[:-1]] == steps[1:]
    assert steps[-1].position == solve(puzzle)


def test_a_square_with_no_candidate_is_named_first():
    first, _, fix = explain("12345678.........9" + "." * 63)
    assert (str(first), first.squares) == ("No solution: A9 has no candidate left", ("A9",))
    assert "B9" in fix.squares


def test_a_digit_with_no_place_is_named_first():
    first, clues, _ = explain("...123..." + "4........" + "......4.." + "." * 54)
    assert first.text == "4 has no place left in box 2"
    assert clues.squares == ("A4", "A5", "A6", "B1", "C7")


def saved_games(entries):
    """HARD with these digits entered, as four programs save it."""
    cells = list(zip(HARD, changed("." * 81, entries), strict=True))

    def in_rows(words, between):
        return "".join(between.join(words[n : n + 9]) + "\n" for n in range(0, 81, 9))

    state = changed(HARD, entries)
    marks = [f"u{e}" if e != "." else clue.replace(".", "123456789") for clue, e in cells]
    flagged = [
        f"{clue}|-|0|" if clue != "." else f"{e.replace('.', '0')}|-|1|" for clue, e in cells
    ]
    return {
        "hodoku": ":0000:x:" + "".join(clue if e == "." else f"+{e}" for clue, e in cells) + ":::",
        "sdk": f"[Puzzle]\n{in_rows(HARD, '')}[State]\n{in_rows(state, '')}",
        "sdx": in_rows(marks, " "),
        "opensudoku": f'<opensudoku><game data="version: 1&#10;{"".join(flagged)}"/></opensudoku>',
    }


@pytest.mark.parametrize("form", saved_games({}))
@pytest.mark.parametrize(
    "entries, advice",
    [
        ({"A1": "4", "E6": "7"}, "erase your entry in A1, and"),
        ({"A1": "4", "E6": "7", "I9": "7"}, "erase your entries in A1 and I9, and"),
    ],
    ids=["unsolvable", "clashing"],
)
def test_in_a_saved_game_only_wrong_entries_are_to_be_erased(form, entries, advice):
    [game] = read(io.StringIO(saved_games(entries)[form]))
    assert list(explain(game))[-1].text.startswith(advice)


@pytest.mark.slow
@pytest.mark.parametrize("form", saved_games({}))
def test_a_saved_game_is_taken_up_where_it_was_left(form):
    [game] = read(io.StringIO(saved_games({"E6": "7"})[form]))
    assert list(explain(game)) == list(explain(HARD))[1:]


def test_entries_move_with_their_puzzle():
    [game] = read(io.StringIO(saved_games({"E6": "7", "A1": "9"})["hodoku"]))
    moved = shuffle(game, seed=1)
    assert parse(moved.fields["entries"]).is_solved_by(solve(moved))


def test_a_fault_in_the_printed_clues_is_not_put_down_to_the_player():
    [game] = read(io.StringIO(f"puzzle,entries\n{UNSOLVABLE},{changed('.' * 81, {'E6': '7'})}\n"))
    assert "A1" in list(explain(game))[-1].squares
