import csv
import json
import re
import shlex
import sys

import pytest
from samples import EASY, HARD, HARD_SOLUTION

import norvig
from norvig.timing import child, whole_process
from norvig.timing.collection import random_grids

PUZZLES = f"{HARD}\n{EASY}\n"


@pytest.fixture(params=dict.fromkeys([child.START_METHOD, "spawn"]))
def start_method(request, monkeypatch):
    """This system's way to start a child, and then that of macOS and Windows."""
    monkeypatch.setattr(child, "START_METHOD", request.param)


@pytest.mark.slow
def test_the_default_run_solves_everything(cli):
    status, out, _ = cli("bench", "--sample", 3, "--tablefmt", "github")
    assert status == 0 and out.startswith("| collection") and "slowest puzzles" in out


@pytest.mark.slow
def test_strategies_side_by_side(cli):
    words = ["bench", "-", "--strategy", "all", "--first", "--timeout", 0.05, "--format"]
    rows = json.loads(cli(*words, "json", stdin=PUZZLES).out)
    assert [row["engine"] for row in rows] == ["backtrack", "forward", "essay", "default", "twins"]
    assert rows[0]["timeouts"] >= 1
    assert len(list(csv.DictReader(cli(*words, "csv", stdin=PUZZLES).out.splitlines()))) == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    "command, solved",
    [
        (f"{shlex.quote(sys.executable)} -m norvig solve", 2),
        (f"echo {HARD_SOLUTION}", 1),
        ("cat", 0),
    ],
    ids=["right", "short", "wrong"],
)
def test_against_gives_a_speed_only_for_right_answers(cli, command, solved):
    words = "--against", command, "--repeat", 1, "--format", "json"
    status, out, err = cli("bench", "-", *words, stdin=PUZZLES)
    ours, theirs = json.loads(out)
    assert (ours["solved"], theirs["solved"]) == (2, solved) and ours.keys() == theirs.keys()
    assert (theirs["rate"] is not None) == (status == 0) == (solved == 2)
    assert (f"stdin:2: {command}: " in err) == (solved < 2)


@pytest.mark.slow
@pytest.mark.usefixtures("start_method")
def test_each_broken_entry_spoils_only_its_row(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    submissions = {
        "imports.py": ("import nothing_of_the_kind", "ModuleNotFoundError"),
        "syntax.py": ("def solve(:", "SyntaxError"),
        "exits.py": ("import sys; sys.exit('usage')", "SystemExit"),
        "raises.py": ("def solve(line): return [][0]", "IndexError"),
        "unnamed.py": ("def answer(line): pass", "it defines answer"),
        "prints.py": (f"def solve(line): print('hello'); return '{HARD_SOLUTION}'", "'hello'"),
    }
    words = ["--strategy", "missing.py:solve"]
    for name, (source, _) in submissions.items():
        (tmp_path / name).write_text(source)
        words += ["--strategy", f"{name}:solve"]
    status, out, err = cli("bench", HARD, *words, "--engine", "python", "--format", "json")
    assert status == 1 and [row["solved"] for row in json.loads(out)] == [0] * 6 + [1, 1]
    assert "missing.py: No such file" in err
    assert all(cause in err for _, cause in submissions.values()), err


@pytest.mark.slow
def test_a_command_that_fails_is_reported(cli):
    status, out, err = cli("bench", HARD, "--against", "echo broken >&2; exit 3", "--repeat", 1)
    assert status == 1 and "status 3: broken" in err and "failed" in out


@pytest.mark.slow
@pytest.mark.parametrize("holds_back", ["", "| tac | tac"])
def test_a_command_that_hangs_on_one_puzzle_still_gets_the_others(cli, holds_back):
    script = f"while read p; do [ $p = {EASY} ] && sleep 9; echo {HARD_SOLUTION}; done{holds_back}"
    words = "--against", script, "--timeout", 0.3, "--repeat", 1, "--format", "json"
    status, out, err = cli("bench", "-", *words, stdin=f"{HARD}\n{EASY}\n{HARD}\n")
    row = json.loads(out)[-1]
    assert (status, row["solved"], row["timeouts"]) == (1, 2, 1) and "stdin:2: " in err


@pytest.mark.slow
def test_a_command_that_only_holds_its_answers_back_is_given_time(cli):
    script = f"while read p; do sleep 0.1; echo {HARD_SOLUTION}; done | tac"
    words = "--against", script, "--timeout", 0.5, "--repeat", 1, "--format", "json"
    status, out, _ = cli("bench", "-", *words, stdin=f"{HARD}\n" * 8)
    assert (status, json.loads(out)[-1]["solved"]) == (0, 8)


def test_a_strategy_that_only_runs_out_of_time_fails_too(cli):
    assert cli("bench", HARD, "--strategy", "backtrack", "--timeout", 0.001).status == 1


@pytest.mark.slow
@pytest.mark.usefixtures("start_method")
def test_a_rule_that_loops_for_ever_is_a_timeout(cli, tmp_path):
    (tmp_path / "student.py").write_text(
        "from norvig.solver import Solver\n"
        "class Mine(Solver):\n"
        "    def hidden_single(self, values, square, lost):\n"
        "        while True: pass\n"
    )
    words = "--strategy", f"{tmp_path}/student.py:Mine", "--timeout", 0.1, "--format", "json"
    status, out, _ = cli("bench", HARD, *words)
    assert (status, json.loads(out)[0]["timeouts"]) == (1, 1)


@pytest.mark.slow
def test_each_times_a_command_in_a_process_for_every_puzzle(cli):
    words = "--against", f"mine=echo {HARD_SOLUTION}", "--each", "--repeat", 1
    out = cli("bench", "-", *words, stdin=PUZZLES).out
    assert re.search(r"stdin:1 +mine .* solved +\S{81}\n *stdin:2 +mine .* wrong", out)
    assert "start-up included" in out


@pytest.mark.slow
def test_a_baseline_must_be_for_the_same_work(cli, tmp_path):
    words, old = ["--engine", "python", "--repeat", 1], tmp_path / "old.json"
    cli("bench", HARD, *words, "-o", old)
    for others, message in [
        ([EASY], "for other puzzles"),
        ([HARD, "--first"], "differs in --first"),
        ([HARD, "-o", old], "also an input"),
    ]:
        status, out, err = cli("bench", *others, *words, "--baseline", old)
        assert (status, out) == (2, "") and message in err
    old.write_text(json.dumps([json.loads(old.read_text())[0] | {"cpu": "Z80"}]))
    status, _, err = cli("bench", HARD, *words, "--baseline", old, "--tolerance", 10**9)
    assert status == 0 and "another CPU, Z80" in err


@pytest.mark.slow
def test_a_plot(cli, tmp_path):
    pytest.importorskip("matplotlib")
    assert cli("bench", "-", "--plot", tmp_path / "times.png", stdin=PUZZLES).status == 0
    assert (tmp_path / "times.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_without_matplotlib_names_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    status, _, err = cli("bench", HARD, "--plot", "times.png")
    assert status == 2 and "'.[plot]'" in err


OURS = f"{shlex.quote(sys.executable)} -m norvig solve"


@pytest.mark.slow
def test_every_solver_that_was_named_is_in_the_one_table(cli, tmp_path):
    words = ["--strategy", "essay", "--engine", "python", "--repeat", 1, "-o", tmp_path / "t.md"]
    others = ["--against", f"a|b={OURS}", "--against", f"_two=LC_ALL=C {OURS}"]
    status, _, err = cli("bench", "-", *words, *others, stdin=PUZZLES)
    table, advice, note = (tmp_path / "t.md").read_text().split("\n\n")
    header, _, *rows = table.splitlines()
    cells = [[cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in rows]
    assert [row[1] for row in cells] == ["essay", "python", r"a\|b", r"\_two"]
    assert {len(row) for row in cells} == {6} and "relative" not in header
    assert "whole processes" in note
    assert all(row[4].startswith(("\\>", ">")) for row in cells)
    assert status == 0 and "start-up decides" in err and "start-up decides" in advice


@pytest.mark.slow
def test_beside_a_command_a_strategy_is_a_whole_process_too(cli):
    words = ["--strategy", "backtrack", "--timeout", 0.001, "--repeat", 1, "--format", "json"]
    ours, _ = json.loads(cli("bench", HARD, *words, "--against", f"echo {HARD_SOLUTION}").out)
    assert (ours["engine"], ours["timing"], ours["timeouts"]) == ("backtrack", "process", 1)


@pytest.mark.slow
def test_a_latex_file_holds_the_table_and_its_note(cli, tmp_path):
    (tmp_path / "[a]_b|c%.txt").write_text(PUZZLES)
    cli("bench", tmp_path / "[a]_b|c%.txt", "--repeat", 2, "-o", tmp_path / "t.tex")
    text = (tmp_path / "t.tex").read_text()
    assert text.startswith(r"\begin{tabular}") and text.count("tabular") == 2
    assert r" {[}a]\_b\textbar{}c\%.txt" in text and r"$\pm$" in text and text.isascii()
    assert f"norvig {norvig.__version__}; SIMD backend" in text and sys.version.split()[0] in text


@pytest.mark.slow
def test_a_bar_in_a_name_makes_no_column_in_asciidoc(cli, tmp_path):
    (tmp_path / "a|b").write_text(PUZZLES)
    assert r"a\|b" in cli("bench", tmp_path / "a|b", "--tablefmt", "asciidoc").out


@pytest.mark.slow
def test_each_has_a_row_for_every_puzzle(cli):
    out = cli(
        "bench", "-", "--each", "--engine", "python", "--format", "csv", stdin=f"{EASY}\n" * 101
    ).out
    header, *rows = csv.reader(out.splitlines())
    assert header == ["source", "engine", "seconds", "guesses", "verdict", "timing", "puzzle"]
    assert [row[0] for row in rows] == [f"stdin:{n}" for n in range(1, 102)]


@pytest.mark.slow
def test_unsolved_puzzles_are_named(cli):
    status, _, err = cli("bench", "classics", "--engine", "python")
    assert status == 1 and "classics:4: python: no clues clash, but there is no solution" in err


@pytest.mark.slow
def test_no_solution_is_an_answer_among_random_grids(cli):
    words = ["bench", "--random", 150, "--seed", 1, "--engine", "auto", "--format", "json"]
    status, out, _ = cli(*words, "--each")
    assert status == 0 and {row["verdict"] for row in json.loads(out)} == {"solved", "unsolvable"}
    assert [(row["puzzles"], row["solved"]) for row in json.loads(cli(*words).out)] == [(150, 150)]


@pytest.mark.slow
def test_it_is_an_answer_from_a_command_too(cli):
    words = "--random", 150, "--seed", 1, "--engine", "auto", "--repeat", 1, "--format", "json"
    rows = json.loads(cli("bench", *words, "--against", f"{OURS} --first | head -149").out)
    assert [row["solved"] for row in rows] == [150, 149]


@pytest.mark.slow
def test_a_plot_that_needs_tex_is_refused_before_the_run(cli, monkeypatch, tmp_path):
    pytest.importorskip("matplotlib")
    monkeypatch.setenv("PATH", "")
    status, out, err = cli("bench", HARD, "--plot", tmp_path / "x.pgf")
    assert (status, out) == (2, "") and "cannot be drawn here" in err


@pytest.mark.slow
@pytest.mark.parametrize(
    "body, words",
    [
        ("return [('A2', '1')]", ["mine", "A2", "1"]),
        ("return [('A2', 9)]", ["mine", "return"]),
        ("return [('A2', '97')]", ["mine", "return"]),
        ("return 1 / 0", ["student.py", "ZeroDivisionError"]),
    ],
)
@pytest.mark.usefixtures("start_method")
def test_a_students_mistake_is_marked_and_named(cli, tmp_path, body, words):
    (tmp_path / "student.py").write_text(
        "from norvig.solver import Solver\n"
        "class Mine(Solver):\n"
        "    def rules(self): return [*super().rules(), self.mine]\n"
        f"    def mine(self, values, square, lost): {body}\n"
    )
    status, out, err = cli("bench", HARD, "--strategy", f"{tmp_path}/student.py:Mine")
    assert status == 1 and "unsound" in out and " ms" not in out and " us" not in out
    assert all(word in err for word in words), err


@pytest.mark.slow
@pytest.mark.usefixtures("start_method")
def test_a_choice_that_never_ends_is_a_fault_and_not_just_timed_out(cli, tmp_path):
    (tmp_path / "student.py").write_text(
        "from norvig.solver import Solver\n"
        "class Mine(Solver):\n"
        "    def choose(self, values): return [('A1', values['A1'])]\n"
    )
    words = "--strategy", f"{tmp_path}/student.py:Mine", "--timeout", 1
    status, out, err = cli("bench", HARD, *words)
    assert status == 1 and "unsound" in out and "choose" in err


@pytest.mark.slow
def test_a_rate_of_single_puzzles_agrees_with_their_mean(cli):
    words = "--sample", 20, "--engine", "python", "--format", "json"
    [row] = json.loads(cli("bench", "easy", *words).out)
    assert row["rate"] * row["mean"] == pytest.approx(1)


@pytest.mark.slow
def test_the_advice_for_a_short_list_can_be_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my lists").mkdir()
    (tmp_path / "my lists" / "a.txt").write_text(f"{HARD}\n")
    out = cli(
        "bench",
        "my lists/a.txt",
        "--engine",
        "python",
        "--repeat",
        1,
        "--against",
        f"echo {HARD_SOLUTION}",
    ).out
    advice = re.search(r"norvig (convert .* --shuffle )(\d+)(.*)", out)
    assert int(advice[2]) >= 10
    assert cli(*shlex.split(f"{advice[1]}10{advice[3]}")).status == 0
    assert len((tmp_path / "longer.txt").read_text().split()) == 10


@pytest.mark.slow
def test_a_slow_command_gets_a_sample_of_a_long_list(cli, monkeypatch):
    monkeypatch.setattr(whole_process, "_LONGEST_RUN", 2)
    script = f"while read p; do sleep 0.003; echo {HARD_SOLUTION}; done"
    words = "--against", script, "--repeat", 1, "--format", "json"
    status, out, _ = cli("bench", "-", *words, stdin=f"{HARD}\n" * 1001)
    assert status == 0 and json.loads(out)[-1]["puzzles"] == 100


@pytest.mark.slow
def test_a_renamed_row_does_not_escape_the_gate(cli, tmp_path):
    words = [HARD, "--repeat", 1, "--engine", "python", "--strategy"]
    cli("bench", *words, "mine=essay", "-o", tmp_path / "old.json")
    status, _, err = cli("bench", *words, "essay", "--baseline", tmp_path / "old.json")
    assert status == 2 and "has mine, which is not in this run" in err


@pytest.mark.slow
def test_start_up_gives_no_ratio_in_any_format(cli, tmp_path):
    words = "bench", HARD, "--against", f"echo {HARD_SOLUTION}", "--repeat", 1, "-o"
    cli(*words, tmp_path / "t.json")
    rows = json.loads((tmp_path / "t.json").read_text())
    assert rows[0]["is_start_up_bound"] and [row["relative"] for row in rows] == [None, None]
    cli(*words, tmp_path / "t.tex", "--sample", 1)
    assert "times as long, with no -{}-sample" in (tmp_path / "t.tex").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ([], ["time for one puzzle"]),
        (["--plot-kind", "guesses"], ["guesses for one puzzle", "python"]),
        (["--plot-kind", "speed"], ["puzzles a second", "Medians of 3 runs"]),
        (
            ["--against", f"echo {HARD_SOLUTION}", "--repeat", 1],
            ["mostly start-up", "For the real"],
        ),
    ],
    ids=["times", "guesses", "speed", "beside a command"],
)
def test_each_kind_of_plot(cli, tmp_path, words, labels):
    matplotlib = pytest.importorskip("matplotlib")
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        assert cli("bench", HARD, *words, "--plot", tmp_path / "p.svg").status == 0
    text = " ".join(re.findall(">([^<]*)</text>", (tmp_path / "p.svg").read_text()))
    assert all(label in text for label in labels), text


@pytest.mark.slow
def test_the_slow_random_grids_can_be_got_back(cli):
    words = "bench", "--random", 5, "--seed", 1, "--engine", "auto"
    grids = list(map(str, random_grids(5, 1)))
    rows = csv.DictReader(cli(*words, "--each", "--format", "csv").out.splitlines())
    assert [row["puzzle"] for row in rows] == grids
    assert set(grids) <= set(cli(*words, "--each").out.split())
    assert len(set(grids) & set(cli(*words).out.split())) == 3


def sped_up(path, engine):
    rows = json.loads(path.read_text())
    for row in rows:
        row["rate"] *= 1000 if row["engine"] == engine else 0.001
    path.with_name("fast.json").write_text(json.dumps(rows))
    return path.with_name("fast.json")


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", [[], ["--against", f"mine=echo {HARD_SOLUTION}"]], ids=["no solver", "a command"]
)
def test_a_yardstick_never_fails_the_gate(cli, tmp_path, words):
    words, old = ["bench", HARD, "--repeat", 1, *words], tmp_path / "old.json"
    cli(*words, "-o", old)
    for row in json.loads(old.read_text()):
        status = cli(*words, "--baseline", sped_up(old, row["engine"])).status
        assert status == (0 if row["is_yardstick"] else 1)
    assert status == 1  # the last row is gated


@pytest.mark.slow
def test_a_yardstick_that_is_left_out_is_not_missed(cli, tmp_path):
    words = ["bench", HARD, "--repeat", 1, "--against", f"mine=echo {HARD_SOLUTION}"]
    cli(*words, "-o", tmp_path / "old.json")
    gate = "--baseline", sped_up(tmp_path / "old.json", "nobody")
    assert cli(*words, "--strategy", "essay", *gate).status == 0
