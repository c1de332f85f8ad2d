import pytest

import norvig
from norvig import Geometry, Puzzle, engines
from norvig.generator.tridagons import PATTERN

pytestmark = pytest.mark.skipif(not engines.is_installed("native"), reason="no kernel")


def test_three_digits_cannot_fill_the_pattern():
    def count(squares):
        marks = [0b111 if square in squares else 0b111111111 for square in range(81)]
        return norvig.count(Puzzle.from_marks(marks, Geometry()), limit=1)

    assert count(PATTERN) == 0
    assert all(count(set(PATTERN) - {guardian}) == 1 for guardian in PATTERN)


@pytest.mark.slow
def test_a_climb_from_nothing_reaches_nested_chains():
    assert norvig.rate(norvig.generate(seed=2, rating=(10.2, 12))).value >= 10.2
