"""P(w), E[u], C_u and ‖C_u‖ of an unambiguous PCFG, exactly (Clark 2006, sections 2.3 and 2.4).

E[u] is the sum of P(l u r) over all contexts, and ‖C_u‖ is their maximum over that sum. So one
calculation serves both: it combines alternatives by adding them, or by keeping the greatest.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, reduce
from typing import TypeAlias

from paccfg_ref import limits
from paccfg_ref.errors import InputError
from paccfg_ref.grammar.analysis import child_graph
from paccfg_ref.grammar.graphs import reachable, strong_components
from paccfg_ref.grammar.parsing import Parser
from paccfg_ref.grammar.rules import Form, Rule, Symbol, as_form
from paccfg_ref.grammar.trees import Tree, nodes_of, root_of
from paccfg_ref.probability.expectation import Matrix, require_finite, solve
from paccfg_ref.probability.pcfg import PCFG

ZERO, ONE = Fraction(0), Fraction(1)

Masses: TypeAlias = Mapping[Symbol, Fraction]
Text: TypeAlias = Iterable[str | Symbol]
"""A string, or a form. A non-terminal in it stands for a node of the tree, whatever its yield."""


class Distribution:
    """For a trim, unambiguous PCFG with no empty or unit rule. Every UNTS PCFG is one."""

    def __init__(self, pcfg: PCFG) -> None:
        require_finite(pcfg)
        if not all(rule.is_proper for rule in pcfg.grammar.rules):
            raise InputError("context distributions need a grammar with no empty or unit rule")
        self.pcfg = pcfg

    def probability(self, word: Text) -> Fraction:
        """P(w)."""
        trees = self._parser.parse(word).trees()
        if len(trees) > 1:
            raise InputError("context distributions need an unambiguous grammar")
        if not trees:
            return ZERO
        below: dict[Tree, Fraction] = {}
        for node in nodes_of(trees[0]):
            parts = (below.get(child, ONE) for child in node.children)
            below[node] = product(self.pcfg.weight[node.rule], parts)
        return self._totals.start[root_of(trees[0])] * below.get(trees[0], ONE)

    def expectation(self, u: Text) -> Fraction:
        """E[u], the expected number of occurrences of a non-empty u in one string."""
        return self._totals.of(as_form(u))

    def context(self, u: Text, left: Text, right: Text) -> Fraction:
        """C_u(l, r), equation 2."""
        return self.probability([*left, *(form := as_form(u)), *right]) / self._positive(form)

    def norm(self, u: Text) -> Fraction:
        """‖C_u‖."""
        return self._peaks.of(form := as_form(u)) / self._positive(form)

    @cached_property
    def best_yield(self) -> Masses:
        """For each symbol X, the greatest P(X =>* u)."""
        grammar, weight = self.pcfg.grammar, self.pcfg.weight
        best: dict[Symbol, Fraction] = dict.fromkeys(grammar.nonterminals, ZERO)
        best.update(dict.fromkeys(grammar.terminals, ONE))

        def offers(symbol: Symbol) -> Iterable[Fraction]:
            rules = grammar.rules_of[symbol]
            return (product(weight[rule], map(best.__getitem__, rule.rhs)) for rule in rules)

        return _improve(child_graph(grammar), best, offers)

    def _positive(self, form: Form) -> Fraction:
        if not (expected := self._totals.of(form)):
            raise InputError("C_u is defined only where u is a substring of the language")
        return expected

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self.pcfg.grammar)

    @cached_property
    def _totals(self) -> "_Occurrences":
        whole = dict.fromkeys(self.pcfg.grammar.symbols, ONE)
        return _Occurrences(self.pcfg, whole, operator.add, solve)

    @cached_property
    def _peaks(self) -> "_Occurrences":
        return _Occurrences(self.pcfg, self.best_yield, max, _greatest)


class _Occurrences:
    """The mass of a form's occurrences, grouped by the lowest node above each.

    `whole` is the mass of all of a symbol's yields. A piece of the form is open on the left if
    anything may come before it in a yield, and likewise on the right.
    """

    def __init__(
        self,
        pcfg: PCFG,
        whole: Masses,
        combine: Callable[[Fraction, Fraction], Fraction],
        close: Callable[[Matrix, Masses], Masses],
    ) -> None:
        self.pcfg, self.whole, self.combine, self.close = pcfg, whole, combine, close
        self.start: Masses = dict(zip(pcfg.grammar.start, pcfg.start_weights, strict=True))
        self._pieces: dict[tuple[Form, bool, bool], Masses] = {}
        self._steps = {(l, r): self._step(l, r) for l in (False, True) for r in (False, True)}
        upward: dict[Symbol, dict[Symbol, Fraction]] = {symbol: {} for symbol in whole}
        for parent, row in self._steps[True, True].items():
            for child, mass in row.items():
                upward[child][parent] = mass
        self._outside = close(upward, self.start)

    def of(self, form: Form) -> Fraction:
        if not form:
            raise InputError("a substring is not empty")
        for length in range(1, len(form)):
            pieces = [(form[i : i + length], False, False) for i in range(len(form) - length + 1)]
            pieces += [(form[:length], True, False), (form[-length:], False, True)]
            for piece in pieces:
                if piece not in self._pieces:
                    self._pieces[piece] = self._lift(self._lowest(*piece), self._steps[piece[1:]])
        lowest = self._lowest(form, True, True)
        return reduce(self.combine, (self._outside[x] * m for x, m in lowest.items()), ZERO)

    def _lift(self, lowest: Masses, step: Matrix) -> Masses:
        """Carry the masses up to the ancestors that hold the piece in one child."""
        uses = self.pcfg.grammar.uses_of
        above = reachable(lowest, lambda x: (r.lhs for r, _ in uses[x] if x in step[r.lhs]))
        return self.close(
            {x: {y: step[x][y] for y in step[x].keys() & above} for x in above}, lowest
        )

    def _step(self, left: bool, right: bool) -> Matrix:
        """From a parent to one child that holds all of a piece: the mass of the rule's rest."""
        step: dict[Symbol, dict[Symbol, Fraction]] = {symbol: {} for symbol in self.whole}
        for rule, weight in self.pcfg.weight.items():
            row, mass = step[rule.lhs], product(weight, map(self.whole.__getitem__, rule.rhs))
            first, last = 0 if right else len(rule.rhs) - 1, len(rule.rhs) if left else 1
            for child in rule.rhs[first:last]:
                row[child] = self.combine(row.get(child, ZERO), mass / self.whole[child])
        return step

    def _lowest(self, form: Form, left: bool, right: bool) -> Masses:
        """For each symbol, the mass of its yields in which no one child holds all of the form."""
        if len(form) == 1:
            return {form[0]: ONE} if form[0] in self.whole else {}
        masses: dict[Symbol, Fraction] = {}
        openers = (x for j in range(1, len(form)) for x in self._pieces[form[:j], left, False])
        for rule in {rule for x in set(openers) for rule, _ in self.pcfg.grammar.uses_of[x]}:
            if mass := self.pcfg.weight[rule] * self._across(rule, form, left, right):
                masses[rule.lhs] = self.combine(masses.get(rule.lhs, ZERO), mass)
        return masses

    def _across(self, rule: Rule, form: Form, left: bool, right: bool) -> Fraction:
        """Read the children in turn, with the mass of having matched each prefix of the form."""
        end, matched = len(form), {0: ONE}
        for child in rule.rhs:
            idle = [i for i, is_open in ((0, left), (end, right)) if is_open and i in matched]
            after = {i: matched[i] * self.whole[child] for i in idle}
            for i, mass in matched.items():
                for j in range(i + 1, end + (i > 0)):
                    piece = form[i:j], left and i == 0, right and j == end
                    if more := self._pieces[piece].get(child):
                        after[j] = self.combine(after.get(j, ZERO), mass * more)
            matched = after
        return matched.get(end, ZERO)


def product(result: Fraction, factors: Iterable[Fraction]) -> Fraction:
    """A short grammar can square a probability again and again, so its size is limited."""
    for factor in factors:
        if factor != 1 and (size := (result := result * factor).denominator.bit_length()) > 1000:
            limits.DIGITS.check(size * 3 // 10)
    return result


def _improve(
    graph: Mapping[Symbol, Iterable[Symbol]],
    best: dict[Symbol, Fraction],
    offers: Callable[[Symbol], Iterable[Fraction]],
) -> Masses:
    """Raise each value to its best offer. Going round a cycle only loses mass, so this ends."""
    for component in strong_components(graph):
        while better := {x: o for x in component if (o := max(offers(x), default=ZERO)) > best[x]}:
            best.update(better)
    return best


def _greatest(matrix: Matrix, constant: Masses) -> Masses:
    """`solve`, with the maximum in place of the sum."""
    best = {symbol: constant.get(symbol, ZERO) for symbol in matrix}
    return _improve(matrix, best, lambda x: (m * best[y] for y, m in matrix[x].items()))
