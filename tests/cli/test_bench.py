import csv
import json
import re
import shlex
import sys

import pytest
from samples import EASY, HARD, HARD_SOLUTION

import norvig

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
    monkeypatch.setattr("norvig.timing.race.RUNS", 1)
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


OURS = f"{shlex.quote(sys.executable)} -m norvig solve"


def test_every_solver_that_was_named_is_in_the_one_table(cli, tmp_path):
    words = ["--strategy", "essay", "--engine", "python", "--repeat", 1, "-o", tmp_path / "t.md"]
    others = ["--against", f"a|b={OURS}", "--against", f"_two=LC_ALL=C {OURS}"]
    status, _, err = cli("bench", "-", *words, *others, stdin=PUZZLES)
    header, _, *rows = (tmp_path / "t.md").read_text().splitlines()
    cells = [[cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in rows]
    assert [row[1] for row in cells] == ["norvig essay", "norvig python", r"a\|b", r"\_two"]
    assert {len(row) for row in cells} == {8} and "time / norvig essay" in header
    assert status == 0 and "start-up decides" in err and "--shuffle" in err


def test_our_side_of_a_race_is_the_strategy_itself(cli):
    words = ["--strategy", "backtrack", "--timeout", 0.001, "--repeat", 1, "--format", "json"]
    pair = json.loads(cli("bench", HARD, *words, "--against", f"echo {HARD_SOLUTION}").out)[-1]
    assert (pair["solver"], pair["solved"], pair["against_solved"]) == ("norvig backtrack", 0, 1)


def test_a_latex_file_holds_the_table_alone(cli, tmp_path):
    (tmp_path / "[a]_b|c%.txt").write_text(PUZZLES)
    err = cli("bench", tmp_path / "[a]_b|c%.txt", "--repeat", 2, "-o", tmp_path / "t.tex").err
    text = (tmp_path / "t.tex").read_text()
    assert text.startswith(r"\begin{tabular}") and text.count("tabular") == 2
    assert r" {[}a]\_b\textbar{}c\%.txt" in text and r"$\pm$" in text and text.isascii()
    assert f"norvig {norvig.__version__}; vector path" in err and sys.version.split()[0] in err
    assert "not a real" not in err


def test_each_has_a_row_for_every_puzzle(cli):
    out = cli(
        "bench", "-", "--each", "--engine", "python", "--format", "csv", stdin=f"{EASY}\n" * 101
    ).out
    header, *rows = csv.reader(out.splitlines())
    assert header == ["source", "engine", "seconds", "guesses", "verdict"]
    assert [row[0] for row in rows] == [f"stdin:{n}" for n in range(1, 102)]


def test_unsolved_puzzles_are_named(cli):
    status, _, err = cli("bench", "classics", "--engine", "python")
    assert status == 1 and "classics:4: python: no clues clash, but there is no solution" in err


def test_no_solution_is_an_answer_among_random_grids(cli):
    words = ["bench", "--random", 150, "--seed", 1, "--engine", "auto", "--format", "json"]
    status, out, _ = cli(*words, "--each")
    assert status == 0 and {row["verdict"] for row in json.loads(out)} == {"solved", "unsolvable"}
    assert [(row["puzzles"], row["solved"]) for row in json.loads(cli(*words).out)] == [(150, 150)]


def test_it_is_an_answer_in_a_race_too(cli):
    words = "--random", 150, "--seed", 1, "--engine", "auto", "--repeat", 1, "--format", "json"
    pair = json.loads(cli("bench", *words, "--against", f"{OURS} --first | head -149").out)[-1]
    assert (pair["solved"], pair["against_solved"]) == (150, 149)


def test_a_plot_that_needs_tex_is_refused_before_the_run(cli, monkeypatch, tmp_path):
    pytest.importorskip("matplotlib")
    monkeypatch.setenv("PATH", "")
    status, out, err = cli("bench", HARD, "--plot", tmp_path / "x.pgf")
    assert (status, out) == (2, "") and "cannot be drawn here" in err


@pytest.mark.parametrize(
    "body, words",
    [
        ("return [('A2', '1')]", ["mine", "A2", "1"]),
        ("return [('A2', 9)]", ["mine", "return"]),
        ("return [('A2', '97')]", ["mine", "return"]),
        ("return 1 / 0", ["student.py", "ZeroDivisionError"]),
    ],
)
def test_a_students_mistake_is_marked_and_blamed(cli, tmp_path, body, words):
    (tmp_path / "student.py").write_text(
        "from norvig.solver import Solver\n"
        "class Mine(Solver):\n"
        "    def rules(self): return [*super().rules(), self.mine]\n"
        f"    def mine(self, values, square, lost): {body}\n"
    )
    status, out, err = cli("bench", HARD, "--strategy", f"{tmp_path}/student.py:Mine")
    assert status == 1 and "unsound" in out and " ms" not in out and " us" not in out
    assert all(word in err for word in words), err


def test_a_choice_that_never_ends_is_blamed_and_not_just_timed_out(cli, tmp_path):
    (tmp_path / "student.py").write_text(
        "from norvig.solver import Solver\n"
        "class Mine(Solver):\n"
        "    def choose(self, values): return [('A1', values['A1'])]\n"
    )
    words = "--strategy", f"{tmp_path}/student.py:Mine", "--timeout", 0.3
    status, out, err = cli("bench", HARD, *words)
    assert status == 1 and "unsound" in out and "choose" in err


def test_a_rate_of_single_puzzles_agrees_with_their_mean(cli):
    words = "--sample", 20, "--engine", "python", "--format", "json"
    [row] = json.loads(cli("bench", "easy", *words).out)
    assert row["rate"] * row["mean"] == pytest.approx(1)


def test_the_advice_for_a_short_list_can_be_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("norvig.timing.race.RUNS", 1)
    (tmp_path / "my lists").mkdir()
    (tmp_path / "my lists" / "a.txt").write_text(f"{HARD}\n")
    err = cli("bench", "my lists/a.txt", "--against", f"echo {HARD_SOLUTION}").err
    assert cli(*shlex.split(re.search("norvig (convert .*)", err)[1])).status == 0
    assert len((tmp_path / "longer.txt").read_text().split()) >= 10
