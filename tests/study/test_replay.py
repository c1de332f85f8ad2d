"""The replay page, as text and in headless Chromium."""

import re

import pytest

import norvig
from norvig.geometry import Geometry
from norvig.puzzle import Puzzle
from norvig.solver import Contradiction, Solver
from norvig.study import trace

PHONE = {"width": 390, "height": 844}
HARD = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"

# A solved square is its digit alone; an open one has a slot for each, plain unless it is gone.
READ_BOARD = """squares => Object.fromEntries(squares.map(square => [
    square.dataset.square,
    square.children.length
        ? [...square.querySelectorAll("span:not(.struck, .faded, .never)")]
            .map(slot => slot.textContent).join("")
        : square.textContent,
]))"""


@pytest.fixture(scope="module")
def hard():
    return trace(HARD, solver="essay")


def steps(result, kind):
    return [step for step, event in enumerate(result.events) if event.kind == kind]


def position(page):
    return int(page.input_value("#slider"))


def seek(page, step):
    page.fill("#slider", str(step))


def board(page):
    return page.eval_on_selector_all("#board .square", READ_BOARD)


def marked(page, name):
    return page.eval_on_selector_all(f"#board .{name}", "all => all.map(s => s.dataset.square)")


def in_sight(page, selector):
    """Whether the whole element is within the window."""
    box, window = page.locator(selector).bounding_box(), page.viewport_size
    return all(
        box[start] >= 0 and box[start] + box[length] <= window[length]
        for start, length in [("x", "width"), ("y", "height")]
    )


def style(page, selector, name):
    return page.locator(selector).first.evaluate(f"element => getComputedStyle(element).{name}")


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


def test_the_board_shows_the_solvers_candidates(page, hard):
    page.set_content(hard.html())
    solver = Solver()
    assert board(page) == hard.puzzle.candidates()
    seek(page, len(hard.events) - 1)
    assert board(page) == next(solver.search(solver.parse_grid(HARD)))
    assert "solution" in page.inner_text("#tree .current")
    seek(page, steps(hard, "guess")[0])
    assert board(page) == solver.parse_grid(HARD)


def test_a_backtrack_restores_the_grid(page, hard):
    page.set_content(hard.html())
    backtrack = steps(hard, "backtrack")[0]
    seek(page, max(step for step in steps(hard, "guess") if step < backtrack))
    before = board(page)
    seek(page, backtrack - 1)
    assert board(page) != before
    seek(page, backtrack)
    assert board(page) == before


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_controls_step_and_jump(page, hard, by):
    page.set_content(hard.html())
    guesses, backtracks = steps(hard, "guess"), steps(hard, "backtrack")
    for button, key, expected in [
        ("#step", "ArrowRight", 1),
        ("#next-guess", "g", guesses[0]),
        ("#next-guess", "g", guesses[1]),
        ("#last-guess", "Shift+G", guesses[0]),
        ("#next-backtrack", "b", backtracks[0]),
        ("#next-backtrack", "b", backtracks[1]),
        ("#last-backtrack", "Shift+B", backtracks[0]),
        ("#back", "ArrowLeft", backtracks[0] - 1),
    ]:
        page.click(button) if by == "mouse" else page.keyboard.press(key)
        assert position(page) == expected
        assert page.inner_text("#sentence") == hard.events[expected].text


def test_steps_stop_at_both_ends(page, hard):
    page.set_content(hard.html())
    for keys, expected in [("End ArrowRight g b", len(hard.events) - 1), ("Home ArrowLeft", 0)]:
        for key in keys.split():
            page.keyboard.press(key)
        assert page.inner_text("#sentence") == hard.events[expected].text


def test_play_runs_to_the_end_and_space_pauses(page, hard):
    page.set_content(hard.html())
    page.click("#play")
    page.locator("body[data-kind=eliminate]").wait_for()
    page.keyboard.press("Space")
    assert page.inner_text("#play") == "Play"
    assert 0 < position(page) < len(hard.events) - 1
    page.select_option("#speed", "5000")
    page.click("#play")
    page.locator("body[data-kind=end]").wait_for()
    assert page.inner_text("#play") == "Play"


def test_the_square_its_unit_and_the_cause_are_marked(page, hard):
    page.set_content(hard.html())
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#sentence") == "A2 loses 4: its peer A1 is 4, in row A."
    assert (marked(page, "target"), marked(page, "cause")) == (["A2"], ["A1"])
    assert marked(page, "in-unit") == [f"A{column}" for column in range(1, 10)]


def test_a_removed_candidate_tells_why_it_went(page, hard):
    page.set_content(hard.html())
    seek(page, steps(hard, "guess")[0])
    page.click("[data-square=A2] [data-digit='2']")
    reason = "A2 loses 2: its peer D2 is 2, in column 2."
    assert reason in page.inner_text("#losses .asked")
    page.click("#losses .asked")
    assert page.inner_text("#sentence") == reason


def test_a_row_of_the_tree_leads_to_its_guess(page, hard):
    page.set_content(hard.html())
    step = steps(hard, "guess")[2]
    page.get_by_title(hard.events[step].text).first.click()
    assert position(page) == step
    assert page.locator("#tree .on-path").count() == hard.events[step].depth + 1


@pytest.mark.parametrize(
    "geometry",
    [Geometry(4, regions="AAAB ACBB CCDB CDDD"), Geometry(variant="diagonal"), Geometry(16)],
    ids=repr,
)
def test_any_geometry_fits_a_phone(page, geometry):
    cells = bytes([geometry.size]).ljust(geometry.size**2, b"\0")
    result = trace(Puzzle(cells, geometry), max_events=100)
    page.set_viewport_size({"width": 360, "height": 640})
    page.set_content(result.html())
    seek(page, steps(result, "guess")[0])
    assert board(page) == Solver(geometry).parse_grid(result.puzzle)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_page_follows_the_colour_scheme(page, hard):
    page.set_content(hard.html())
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_a_long_trace_makes_a_small_page(page):
    result = trace(HARD, solver="backtrack")
    assert len(result.events) > 100_000
    page.set_content(result.html())
    step = steps(result, "guess")[-5]
    seek(page, step)
    assert page.inner_text("#sentence") == result.events[step].text
    assert page.get_attribute("#tree .current", "title") == result.events[step].text
    assert page.locator("*").count() < 2000
    assert len(result.html()) < 2_000_000


def test_two_replays_in_a_notebook_keep_apart(page, hard):
    page.set_content(hard._repr_html_() * 2)
    first, second = (frame.content_frame for frame in page.locator("iframe").all())
    first.locator("#step").click()
    assert first.locator("#sentence").inner_text() == hard.events[1].text
    assert second.locator("#sentence").inner_text() == hard.events[0].text
    assert first.locator("body").evaluate("() => frameElement") is None  # it cannot reach out


def test_space_plays_after_a_click_but_presses_a_button_reached_by_tab(page, hard):
    page.set_content(hard.html())
    page.click("#next-guess")
    page.keyboard.press("Space")
    assert page.inner_text("#play") == "Pause"
    for key in ("Space", "Home", "Tab", "Shift+Tab", "Space"):
        page.keyboard.press(key)
    assert (page.inner_text("#play"), position(page)) == ("Play", steps(hard, "guess")[0])


def test_keys_work_after_choosing_a_speed_and_with_caps_lock(page, hard):
    page.set_content(hard.html())
    page.focus("#speed")
    for key in ("ArrowDown", "G", "ArrowRight"):
        page.keyboard.press(key)
    assert (page.input_value("#speed"), position(page)) == ("30", steps(hard, "guess")[0] + 1)


def test_after_the_browsers_back_the_controls_agree_with_the_board(browser, hard, tmp_path):
    (tmp_path / "replay.html").write_text(hard.html(), encoding="utf-8")
    with browser.new_page() as page:
        page.goto((tmp_path / "replay.html").as_uri())
        page.click("#slider")
        page.focus("#inspected")
        page.keyboard.press("B")
        page.goto("about:blank")
        page.go_back()
        assert page.inner_text("#sentence") == hard.events[position(page)].text
        assert page.input_value("#inspected") == "".join(marked(page, "inspected"))


def test_the_rivals_of_a_guess_are_marked(page, hard):
    page.set_content(hard.html())
    page.keyboard.press("g")
    assert "G2 and H7 have the fewest candidates" in page.inner_text("#sentence")
    assert (marked(page, "target"), marked(page, "rival")) == (["G2"], ["H7"])


@pytest.mark.parametrize(
    ("puzzle", "key", "digit"), [("88" + "." * 79, "End", "8"), ("1" + "." * 80, "b", "1")]
)
def test_a_clash_shows_both_squares(page, puzzle, key, digit):
    page.set_content(trace(puzzle, solver="backtrack", max_events=50).html())
    page.keyboard.press(key)
    page.keyboard.press("ArrowLeft")
    assert marked(page, "clash") == ["A1", "A2"]
    assert board(page)["A1"] == board(page)["A2"] == digit


def test_a_16x16_fits_a_laptop_and_holds_still(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.set_content(trace(next(norvig.read("16x16")), max_events=300).html())
    page.wait_for_function("() => document.getElementById('board').offsetWidth > 600")
    before = page.locator("#board").bounding_box()
    page.keyboard.press("End")
    assert page.locator("#board").bounding_box() == before
    assert all(in_sight(page, part) for part in ("#board", "#sentence", "#tree", "#keys"))


def test_the_tree_is_walked_by_keyboard(page, hard):
    page.set_content(hard.html())
    page.focus("#tree")
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    assert position(page) == steps(hard, "guess")[1]
    current = page.get_attribute("#tree .current", "id")
    assert page.get_attribute("#tree", "aria-activedescendant") == current


def test_the_footer_lists_every_key(page, hard):
    page.set_content(hard.html())
    keys = "← → Space Home End ↑ ↓ G B Shift+G Shift+B"
    assert " ".join(page.locator("#keys kbd").all_inner_texts()) == keys


def test_the_deciding_reason_is_first_and_keeps_the_focus(page, hard):
    page.set_content(hard.html())
    page.keyboard.press("g")
    page.click("[data-square=H3]")
    assert marked(page, "inspected") == ["H3"]
    rows = page.locator("#losses button")
    assert rows.first.inner_text().startswith("H3 is 3, a hidden single")
    assert ["its peer" in row for row in rows.all_inner_texts()] == [False] * 5 + [True] * 4
    reason = rows.nth(2).inner_text()
    rows.nth(2).press("Enter")
    assert reason.startswith(page.inner_text("#sentence"))
    assert page.inner_text("#losses :focus") == reason


def test_each_outcome_has_its_own_look(page):
    looks = {}
    for words, result in {
        "Solved": trace(next(norvig.read("4x4"))),
        "several solutions": trace("." * 16),
        "No solution": trace("12.." + "..3." + "..4." + "...."),
        "Unfinished": trace(HARD, max_events=9),
    }.items():
        page.set_content(result.html())
        page.keyboard.press("End")
        assert words in page.inner_text("#badge")
        looks[words] = style(page, "#sentence", "color")
    assert list(looks.values()).count(looks["Solved"]) == 1
    assert looks["No solution"] != looks["Unfinished"]


def test_the_badge_leads_to_the_first_wrong_step(page):
    class Wrong(Solver):
        def rules(self):
            return [lambda *_: [("A2", "1")]]

    page.set_content(trace(HARD, solver=Wrong).html())
    page.click("#badge")
    assert "A2 is 1 in the solution" in page.inner_text("#sentence")
    assert page.inner_text("[data-square=A2].target .struck") == "1"
    assert "first wrong step" in page.inner_text("#tree .current")


def test_a_phone_has_large_buttons_that_stay_in_sight(page, hard):
    page.set_viewport_size(PHONE)
    page.set_content(hard.html())
    for control in page.locator("nav button, select, #slider").all():
        assert min(control.bounding_box()[length] for length in ("width", "height")) >= 44
    page.click("#row-3")
    page.evaluate("scrollTo(0, 9999)")
    assert position(page) == steps(hard, "guess")[2]
    assert in_sight(page, "#sentence") and in_sight(page, "nav")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_rows_not_yet_reached_can_be_read(page, hard, scheme):
    page.emulate_media(color_scheme=scheme)
    page.set_content(hard.html())
    colours = style(page, ".future .label", "color"), style(page, "body", "backgroundColor")
    darker, lighter = sorted(map(luminance, colours))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5
    assert style(page, ".future .label", "opacity") == "1"
