"""Context distributions (section 2.3), of a sample or of any distribution with finite support."""

from collections.abc import Mapping
from fractions import Fraction

from specs.derivation import Word

Context = tuple[Word, Word]
Weights = Mapping[Word, int] | Mapping[Word, Fraction]
"""The count of each string in a sample, or its probability."""


def substrings(w: Word) -> set[Word]:
    """Every non-empty u with u ⊑ w."""
    return {w[i:j] for i in range(len(w)) for j in range(i + 1, len(w) + 1)}


def contexts(u: Word, w: Word) -> list[Context]:
    """Every (l, r) with l u r = w."""
    return [(w[:i], w[i + len(u) :]) for i in range(len(w)) if w[i : i + len(u)] == u]


def context_distribution(u: Word, weights: Weights) -> dict[Context, Fraction]:
    """Equation 2: C_u(l, r) = P(l u r) / E[u], where E[u] sums P(l u r) over all contexts."""
    mass = {context: weight for w, weight in weights.items() for context in contexts(u, w)}
    expected = sum(mass.values())
    return {context: Fraction(weight, expected) for context, weight in mass.items()}


def norm(f: Mapping[Context, Fraction]) -> Fraction:
    """L∞(F)."""
    return max(map(abs, f.values()), default=Fraction(0))


def distance(f: Mapping[Context, Fraction], g: Mapping[Context, Fraction]) -> Fraction:
    """L∞(F − G)."""
    zero = Fraction(0)
    return norm({c: f.get(c, zero) - g.get(c, zero) for c in f.keys() | g.keys()})
