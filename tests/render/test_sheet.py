"""The printed sheet: its words and its markup."""

import io
import json
import re
from itertools import islice

import pytest
from samples import EASY, HARD

import norvig
from norvig import Geometry, Puzzle
from norvig.text import alphabets

WINDOW = Geometry(4, extra_units=["B2 B3 C2 C3"])
MARKED = Puzzle.from_marks([0b0011, 0b0100, *[0b1111] * 14], Geometry(4))


def first(collection, number=1):
    return list(islice(norvig.read(collection), number))


def sheet(puzzles, **options):
    file = io.StringIO()
    norvig.write(puzzles, file, format="html", **options)
    return file.getvalue()


def full(size, symbols="1-9A-P"):
    """A finished grid, which is quick to solve and to rate at any size."""
    geometry = Geometry(size)
    (height, width), span = geometry.box, range(size)
    cells = bytes((r % height * width + r // height + c) % size + 1 for r in span for c in span)
    return Puzzle(cells, geometry, None, alphabets.named(symbols, size))


def layouts(html):
    return list(map(int, re.findall(r'<section class="page of-(\d+)', html)))


@pytest.mark.slow
def test_a_sheet_reads_back_whole():
    puzzles = [*first("easy"), *first("jigsaw"), MARKED, full(16, "decimal")]
    puzzles += [Puzzle(bytes(16), WINDOW), norvig.parse("88" + "." * 79)]
    assert list(norvig.read(io.StringIO(sheet(puzzles)), all_grids=True)) == puzzles


def test_a_title_is_only_text():
    html = sheet([HARD], title='<b>Mine</b>\xa01 data="x"')
    assert "<b>Mine" not in html and "&lt;b&gt;Mine&lt;/b&gt;\xa01" in html and "http" not in html
    assert list(map(str, norvig.read(io.StringIO(html)))) == [HARD]


def test_an_improper_puzzle_says_so_in_its_caption_and_in_the_key(cli):
    lines = [HARD, "." * 81, "88" + "." * 79, "12345678." + "." * 8 + "9" + "." * 63, HARD[:-1]]
    html = cli("convert", "--format", "html", stdin="\n".join(lines)).out
    captions = re.findall(r"<figcaption><b>(\d)</b> (.*?)</figcaption>", html)
    flaws = ["has no solution: its clues clash", "has no solution", "could not be read"]
    assert [number for number, _ in captions] == list("1234512345")
    assert [words for _, words in captions] == [
        *["tricky", "has more than one solution", *flaws],
        *["", "one of several solutions", *flaws],
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (HARD, "Put 1 to 9 once in each row, column and box."),
        (
            Puzzle(bytes(16), Geometry(4, variant="diagonal")),
            "and box. Each of the two long diagonals",
        ),
        (Puzzle(bytes(16), Geometry(4, regions="AAAB ACBB CCDB CDDD")), "and outlined region."),
        (Puzzle(bytes(25), Geometry(5)), "Put 1 to 5 once in each row and column."),
        (Puzzle(bytes(16), WINDOW), "Squares with the same small letter also hold"),
        (MARKED, "Small digits show what a square may hold."),
        (Puzzle(MARKED.cells, MARKED.geometry, MARKED.marks, tuple("ABCD")), "Put 1 to 4 once"),
        (full(10), "Put 1 to 9 and A once"),
        (full(16, "0-F"), "Put 0 to 9 and A to F once"),
        (full(16, "decimal"), "Put 1 to 16 once"),
        (full(9, "ALGORITHM"), "Put A, L, G, O, R, I, T, H and M once"),
        (full(4, "1358"), "Put 1, 3, 5 and 8 once"),
        (full(6, "123ACE"), "Put 1 to 3, A, C and E once"),
        (Puzzle(bytes(81), Geometry(variant="windoku")), "Each shaded window also holds"),
    ],
)
def test_each_puzzle_states_its_rule_and_symbols(puzzle, words):
    assert words in sheet([puzzle])


@pytest.mark.slow
def test_larger_grids_get_more_room_unless_told_otherwise():
    puzzles = [full(9), full(12), full(9), full(16), full(25)]
    assert layouts(sheet(puzzles)) == [4, 2, 1, 1, 12, 6, 4, 1]
    assert layouts(sheet(puzzles, per_page=6))[:2] == [6, 12]
    with pytest.raises(ValueError, match="1, 2, 4 or 6"):
        sheet(puzzles, per_page=3)


def test_pencil_marks_are_smaller_than_clues():
    puzzle = sheet([MARKED]).partition("</figure>")[0]
    heights = [int(height) for height in re.findall(r'font-size="(\d+)"', puzzle)]
    mark, _, clue, *_ = heights
    assert heights.count(clue) == 1 and mark < clue / 2


@pytest.mark.slow
def test_lines_are_solid_and_as_wide_on_a_large_grid_as_on_a_small():
    lines = re.findall(r'<path class="lines" d="[^"]*" (.*?)/>', sheet([full(4), full(25)]))
    (attributes,) = set(lines)
    assert "non-scaling-stroke" in attributes and "opacity" not in attributes


def test_diagonals_are_shaded_and_not_struck_through():
    puzzle = sheet([Puzzle(bytes(16), Geometry(4, variant="diagonal"))]).partition("</figure>")[0]
    assert puzzle.count("<rect") == 8
    assert all(set(path) <= set("MHVhv01234 ") for path in re.findall(r' d="(.*?)"', puzzle))


def test_a_full_grid_has_no_level():
    assert "<b>1</b> is already solved</figcaption>" in sheet([full(9)])


@pytest.mark.parametrize(("number", "blanks"), [(0, 0), (1, 1), (2, 0), (3, 1)])
def test_answers_start_on_a_new_leaf(number, blanks):
    assert sheet(first("easy", number), per_page=1).count('<section class="blank"') == blanks


def test_a_title_keeps_its_spaces_and_lines_but_no_other_control_code():
    assert ">a  b\n\tc\\x1b</h1>" in sheet([HARD], title="a  b\r\n\tc\x1b")


def credit_of(html):
    line = re.search(r'</svg><footer><p class="credit">(.*?)</p>', html, re.S)
    return line and re.sub("</?bdi>", "", line[1])


@pytest.mark.parametrize(
    ("fields", "credit"),
    [
        ({"Author": "Ann", "TITLE": "Teapot", "id": 7}, "Teapot · by Ann"),
        ({"Created By": "Ann", "license": "CC0"}, "by Ann · CC0"),
        ({"maker": "by Ann"}, "by Ann"),
        ({"authors": ["Ann", "Bo"]}, "by Ann, Bo"),
        ({"credit": '<i>"A"  &\nB'}, "&lt;i&gt;&quot;A&quot;  &amp;\nB"),
        ({"comment": "By elimination, A2 is 1"}, None),
        ({"comment": "needs an X-wing\nTeapot, by Åsa"}, None),
        ({"comment": "solved by Swordfish, step by step"}, None),
        ({"author": None, "title": " ", "note": "A2 is 1"}, None),
    ],
)
def test_a_credit_is_printed_under_its_grid_and_reads_back(fields, credit):
    html = sheet(norvig.read(io.StringIO(json.dumps({"puzzle": HARD, **fields}))))
    assert credit_of(html) == credit
    assert sheet(norvig.read(io.StringIO(html))) == html


def test_no_keep_prints_no_field(cli):
    text = f"# Licence: CC0\npuzzle,author\n{HARD},Ann\n{EASY},Ann\n"
    kept, bare = (
        cli("convert", "--format", "html", *o, stdin=text).out for o in ([], ["--no-keep"])
    )
    assert "Ann" in kept and "CC0" in kept and "Ann" not in bare and "CC0" not in bare


def test_the_classics_are_credited():
    assert credit_of(sheet(norvig.read("classics:6"))) == "AI Escargot · by Arto Inkala · 2006"


def notes_of(html):
    return re.findall(r'<h2>(.*?)</h2><p dir="auto">(.*?)</p>', html, re.S)


def test_a_lists_top_comment_is_printed_once_after_the_answers(cli, tmp_path):
    (tmp_path / "a").write_text(f"# Free to <copy>\n# by Ann\n{EASY}\n{HARD}\n")
    html = cli("convert", tmp_path / "a", "easy:2", tmp_path / "a", "--format", "html").out
    assert notes_of(html) == [("Puzzles 1–2, 4–5", "Free to &lt;copy&gt;\nby Ann")]
    assert html.index(": answers") < html.index(": notes")
    assert next(norvig.read(io.StringIO(html))).fields["file_comment"] == "Free to <copy>\nby Ann"


@pytest.mark.parametrize("credit", ["All rights reserved. " * 20 + "End", "a\nb\nc\nd"])
def test_a_long_credit_is_cut_with_a_sign_and_given_whole_in_the_notes(credit):
    records = json.dumps([{"puzzle": EASY, "credit": credit}] * 2)
    html = sheet(norvig.read(io.StringIO(records)))
    assert credit_of(html).endswith("… (see the notes)") and len(credit_of(html)) < 110
    assert notes_of(html) == [("Puzzles 1–2", credit)]
    assert next(norvig.read(io.StringIO(html))).fields["credit"] == credit


def test_every_page_has_its_number():
    assert re.findall(r">Page (\d+)<", sheet(first("easy", 3), per_page=1)) == list("12345")


def test_a_puzzle_that_cannot_be_rated_goes_by_the_name_of_its_kind():
    killer = Puzzle(full(4).cells[:-1] + b"\0", Geometry(4, cages="3:A1+A2"))
    html = sheet([killer])
    assert "<b>1</b> Killer Sudoku<" in html and "dashed cage" in html
