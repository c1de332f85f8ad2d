"""What follows from assuming that a candidate is on (true) or off (false).

A candidate that is on turns off its rivals: the other digits of its square, and its own digit in
the square's peers. That is a weak link. When all but one of a group are off, the last is on: a
strong link. A node is one such claim, written as `candidate` for on and `~candidate` for off. A
trail is all the nodes that follow from one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from ..deduction import Deduction
from ..grid import Grid
from ..numbering import mask_of, union

ASSUMED = -1  # the cause of a trail's first node
INNER = -2  # the cause of a node that an inner rule turned off
SETTLED = 255  # a count so high that its group never comes down to one candidate

# Which groups may supply links, as slices of a candidate's groups.
EVERYWHERE, IN_SQUARES, IN_UNITS = slice(None), slice(1), slice(1, None)


def candidate_of(node: int) -> int:
    """The candidate that a node is about, be it on or off."""
    return node if node >= 0 else ~node


class Find(NamedTuple):
    """What an inner rule found in the working `grid` of a nested chain."""

    grid: Grid
    deduction: Deduction
    premises: list[int]  # the candidates that the outer chain had to turn off first
    branches: tuple[tuple[int, ...], ...]  # the nodes of an inner chain; a pattern has none


class Links:
    """The links of a grid as it stands. `weak` and `strong` say which groups may supply them.

    When no link extends a trail, `inner_rules` say what else is off, and why: see `nested`.
    """

    def __init__(
        self,
        grid: Grid,
        weak: slice = EVERYWHERE,
        strong: slice = EVERYWHERE,
        inner_rules: Callable[[Trail], dict[int, Find]] | None = None,
    ) -> None:
        self.grid = grid
        self.weak, self.strong, self.inner_rules = weak, strong, inner_rules
        self.candidates = grid.candidates(grid.numbering.squares, -1)

    @cached_property
    def members(self) -> list[list[int]]:
        """The candidates of each group."""
        members: list[list[int]] = [[] for _ in self.grid.counts]
        for candidate in self.candidates:
            for group in self.grid.numbering.groups_of[candidate]:
                members[group].append(candidate)
        return members

    @cached_property
    def rivals(self) -> dict[int, list[int]]:
        """For each candidate, the candidates that it turns off if it is on."""
        members, groups_of, weak = self.members, self.grid.numbering.groups_of, self.weak
        rivals = {
            c: [rival for group in groups_of[c][weak] for rival in members[group] if rival != c]
            for c in self.candidates
        }
        if self.grid.numbering.has_extra_peers:
            for candidate in rivals:
                rivals[candidate] += self.grid.extra_rivals(candidate)
        return rivals

    @cached_property
    def strong_groups(self) -> dict[int, list[int]]:
        return {c: self.grid.numbering.groups_of[c][self.strong] for c in self.candidates}

    @cached_property
    def partners(self) -> dict[int, dict[int, int]]:
        """The strong links. `partners[a][b]` is a group in which only a and b are left."""
        counts, members = self.grid.counts, self.members
        partners: dict[int, dict[int, int]] = {}
        for candidate, groups in self.strong_groups.items():
            for group in groups:
                if counts[group] == 2:
                    partner = sum(members[group]) - candidate
                    partners.setdefault(candidate, {}).setdefault(partner, group)
        return partners

    def rival_masks(self, candidates: Iterable[int]) -> dict[int, int]:
        """The rivals of each of these candidates, as a mask."""
        numbering, live = self.grid.numbering, mask_of(self.candidates)
        rivals = {}
        for candidate in candidates:
            groups = numbering.groups_of[candidate][self.weak]
            members = union([numbering.group_masks[group] for group in groups]) & live
            rivals[candidate] = members & ~(1 << candidate)
            if numbering.has_extra_peers:
                rivals[candidate] |= mask_of(self.grid.extra_rivals(candidate))
        return rivals

    def follow(self, start: int) -> Trail:
        """All that plain chains reach from a node, each by a shortest way."""
        trail = Trail(self, start)
        ons, offs, rivals, partners = trail.ons, trail.offs, self.rivals, self.partners
        if start < 0:
            ons.update(partners[~start])
        waiting = list(ons)
        for on in waiting:  # it grows as we walk it
            for off in rivals[on]:
                if off in offs:
                    continue
                offs[off] = on
                for partner in partners.get(off, ()):
                    if partner not in ons:
                        ons[partner] = partners[off][partner]
                        waiting.append(partner)
        return trail

    def propagate(self, start: int) -> Trail:
        """All that dynamic chains reach from a node, up to the first clash.

        They remember what is off, so a group of any size can come down to its last candidate.
        """
        trail = Trail(self, start)
        ons, offs, members, groups_of = trail.ons, trail.offs, self.members, self.strong_groups
        left, erased, waiting = list(self.grid.counts), set(), list(offs)
        if start >= 0:
            self._turn_off_rivals(trail, start, left, waiting)
        for off in waiting:  # it grows as we walk it
            erased.add(off)
            forced = []
            for group in groups_of[off]:
                left[group] -= 1
                if left[group] == 1:
                    for last in members[group]:
                        if last not in erased and last not in ons:
                            ons[last], trail.triggers[last] = group, off
                            if last in offs:
                                return trail.ending_at(last)
                            forced.append(last)
            for on in forced:
                if (clash := self._turn_off_rivals(trail, on, left, waiting)) is not None:
                    return trail.ending_at(clash)
            if self.inner_rules and off == waiting[-1]:
                self.grid.time_limit.check()
                finds = self.inner_rules(trail)
                trail.finds |= finds
                offs |= dict.fromkeys(finds, INNER)
                waiting += finds
        return trail

    def _turn_off_rivals(
        self, trail: Trail, on: int, left: list[int], waiting: list[int]
    ) -> int | None:
        """Queue the rivals of a candidate that is on. Stop at one that is on too, and return it."""
        ons, offs = trail.ons, trail.offs
        for group in self.strong_groups[on]:
            left[group] = SETTLED
        for rival in self.rivals[on]:
            if rival not in offs:
                offs[rival] = on
                if rival in ons:
                    return rival
                waiting.append(rival)
        return None


class Trail:
    """The nodes that follow from `start`, in the order found, each with its first cause.

    `ons` maps each candidate that is on to the group in which it was the last one left, and
    `triggers` to the candidate whose loss made it so. `offs` maps each that is off to the rival
    that was on, and `finds` to the inner rule's find, if one turned it off. `clash` is a candidate
    that came out both on and off.
    """

    def __init__(self, links: Links, start: int) -> None:
        self.links = links
        self.start = start
        self.ons = {start: ASSUMED} if start >= 0 else {}
        self.offs = {~start: ASSUMED} if start < 0 else {}
        self.triggers: dict[int, int] = {}
        self.finds: dict[int, Find] = {}
        self.clash: int | None = None

    def ending_at(self, clash: int) -> Trail:
        self.clash = clash
        return self

    def parents(self, node: int) -> list[int]:
        """The nodes from which this one follows directly, its trigger first."""
        if node == self.start:
            return []
        if node >= 0:
            others = [off for off in self.links.members[self.ons[node]] if off != node]
            return [~off for off in sorted(others, key=lambda c: c != self.triggers.get(node))]
        if ~node in self.finds:
            return [~premise for premise in self.finds[~node].premises]
        return [self.offs[~node]]

    def ancestry(self, goal: int) -> tuple[int, ...]:
        """The goal and all the nodes that it rests on, breadth first."""
        nodes, seen = [goal], {goal}
        for node in nodes:  # it grows as we walk it
            nodes += [parent for parent in self.parents(node) if parent not in seen]
            seen.update(nodes[len(seen) :])
        return tuple(nodes)

    def length(self, node: int) -> int:
        """How many nodes are in a node's ancestry. Without inner finds, masks count them faster."""
        if self.finds:
            return len(self.ancestry(node))
        if node >= 0:
            return self._needs[node].bit_count()
        return self._needs[self.offs[~node]].bit_count() + 1

    @cached_property
    def _needs(self) -> dict[int, int]:
        """For each candidate that is on, the mask of the nodes that it rests on, with itself.

        Each candidate has two bits: the lower for on, the higher for off.
        """
        members, offs, needs = self.links.members, self.offs, {ASSUMED: 0}
        for on, group in self.ons.items():
            mask = 1 << 2 * on
            if group != ASSUMED:
                for off in members[group]:
                    if off != on:
                        mask |= 2 << 2 * off | needs[offs[off]]
            needs[on] = mask
        return needs

    def nodes(self, *goals: int) -> list[int]:
        """The nodes that the goals rest on, and the goals, in an order in which they follow."""
        needed = {node for goal in goals for node in self.ancestry(goal)}
        nodes = {self.start: None}

        def add(node: int) -> None:
            if node not in nodes:
                for parent in sorted(self.parents(node), key=candidate_of):
                    add(parent)
                nodes[node] = None

        for node in [*filter(needed.__contains__, self.ons), *goals]:
            add(node)
        return list(nodes)
