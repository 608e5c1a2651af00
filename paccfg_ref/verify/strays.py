"""Strays: places where a rule's right-hand side occurs in a form without coming from that rule.

A trim grammar is UNTS exactly when it has no empty rule, no unit rule and no stray.
"""

from collections.abc import Iterator
from typing import NamedTuple

from paccfg_ref.grammar.rules import Form, Grammar, Rule, Symbol
from paccfg_ref.verify.spines import Column, Spines, Step


class Side(NamedTuple):
    """The spines of one right-hand side's prefixes or, mirrored, of its suffixes."""

    spines: Spines
    columns: list[Column]

    def outside(self, step: Step) -> Form:
        """The children that lie wholly outside the occurrence, outermost first."""
        return self.spines.bodies[step.rule][: step.child]

    def child(self, step: Step) -> Symbol:
        return self.spines.bodies[step.rule][step.child]

    def below(self, step: Step) -> list[Step]:
        """The steps that can continue the spine."""
        return self.columns[step.covered].ends[self.child(step)]

    def is_bottom(self, step: Step) -> bool:
        """Whether the child is itself the occurrence's outermost symbol."""
        return step.covered == 1 and self.child(step) is next(iter(self.columns[1].ends))

    def margin(self, step: Step, descend: bool) -> Form:
        """What a short spine leaves outside the occurrence. `descend` forces one more step."""
        margin = list(self.outside(step))
        while descend or not self.is_bottom(step):
            step, descend = self.below(step)[0], False
            margin += self.outside(step)
        return tuple(margin)


class Stray(NamedTuple):
    """The right-hand side of `rule` begins in one child of `host`, and ends in one."""

    rule: Rule
    host: Rule
    sides: tuple[Side, Side]
    steps: tuple[Step, Step]

    def context(self) -> tuple[Form, Form]:
        """Short l and r such that the host's left-hand side derives l, the stray, then r."""
        (left, right), (first, last) = self.sides, self.steps
        aligned = _is_aligned(self)
        deeper_left = aligned and bool(left.below(first))
        deeper_right = aligned and not deeper_left
        return left.margin(first, deeper_left), right.margin(last, deeper_right)[::-1]


def _is_aligned(stray: Stray) -> bool:
    """Whether this is the rule against itself, child for child."""
    return stray.host is stray.rule and all(step[1:] == (0, 1) for step in stray.steps)


def find_strays(grammar: Grammar) -> Iterator[Stray]:
    """Every stray of a grammar with no empty or unit rule, by its lowest node, rule by rule."""
    rules = grammar.rules
    forward, backward = Spines(rules, mirrored=False), Spines(rules, mirrored=True)
    index_of = {rule: index for index, rule in enumerate(rules)}
    for rule in rules:
        size = len(rule.rhs)
        if size == 1 and len(grammar.uses_of[rule.rhs[0]]) == 1:
            continue
        left = Side(forward, forward.columns(rule.rhs[: max(1, size - 1)]))
        right = Side(backward, backward.columns(rule.rhs[::-1][: max(1, size - 1)]))
        if size == 1:
            for host, at in grammar.uses_of[rule.rhs[0]]:
                if host is not rule:
                    first = Step(index_of[host], at, 1)
                    last = Step(index_of[host], len(host.rhs) - 1 - at, 1)
                    yield Stray(rule, host, (left, right), (first, last))
        for cut in range(1, size):
            for child in left.columns[cut].ends:
                for last, dot in backward.awaiting(right.columns[size - cut], child):
                    host = rules[last.rule]
                    first = Step(last.rule, len(host.rhs) - 1 - dot, cut)
                    stray = Stray(rule, host, (left, right), (first, last))
                    # Against itself a rule is a stray only if an outer child takes a step.
                    if not _is_aligned(stray) or left.below(first) or right.below(last):
                        yield stray
