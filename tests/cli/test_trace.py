import json
import shlex
import sys

import pytest

import norvig

HARD = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
SMALL = "1..2............"


def test_text_is_the_librarys_under_a_heading(cli):
    expected = f"# argument:1: strategy=essay\n{norvig.trace(HARD, solver='essay')}\n"
    assert cli("trace", HARD, "--strategy", "essay") == (0, expected, "")


def test_verbose_adds_eliminations_in_the_stated_geometry(cli):
    out = cli("trace", SMALL, "-v", "--variant", "diagonal").out
    assert "D4 loses 1: its peer A1 is 1, in diagonal 1." in out


@pytest.mark.slow
def test_jsonl_has_every_event_of_every_record(cli):
    status, out, _ = cli("trace", "--format", "jsonl", stdin=f"{HARD}\n{HARD[:-1]}\n")
    *events, damaged = map(json.loads, out.splitlines())
    assert [event["text"] for event in events] == list(map(str, norvig.trace(HARD).events))
    assert events[0]["puzzle"] == norvig.parse(HARD).rows()
    assert events[1] == {
        "source": "stdin:1",
        "kind": "eliminate",
        "text": "A2 loses 4: its peer A1 is 4, in row A.",
        "square": "A2",
        "digit": "4",
        "rule": "naked_single",
        "unit": "row A",
        "because": ["A1"],
        "depth": 0,
    }
    assert (events[-1]["verdict"], damaged["verdict"], status) == ("solved", "unreadable", 2)


@pytest.mark.slow
def test_the_name_of_the_file_asks_for_a_page(cli, tmp_path):
    page = tmp_path / "replay.html"
    assert cli("trace", HARD, "-o", page) == (0, "", "")
    assert page.read_text(encoding="utf-8") == norvig.trace(HARD).html()


@pytest.mark.slow
@pytest.mark.parametrize("second", [HARD, HARD[:-1]])
def test_a_page_is_for_one_puzzle(cli, tmp_path, second):
    status, _, err = cli("trace", "-o", tmp_path / "replay.html", stdin=f"{HARD}\n{second}\n")
    assert status == 2
    assert "shows one puzzle" in err
    assert not list(tmp_path.iterdir())


def test_the_refusal_says_how_to_pick_one(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my list.txt").write_text(f"# two puzzles\n{SMALL}\n{SMALL}\n")
    advice = cli("trace", "my list.txt", "-o", "a.html").err.split("`")[1]
    assert shlex.split(advice)[:3] == ["norvig", "trace", "my list.txt:2"]
    assert cli(*shlex.split(advice)[1:]).status == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("return []", 0, ""),
        ("return [('A2', '1')]", 1, "Mine is unsound. Before any guess, rule removes 1 from A2"),
        ("return [('A2', '1')] * (len(values['I3']) == 9)", 1, "rule removes 1 from A2"),
        ("return [('A2', 1)]", 1, "rule returns [('A2', 1)], but should return"),
        ("return values[0]", 1, "mine.py:4: in rule: KeyError: 0, at `def rule("),
        ("return (", 2, "mine.py:4: SyntaxError"),
    ],
)
def test_a_strategy_of_ones_own(cli, tmp_path, monkeypatch, body, status, message):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text(
        "from norvig.solver import Solver\n"
        "class Mine(Solver):\n"
        "    def rules(self): return [*super().rules(), self.rule]\n"
        f"    def rule(self, values, square, lost): {body}\n"
    )
    outcome = cli("trace", HARD, "--strategy", f"{tmp_path / 'mine.py'}:Mine")
    assert (outcome.status, outcome.err.count("\n")) == (status, bool(status))
    assert message in outcome.err


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([HARD, "--max-events", "500"], 0, "capped at 500 events"),
        ([HARD, "--timeout", "1e-9"], 1, "time limit"),
        (["55" + "." * 79], 1, "5 appears twice in row A"),
        ([HARD, "-v", "--format", "html"], 2, "-v goes with --format text"),
        ([HARD, "--strategy", "twin"], 2, "twins"),
    ],
)
def test_what_goes_wrong_is_said(cli, words, status, message):
    outcome = cli("trace", *words)
    assert outcome.status == status
    assert message in outcome.err


@pytest.mark.slow
def test_what_a_rule_prints_stays_out_of_the_trace(cli, tmp_path):
    (tmp_path / "loud.py").write_text(
        "from norvig.solver import Solver\n"
        "class Loud(Solver):\n"
        "    def choose(self, values): print('hello'); return super().choose(values)\n"
    )
    status, out, err = cli("trace", HARD, "--strategy", f"{tmp_path}/loud.py:Loud")
    assert status == 0 and "hello" in err and "hello" not in out
