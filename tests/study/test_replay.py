"""The replay page, as text and in each browser."""

import re

import pytest
from browsers import LAPTOP, NAMES, PHONE, SMALL_PHONE, in_one_browser
from samples import ESCARGOT, HARD, INKALA

import norvig
from norvig import Geometry, Puzzle, trace
from norvig.solver import Contradiction, Solver
from norvig.text import alphabets

# A solved square is its digit alone; an open one has a slot for each, plain unless it is gone.
READ_SQUARE = """[
    it.dataset.square,
    [...it.querySelectorAll("span:not(.struck, .faded, .never)")]
        .map((slot) => slot.textContent).join("") || (it.children.length ? "" : it.textContent),
]"""
# Whether nothing hides the element, or cuts it off, at its top or at its bottom.
IN_SIGHT = """{
    const { left, right, top, bottom } = it.getBoundingClientRect();
    const x = (left + right) / 2;
    return [top + 3, bottom - 3].every((y) => it.contains(document.elementFromPoint(x, y)));
}"""

# The rectangle that an element's text takes up.
INK = """{
    const range = document.createRange();
    range.selectNodeContents(it);
    return range.getBoundingClientRect().toJSON();
}"""

pytestmark = pytest.mark.slow


class Wrong(Solver):
    """Its rule goes wrong only after some guesses."""

    def rules(self):
        return [*super().rules(), self.hasty]

    def hasty(self, values, square, lost):
        return [("A2", "1")] if values["G2"] == "8" else []


@pytest.fixture(scope="module")
def hard():
    return trace(HARD, solver="essay")


@pytest.fixture(scope="module")
def wrong():
    return trace(HARD, solver=Wrong)


def steps(result, kind):
    return [step for step, event in enumerate(result.events) if event.kind == kind]


def position(page):
    return page.each("#slider", "it.valueAsNumber")[0]


def set_value(page, selector, value):
    page.each(selector, f"(it.value = {value}, it.dispatchEvent(new Event('input')))")


def seek(page, step):
    set_value(page, "#slider", step)


def board(page):
    return dict(page.each("#board .square", READ_SQUARE))


def marked(page, name):
    return page.each(f"#board .{name}", "it.dataset.square")


def in_sight(page, selector):
    return page.each(selector, IN_SIGHT)[0]


def font_size(page, selector):
    return float(page.style(selector, "fontSize").removesuffix("px"))


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def test_the_page_is_one_file(hard):
    for reference in ("http:", "https:", " src=", " href=", "url(", "@import"):
        assert reference not in hard.html()


def test_markup_in_a_solvers_words_is_only_text():
    class Odd(Solver):
        def naked_single(self, values, square):
            raise Contradiction("</script><b>")

    assert trace(HARD, solver=Odd).html().count("</script>") == 2


# The board


@in_one_browser
def test_the_board_shows_the_solvers_candidates(page, hard):
    page.open(hard.html())
    solver = Solver()
    assert board(page) == hard.puzzle.candidates()
    seek(page, len(hard.events) - 1)
    assert board(page) == solver.solve(HARD)
    assert "solution" in page.text("#tree .current")
    seek(page, steps(hard, "guess")[0])
    assert board(page) == solver.parse_grid(HARD)

    backtrack = steps(hard, "backtrack")[0]
    seek(page, max(step for step in steps(hard, "guess") if step < backtrack))
    before = board(page)
    seek(page, backtrack - 1)
    assert board(page) != before
    seek(page, backtrack)
    assert board(page) == before


@in_one_browser
def test_a_step_marks_its_square_unit_cause_and_rivals(page, hard):
    page.open(hard.html())
    page.press("RIGHT")
    assert page.text("#sentence") == "A2 loses 4: its peer A1 is 4, in row A."
    assert (marked(page, "target"), marked(page, "cause")) == (["A2"], ["A1"])
    assert marked(page, "in-unit") == [f"A{column}" for column in range(1, 10)]
    page.press("g")
    assert "G2 and H7 have the fewest candidates" in page.text("#sentence")
    assert (marked(page, "target"), marked(page, "rival")) == (["G2"], ["H7"])


@pytest.mark.parametrize("puzzle", ["88" + "." * 79, ESCARGOT], ids=["clues", "forced"])
@in_one_browser
def test_a_clash_shows_the_digit_in_both_squares(page, puzzle):
    result = trace(puzzle)
    step, clash = next((n, e) for n, e in enumerate(result.events) if "are both" in e.text)
    page.open(result.html())
    seek(page, step)
    assert set(marked(page, "clash")) == {clash.square, *clash.because}
    assert page.each("#board .clash", "it.firstChild.textContent") == [clash.digit] * 2


@pytest.mark.parametrize(
    ("page", "name", "size"),
    [*((browser, "16x16", PHONE) for browser in NAMES), ("chromium", "25x25", LAPTOP)],
    indirect=["page"],
)
def test_a_large_grids_candidates_can_be_read(page, name, size):
    result = trace(next(norvig.read(name)), max_events=900)
    event = result.events[-2]
    page.open(result.html(), size)
    fitted = page.box("#board")
    assert in_sight(page, "#board")
    seek(page, len(result.events) - 2)
    assert page.text("#lens-name") == event.square
    left = page.each("#lens-digits span:not(.struck)", "it.textContent")
    assert "".join(left) == board(page)[event.square]
    assert font_size(page, "#lens-digits span") >= 16 and in_sight(page, "#lens")

    page.click("#zoom-in")
    page.press(*"++++")
    assert font_size(page, "#board .open span") >= 14 and in_sight(page, ".target[data-square]")
    seek(page, 1)
    assert in_sight(page, ".target[data-square]")
    page.press(*"-----")
    page.settle()
    assert page.box("#board")["width"] == fitted["width"] and in_sight(page, "#board")


@pytest.mark.parametrize("words", ["has no place left", "are both"])
@in_one_browser
def test_zoomed_in_all_of_a_contradiction_is_in_sight(page, words):
    result = trace(INKALA, solver="essay")
    step, event = next((n, e) for n, e in enumerate(result.events) if words in e.text)
    page.open(result.html(), PHONE)
    page.click("#zoom-in")
    page.press("+")
    zoomed = page.box("#board")["width"]
    seek(page, step)
    page.settle()
    squares = [event.square, *event.because] if event.square else marked(page, "in-unit")
    assert len(squares) > 1 and all(in_sight(page, f"[data-square={s}]") for s in squares)
    seek(page, 1)
    assert page.box("#board")["width"] == zoomed


@in_one_browser
def test_candidates_of_two_figures_stand_apart(page):
    puzzle = Puzzle(bytes(256), Geometry(16), alphabet=alphabets.decimal(16))
    page.open(trace(puzzle, max_events=1).html())
    page.press(*"+++")
    *_, left, right = page.each("[data-square=A1] span", INK)
    assert right["left"] - left["right"] > left["width"] / 4


def test_a_killers_candidates_keep_clear_of_its_totals(page):
    result = trace(Puzzle(bytes(81), Geometry(cages="24:A1+A2+B1/3:A3+A4")), max_events=9)
    page.open(result.html())
    assert "Killer" in page.text("h1") and "dashed cage" in page.text("#rules")
    page.press("RIGHT")
    assert marked(page, "in-unit") == ["A1", "A2", "B1"]
    total, slot = page.box(".cage text"), page.box("[data-square=A1] span")
    assert total["bottom"] - total["height"] / 5 <= slot["top"]  # figures have no descenders


# The controls


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
@in_one_browser
def test_controls_step_and_jump(page, hard, by):
    page.open(hard.html())
    guesses, backtracks = steps(hard, "guess"), steps(hard, "backtrack")
    for button, key, expected in [
        ("#step", "RIGHT", 1),
        ("#next-guess", "g", guesses[0]),
        ("#next-guess", "g", guesses[1]),
        ("#last-guess", "SHIFT g", guesses[0]),
        ("#next-backtrack", "b", backtracks[0]),
        ("#next-backtrack", "b", backtracks[1]),
        ("#last-backtrack", "SHIFT b", backtracks[0]),
        ("#back", "LEFT", backtracks[0] - 1),
    ]:
        page.click(button) if by == "mouse" else page.press(key)
        assert (position(page), page.text("#sentence")) == (expected, hard.events[expected].text)


@in_one_browser
def test_steps_stop_at_both_ends(page, hard):
    page.open(hard.html())
    page.press("END", "RIGHT", "g", "b", "w")
    assert position(page) == len(hard.events) - 1
    page.press("HOME", "LEFT")
    assert position(page) == 0
    assert page.box("#fault")["width"] == 0  # there is no wrong step to go to


def test_play_stops_at_the_first_wrong_step_and_then_runs_to_the_end(page, wrong):
    page.open(wrong.html())
    set_value(page, "#speed", 5000)
    for stop in (*steps(wrong, "fault"), *steps(wrong, "end")):
        page.click("#play")
        page.wait_for("document.getElementById('play').textContent === 'Play'")
        assert position(page) == stop


@in_one_browser
def test_every_way_to_the_first_wrong_step_leads_to_it(page, wrong):
    page.open(wrong.html())
    (fault,) = steps(wrong, "fault")
    assert wrong.events[fault].depth > 0 and in_sight(page, "#fault")
    for control in ("#fault", "#badge", "#tree .fault"):
        page.click(control)
        assert position(page) == fault
        page.press("LEFT")
    page.press("w")
    assert "A2 is 1 in the solution" in page.text("#sentence")
    assert page.text("[data-square=A2].target .struck") == "1"


def test_space_plays_after_a_click_but_presses_a_button_reached_by_tab(page, hard):
    page.open(hard.html())
    page.click("#next-guess")
    page.press("SPACE")
    assert page.text("#play") == "Pause"
    page.press("SPACE", "HOME", "TAB")
    page.focus("#next-guess")
    page.press("SPACE")
    assert (page.text("#play"), position(page)) == ("Play", steps(hard, "guess")[0])


def test_keys_work_after_choosing_a_speed(page, hard):
    page.open(hard.html())
    page.click("h1")  # WebKit lets a frame take the focus only after a click
    page.focus("#speed")
    page.press("DOWN", "g", "RIGHT")
    assert page.each("#speed", "it.value") == ["30"]
    assert position(page) == steps(hard, "guess")[0] + 1


@in_one_browser
def test_caps_lock_is_not_shift(page, hard):
    page.open(hard.html())
    page.each("body", "it.dispatchEvent(new KeyboardEvent('keydown', {key: 'G', bubbles: true}))")
    assert position(page) == steps(hard, "guess")[0]


def test_after_the_browsers_back_the_controls_agree_with_the_board(page, hard):
    page.driver.get(page.save(hard.html()))
    page.click("#slider")
    page.click("[data-square=B3]")
    page.driver.get(page.save("<p>Elsewhere"))
    page.driver.back()
    page.settle()
    assert page.text("#sentence") == hard.events[position(page)].text
    assert page.each("#inspected", "it.value") == ["".join(marked(page, "inspected"))]


# The panels


@in_one_browser
def test_a_removed_candidate_tells_why_it_went(page, hard):
    page.open(hard.html())
    page.press("g")
    page.click("[data-square=A2] [data-digit='2']")
    reason = "A2 loses 2: its peer D2 is 2, in column 2."
    assert reason in page.text("#losses .asked")
    assert page.text("#lens-name") == "A2"
    page.click("#losses .asked")
    assert page.text("#sentence") == reason


def test_the_deciding_reason_is_first_and_keeps_the_focus(page, hard):
    page.open(hard.html())
    page.press("g")
    page.click("[data-square=H3]")
    assert marked(page, "inspected") == ["H3"]
    rows = page.each("#losses button", "it.innerText")
    assert rows[0].startswith("H3 is 3, a hidden single")
    assert ["its peer" in row for row in rows] == [False] * 5 + [True] * 4
    page.focus("#losses button:nth-child(3)")
    page.press("ENTER")
    assert rows[2].startswith(page.text("#sentence"))
    assert page.run("return document.activeElement.innerText") == rows[2]


@in_one_browser
def test_the_tree_is_walked_by_mouse_and_keyboard(page, hard):
    page.open(hard.html())
    guesses = steps(hard, "guess")
    page.click("#row-3 .label")
    assert position(page) == guesses[2]
    assert len(page.each("#tree .on-path", "it.id")) == hard.events[guesses[2]].depth + 1
    page.press("DOWN", "UP", "UP")
    assert position(page) == guesses[1]
    assert page.each("#tree", "it.getAttribute('aria-activedescendant')") == ["row-2"]


@in_one_browser
def test_a_contradiction_in_the_tree_leads_to_its_own_step(page, hard):
    page.open(hard.html())
    seek(page, steps(hard, "contradiction")[0] - 1)
    page.click("#tree .current .failed")
    assert position(page) == steps(hard, "contradiction")[0]


@pytest.mark.parametrize("size", [(320, 568), PHONE], ids=str)
def test_on_a_phone_the_current_row_is_on_the_first_screen(page, wrong, size):
    page.open(wrong.html(), size)
    for step in (0, *steps(wrong, "guess")[-1:], *steps(wrong, "fault")):
        seek(page, step)
        page.settle()
        assert in_sight(page, "#tree .current .label") and in_sight(page, "#board")
        assert page.each("html", "[it.scrollTop, it.scrollWidth - it.clientWidth]") == [[0, 0]]


@pytest.fixture(scope="module")
def long_trace():
    return trace(HARD, solver="backtrack")


@in_one_browser
def test_a_long_trace_makes_a_small_page(page, long_trace):
    html = long_trace.html()
    assert len(long_trace.events) > 100_000 and len(html) < 2_000_000
    page.open(html)
    step = steps(long_trace, "guess")[-5]
    seek(page, step)
    assert page.each("#tree .current", "it.title") == [long_trace.events[step].text]
    assert len(page.each("*", "0")) < 2000


# The page as a whole


@in_one_browser
def test_two_replays_in_a_notebook_keep_apart(page, hard):
    page.driver.get(page.save(hard._repr_html_() * 2))
    page.driver.switch_to.frame(0)
    page.click("#step")
    assert page.text("#sentence") == hard.events[1].text
    assert page.run("return origin") == "null"  # it cannot reach out
    page.driver.switch_to.default_content()
    page.driver.switch_to.frame(1)
    assert page.text("#sentence") == hard.events[0].text


@in_one_browser
def test_each_outcome_has_its_own_look(page):
    looks = {}
    for words, result in {
        "Solved": trace(next(norvig.read("4x4"))),
        "several solutions": trace("." * 16),
        "No solution": trace("12.." + "..3." + "..4." + "...."),
        "Unfinished": trace(HARD, max_events=1),
    }.items():
        page.open(result.html())
        page.press("END")
        assert words in page.text("#badge")
        looks[words] = page.style("#sentence", "color")
    assert "capped at 1 event." in page.text("#sentence")
    assert list(looks.values()).count(looks["Solved"]) == 1
    assert looks["No solution"] != looks["Unfinished"]


def test_a_16x16_fits_a_laptop_and_holds_still(page):
    page.open(trace(next(norvig.read("16x16")), max_events=300).html())
    before = page.box("#board")
    page.press("END")
    assert page.box("#board") == before and before["width"] > 600
    assert all(in_sight(page, part) for part in ("#board", "#sentence", "#tree", "#keys"))


@pytest.mark.parametrize(
    ("page", "size"),
    [*((browser, SMALL_PHONE) for browser in NAMES), ("chromium", PHONE), ("chromium", (667, 375))],
    indirect=["page"],
    ids=str,
)
def test_on_a_phone_the_board_and_the_whole_reason_stay_in_sight(page, wrong, size):
    page.open(wrong.html(), size)
    for control in page.boxes("#stage button, select, #slider"):
        assert min(control["width"], control["height"]) >= 44
    page.each("#tree", "it.scrollIntoView({ block: 'end' })")
    page.click("#row-1 .label")
    assert position(page) == steps(wrong, "guess")[0]
    for key in ("RIGHT", "g", "w", "END"):
        assert all(in_sight(page, part) for part in ("nav", "#sentence", "#board")), key
        page.press(key)
        page.settle()
    assert page.each("html", "it.scrollWidth <= it.clientWidth") == [True]


@pytest.mark.parametrize(
    "geometry",
    [Geometry(4, regions="AAAB ACBB CCDB CDDD"), Geometry(variant="windoku")],
    ids=["jigsaw", "windoku"],
)
@in_one_browser
def test_any_geometry_is_drawn(page, geometry):
    cells = bytes([geometry.size]).ljust(geometry.size**2, b"\0")
    result = trace(Puzzle(cells, geometry), max_events=100)
    page.open(result.html(), SMALL_PHONE)
    seek(page, steps(result, "guess")[0])
    assert board(page) == Solver(geometry).parse_grid(result.puzzle)
    assert geometry.variant in page.text("h1").lower()


@in_one_browser
def test_rows_not_yet_reached_can_be_read_in_both_colour_schemes(page, hard):
    backgrounds = set()
    for scheme in ("all", "not all"):  # WebDriver cannot ask for a dark scheme
        page.open(hard.html().replace("(prefers-color-scheme: dark)", scheme))
        colours = page.style(".future .label", "color"), page.style("body", "backgroundColor")
        darker, lighter = sorted(map(luminance, colours))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5
        backgrounds.add(colours[1])
    assert len(backgrounds) == 2
