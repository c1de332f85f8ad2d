"""Chromium, Firefox and WebKit behind one small interface, by way of WebDriver."""

import base64
import os
import shutil
import subprocess
import warnings
from contextlib import contextmanager
from pathlib import Path

import pytest

NAMES = ("chromium", "firefox", "webkit")
WINDOW = (1400, 1000)  # room for the largest frame that a test asks for
LAPTOP, PHONE, SMALL_PHONE = (1280, 720), (390, 664), (360, 600)  # within the browser's own bars
PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4), "A5": (148, 210)}  # millimetres
# For a test of logic alone, which no engine could change.
in_one_browser = pytest.mark.parametrize("page", NAMES[:1], indirect=True)
KEEP_ERRORS = "<script>errors = []; onerror = (message) => errors.push(message)</script>"


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    return pytest.skip(f"{names[0]} is not on PATH")


@contextmanager
def display():
    """A screen of its own, since WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().decode().strip()
            yield {**os.environ, "DISPLAY": f":{number}", "GDK_BACKEND": "x11"}
        finally:
            server.terminate()


@contextmanager
def started(name, folder):
    """Each driver is given by its path, so that Selenium never tries to download one."""
    webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    if name == "chromium":
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium", "chromium-browser")
        options.add_argument("--headless")
        options.add_argument("--hide-scrollbars")  # as on a phone
        options.add_argument("--no-sandbox")  # it cannot start as root otherwise
        with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as driver:
            yield Browser(name, driver, folder)
    elif name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr", "firefox")
        options.add_argument("-headless")
        with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
            yield Browser(name, driver, folder)
    else:
        path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        with display() as environment:
            service = webdriver.WebKitGTKService(path, env=environment)
            with warnings.catch_warnings():  # Selenium warns of its own call
                warnings.simplefilter("ignore", DeprecationWarning)
                driver = webdriver.WebKitGTK(options, service)
            with driver:
                yield Browser(name, driver, folder, environment)


class Browser:
    def __init__(self, name, driver, folder, environment=None):
        self.name = name
        self.driver = driver
        self.folder = folder
        self.environment = environment
        self.saved = 0
        self.window = None
        self.resize(WINDOW)

    def resize(self, window):
        if window != self.window:
            self.window = window
            self.driver.set_window_size(*window)

    def save(self, html):
        self.saved += 1  # a new name, so that nothing comes from a cache
        path = self.folder / f"{self.saved}.html"
        path.write_text(html, encoding="utf-8")
        return path.as_uri()

    def open(self, html, size=LAPTOP):
        """Show the page in a frame of exactly this size: no real window is as small as a phone."""
        self.resize(WINDOW)
        address = self.save(html.replace("<head>", f"<head>{KEEP_ERRORS}", 1))
        style = f"position:fixed;inset:0;border:0;width:{size[0]}px;height:{size[1]}px"
        self.driver.get(self.save(f'<iframe src="{address}" style="{style}"></iframe>'))
        self.driver.switch_to.frame(0)
        self.run("focus()")
        self.settle()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def settle(self):
        """Wait until the page has been laid out and drawn."""
        script = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.driver.execute_async_script(script)

    def wait_for(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 20, 0.05).until(lambda _: self.run(f"return {condition}"))

    def each(self, selector, expression):
        """The value of a JavaScript expression for each element, which it calls `it`."""
        script = f"return [...document.querySelectorAll(arguments[0])].map((it) => {expression})"
        return self.run(script, selector)

    def text(self, selector):
        return self.each(selector, "it.innerText")[0]

    def style(self, selector, name):
        return self.each(selector, f"getComputedStyle(it).{name}")[0]

    def box(self, selector):
        return self.boxes(selector)[0]

    def boxes(self, selector):
        return self.each(selector, "it.getBoundingClientRect().toJSON()")

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def focus(self, selector):
        self.each(selector, "it.focus()")

    def press(self, *chords):
        """Each is a character or one of Selenium's names for a key: "g", "RIGHT", "SHIFT TAB"."""
        from selenium.webdriver import ActionChains, Keys

        actions = ActionChains(self.driver)
        for chord in chords:
            keys = [key if len(key) == 1 else getattr(Keys, key) for key in chord.split()]
            for key in keys:
                actions.key_down(key)
            for key in reversed(keys):
                actions.key_up(key)
        actions.perform()

    def pdf(self, html, paper="A4", landscape=False, window=WINDOW):
        """The page as it prints from a window of that size."""
        address = self.save(html)
        if self.name == "webkit":
            return self.webkit_pdf(address, paper, landscape, window)
        from selenium.webdriver.common.print_page_options import PrintOptions

        options = PrintOptions()
        options.page_width, options.page_height = (length / 10 for length in PAPERS[paper])
        options.orientation = "landscape" if landscape else "portrait"
        self.resize(window)
        self.driver.get(address)
        return base64.b64decode(self.driver.print_page(options))

    def webkit_pdf(self, address, paper, landscape, window):
        """WebKit's driver cannot print, but its GTK library can, from the system's own Python."""
        python, target = program("/usr/bin/python3"), self.folder / f"{self.saved}.pdf"
        script = Path(__file__).with_name("webkit_print.py")
        words = [python, "-I", script, address, target.as_uri(), *PAPERS[paper], landscape, *window]
        done = subprocess.run(
            list(map(str, words)), env=self.environment, capture_output=True, text=True, timeout=60
        )
        if "No module named 'gi'" in done.stderr or "not available" in done.stderr:
            pytest.skip("WebKit's Python bindings are not installed")
        assert done.returncode == 0, done.stderr
        return target.read_bytes()
