import multiprocessing
import time
from concurrent.futures import Future, ThreadPoolExecutor

import pytest
from samples import classic_lines, failing_at_300

from norvig.records.chunk import PAUSE, Chunk
from norvig.runtime.parallel import in_order
from norvig.runtime.workers import Workers


class Unhurried:
    """Does a piece of work only when its result is asked for."""

    def __init__(self):
        self.waiting = self.most_waiting = 0

    def submit(self, function, *args):
        def result():
            self.waiting -= 1
            return function(*args)

        self.waiting += 1
        self.most_waiting = max(self.most_waiting, self.waiting)
        future = Future()
        future.result = result
        return future


def flat(lists):
    return (item for items in lists for item in items)


def test_only_so_many_chunks_are_in_flight():
    executor = Unhurried()
    assert list(flat(in_order(list, [range(50_000)], executor))) == list(range(50_000))
    assert executor.most_waiting == 64


def test_a_pause_brings_out_everything_before_it():
    received = []

    def parts():
        yield from [range(3), PAUSE]
        assert received == [0, 1, 2]
        yield range(3, 4)

    for item in flat(in_order(list, parts(), Unhurried())):
        received.append(item)
    assert received == [0, 1, 2, 3]


def test_a_chunk_that_is_cut_up_keeps_its_line_numbers():
    lines = classic_lines(40)
    parts = list(
        in_order(list, [Chunk("\n".join([*lines, ""]).encode(), file="list", lines=range(5, 45))])
    )
    assert len(parts) > 1
    found = [(puzzle.source, str(puzzle)) for puzzle in flat(parts)]
    assert found == [(f"list:{n}", line) for n, line in enumerate(lines, 5)]


def test_slow_work_goes_one_at_a_time():
    assert {len(part) for part in in_order(list, [range(100)], one_at_a_time=True)} == {1}


def failing_parts():
    yield from (range(n, n + 1) for n in range(300))
    raise ZeroDivisionError


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, Workers, lambda n: Workers(n, at_once=True)])
@pytest.mark.parametrize("fault", ["in the work", "in the input"])
def test_an_error_loses_nothing_before_it(pool, fault):
    singles = [range(n, n + 1) for n in range(500)]
    received = []
    with pytest.raises(ZeroDivisionError), pool(2) as executor:
        parts = singles if fault == "in the work" else failing_parts()
        received.extend(flat(in_order(failing_at_300, parts, executor)))
    assert received == list(range(300))


def test_windows_gets_no_more_workers_than_it_takes(monkeypatch):
    monkeypatch.setattr("norvig.runtime.workers._cores", lambda: 128)
    assert Workers().jobs == 128
    monkeypatch.setattr("sys.platform", "win32")
    assert Workers().jobs == 61


@pytest.mark.slow
def test_workers_end_only_their_own_processes():
    bystander = multiprocessing.Process(target=time.sleep, args=[60])
    bystander.start()
    with pytest.raises(ZeroDivisionError), Workers(2, at_once=True) as workers:
        list(in_order(failing_at_300, [range(500)], workers))
    bystander.join(0.2)
    assert bystander.is_alive()
    bystander.kill()
