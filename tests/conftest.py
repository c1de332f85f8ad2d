import io
import os
import signal
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import NamedTuple

import browsers
import pytest
from hypothesis import settings

from norvig import engines
from norvig.cli import main

settings.register_profile("norvig", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("norvig")

# A shell's background job ignores Ctrl-C, as do its children. The tests that send one would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """A test that needs a browser or a public collection is slow, without having to say so."""
    for item in items:
        if {"collections", "browser_named"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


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
        for cached in (engines.load, engines.is_installed):
            cached.cache_clear()

    for name in ("native", "sat"):
        monkeypatch.setitem(sys.modules, f"norvig.engines.{name}", None)
    forget()
    yield
    forget()


@pytest.fixture(scope="session")
def browser_named(tmp_path_factory):
    """Starts each browser once, when it is first wanted."""
    with ExitStack() as stack:

        @cache
        def start(name):
            return stack.enter_context(browsers.started(name, tmp_path_factory.mktemp(name)))

        yield start


@pytest.fixture(params=browsers.NAMES)
def page(request, browser_named):
    """Each browser in turn, unless it is missing. The test fails if a script of the page does."""
    browser = browser_named(request.param)
    yield browser
    assert browser.run("return window.errors ?? []") == []
