"""Whether a sample is m0,μ3-good: the conclusions of Propositions 2 to 5 (Clark 2006)."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor

import attrs

from paccfg_ref.errors import InputError, LimitError
from paccfg_ref.grammar.rules import Nonterminal, Rule, Word, as_form, shortlex
from paccfg_ref.grammar.trees import Node
from paccfg_ref.learn.paccfg import frequent_substrings
from paccfg_ref.learn.tally import Context, Tally
from paccfg_ref.pac.bound import Bound
from paccfg_ref.pac.error import mass_within
from paccfg_ref.pac.target import Target
from paccfg_ref.probability.sample import Sample


@attrs.frozen
class Goodness:
    """What keeps a sample from being good. It is true if nothing does."""

    too_long: bool
    """Proposition 2: the sample has more than N·L/δ1 substrings, where N is its size."""
    unseen_rules: tuple[Rule, ...]
    """Proposition 3: the ε2-frequent rules of which no yield is in m0 strings."""
    unseen_starts: tuple[Nonterminal, ...]
    """Proposition 4: the ε2-frequent start symbols of which no yield was drawn m0 times."""
    misjudged: Mapping[Word, Context]
    """Proposition 5: each u in m0 strings with a context where Ĉ_u is off by μ3 or more."""

    def __bool__(self) -> bool:
        return not (self.too_long or self.unseen_rules or self.unseen_starts or self.misjudged)


def goodness(target: Target, sample: Sample, bound: Bound) -> Goodness:
    """Exact, but that a rule counts as frequent unless it is shown not to be."""
    pcfg, grammar = target.pcfg, target.pcfg.grammar
    frequent = frequent_substrings(sample, bound.parameters())
    substrings = sum(count * len(w) * (len(w) + 1) // 2 for w, count in sample.counts.items())
    trees = (target.language.reducer.tree(as_form(u)) for u in frequent)
    seen_rules = {tree.rule for tree in trees if isinstance(tree, Node)}
    seen_starts = {target.normal_form(w) for w, n in sample.counts.items() if n >= bound.m0}

    def frequency(rule: Rule) -> Fraction:
        return 1 - mass_within(pcfg, set(grammar.rules) - {rule}, grammar.start, floor)

    return Goodness(
        substrings > sample.size * bound.L / bound.delta1,
        tuple(r for r in grammar.rules if r not in seen_rules and frequency(r) > bound.epsilon2),
        tuple(
            symbol
            for symbol, weight in pcfg.start_weight.items()
            if (symbol,) not in seen_starts and weight > bound.epsilon2
        ),
        _misjudged(target, sample, frequent, bound.mu3),
    )


def _misjudged(
    target: Target, sample: Sample, frequent: Mapping[Word, Tally], mu3: Fraction
) -> dict[Word, Context]:
    """Two masses differ by μ3 only if one is that large, and few strings hold such a context."""
    distribution = target.distribution
    expected = {u: distribution.expectation(u) for u in frequent}
    if not all(expected.values()):
        raise InputError("the sample has strings that the target does not generate")
    least_count = mu3 * min((tally.occurrences for tally in frequent.values()), default=sample.size)
    least_mass = mu3 * min(expected.values(), default=1)
    heavy: dict[Word, Fraction] = {}
    for likely, mass in target.likeliest(longest := max([1000, *map(len, sample.counts)])):
        if mass < least_mass:
            break
        if likely is None:
            raise LimitError(f"the target has a likely string of more than {longest:,} tokens")
        heavy[likely] = mass
    for word in sorted(sample.counts.keys() - heavy.keys(), key=shortlex):
        if sample.counts[word] >= least_count:
            heavy[word] = distribution.probability(word)

    misjudged: dict[Word, Context] = {}
    for word, mass in heavy.items():
        count = sample.counts.get(word, 0)
        for i in range(len(word)):
            j = i + 1
            while j <= len(word) and (u := word[i:j]) in frequent:
                if abs(Fraction(count, frequent[u].occurrences) - mass / expected[u]) >= mu3:
                    misjudged.setdefault(u, (word[:i], word[j:]))
                j += 1
    return misjudged
