"""Every puzzle in a file comes out, or is named by a message. None is lost in silence."""

import csv
import io
import json
import re
import zipfile
from random import Random

import pytest
from notations import boxed, ints, read, rows_of, sheet
from samples import EASY, EASY_SOLUTION, HARD, classic_lines

import norvig

LINES = classic_lines(40)
WORDS = ["Monday", "Mean machine", "Total recall", "# 1", "#7", "Sum", "by Ann, 2012", "17", "p01"]
PROSE = ["Any hints?", "Set 3, rated 7.2", "Grid 01", "Total", "# a remark", "// more", "-----", ""]


def in_text(lines, rng):
    def note():
        return rng.choice(WORDS).replace("#", "no.")

    forms = [
        lambda p, q: f"{p}\n{q}",
        lambda p, q: f"{note()}: {p} {note()}\n{q}\t{note()}",
        lambda p, q: f"{p}{rng.choice([' ', ',', ';', chr(9), ' # ', ' // see '])}{q}",
        lambda p, q: f"{p}\t{note()}\t{q}",
        lambda p, q: f"## {note()} {p}\n- `{q}`",
        lambda p, q: f"% {p}\n{note()}\n\n{boxed(q)}",
        lambda p, q: f"{rows_of(p, '# {}')}\n{rows_of(q, between=' ')}",
        lambda p, q: f'pair = [\n  "{p}",\n  # "{q}",\n]',
        lambda p, q: f"board = {ints(p)}  # {q}",
        lambda p, q: f"[Steps]\n{p}\n{q}",
    ]
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return "".join(f"{rng.choice(PROSE)}\n\n{rng.choice(forms)(*pair)}\n\n" for pair in pairs)


def table_rows(lines, rng):
    rows = [[rng.choice(["My list", f"# {lines[0]}"])], ["id", "puzzle", "", "puzzle"]]
    left = lines[rows[0] != ["My list"] :]
    while left:
        name, puzzle = rng.choice(WORDS), left.pop()
        other = left.pop() if left and rng.random() < 0.3 else ""
        shapes = [[name, puzzle, "", other], [name, puzzle, other], [name, puzzle, "", "", other]]
        if len(rows) > 2 and not other:
            shapes += [[f"# {puzzle}"], [puzzle], ["Total", puzzle]]
        rows.append(rng.choice(shapes))
        rows += rng.choice([[], [], [[]], [["# a remark"]], [["Total", "3"]], [rows[1]]])
    return rows


def in_csv(lines, rng):
    csv.writer(file := io.StringIO(), delimiter=rng.choice(",;\t")).writerows(
        table_rows(lines, rng)
    )
    return file.getvalue()


def in_markdown(lines, rng):
    rows = [f"| {rng.choice(WORDS)} | {line} |" for line in lines[2:]]
    table = "\n".join(["| id | puzzle |", "|---|---|", *rows])
    return f"# {lines[0]}\n\n{table}\n\n{rng.choice(PROSE)}\nBonus: {lines[1]}\n"


def in_json(lines, rng):
    def item(line):
        return rng.choice([line, ints(line), {"id": rng.choice(WORDS), "puzzle": line}])

    def nest(some):
        if len(some) < 4:
            return list(map(item, some))
        if rng.random() < 0.5:
            return {f"{rng.choice(WORDS)} {n}": item(line) for n, line in enumerate(some)}
        return {"by": "Ann", "easy": nest(some[:3]), "hard": nest(some[3:])}

    value = {"title": rng.choice(WORDS), "sets": nest(lines[1:])}
    return f"{json.dumps(value, indent=rng.choice([None, 1]))}\n# {lines[0]}\n"


def in_xml(lines, rng):
    forms = ['<game data="{}"/>', '<!-- <game data="{}"/> -->', "<p>{}</p>", '<b cells="{}"/>']
    return "\n".join(["<opensudoku>", *(rng.choice(forms).format(line) for line in lines)])


def outcome(data):
    """The puzzles that were read, and the line numbers that messages name."""
    messages = []
    found = norvig.read(io.BytesIO(data), on_error=messages.append, on_notice=messages.append)
    puzzles = list(map(str, found))
    return puzzles, [message.source.rpartition(":") for message in messages]


@pytest.mark.parametrize("family", [in_text, in_csv, in_markdown, in_json, in_xml])
@pytest.mark.parametrize("seed", range(12))
def test_each_puzzle_is_read_or_named(family, seed):
    rng = Random(seed)
    lines = rng.sample(LINES, 12)
    text = family(lines, rng)
    puzzles, places = outcome(text.encode())
    assert set(puzzles) <= set(lines)
    typed = [re.sub("[^.0-9]", "", line) for line in text.split("\n")]
    starts = [int(number) - 1 for _, _, number in places if number.isdecimal()]
    for line in set(lines) - set(puzzles):
        assert any(line in typed[n] or line == "".join(typed[n : n + 9]) for n in starts), text


@pytest.mark.parametrize("seed", range(3))
def test_each_puzzle_of_a_workbook_is_read_or_named(seed):
    pytest.importorskip("python_calamine")
    rng, book = Random(seed), pytest.importorskip("openpyxl").Workbook()
    rows = table_rows(lines := rng.sample(LINES, 12), rng)
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    puzzles, places = outcome(file.getvalue())
    named = "".join("".join(rows[int(number) - 1]) for _, _, number in places)
    assert all(line in puzzles or line in named for line in lines)


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("seed", range(5))
def test_each_member_of_an_archive_is_read_or_named(seed):
    rng, file = Random(seed), io.BytesIO()
    names = ["./a", "../b.txt", "licensed_puzzles/c", "licences.txt", "README.md", "d/.e", "f"]
    members = [(rng.choice(names), line) for line in rng.sample(LINES, 12)]
    with zipfile.ZipFile(file, "w") as archive:
        for member in members:
            archive.writestr(*member)
    puzzles, places = outcome(file.getvalue())
    aside = [name for name, _ in members if name in ("README.md", "d/.e")]
    assert puzzles == [line for name, line in members if name not in aside]
    assert [name for name, _, _ in places] == [f"input/{name}" for name in aside]


@pytest.mark.parametrize(
    "text",
    [
        f"{EASY}\t{EASY_SOLUTION}",
        f'{EASY}\t"{HARD}"',
        f'# "{HARD}"\n{EASY}',
        f"{EASY} # {EASY.replace('.', '0')}",
        f"# solution: {EASY_SOLUTION}\n{EASY}",
        f"# sha256 {'0123456789abcdef' * 4}, 2020-01-02 10:00:00\n{EASY}",
        f"{boxed(EASY)}\n# parent: {HARD}",
        f"puzzle,parent\n{EASY},{HARD}",
        f"puzzle,\n{EASY},{EASY_SOLUTION[:70]}{EASY[70:]}",
    ],
)
def test_an_answer_or_a_field_needs_no_warning(text):
    assert outcome(text.encode()) == ([EASY], [])


def test_warnings_of_unread_puzzles_stop_after_a_hundred():
    _, places = outcome((f"{EASY}\t{HARD}\n" * 150).encode())
    assert [int(number) for _, _, number in places] == list(range(1, 102))


@pytest.mark.parametrize("slip", ["O", "#REF!", "#N/A", "n/a"])
@pytest.mark.parametrize("margin", [0, 3, 7])
def test_a_malformed_grid_gives_no_smaller_ones(slip, margin):
    rows = [row + "," * margin for row in sheet(EASY).split("\n")]
    rows[2] = slip + rows[2]
    puzzles, [error] = read("\n".join(rows + ["," * (8 + margin)] * margin))
    assert not puzzles and error.line == 3


@pytest.mark.slow
@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "value",
    [
        ints(EASY),
        [ints(EASY), ints(HARD)],
        [sum(ints(EASY), [])] * 2,
        {"puzzle": ints(EASY)},
        [[{"value": digit} for digit in row] for row in ints(EASY)],
        [{"row": n // 9, "col": n % 9, "value": d} for n, d in enumerate(sum(ints(EASY), []))],
    ],
    ids=["grid", "grids", "flat", "object", "cell objects", "clue objects"],
)
def test_a_lost_bracket_is_not_reported_for_each_cell(value, indent):
    text = json.dumps(value, indent=indent)
    places = [place for place, sign in enumerate(text) if sign in "[]{}"]
    for place in places[:6] + places[-3:]:
        puzzles, errors = read(text[:place] + text[place + 1 :])
        assert set(puzzles) <= {EASY, HARD} and len(errors) <= 3
        assert errors or puzzles == read(text)[0]
