"""The relatives of PACCFG that the slides name."""

from collections.abc import Mapping
from itertools import combinations

from specs.contexts import contexts, substrings
from specs.derivation import Word
from specs.paccfg import Hypothesis, grammar_of_graph


def substitutable(sample: Mapping[Word, int], k: int = 0, l: int = 0) -> Hypothesis:
    """An edge joins u y1 v and u y2 v, with |u| = k and |v| = l, if they share a context.

    With k = l = 0 this is Clark and Eyraud's learner, and otherwise Yoshinaka's relation.
    """
    nodes = {u for w in sample for u in substrings(w)}
    seen_in = {u: {context for w in sample for context in contexts(u, w)} for u in nodes}
    edges = {
        frozenset((x, y))
        for x, y in combinations(nodes, 2)
        if min(len(x), len(y)) >= k + l
        and x[:k] == y[:k]
        and x[len(x) - l :] == y[len(y) - l :]
        and seen_in[x] & seen_in[y]
    }
    return grammar_of_graph(nodes, edges, sample)


def marked(w: Word, k: int, l: int) -> tuple[tuple[str | None, ...], ...]:
    """Each letter with its k left and l right neighbours, in the string padded with None."""
    padded = (None,) * k + w + (None,) * l
    return tuple(padded[i : i + k + 1 + l] for i in range(len(w)))
