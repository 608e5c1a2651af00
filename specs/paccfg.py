"""PACCFG in both published forms, line by line. A sample maps each string to its count."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from specs.contexts import context_distribution, distance, norm, substrings
from specs.derivation import Word

Class = frozenset[Word]
Edge = frozenset[Word]


class Hypothesis(NamedTuple):
    classes: set[Class]
    start: set[Class]
    lexical: set[tuple[Class, str]]
    binary: set[tuple[Class, Class, Class]]


class Steps(NamedTuple):
    frequent: set[Word]
    peaked: set[Word]
    edges: set[Edge]
    hypothesis: Hypothesis


def clark(sample: Mapping[Word, int], m0: int, nu: Fraction, mu2: Fraction) -> Steps:
    """The paper's Algorithm 1."""
    mu3 = nu * mu2 / 16
    containing: Counter[Word] = Counter()
    for w, count in sample.items():
        for u in substrings(w):
            containing[u] += count
    U = {u for u in containing if containing[u] >= m0}
    C = {u: context_distribution(u, sample) for u in U}
    Uc = {u for u in U if norm(C[u]) > mu2 / 2}
    E = {frozenset((u, v)) for u, v in combinations(Uc, 2) if distance(C[u], C[v]) < 2 * mu3}
    return Steps(U, Uc, E, grammar_of_graph(U, E, sample))


def slides(sample: Mapping[Word, int], m0: int, nu: Fraction, mu2: Fraction) -> Steps:
    """The six steps of Luque's slides."""
    mu3 = nu * mu2 / 16
    occurrences: Counter[Word] = Counter()
    for w, count in sample.items():
        for i, j in combinations(range(len(w) + 1), 2):
            occurrences[w[i:j]] += count
    U = {u for u in occurrences if occurrences[u] > m0}
    C = {u: context_distribution(u, sample) for u in U}
    Uc = {u for u in U if norm(C[u]) > mu2 / 2}
    E = {frozenset((u, v)) for u, v in combinations(Uc, 2) if distance(C[u], C[v]) <= 2 * mu3}
    return Steps(U, Uc, E, grammar_of_graph(Uc, E, sample))


def grammar_of_graph(nodes: set[Word], edges: set[Edge], sample: Mapping[Word, int]) -> Hypothesis:
    """The components as non-terminals, with [a] -> a and [uv] -> [u][v] among the nodes."""
    component = {u: frozenset([u]) for u in nodes}
    for u, v in edges:
        merged = component[u] | component[v]
        component.update(dict.fromkeys(merged, merged))
    return Hypothesis(
        classes=set(component.values()),
        start={component[w] for w in sample if w in nodes},
        lexical={(component[a], a[0]) for a in nodes if len(a) == 1},
        binary={
            (component[w], component[w[:i]], component[w[i:]])
            for w in nodes
            for i in range(1, len(w))
            if w[:i] in nodes and w[i:] in nodes
        },
    )
