import io
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice, repeat

import pytest
from samples import CLASHING, EASY, EMPTY, HARD, HARD_SOLUTION, IMPOSSIBLE, SEVERAL, classic_lines

import norvig

MIXED = [HARD, SEVERAL, IMPOSSIBLE, CLASHING, "....2.4..1.2...."]


def test_solve_gives_a_puzzle_or_none():
    assert str(norvig.solve(HARD)) == HARD_SOLUTION
    assert norvig.solve(IMPOSSIBLE) is None


def test_solutions_are_lazy_and_distinct(engine):
    found = list(islice(norvig.solutions(EMPTY, engine=engine), 5))
    assert len(set(found)) == 5 and all(map(norvig.parse(EMPTY).is_solved_by, found))
    assert list(map(str, norvig.solutions(HARD, engine=engine))) == [HARD_SOLUTION]
    assert list(norvig.solutions(IMPOSSIBLE, engine=engine)) == []


@pytest.mark.parametrize("limit", [0, -1, 1.5, None])
def test_count_needs_a_real_limit(limit):
    with pytest.raises(ValueError, match="limit"):
        norvig.count(HARD, limit=limit)


def test_running_out_of_time_is_never_unsolvable(engine):
    with pytest.raises(TimeoutError):
        norvig.count(EMPTY, limit=10**30, engine=engine, timeout=0.01)
    [result] = norvig.solve_all([HARD], engine="python", timeout=0)
    assert (result.verdict, result.solution) == ("timeout", None)


def test_verdicts():
    verdicts = [result.verdict for result in norvig.solve_all(MIXED)]
    assert verdicts == ["unique", "multiple", "unsolvable", "invalid", "unique"]
    assert [r.verdict for r in norvig.solve_all(MIXED[:2], first=True)] == ["solved", "solved"]


@pytest.mark.slow
@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_gives_the_same_results_in_order(pool):
    lines = classic_lines(150, share=0.6)
    with pool(2) as executor:
        results = list(norvig.solve_all(lines, executor=executor))
    assert [str(result.puzzle) for result in results] == lines
    assert [r.verdict for r in results] == [r.verdict for r in norvig.solve_all(lines)]
    assert all(result.puzzle.is_solved_by(result.solution) for result in results)


def test_an_endless_supply_is_read_only_so_far_ahead():
    with ThreadPoolExecutor(2) as executor:
        assert len(list(islice(norvig.solve_all(repeat(EASY), executor=executor), 10))) == 10


@pytest.mark.parametrize("from_file", [False, True])
def test_puzzles_before_a_bad_one_are_still_answered(from_file):
    lines = [HARD] * 30 + [HARD[1:], HARD]
    results = norvig.solve_all(norvig.read(io.StringIO("\n".join(lines))) if from_file else lines)
    assert [result.verdict for result in islice(results, 30)] == ["unique"] * 30
    with pytest.raises(norvig.ParseError, match="80 cells"):
        next(results)


def test_a_result_knows_its_source_and_pickles_small():
    result = next(norvig.solve_all(norvig.read("classics")))
    assert result.source == "classics:2"
    assert pickle.loads(pickle.dumps(result)) == result
    assert len(pickle.dumps(result)) < 2000  # its own row, and not its whole chunk


def test_one_puzzle_is_not_taken_for_81():
    with pytest.raises(TypeError):
        norvig.solve_all(HARD)
