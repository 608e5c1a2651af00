"""A UNTS PCFG to be learned, and its exact parameters (Clark 2006, sections 3 and 4.1)."""

import heapq
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import cast

import attrs

from paccfg_ref.errors import InputError
from paccfg_ref.grammar.rules import Form, Nonterminal, Symbol, Word, as_form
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
from paccfg_ref.verify.reduction import Reducer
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
    def reducer(self) -> Reducer:
        return Reducer(self.pcfg.grammar)

    @cached_property
    def language(self) -> NtsLanguage:
        return cast(NtsLanguage, NtsLanguage.of(self.pcfg.grammar))

    def normal_form(self, form: Text) -> Form:
        """Strings with one normal form are congruent, and share a context distribution."""
        return self.reducer.normal_form(as_form(form))

    def generates(self, form: Text) -> bool:
        return len(top := self.normal_form(form)) == 1 and top[0] in self.pcfg.start_weight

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

        That one comes as None, and is the last. A form waits under the probability of its
        likeliest string, so the search never strays from the next string.
        """
        best, grammar = self.distribution.best_yield, self.pcfg.grammar
        share = {
            rule: product(weight, map(best.__getitem__, rule.rhs)) / best[rule.lhs]
            for rule, weight in self.pcfg.weight.items()
        }
        newest_first = count(0, -1)
        waiting: list[tuple[Fraction, int, Form]] = sorted(
            (-w * best[s], next(newest_first), (s,)) for s, w in self.pcfg.start_weight.items()
        )
        while waiting:
            rank, _, form = heapq.heappop(waiting)
            if len(form) > longest:
                yield None, -rank
                return
            at = next((i for i, symbol in enumerate(form) if isinstance(symbol, Nonterminal)), None)
            if at is None:
                yield tuple(symbol.name for symbol in form), -rank
                continue
            for rule in grammar.rules_of[form[at]]:
                longer = form[:at] + rule.rhs[: longest + 1] + form[at + 1 :]
                heapq.heappush(waiting, (rank * share[rule], next(newest_first), longer))
