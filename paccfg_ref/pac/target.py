"""A UNTS PCFG to be learned, and its exact parameters (Clark 2006, sections 3 and 4.1)."""

import heapq
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import cast

import attrs

from paccfg_ref.errors import InputError
from paccfg_ref.grammar.rules import Form, Symbol, Word, as_form
from paccfg_ref.probability.contexts import ZERO, Distribution, Text, product
from paccfg_ref.probability.expectation import (
    expected_lengths,
    mean_children,
    require_finite,
    solve,
)
from paccfg_ref.probability.pcfg import PCFG
from paccfg_ref.verify.check import Property, check
from paccfg_ref.verify.membership import NtsLanguage
from paccfg_ref.verify.verdict import Verdict


class NotUNTSError(InputError):
    """The theorem does not cover the target. `report` holds the verifier's witnesses."""

    report: Mapping[Property, Verdict]


@attrs.frozen(eq=False)
class Target:
    """Verified when it is made: UNTS, and of finite expected length."""

    pcfg: PCFG

    def __attrs_post_init__(self) -> None:
        if check(self.pcfg.grammar, ["unts"])["unts"].status != "proved":
            error = NotUNTSError("the target is not UNTS, so the theorem says nothing about it")
            error.report = check(self.pcfg.grammar)
            raise error
        require_finite(self.pcfg)

    @cached_property
    def distribution(self) -> Distribution:
        return Distribution(self.pcfg)

    @cached_property
    def language(self) -> NtsLanguage:
        return cast(NtsLanguage, NtsLanguage.of(self.pcfg.grammar))

    def normal_form(self, form: Text) -> Form:
        """Strings with one normal form are congruent, and share a context distribution."""
        return self.language.normal_form(as_form(form))

    def generates(self, form: Text) -> bool:
        return self.normal_form(form) in self.language.accepted

    @cached_property
    def mu1_supremum(self) -> Fraction:
        """Definition 3: the least probability of a non-terminal's likeliest yield."""
        return min(self.distribution.best_yield.values())

    @cached_property
    def mu2_supremum(self) -> Fraction:
        """Definition 5. By Lemma 1, all of a non-terminal's yields have its own contexts."""
        return min(self.distribution.norm([symbol]) for symbol in self.pcfg.grammar.nonterminals)

    @cached_property
    def least_L(self) -> Fraction:
        """Equation 4: the mean of |w|(|w| + 1)/2, from the mean and variance of the length."""
        mean = expected_lengths(self.pcfg)
        spread: dict[Symbol, Fraction] = dict.fromkeys(mean, ZERO)
        for rule, weight in self.pcfg.weight.items():
            spread[rule.lhs] += weight * (sum(mean[x] for x in rule.rhs) - mean[rule.lhs]) ** 2
        variance = solve(mean_children(self.pcfg), spread)
        starts = self.pcfg.start_weight.items()
        return sum((w * (variance[s] + mean[s] * (mean[s] + 1)) / 2 for s, w in starts), ZERO)

    def likeliest(self, longest: int) -> Iterator[tuple[Word | None, Fraction]]:
        """The strings and their probabilities, likeliest first, until one of over `longest` tokens.

        That one comes as None, and is the last. A waiting form has the rank of the alternative to
        try next on its first non-terminal, and the probability of the likeliest string from there.
        """
        best, order = self.distribution.best_yield, count()
        options: dict[Symbol, list[tuple[Fraction, Form]]] = {}
        for rule, weight in self.pcfg.weight.items():
            mass = product(weight, map(best.__getitem__, rule.rhs))
            options.setdefault(rule.lhs, []).append((mass, rule.rhs[: longest + 1]))
        for alternatives in options.values():
            alternatives.sort(key=lambda option: -option[0])
        waiting: list[tuple[Fraction, int, Form, int]] = sorted(
            (-w * best[s], next(order), (s,), 0) for s, w in self.pcfg.start_weight.items()
        )
        while waiting:
            cost, _, form, rank = heapq.heappop(waiting)
            at = 0
            while at < len(form) <= longest:
                if form[at] not in options:
                    at += 1
                    continue
                (mass, body), *runner_up = options[form[at]][rank : rank + 2]
                for less, _body in runner_up:
                    heapq.heappush(waiting, (cost * less / mass, next(order), form, rank + 1))
                form, rank = form[:at] + body + form[at + 1 :], 0
            if len(form) > longest:
                yield None, -cost
                return
            yield tuple(symbol.name for symbol in form), -cost
