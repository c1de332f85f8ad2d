import csv
import json
import shlex
import sys

import pytest
from samples import EASY, HARD, HARD_SOLUTION

PUZZLES = f"{HARD}\n{EASY}\n"


def test_the_default_run_solves_everything(cli):
    status, out, _ = cli("bench", "--sample", 3, "--tablefmt", "github")
    assert status == 0 and out.startswith("| collection") and "slowest puzzles" in out


def test_strategies_side_by_side(cli):
    words = ["bench", "-", "--strategy", "all", "--first", "--timeout", 0.05, "--format"]
    rows = json.loads(cli(*words, "json", stdin=PUZZLES).out)
    assert [row["engine"] for row in rows] == ["backtrack", "forward", "essay", "default", "twins"]
    assert rows[0]["timeouts"] >= 1
    assert len(list(csv.DictReader(cli(*words, "csv", stdin=PUZZLES).out.splitlines()))) == 5


@pytest.mark.parametrize(
    "command, solved",
    [
        (f"{shlex.quote(sys.executable)} -m norvig solve", 2),
        (f"echo {HARD_SOLUTION}", 1),
        ("cat", 0),
    ],
    ids=["right", "short", "wrong"],
)
def test_against_gives_a_ratio_only_for_right_answers(cli, monkeypatch, command, solved):
    monkeypatch.setattr("norvig.timing.duel.ROUNDS", 1)
    status, out, _ = cli("bench", "-", "--against", command, "--format", "json", stdin=PUZZLES)
    duel = json.loads(out)[-1]
    assert (duel["solved"], duel["against_solved"]) == (2, solved)
    assert (duel["ratio"] is not None) == (status == 0) == (solved == 2)


def test_a_command_that_fails_is_reported(cli):
    status, _, err = cli("bench", HARD, "--against", "echo broken >&2; exit 3")
    assert status == 2 and "status 3: broken" in err


def test_a_plot(cli, tmp_path):
    pytest.importorskip("matplotlib")
    assert cli("bench", "-", "--plot", tmp_path / "times.png", stdin=PUZZLES).status == 0
    assert (tmp_path / "times.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_without_matplotlib_names_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    status, _, err = cli("bench", HARD, "--plot", "times.png")
    assert status == 2 and "'.[plot]'" in err
