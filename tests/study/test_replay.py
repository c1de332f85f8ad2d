"""The replay page, as text and in headless Chromium."""

import shutil

import pytest

from norvig.geometry import Geometry
from norvig.puzzle import Puzzle
from norvig.solver import Contradiction, Solver
from norvig.study import trace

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
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("chromium is not on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A blank page. The test fails if it logs an error or asks the network for anything."""
    page = browser.new_page(offline=True)
    page.set_default_timeout(15_000)
    complaints = []
    for event in ("pageerror", "console", "request"):
        page.on(event, lambda complaint: complaints.append(complaint))
    yield page
    page.close()
    assert complaints == []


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
    [Geometry(4, regions="AAAB ACBB CCDB CDDD"), Geometry(variant="diagonal"), Geometry(25)],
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


def test_two_replays_in_a_notebook_keep_apart(page, hard):
    page.set_content(hard._repr_html_() * 2)
    first, second = (frame.content_frame for frame in page.locator("iframe").all())
    first.locator("#step").click()
    assert first.locator("#sentence").inner_text() == hard.events[1].text
    assert second.locator("#sentence").inner_text() == hard.events[0].text
