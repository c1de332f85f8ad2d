"""The sheet, as each browser prints and shows it."""

import io
from itertools import islice

import pytest
from browsers import PHONE, in_one_browser

import norvig


def sheet(number, **options):
    file = io.StringIO()
    norvig.write(islice(norvig.read("easy"), number), file, format="html", **options)
    return file.getvalue()


@in_one_browser
@pytest.mark.parametrize("landscape", [False, True], ids=["portrait", "landscape"])
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_every_page_prints_as_one(page, landscape, per_page):
    pypdf = pytest.importorskip("pypdf", reason="pypdf is not installed")
    pdf = page.pdf(sheet(per_page + 1, per_page=per_page), landscape=landscape)
    *puzzles, _ = (leaf.extract_text() for leaf in pypdf.PdfReader(io.BytesIO(pdf)).pages)
    assert [text.count("Put 1 to 9") for text in puzzles] == [per_page, 1]


def test_on_a_phone_the_page_flows_to_the_width(page):
    page.open(sheet(4, title="W" * 200), PHONE)
    assert page.each("html", "it.scrollWidth <= it.clientWidth") == [True]
    assert page.box("svg")["width"] > 340
