"""Drawing a sample by splitting counts, so that the cost follows the distinct strings, not N."""

import random
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import accumulate
from typing import TypeAlias

from paccfg_ref import limits
from paccfg_ref.errors import InputError
from paccfg_ref.grammar.rules import Form, Symbol, Terminal, Word
from paccfg_ref.probability.exact import whole
from paccfg_ref.probability.expectation import require_finite
from paccfg_ref.probability.pcfg import PCFG
from paccfg_ref.probability.sample import Sample

LARGEST_SAMPLE = 10**18

Pending: TypeAlias = "tuple[str | _Choice, Pending] | None"
"""What remains of a leftmost derivation, as a linked list that its branches can share."""


class _Choice:
    """The alternatives of one non-terminal, rarest first, each with its symbols reversed."""

    def fill(self, options: Iterable[tuple[Fraction, "list[str | _Choice]"]]) -> None:
        weights, self.bodies = zip(*sorted(options, key=lambda option: option[0]), strict=True)
        below = list(accumulate(weights))
        self.thresholds = [float(total) for total in below[:-1]]
        self.shares = [float(w / (1 - total + w)) for w, total in zip(weights, below, strict=True)]

    def split(
        self, count: int, uniform: Callable[[], float], binomial: Callable[[int, float], int]
    ) -> Iterable[tuple[int, int]]:
        """Share `count` derivations out among the alternatives, multinomially."""
        if count <= len(self.shares):
            return Counter([bisect(self.thresholds, uniform()) for _ in range(count)]).items()
        taken = []
        for index, share in enumerate(self.shares):
            if part := count if share == 1 else binomial(count, share):
                taken.append((index, part))
                count -= part
        return taken


def _choices(pcfg: PCFG) -> _Choice:
    """The choice of a start symbol, linked to every choice that can follow it."""
    choices: dict[Symbol, _Choice] = {symbol: _Choice() for symbol in pcfg.grammar.nonterminals}

    def body(form: Form) -> list[str | _Choice]:
        return [s.name if isinstance(s, Terminal) else choices[s] for s in reversed(form)]

    for symbol, choice in choices.items():
        if rules := pcfg.grammar.rules_of[symbol]:
            choice.fill((pcfg.weight[rule], body(rule.rhs)) for rule in rules)
    root = _Choice()
    root.fill((weight, body((symbol,))) for symbol, weight in pcfg.start_weight.items())
    return root


def draw(pcfg: PCFG, size: int, seed: int) -> Sample:
    """`size` independent strings, as a multiset."""
    import numpy

    if not 0 <= (size := whole(size)) <= LARGEST_SAMPLE:
        raise InputError(f"the size of a sample must lie between 0 and 10^18, not {size}")
    require_finite(pcfg)
    source = random.Random(seed)
    uniform, binomial = source.random, numpy.random.default_rng(source.getrandbits(128)).binomial
    longest, most_strings = limits.STRING_LENGTH.value, limits.DISTINCT_STRINGS.value
    counts: dict[Word, int] = {}
    strings, spent, most_tokens = 0, 0, limits.SAMPLE_TOKENS.value
    tokens: list[str] = []
    branches: list[tuple[int, int, Pending]] = [(size, 0, (_choices(pcfg), None))] if size else []
    while branches:
        count, written, pending = branches.pop()
        del tokens[written:]
        steps = 0
        while pending is not None:
            item, pending = pending
            if isinstance(item, str):
                tokens.append(item)
                continue
            if (steps := steps + 1) % 4096 == 0:  # an empty yield can take endless steps too
                limits.STRING_LENGTH.check(max(len(tokens), steps // 16))
            if count == 1:
                index = bisect(item.thresholds, uniform())
            else:
                *others, (index, count) = item.split(count, uniform, binomial)
                for other, part in others:
                    branch = pending
                    for child in item.bodies[other]:
                        branch = child, branch
                    branches.append((part, len(tokens), branch))
            for child in item.bodies[index]:
                pending = child, pending
        word = tuple(tokens)
        counts[word] = counts.get(word, 0) + count
        strings, spent = strings + 1, spent + len(word)
        if len(word) > longest or strings > most_strings or spent > most_tokens:
            limits.STRING_LENGTH.check(len(word))
            limits.DISTINCT_STRINGS.check(strings, "draw fewer")
            limits.SAMPLE_TOKENS.check(spent, "draw fewer")
    return Sample(counts)


def shuffled(sample: Sample, seed: int, batch: int = 100_000) -> Iterator[Word]:
    """Every string of the sample, repeats included, in uniformly random order.

    Each copy gets a uniform time in [0, 1). Halving the interval splits the counts binomially,
    until a part is small enough to shuffle, so memory does not grow with the sample's size.
    """
    import numpy

    generator = numpy.random.default_rng(random.Random(seed).getrandbits(128))
    words = sorted(sample.counts)
    counts = numpy.array([sample.counts[word] for word in words], dtype=numpy.int64)
    parts = [(numpy.arange(len(words)), counts)]
    while parts:
        indices, counts = parts.pop()
        if counts.sum() <= batch:
            order = generator.permutation(numpy.repeat(indices, counts))
            yield from map(words.__getitem__, order.tolist())
        else:
            early = numpy.asarray(generator.binomial(counts, 0.5))
            parts += ((indices[half > 0], half[half > 0]) for half in (counts - early, early))
