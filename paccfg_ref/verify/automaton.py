"""An automaton for all that one rule's strays reduce to.

The smallest forms l β r that hold a stray of M -> β are a regular set, since only the two spines
can grow. The automaton first accepts each l M r, and is then closed under reduction.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from paccfg_ref.grammar.graphs import reachable
from paccfg_ref.grammar.rules import Form, Nonterminal, Rule, Symbol
from paccfg_ref.grammar.trees import Node, Tree, root_of
from paccfg_ref.verify.reduction import Trie
from paccfg_ref.verify.spines import Step
from paccfg_ref.verify.strays import Side, Stray


class State(NamedTuple):
    """Going inwards: read `pending`, then what `symbol` derives before `covered` symbols of β."""

    mirrored: bool
    pending: Form
    symbol: Symbol
    covered: int


Edge: TypeAlias = tuple[State, Symbol | None, State]
"""An edge labelled None reads nothing."""


class Host(NamedTuple):
    """`root` derives a form with a stray for each word that leads from `entry` to `exit`."""

    root: Nonterminal
    entry: State
    exit: State


class Automaton:
    """Each edge keeps a tree, whose leaves are the part of l β r that was reduced to its label."""

    def __init__(self, rule: Rule, strays: Sequence[Stray], reductions: Trie) -> None:
        self.rule = rule
        self.edges: dict[State, dict[Symbol, dict[State, Tree]]] = defaultdict(dict)
        left, right = strays[0].sides
        self.hosts = [
            Host(host.lhs, _state(left, first, False), _state(right, last, True))
            for _, host, _, (first, last) in strays
        ]
        spelled = [
            *_spine_edges(left, (host.entry for host in self.hosts)),
            *((q, x, p) for p, x, q in _spine_edges(right, (host.exit for host in self.hosts))),
        ]
        self.skips = [(source, target) for source, label, target in spelled if label is None]
        middle = State(False, (), rule.rhs[0], 1), State(True, (), rule.rhs[-1], 1)
        labelled: list[tuple[State, Tree, State]] = [(p, x, q) for p, x, q in spelled if x]
        labelled.append((middle[0], Node(rule.lhs, rule.rhs), middle[1]))
        self._saturate(list(self._across_skips(labelled)), reductions)

    def listing(self) -> tuple[Edge, ...]:
        """Every edge and skip, without the trees."""
        labelled = ((p, x, q) for p, out in self.edges.items() for x in out for q in out[x])
        return (*labelled, *((p, None, q) for p, q in self.skips))

    def _across_skips(
        self, edges: Iterable[tuple[State, Tree, State]]
    ) -> Iterator[tuple[State, Tree, State]]:
        """Stretch each edge over the skips on both sides, so that no path needs them."""
        after: dict[State, list[State]] = defaultdict(list)
        before: dict[State, list[State]] = defaultdict(list)
        for source, target in self.skips:
            after[source].append(target)
            before[target].append(source)
        for source, tree, target in edges:
            targets = reachable([target], after.__getitem__)
            for earlier in reachable([source], before.__getitem__):
                yield from ((earlier, tree, later) for later in targets)

    def _saturate(self, agenda: list[tuple[State, Tree, State]], reductions: Trie) -> None:
        """Add an edge labelled A beside every path that spells a right-hand side of A."""
        paths: dict[State, dict[tuple[State, Trie], tuple[Tree, ...]]] = defaultdict(dict)
        for source, tree, target in agenda:
            label = root_of(tree)
            targets = self.edges[source].setdefault(label, {})
            if target in targets:
                continue
            targets[target] = tree
            grown = [
                (origin, node.longer[label], (*trees, tree), target)
                for (origin, node), trees in [((source, reductions), ()), *paths[source].items()]
                if label in node.longer
            ]
            for origin, node, trees, state in grown:
                if (origin, node) in paths[state]:
                    continue
                paths[state][origin, node] = trees
                agenda += ((origin, Node(lhs, trees), state) for lhs in node.finished)
                for symbol, onward in self.edges[state].items():
                    if after := node.longer.get(symbol):
                        grown += ((origin, after, (*trees, t), end) for end, t in onward.items())


def _state(side: Side, step: Step, mirrored: bool) -> State:
    return State(mirrored, side.outside(step), side.child(step), step.covered)


def _spine_edges(side: Side, outermost: Iterable[State]) -> list[Edge]:
    """The edges that lead from the given states inwards, to the stray."""
    edges: list[Edge] = []

    def inwards(state: State) -> list[State]:
        if state.pending:
            label, targets = state.pending[0], [state._replace(pending=state.pending[1:])]
        else:
            steps = side.columns[state.covered].ends[state.symbol]
            label, targets = None, [_state(side, step, state.mirrored) for step in steps]
        edges.extend((state, label, target) for target in targets)
        return targets

    reachable(outermost, inwards)
    return edges
