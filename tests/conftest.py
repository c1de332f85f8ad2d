import io
import os
import shutil
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from norvig import engines
from norvig.cli import main

settings.register_profile("norvig", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("norvig")

# A shell's background job ignores Ctrl-C, as do its children. The tests that send one would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process: `cli("solve", "-", stdin=text)` gives an Outcome."""

    def run(*words, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit:  # from --help
            status = exit.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def collections():
    """The folder of public collections, which are not ours to bundle."""
    if not os.environ.get("NORVIG_COLLECTIONS"):
        pytest.skip("NORVIG_COLLECTIONS does not name a folder of public collections")
    return Path(os.environ["NORVIG_COLLECTIONS"]).resolve()


@pytest.fixture(params=engines.NAMES[1:])
def engine(request):
    """The name of each engine in turn."""
    if not engines.is_installed(request.param):
        pytest.skip(f"the {request.param} engine is not installed")
    return request.param


@pytest.fixture
def without_extras(monkeypatch):
    """As if neither the kernel nor python-sat had been installed."""

    def forget():
        for cached in (engines.choose, engines.load, engines.is_installed):
            cached.cache_clear()

    for name in ("native", "sat"):
        monkeypatch.setitem(sys.modules, f"norvig.engines.{name}", None)
    forget()
    yield
    forget()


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
