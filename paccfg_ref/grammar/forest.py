"""All the trees of one form, packed into the parser's chart."""

from collections.abc import Generator
from itertools import pairwise
from math import prod
from typing import NamedTuple, TypeAlias

import attrs

from paccfg_ref.grammar.graphs import evaluate, path_to, postorder, reachable
from paccfg_ref.grammar.rules import Form, Nonterminal, Rule, Symbol
from paccfg_ref.grammar.trees import Node, Tree

LEAF = -1


class Column(NamedTuple):
    """What ends at one position. Each list starts with a way that does not depend on itself."""

    items: dict[tuple[int, int], list[int]]
    """For a dotted rule and its origin, the places where the child before the dot can begin."""
    spans: dict[tuple[Symbol, int], list[int]]
    """For a symbol and its origin, the finished dotted rules that derive it, or LEAF."""


Part: TypeAlias = tuple[Symbol | int, int, int]
"""A symbol, or the children before a rule's dot, with the stretch of the form that it derives."""


@attrs.frozen(eq=False, repr=False)
class Forest:
    """True if the form has a tree."""

    _dotted: list[tuple[Rule, int]]
    form: Form
    _roots: tuple[Symbol, ...]
    _chart: list[Column]

    def __bool__(self) -> bool:
        return bool(self._tops())

    def count(self) -> int | None:
        """The number of trees, or None if there are endlessly many."""
        counts: dict[Part, int] = {}
        for part in postorder(self._tops(), lambda p: (q for way in self._ways(p) for q in way)):
            try:
                counts[part] = sum(prod(counts[q] for q in way) for way in self._ways(part))
            except KeyError:  # the part lies on a cycle
                return None
        return sum(counts[top] for top in self._tops())

    def trees(self) -> tuple[Tree, ...]:
        """No tree, the only tree, or two of the trees."""
        memo: dict[Part, tuple[Tree, ...]] = {}

        def define(part: Part) -> Generator[Part, tuple[Tree, ...], tuple[Tree, ...]]:
            pieces: tuple[Tree, ...] = ()
            for piece in (way := self._ways(part)[0]):
                pieces += yield piece
            return _assemble(part, way, pieces)

        def first(*parts: Part) -> tuple[Tree, ...]:
            return tuple(tree for part in parts for tree in evaluate(part, define, memo))

        tops = self._tops()[:2]
        if len(tops) != 1:
            return first(*tops)
        parents = reachable(tops, lambda part: self._ways(part)[0])
        fork = next((part for part in parents if len(self._ways(part)) > 1), None)
        if fork is None:
            return first(*tops)
        other_way = self._ways(fork)[1]
        second = _assemble(fork, other_way, first(*other_way))
        for child, parent in pairwise(reversed(path_to(fork, parents))):
            way = self._ways(parent)[0]
            at = way.index(child)
            second = _assemble(parent, way, first(*way[:at]) + second + first(*way[at + 1 :]))
        return first(*tops) + second

    def _tops(self) -> list[Part]:
        end = len(self.form)
        spans = self._chart[end].spans if end < len(self._chart) else {}
        return [(root, 0, end) for root in self._roots if (root, 0) in spans]

    def _ways(self, part: Part) -> list[tuple[Part, ...]]:
        label, begin, end = part
        if isinstance(label, Symbol):
            finished = self._chart[end].spans[label, begin]
            return [() if dotted == LEAF else ((dotted, begin, end),) for dotted in finished]
        rule, dot = self._dotted[label]
        if dot == 0:
            return [()]
        splits = self._chart[end].items[label, begin]
        return [((label - 1, begin, split), (rule.rhs[dot - 1], split, end)) for split in splits]


def _assemble(part: Part, way: tuple[Part, ...], pieces: tuple[Tree, ...]) -> tuple[Tree, ...]:
    label = part[0]
    if isinstance(label, int):
        return pieces
    return (Node(label, pieces),) if way and isinstance(label, Nonterminal) else (label,)
