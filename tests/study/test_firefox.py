"""The replay page in Firefox, where it differs most from Chromium: keys, focus and layout."""

import shutil

import pytest
from samples import HARD

import norvig

SPACE, RIGHT, DOWN, ENTER, SHIFT = " \ue014\ue015\ue007\ue008"  # WebDriver's codes


class Page:
    def __init__(self, driver, folder):
        self.driver = driver
        self.folder = folder

    def open(self, trace):
        path = self.folder / "replay.html"
        path.write_text(trace.html(), encoding="utf-8")
        self.driver.navigate(path.as_uri())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def press(self, *keys):
        """Each is one key, or several to hold down together."""
        actions = self.driver.actions.sequence("key", "keyboard")
        for chord in keys:
            for key in chord:
                actions.key_down(key)
            for key in reversed(chord):
                actions.key_up(key)
        actions.perform()

    def value(self, selector):
        return self.find(selector).get_property("value")


@pytest.fixture(scope="module")
def firefox():
    api = pytest.importorskip("marionette_driver.marionette", reason="it is not installed")
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        pytest.skip("firefox is not on PATH")
    driver = api.Marionette(bin=path, port=0, headless=True, gecko_log="-")
    driver.start_session()
    yield driver
    driver.quit()
    driver.cleanup()


@pytest.fixture
def page(firefox, tmp_path):
    return Page(firefox, tmp_path)


@pytest.fixture(scope="module")
def hard():
    return norvig.trace(HARD)


def test_keys_after_a_click_and_after_a_menu(page, hard):
    guesses = [step for step, event in enumerate(hard.events) if event.kind == "guess"]
    page.open(hard)
    page.find("#next-guess").click()
    page.press(SPACE)
    assert page.find("#play").text == "Pause"
    page.press(SPACE, "g", SHIFT + "g")
    assert page.value("#slider") == str(guesses[0])
    page.find("#speed").send_keys(DOWN)
    page.press("g", RIGHT)
    assert (page.value("#speed"), page.value("#slider")) == ("30", str(guesses[1] + 1))


def test_following_a_reason_keeps_the_focus(page, hard):
    page.open(hard)
    page.press("g")
    page.find("[data-square=A2]").click()
    page.find("#losses button").send_keys(ENTER)
    assert page.find("#losses :focus").text.startswith(page.find("#sentence").text)


def test_a_16x16_fits(page):
    page.driver.set_window_rect(width=1280, height=720)
    page.open(norvig.trace(next(norvig.read("16x16")), max_events=9))
    board = page.find("#board").rect
    assert 400 < board["y"] + board["height"] < page.driver.execute_script("return innerHeight")
