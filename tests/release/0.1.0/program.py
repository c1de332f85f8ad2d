"""A user's program, written against the manual of 0.1.0. What it printed then is in program.txt."""

import io
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import norvig
from norvig.boards import is_valid, is_valid_sudoku, solve_sudoku
from norvig.solver import Contradiction, Solver

HARD = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
SMALL = [[0, 0, 0, 0], [2, 0, 4, 0], [0, 1, 0, 2], [0, 0, 0, 0]]

puzzle = norvig.parse(SMALL)
print(puzzle, puzzle.rows(), puzzle.source, puzzle.geometry.box, len({puzzle, norvig.parse(SMALL)}))
print(*norvig.parse("11" + "." * 14).conflicts(), sep="; ")
print(norvig.solve(HARD, engine="python", timeout=60), norvig.solve("11" + "." * 14))
print(norvig.count("." * 16, limit=1000), len(list(norvig.solutions("12" + "." * 14))))
latin = norvig.Geometry(4, variant="latin")
print(norvig.count("." * 16, limit=1000, geometry=latin), latin.peers["A1"], latin.symbols)

text = "....2.4..1.2....\n....2.4..1.2...\n11..............\n"
errors = []
with ThreadPoolExecutor(2) as pool:
    puzzles = norvig.read(io.StringIO(text), on_error=errors.append)
    for result in norvig.solve_all(puzzles, executor=pool):
        print(result.source, result.verdict, result.puzzle, result.solution)
print([(error.cause, error.name, error.line) for error in errors])
try:
    list(norvig.solve_all(norvig.read(io.StringIO(text))))
except ValueError as error:
    print(type(error).__name__, error)
classics = norvig.read("classics")
print(next(classics).source, [r.verdict for r in norvig.solve_all(islice(classics, 2), first=True)])
classics.close()
print(list(classics))

rating = norvig.rate(HARD)
value, is_bound, technique, verdict = rating
print(rating, rating.level, value, is_bound, technique, verdict, rating == tuple(rating))
step = next(norvig.explain(HARD, notation="r1c1"))
print(step.technique, step.value, step.placed, step.removed, step.chains, len(step))
print(set(step.as_dict()) >= {"technique", "value", "text", "squares", "placed", "removed", "chains"})
made = norvig.generate(seed=1, index=2, difficulty="tricky", symmetry="rotate180")
print(made, norvig.rate(made).level)

board = [row[:] for row in SMALL]
print(is_valid_sudoku(board), is_valid(board, 0, 0, 2), solve_sudoku(board), board)

HOOKS = """parse_grid assign eliminate search display propagate remove naked_single rules
hidden_single branch guess choose fewest_candidates two_places""".split()
heard = set()


def listening(name):
    def hook(self, *arguments):
        heard.add(name)
        return getattr(Solver, name)(self, *arguments)

    return hook


solver = type("Listener", (Solver,), {name: listening(name) for name in HOOKS})()
print(solver.display(solver.parse_grid(HARD)))
print(all(next(solver.search(solver.parse_grid(grid))) for grid in (HARD, "." * 81)))
print("hooks never called:", set(HOOKS) - heard)


class NoOneInTheCorner(Solver):
    def rules(self):
        return [*super().rules(), self.corner]

    def corner(self, values, square, lost):
        if values["A1"] == "1":
            raise Contradiction
        return []

    def choose(self, values):
        return super().choose(values)[::-1]


picky = NoOneInTheCorner(norvig.Geometry(4))
print(len(list(picky.search(picky.parse_grid("." * 16)))))

trace = norvig.trace(HARD, solver="essay")
print(trace.verdict, sum(e.kind == "guess" for e in trace.events), "<script" in trace.html())
timings = norvig.bench([HARD], solvers={"mine": NoOneInTheCorner, "old": "essay"}, first=True)
print([(row["engine"], row["puzzles"], row["solved"], row["guesses"]) for row in timings.rows])
print(timings.table("plain").splitlines()[0].split(), bool(timings.slowest()))
