"""The sheet, as each browser prints and shows it."""

import io
import json
import re
import subprocess
from collections import Counter, namedtuple
from itertools import islice, pairwise
from statistics import median

import pytest
from browsers import PAPERS, PHONE, in_one_browser, program
from samples import EASY

import norvig
from norvig import Geometry, Puzzle

pytestmark = pytest.mark.slow

MILLIMETRE = 72 / 25.4  # in points
TALL, WIDE = (500, 900), (1400, 500)  # windows
WORD = r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax=".*?">(.*?)</word>'

Word = namedtuple("Word", "text x y")  # its middle and its top, in millimetres


def sheet(puzzles, **options):
    file = io.StringIO()
    norvig.write(puzzles, file, format="html", **options)
    return file.getvalue()


def easy(number):
    return islice(norvig.read("easy"), number)


def full(size):
    (height, width), span = Geometry(size).box, range(size)
    cells = bytes((r % height * width + r // height + c) % size + 1 for r in span for c in span)
    return Puzzle(cells, Geometry(size))


def printed(page, html, **options):
    """The words on each page of the print."""
    command = [program("pdftotext"), "-bbox", "-", "-"]
    done = subprocess.run(command, input=page.pdf(html, **options), capture_output=True, check=True)
    return [
        [
            Word(text, (float(left) + float(right)) / 2 / MILLIMETRE, float(top) / MILLIMETRE)
            for left, top, right, text in re.findall(WORD, leaf)
        ]
        for leaf in done.stdout.decode().split("<page ")[1:]
    ]


def places(words, text):
    return [word for word in words if word.text == text]


def square_size(words):
    """The usual distance between two rows of digits."""
    rows = sorted({round(word.y, 1) for word in words})
    return median(below - above for above, below in pairwise(rows))


@pytest.mark.parametrize("landscape", [False, True], ids=["portrait", "landscape"])
def test_the_layout_follows_the_paper_and_not_the_window(page, landscape):
    html = sheet(easy(7), per_page=6)
    pages = printed(page, html, landscape=landscape, window=TALL)
    assert printed(page, html, landscape=landscape, window=WIDE) == pages
    six, one, _ = (places(words, "easy") for words in pages)
    across, down = ({round(getattr(label, axis)) for label in six} for axis in "xy")
    assert (len(across), len(down)) == ((3, 2) if landscape else (2, 3))
    width, height = PAPERS["A4"][::-1] if landscape else PAPERS["A4"]
    (alone,) = one
    assert abs(alone.x - width / 2) < 10 and alone.y > height / 5


def test_squares_are_large_enough_and_answers_start_a_new_leaf(page):
    *puzzles, blank, nine, sixteen, largest = printed(page, sheet(map(full, (9, 16, 25))))
    assert places(blank, "blank,") and places(nine, "answers")
    for words, least in zip(puzzles, (9, 11, 7), strict=True):
        assert square_size(words) >= least
    assert min(map(square_size, (nine, sixteen, largest))) >= 5


@in_one_browser
@pytest.mark.parametrize(
    ("per_page", "title", "paper", "landscape"),
    [
        (1, "Week 1", "Letter", True),
        (2, "long title " * 18, "Letter", False),
        (4, "W" * 200, "A5", True),
        (6, "line\n" * 30, "Letter", False),
    ],
    ids=range(4),
)
def test_every_page_prints_as_one(page, per_page, title, paper, landscape):
    html = sheet(easy(per_page + 1), per_page=per_page, title=title)
    pages = printed(page, html, paper=paper, landscape=landscape)
    assert [len(places(words, "Put")) for words in pages] == [per_page, 1, 0]


def test_long_words_under_one_grid_leave_its_neighbour_level(page):
    records = [{"puzzle": EASY, "credit": "word " * 20}, {"puzzle": EASY}] * 3
    words, *_ = printed(page, sheet(norvig.read(io.StringIO(json.dumps(records))), per_page=6))
    labels, sevens = places(words, "easy"), places(words, "7")
    heights = Counter(round(word.y, 1) for word in labels + sevens)
    assert len(labels) == 6 and set(heights.values()) == {2} and places(words, "Page")


def test_on_a_phone_the_page_flows_to_the_width_and_shows_text_as_typed(page):
    title = "Week  1\n" + "W" * 200
    page.open(sheet(easy(4), title=title), PHONE)
    assert page.text("h1") == title
    assert page.each("html", "it.scrollWidth <= it.clientWidth") == [True]
    assert page.box("svg")["width"] > 340
    assert page.box(".blank")["height"] == 0
