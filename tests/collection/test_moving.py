"""A grid of the puzzle moves in place, other text stays, and what is unclear stops the command."""

import csv
import io
import json
from random import Random

import pytest
from samples import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, full_grids, in_rows, thinned

import norvig
from norvig import Geometry, Puzzle
from norvig.text import alphabets
from norvig.variants import VARIANTS


def framed(line):
    rows = [" | ".join(" ".join(row[n : n + 3]) for n in (0, 3, 6)) for row in in_rows(line)]
    return "\n------+-------+------\n".join("\n".join(rows[n : n + 3]) for n in (0, 3, 6))


def numbers(line, blank=0):
    return [[blank if cell == "." else int(cell) for cell in row] for row in in_rows(line)]


def labelled(line, label):
    return "\n".join(label.format(n) + row for n, row in enumerate(in_rows(line, " "), 1))


TEXTS = {
    "word": str,
    "rows": lambda line: "\n".join(in_rows(line)),
    "windows rows": lambda line: "\r\n".join(in_rows(line.replace(".", "0"), " ")),
    "framed": framed,
    "fenced": lambda line: "```\n" + "\n".join(in_rows(line.replace(".", "_"), ",")) + "\n```",
    "dashes": lambda line: "\n".join(in_rows(line.replace(".", "-"), " ")),
    "crosses": lambda line: "\n".join(in_rows(line.replace(".", "x"))),
    "json": lambda line: json.dumps(numbers(line)),
    "indented json": lambda line: json.dumps(numbers(line), indent=1),
    "minus one": lambda line: json.dumps(numbers(line, -1)),
    "slashes": lambda line: "/".join(in_rows(line)),
    "named rows": lambda line: labelled(line, "Row {}: "),
    "numbered rows": lambda line: "    1 2 3 4 5 6 7 8 9\n" + labelled(line, "{} | "),
    "markdown": lambda line: "\n".join(f"| {row} |" for row in in_rows(line, " | ")),
}
VALUES = {
    "row texts": in_rows,
    "spaced row texts": lambda line: in_rows(line, " "),
    "by square": lambda line: dict(zip(Geometry().squares, line, strict=True)),
    "by row": lambda line: dict(zip("abcdefghi", numbers(line), strict=True)),
    "floats": lambda line: [[float(n) for n in row] for row in numbers(line)],
    "nulls": lambda line: numbers(line, None),
    "chat": lambda line: [{"role": "user", "content": f"Try 1:\n{framed(line)}\nThanks."}],
}


def record(fields, puzzle=EASY):
    return json.dumps({"puzzle": puzzle, **fields})


def moved_by(move, fields):
    """The fields after the move, and the puzzle and the solution that they should show."""
    text = record({**fields, "solution": EASY_SOLUTION})
    moved = move(next(norvig.read(io.StringIO(text), puzzle_field="puzzle")))
    return moved.fields, str(moved), str(norvig.solve(moved))


def shuffle(puzzle):
    return norvig.shuffle(puzzle, seed=1)


@pytest.mark.parametrize("move", [shuffle, norvig.canonical])
@pytest.mark.parametrize("layout", TEXTS)
def test_the_prose_around_a_puzzle_and_its_answer_stays(layout, move):
    def text(puzzle, solution):
        other, puzzle, solution = map(TEXTS[layout], (HARD, puzzle, solution))
        return f"Like\n{other}\nsolve this 9x9 grid.\n{puzzle}\nAnswer:\n{solution}\nIn 2 steps."

    fields, *grids = moved_by(move, {"text": text(EASY, EASY_SOLUTION)})
    assert fields["text"] == text(*grids)


@pytest.mark.parametrize("layout", VALUES)
def test_a_list_or_dict_keeps_its_shape_and_types(layout):
    spell = VALUES[layout]
    fields, puzzle, solution = moved_by(shuffle, {"a": spell(EASY), "b": spell(EASY_SOLUTION)})
    assert json.dumps([fields["a"], fields["b"]]) == json.dumps([spell(puzzle), spell(solution)])


@pytest.mark.parametrize("move", [["--shuffle", 1], ["--canonical"]])
@pytest.mark.parametrize(
    "names",
    [[f"row{n}" for n in range(9)], "one two three four five six seven eight nine".split()],  # noqa: SIM905
    ids=["numbered", "named"],
)
def test_a_solution_with_a_column_for_each_row_moves(cli, move, names):
    table = f"id,puzzle,{','.join(names)}\n7,{EASY},{','.join(in_rows(EASY_SOLUTION))}\n"
    [row] = csv.DictReader(io.StringIO(cli("convert", *move, "--format", "csv", stdin=table).out))
    assert row["puzzle"] != EASY and row["id"] == "7"
    assert "".join(row[name] for name in names) == str(norvig.solve(row["puzzle"]))


@pytest.mark.parametrize("width", [1, 9], ids=["a key a square", "a key a row"])
def test_a_solution_spread_over_keys_of_numbers_moves(width):
    def spread(line):
        return {"id": 123456789, **{f"s{n}": int(line[n : n + width]) for n in range(0, 81, width)}}

    fields, _, solution = moved_by(shuffle, spread(EASY_SOLUTION))
    assert dict(fields) == spread(solution) | {"solution": solution}


def test_a_players_entries_move_though_they_have_no_clue():
    def entries(puzzle, solution):
        return "".join(
            s if p == "." and s in digits else "." for p, s in zip(puzzle, solution, strict=True)
        )

    digits = "123"
    fields, puzzle, solution = moved_by(shuffle, {"progress": entries(EASY, EASY_SOLUTION)})
    digits = set(fields["progress"]) - {"."}
    assert len(digits) == 3 and fields["progress"] == entries(puzzle, solution)


@pytest.mark.parametrize(
    "value",
    [
        HARD_SOLUTION,
        framed(HARD),
        numbers(HARD_SOLUTION),
        "Made on 2024-03-12 at 10:45, with seed 123456789 and 3.14159 hours of search. " * 9,
        list(range(9)),
        [[n, n / 7] for n in range(30)],
    ],
    ids=range(6),
)
def test_what_is_no_grid_of_the_puzzle_stays(value):
    assert moved_by(shuffle, {"note": value})[0]["note"] == value


@pytest.mark.parametrize(
    "fields",
    [
        {"x": EASY_SOLUTION[:75]},
        {"x": "Answer:\n" + "\n".join(in_rows(EASY_SOLUTION)[:8])},
        {
            "x": "\n".join(
                f"{row} (row {n})" + " " + row[0] for n, row in enumerate(in_rows(EASY))
            )[1:]
        },
        {"x": "Solve:\n" + "\n".join(in_rows(EASY.replace(".", " "), "|")) + "\nplease"},
        {"x": "".join(EASY_SOLUTION[column::9] for column in range(9))},
        {"x": EASY_SOLUTION[:45] + HARD_SOLUTION[45:]},
        {"x": [n / 100 for n in range(81)]},
        {"x": [[1, 2] if cell == "." else [int(cell)] for cell in EASY]},
        {"answer": HARD_SOLUTION + "12"},
    ],
    ids=range(9),
)
def test_what_cannot_be_moved_stops_the_command_and_is_named(cli, fields):
    words = "convert", "--shuffle", 1, "--puzzle-field", "puzzle", "--format", "jsonl"
    status, out, err = cli(*words, stdin=record(fields))
    assert (status, out) == (2, "") and f"stdin:1: the field {next(iter(fields))!r}" in err
    assert cli(*words, "--no-keep", stdin=record(fields)).status == 0


@pytest.mark.parametrize("move", [shuffle, norvig.canonical])
@pytest.mark.parametrize("name", sorted(set(VARIANTS) - {"jigsaw"}))
def test_a_move_that_would_not_keep_the_rules_is_refused(move, name):
    geometry = Geometry(variant=name, cages="3:A1+A2" if name == "killer" else ())
    with pytest.raises(ValueError, match=f"its rules .{name}."):
        move(Puzzle(bytes(81), geometry))


def test_killers_with_other_cages_are_never_merged():
    killers = [Puzzle(bytes(81), Geometry(cages=f"{total}:A1+A2")) for total in (3, 4)]
    assert len(set(killers)) == 2 and list(norvig.select(killers, sort="clues")) == killers
    for criteria in {"distinct": True}, {"duplicates": True}, {"not_in": ["." * 81]}:
        with pytest.raises(ValueError, match="killer"):
            list(norvig.select(killers, **criteria))


@pytest.mark.parametrize("layout", TEXTS)
@pytest.mark.parametrize("order", ["PS", "SP", "PWS", "PSW", "P"])
def test_a_replys_answer_is_its_last_grid_that_is_not_the_puzzle(layout, order):
    grids = {"P": EASY, "S": EASY_SOLUTION, "W": "531" + EASY_SOLUTION[3:]}
    reply = "".join(f"Step 1, the grid:\n{TEXTS[layout](grids[name])}\n" for name in order)
    puzzles = norvig.read(io.StringIO(record({"reply": reply})), puzzle_field="puzzle")
    [checked] = norvig.check(puzzles, answer_field="reply")
    assert checked.fields["blanks_right"] == {"S": 51, "W": 50, "": 0}[order.strip("P")[-1:]]


@pytest.mark.parametrize("symbols", ["1-9A-P", "decimal", "A-Y", "0-9A-Z"])
@pytest.mark.parametrize("size", [4, 6, 12, 16])
def test_other_sizes_and_alphabets_move_inside_prose(size, symbols):
    def text(*grids):
        rows = [
            [" ".join(g.symbols()[n : n + size]) for n in range(0, size**2, size)] for g in grids
        ]
        return "Solve it!\n{}\nSolution:\n{}\nThanks.".format(*map("\n".join, rows))

    cells = next(grid.cells for grid in full_grids() if grid.geometry == Geometry(size))
    alphabet = alphabets.named("1-9A-P" if size < 10 and symbols[0] == "0" else symbols, size)
    solution = Puzzle(cells, Geometry(size), None, alphabet)
    puzzle = thinned(solution, 0.6, Random(1))
    [row] = norvig.read(io.StringIO(record({"reply": text(puzzle, solution)}, str(puzzle))))
    moved = shuffle(row)
    assert moved.fields["reply"] == text(shuffle(puzzle), shuffle(solution))
    assert norvig.score([moved], answer_field="reply")[0]["valid"] == 1
