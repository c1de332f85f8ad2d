"""Loading a strategy from a file."""

import sys

import pytest

from norvig.solver import Solver
from norvig.study import STRATEGIES, load_strategy, user_code

SOURCE = """\
from __future__ import annotations
from dataclasses import dataclass
from norvig.solver import Solver
from beside import NUMBER

@dataclass
class Cage:
    total: int

class Mine(Solver):
    number = NUMBER

if __name__ == "__main__":
    raise SystemExit("run as a script")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "random.py").write_text(SOURCE, encoding="utf-8-sig")
    (tmp_path / "beside.py").write_text("NUMBER = 7")
    return tmp_path


def test_a_name_or_a_file_gives_a_class():
    assert load_strategy("essay") is STRATEGIES["essay"]
    mine = load_strategy("random.py:Mine")
    assert (mine.__bases__, mine.number) == ((Solver,), 7)
    assert hasattr(sys.modules["random"], "shuffle")


def test_any_name_can_be_loaded():
    assert user_code.load("beside.py:NUMBER") == 7


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone.py:Mine", "gone.py: No such file or directory"),
        ("random.py:Mien", "random.py has no Mien; it defines Cage, Mine"),
        ("random.py:Cage", "random.py:Cage is not a subclass of norvig.solver.Solver"),
        ("random.py", "unknown strategy 'random.py': give FILE.py:Class, or backtrack, forward"),
    ],
)
def test_what_is_missing_gets_one_line(name, message):
    with pytest.raises(ValueError) as caught:
        load_strategy(name)
    assert str(caught.value).startswith(message)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("class Mine(Solver)", "SyntaxError"),
        ("class Mine(Solver): pass", "NameError"),
        ("import nothing_of_that_name", "ModuleNotFoundError"),
        ("json.loads('{')", "JSONDecodeError"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_an_error_at_import_shows_the_users_line(folder, line, error):
    (folder / "bad.py").write_text(f"import json\n{line}\n")
    with pytest.raises(ValueError, match=f"^bad.py:2: .*{error}") as caught:
        load_strategy("bad.py:Mine")
    assert str(caught.value).endswith(f", at `{line}`")
