"""Deductions in the player's words. Only `explain` needs them, so rating never pays for them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from ..text.english import joined
from . import chains
from .chains.links import ASSUMED, Find, Trail, candidate_of
from .chains.plain import CYCLES
from .chains.searches import Search
from .deduction import Argument, Deduction, Escape, Kind
from .grid import Grid
from .ladder import STUCK, Path
from .names import Names, names_of
from .steps import Chain, Link, Step, conclusion
from .techniques.deadly import roof_of
from .techniques.singles import SINGLES


def walkthrough(
    puzzle: Puzzle, notation: str, exact: bool | None, time_limit: TimeLimit
) -> Iterator[Step]:
    """The steps of the ladder's path. A remark says if there is none, or if they stop short."""
    grid, names = Grid(puzzle, time_limit), names_of(puzzle, notation)

    def drawn(step: Step) -> Step:
        return replace(step, picture=names.picture(grid.cells, grid.marks()))

    if grid.is_full():
        yield drawn(Step("solved", None, "every square is filled, and the grid obeys the rules"))
    path, wording = Path(grid, exact=exact), Wording(grid, names)
    for found in path:
        position = grid.after(found).as_puzzle(puzzle.own_alphabet)
        yield drawn(replace(wording.step(found), position=position))
    if empty := [square for square, digits in enumerate(grid.marks()) if digits]:
        hardest = "nested chains" if path.is_exact else "dynamic chains"
        text = (
            f"no technique up to {hardest} helps with the {len(empty)} squares that are left; "
            f"the next step is rated {path.floor} or more"
        )
        yield drawn(Step(STUCK, None, text, tuple(names.square[square] for square in empty)))


class Wording:
    """Puts the deductions of a grid into words. Each must be worded before it is applied."""

    def __init__(self, grid: Grid, names: Names) -> None:
        self.grid, self.names = grid, names

    def step(self, found: Deduction) -> Step:
        names = self.names
        placed = tuple(names.candidate[candidate] for candidate in found.place)
        removed = tuple(names.candidate[candidate] for candidate in found.remove)
        branches = self._branches(found.search, found.argument) if found.argument else ()
        squares = [names.square[square] for square in found.squares]
        squares += dict.fromkeys(link.square for branch in branches for link in branch)
        text = self._argument(found.argument) if found.argument else self._pattern(found)
        if found.technique not in SINGLES:
            text += f", so {conclusion(placed, removed)}"
        return Step(found.technique, found.value, text, tuple(squares), placed, removed, branches)

    # Patterns

    def _pattern(self, found: Deduction) -> str:
        """The sentence for any deduction but a chain, without its conclusion."""
        names = self.names
        if found.technique.startswith("aligned"):
            return self._exclusion(found)
        if found.escape:
            return f"{self._deadly(found, found.escape)}; {self._escape(found.escape)}"
        squares, digits = names.squares(found.squares), names.digits(found.digits)
        units = [names.unit[unit] for unit in found.units]
        match found.technique.split():
            case ["last", "square"]:
                return f"{squares} is all that is left of {units[0]}, and takes {digits}"
            case ["naked", "single"]:
                return f"{squares} can hold only {digits}"
            case ["naked", _]:
                return f"in {units[0]}, {squares} can hold only {digits}"
            case ["hidden", _]:
                return f"in {units[0]}, only {squares} can hold {digits}"
            case ["direct", "hidden", _]:
                square, digit = names.candidate[found.place[0]]
                hidden_set = self._pattern(found._replace(technique="hidden set"))
                return f"{hidden_set}, which leaves {digit} only {square}"
            case ["pointing" | "claiming"]:
                places = names.squares(found.squares, "or")
                return f"in {units[0]}, {digits} must go in {places}, within {units[1]}"
            case ["direct", technique]:
                square, _ = names.candidate[found.place[0]]
                lock = self._pattern(found._replace(technique=technique))
                return f"{lock}, which leaves it only {square} in {units[2]}"
            case ["XY-wing" | "XYZ-wing" as wing]:
                pivot, *pincers = map(self._with_marks, found.squares)
                holders = found.squares[1:] if wing == "XY-wing" else found.squares
                outcome = f"which puts {digits} in {names.squares(holders, 'or')}"
                return f"{pivot} sees {joined(pincers)}, {outcome}"
            case ["X-wing" | "swordfish" | "jellyfish"]:
                n = len(units) // 2
                bases, covers = joined(units[:n]), joined(units[n:])
                return f"in {bases}, only {squares} can hold {digits}, all within {covers}"
        raise NotImplementedError(f"there is no sentence for the technique {found.technique!r}")

    def _with_marks(self, square: int) -> str:
        return f"{self.names.square[square]} ({self.names.digits(self.grid.marks()[square], 'or')})"

    def _exclusion(self, found: Deduction) -> str:
        names, size = self.names, 2 if "pair" in found.technique else 3
        team, excluders = found.squares[:size], found.squares[size:]
        victims = (names.candidate[victim] for victim in found.remove)
        using = joined([f"{digit} in {square}" for square, digit in victims], "or")
        emptied = joined([self._with_marks(square) for square in excluders], "or")
        ways = f"every way to fill {names.squares(sorted(team))} with {using}"
        where = "in two peers" if self.grid.numbering.has_extra_peers else "in a unit"
        return f"{ways} repeats a digit {where} or leaves nothing for {emptied}"

    def _deadly(self, found: Deduction, escape: Escape) -> str:
        """Why a unique loop or a BUG would allow two solutions."""
        names, size = self.names, self.grid.size
        if found.technique.startswith("unique"):
            loop = f"{names.squares(found.squares)} held only {names.digits(found.digits)}"
            return f"there would be two solutions if {loop}"
        extras = []
        for square in found.squares:
            digits = [
                names.digit[extra % size] for extra in escape.extras if extra // size == square
            ]
            extras.append(f"{joined(digits)} in {names.square[square]}")
        grave = "each empty square would have two candidates, and each digit two places in a unit"
        return f"without {joined(extras)}, {grave}, and no solution could be unique"

    def _escape(self, escape: Escape) -> str:
        """What must be true for the grid to avoid a deadly pattern."""
        names, (roof, extras) = self.names, roof_of(self.grid, escape.extras)
        must = f"{names.squares(roof, 'or')} must be {names.digits(extras, 'or')}"
        if escape.type <= 2:
            return must
        unit, digits = names.unit[escape.unit], names.digits(escape.digits)
        if escape.type == 4:
            return f"in {unit}, {digits} must go in {names.squares(roof, 'or')}"
        partners = names.squares(escape.partners)
        if escape.is_hidden:
            taken = f"{names.squares(roof)} take at most one of {digits}"
            return f"{must}; then {taken}, and {unit} needs {partners} for the rest"
        return f"{must}, which with {partners} uses up {digits} in {unit}"

    # Chains

    def _argument(self, argument: Argument) -> str:
        """What a proof by chains shows, in one clause."""
        start, goal = argument.starts[0], argument.goals[0]
        square, digit = self.names.candidate[candidate_of(start)]
        target, value = self.names.candidate[candidate_of(goal)]
        outcome = f"{target} {'is' if goal >= 0 else 'is not'} {value}"
        if argument.kind in (Kind.X_CHAIN, Kind.CHAIN):
            if start < 0:
                return f"ruling out {digit} in {square} would bring it back"
            return f"{digit} in {square} would rule itself out"
        if argument.kind == Kind.CONTRADICTION:
            assumed = f"{square} {'were' if start >= 0 else 'were not'} {digit}"
            return f"if {assumed}, {target} would both be {value} and not be {value}"
        if argument.kind == Kind.TWO_WAY:
            return f"whether or not {square} is {digit}, {outcome}"
        if argument.kind == Kind.SQUARE:
            return f"whichever digit {square} holds, {outcome}"
        if argument.group is not None:
            return f"wherever {digit} goes in {self._unit_of(argument.group)}, {outcome}"
        return "this loop's claims are all true or all false, and some digits lose either way"

    def _branches(self, search: int, argument: Argument) -> tuple[Chain, ...]:
        """The links of each branch of a proof by chains."""
        trails = chains.retrace(self.grid, Search(search), argument)
        if argument.kind not in CYCLES:
            return tuple(self._chain(trail, *argument.goals) for trail in trails)
        [trail], (last, partner), name = trails, argument.goals, self.names.candidate
        closing = self._why_on(trail.links.partners[trail.start][~partner])
        way_back = Link(*name[~partner], False), Link(*name[trail.start], True, closing)
        return (self._chain(trail, last) + way_back,)

    def _chain(self, trail: Trail, *goals: int) -> Chain:
        """The links from a trail's assumption to its goals, each with its reason."""
        links: list[Link] = []
        latest = ASSUMED
        first_victims: dict[int, int] = {}  # of each inner find, by its identity
        for node in trail.nodes(*goals):
            square, digit = self.names.candidate[candidate_of(node)]
            if node >= 0:
                links.append(Link(square, digit, True, self._why_on(trail.ons[node])))
                latest = node
            elif find := trail.finds.get(~node):
                first = first_victims.setdefault(id(find), ~node)
                links.append(self._nested_link(~node, find, first))
            elif (rival := trail.offs[~node]) in (latest, ASSUMED):
                links.append(Link(square, digit, False))
            else:
                reason = "as {} is {}".format(*self.names.candidate[rival])
                links.append(Link(square, digit, False, reason))
        return tuple(links)

    def _nested_link(self, victim: int, find: Find, first_victim: int) -> Link:
        """The link for a candidate that a nested step rules out.

        If one step rules out several, its proof is given only under the first of them.
        """
        (square, digit), technique = self.names.candidate[victim], find.deduction.technique
        if victim != first_victim:
            earlier = Link(*self.names.candidate[first_victim], False)
            return Link(square, digit, False, f"by the {technique} that showed {earlier}")
        proof = Wording(find.grid, self.names).step(find.deduction)
        return Link(square, digit, False, f"by the {technique} below", proof)

    def _why_on(self, group: int) -> str:
        """Why a chain's candidate is true, given the group in which it was the last one left."""
        if group == ASSUMED:
            return ""
        if group >= self.grid.numbering.first_square_group:
            return "its last candidate"
        return f"the last place in {self._unit_of(group)}"

    def _unit_of(self, group: int) -> str:
        return self.names.unit[group // self.grid.size]
