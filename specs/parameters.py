"""A target's parameters (sections 3 and 4.1), as sums and maxima over its short strings.

For a finite language that the bound covers, these are the definitions themselves.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

from specs.contexts import context_distribution, contexts, distance, norm, substrings
from specs.derivation import Rule, Symbol, Word

Probabilities = dict[Word, Fraction]


def yields(rules: Mapping[Rule, Fraction], bound: int) -> dict[Symbol, Probabilities]:
    """P(N =>* u), summed over trees, for each u of at most `bound` tokens. No rule is empty."""
    known: dict[Symbol, Probabilities] = {lhs: {} for lhs, _ in rules}
    while True:
        taller: dict[Symbol, Probabilities] = {lhs: {} for lhs in known}
        for (lhs, rhs), weight in rules.items():
            partial: list[tuple[Word, Fraction]] = [((), weight)]
            for x in rhs:
                options = known.get(x, {(x[1],): Fraction(1)}).items()
                partial = [
                    (u + v, p * q) for u, p in partial for v, q in options if len(u + v) <= bound
                ]
            for u, p in partial:
                taller[lhs][u] = taller[lhs].get(u, 0) + p
        if taller == known:
            return known
        known = taller


def distribution(
    start: Mapping[Symbol, Fraction], derived: Mapping[Symbol, Probabilities]
) -> Probabilities:
    """P(w) = Σ ι(S) P(S =>* w)."""
    strings = {w for s in start for w in derived[s]}
    return {w: sum((start[s] * derived[s].get(w, 0) for s in start), Fraction(0)) for w in strings}


def expectation(u: Word, P: Probabilities) -> Fraction:
    """E[u] = Σ P(l u r)."""
    return sum((P[w] for w in P for _ in contexts(u, w)), Fraction(0))


def mu1(derived: Mapping[Symbol, Probabilities]) -> Fraction:
    """Definition 3: the PCFG is μ1-distinguishable for every μ1 below this."""
    return min(max(probabilities.values()) for probabilities in derived.values())


def mu2(derived: Mapping[Symbol, Probabilities], P: Probabilities) -> Fraction:
    """Definition 5: the PCFG is μ2-reachable for every μ2 below this."""
    return min(max(norm(context_distribution(u, P)) for u in us) for us in derived.values())


def nu(P: Probabilities) -> Fraction | None:
    """Definition 4: the greatest ν, or None if all substrings are congruent."""
    C = [context_distribution(u, P) for u in {u for w in P for u in substrings(w)}]
    apart = [(f, g) for f, g in combinations(C, 2) if f.keys() != g.keys()]
    return min((distance(f, g) / min(norm(f), norm(g)) for f, g in apart), default=None)


def substring_count(P: Probabilities) -> Fraction:
    """Equation 4: the least L."""
    return sum((P[w] * len(w) * (len(w) + 1) / 2 for w in P), Fraction(0))
