"""The error of a hypothesis, P(L(G) − L(Ĝ)), as a guaranteed interval."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from itertools import islice
from math import ceil, floor

from paccfg_ref.grammar.analysis import child_graph
from paccfg_ref.grammar.graphs import strong_components
from paccfg_ref.grammar.rules import Nonterminal, Rule, Symbol, Terminal
from paccfg_ref.learn.hypothesis import Hypothesis
from paccfg_ref.pac.intervals import Direction, Interval, rounded
from paccfg_ref.pac.target import Target
from paccfg_ref.probability.contexts import ONE, ZERO
from paccfg_ref.probability.pcfg import PCFG

LONGEST = 60
"""The longest string, or rule, that is parsed with the hypothesis."""


def error(
    target: Target, hypothesis: Hypothesis, strings: int = 1000, width: Fraction = ONE / 10_000
) -> Interval:
    """Bounds on P(L(G) − L(Ĝ)). Up to `strings` of the likeliest narrow them to the `width`.

    A tree is surely kept if Ĝ can mimic each of its rules, as in Lemma 6. It is surely lost
    if it has a token that Ĝ never generates.
    """
    pcfg, chart = target.pcfg, _Chart(hypothesis)
    image: dict[Symbol, set[int]] = {
        t: chart.lexicon.get(t.name, set()) for t in pcfg.grammar.terminals
    }
    image.update((symbol, set()) for symbol in pcfg.grammar.nonterminals)
    for index, members in enumerate(hypothesis.classes):
        for top in map(target.normal_form, members):
            if len(top) == 1 and isinstance(top[0], Nonterminal):
                image[top[0]] = image[top[0]] or {index}
    mimicked = [
        rule
        for rule in pcfg.grammar.rules
        if len(rule.rhs) <= LONGEST
        and image[rule.lhs] & chart.classes(map(image.__getitem__, rule.rhs))
    ]
    starts = [s for s in pcfg.grammar.start if image[s].intersection(hypothesis.start)]
    unused = set(pcfg.grammar.terminals).difference(hypothesis.grammar.terminals)
    possible = [rule for rule in pcfg.grammar.rules if unused.isdisjoint(rule.rhs)]
    low = 1 - mass_within(pcfg, possible, pcfg.grammar.start, ceil)
    high = 1 - mass_within(pcfg, mimicked, starts, floor)

    kept = lost = ZERO
    for word, probability in islice(target.likeliest(LONGEST), strings):
        if word is None or min(high, 1 - kept) - max(low, lost) <= width:
            break
        if chart.classes(image[Terminal(token)] for token in word).intersection(hypothesis.start):
            kept += probability
        else:
            lost += probability
    return Interval(max(low, lost), min(high, 1 - kept))


def mass_within(
    pcfg: PCFG, rules: Collection[Rule], starts: Iterable[Nonterminal], direction: Direction
) -> Fraction:
    """A bound on the probability that a tree uses only these rules and start symbols.

    It solves a polynomial system, so it is approached from 0 or 1, and each step is a bound.
    """
    grammar, allowed = pcfg.grammar, set(rules)
    mass: dict[Symbol, Fraction] = dict.fromkeys(grammar.symbols, ONE)

    def step(symbol: Symbol) -> Fraction:
        total = ZERO
        for rule in filter(allowed.__contains__, grammar.rules_of[symbol]):
            term = pcfg.weight[rule]
            for child in rule.rhs:
                term = term if mass[child] == 1 else rounded(term * mass[child], direction, 20)
            total += term
        return min(ONE, rounded(total, direction, 20))

    for component in strong_components(child_graph(grammar)):
        # The expected length is finite, so if all ones solve the system, nothing else does.
        if grammar.rules_of[component[0]] and any(step(symbol) < 1 for symbol in component):
            mass.update(dict.fromkeys(component, ZERO if direction is floor else ONE))
            for _ in range(1000):
                if not (moved := {x: m for x in component if (m := step(x)) != mass[x]}):
                    break
                mass.update(moved)
    return sum((pcfg.start_weight[symbol] * mass[symbol] for symbol in starts), ZERO)


class _Chart:
    """CKY on the classes of Ĝ. Its many rules for each class make top-down parsing slow."""

    def __init__(self, hypothesis: Hypothesis) -> None:
        self.lexicon: dict[str, set[int]] = {}
        self._parents: dict[tuple[int, int], set[int]] = {}
        for index, token in hypothesis.lexical:
            self.lexicon.setdefault(token, set()).add(index)
        for index, left, right in hypothesis.binary:
            self._parents.setdefault((left, right), set()).add(index)

    def classes(self, leaves: Iterable[set[int]]) -> set[int]:
        """The classes that derive a sequence with one class from each of the sets."""
        ending: list[dict[int, set[int]]] = [{}]
        for leaf in leaves:
            spans = {len(ending) - 1: leaf}
            for cut in reversed(range(len(ending))):
                for right in spans.get(cut, ()):
                    for begin, lefts in ending[cut].items():
                        for left in lefts:
                            if parents := self._parents.get((left, right)):
                                spans.setdefault(begin, set()).update(parents)
            ending.append(spans)
        return ending[-1].get(0, set())
