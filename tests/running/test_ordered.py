from concurrent.futures import Future

from samples import classic_lines

from norvig.reading.records import Pause, Run
from norvig.running.ordered import in_order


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


def test_only_so_many_chunks_are_in_flight():
    executor = Unhurried()
    assert list(in_order(list, range(50_000), executor, in_flight=3)) == list(range(50_000))
    assert executor.most_waiting == 3


def test_a_pause_brings_out_everything_before_it():
    received = []

    def items():
        yield from [1, 2, 3, Pause()]
        assert received == [1, 2, 3]
        yield 4

    for item in in_order(list, items(), Unhurried()):
        received.append(item)
    assert received == [1, 2, 3, 4]


def test_a_split_run_keeps_its_line_numbers():
    lines = classic_lines(40)
    parts = list(in_order(list, [Run("\n".join([*lines, ""]).encode(), "list", 5)]))
    assert len(parts) > 1
    found = [(puzzle.source, str(puzzle)) for part in parts for puzzle in part]
    assert found == [(f"list:{n}", line) for n, line in enumerate(lines, 5)]
