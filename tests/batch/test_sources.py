import io

import pytest
from samples import EASY, HARD

import norvig
from norvig.batch.sources import bundled
from norvig.rating.scale import LEVELS

DAMAGED = f"{HARD}\n{HARD[:70]}\n{EASY}\n"


def test_damage_raises_by_default():
    with pytest.raises(norvig.ParseError, match="input:2: 70 cells, expected 81"):
        list(norvig.read(io.StringIO(DAMAGED)))


def test_read_can_report_and_go_on():
    errors = []
    assert list(map(str, norvig.read(io.StringIO(DAMAGED), on_error=errors.append))) == [HARD, EASY]
    assert [error.line for error in errors] == [2]


def test_a_file_wins_over_a_collection(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "classics").write_text(EASY)
    assert list(map(str, norvig.read("classics"))) == [EASY]


def test_a_mistyped_name_gets_a_suggestion():
    with pytest.raises(FileNotFoundError, match="did you mean classics"):
        list(norvig.read("clasics"))


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(bundled()) - {"classics"}))
def test_bundled_puzzles_are_proper(name):
    results = list(norvig.solve_all(norvig.read(name)))
    assert {result.verdict for result in results} == {"unique"}
    assert len({result.puzzle for result in results}) == len(results)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_bundled_puzzles_are_of_their_level(level):
    puzzles = list(norvig.read(level))
    assert {norvig.rate(puzzle).level for puzzle in (puzzles[0], puzzles[50])} == {level}


@pytest.mark.parametrize("name", ["easy", "hard", "killer", "anti-knight", "non-consecutive"])
def test_a_collection_starts_with_the_command_that_makes_it(cli, name):
    with open(bundled()[name]) as file:
        command, first = file.readline(), file.readline()
    assert command.startswith("# norvig generate ")
    assert cli(*command.split()[2:], "-n", "1").out == first
