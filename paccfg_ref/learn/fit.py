"""Whether a weighted grammar fits a sample: nothing left out, and nothing probable made up."""

from collections import Counter
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

from paccfg_ref.grammar.rules import Form, Terminal, Word, shortlex
from paccfg_ref.probability.pcfg import PCFG
from paccfg_ref.probability.sample import Sample
from paccfg_ref.verify.membership import recognizer

CHANCE = Decimal("0.0005")
"""Anything less likely than this is suspicious."""
MOST_TESTED = 12_000
_UNIT = 2**20


class Absence(NamedTuple):
    word: Word
    expected: int
    others: int
    """How many less probable strings it takes, with this one, to rule out chance."""


def coverage(pcfg: PCFG, sample: Sample) -> Fraction:
    """The share of the sample, repeats included, that the grammar generates."""
    accepts = recognizer(pcfg.grammar)
    return Fraction(sum(n for word, n in sample.counts.items() if accepts(word)), sample.size)


def suspicious_absence(pcfg: PCFG, sample: Sample) -> Absence | None:
    """The probable strings that the sample lacks, if chance cannot explain that.

    A string that is expected e times is absent with probability at most exp(−e). For each absent
    string, those at least as probable have on average m absentees. By Chernoff's bound, k of them
    then have probability at most exp(k − m) · (m / k)^k.
    """
    expected = _probable_strings(pcfg, sample.size)
    absent: list[Word] = []
    with localcontext(Context()):
        mean = Decimal(0)
        for word in sorted(expected, key=lambda word: (-expected[word], shortlex(word))):
            mean += (Decimal(-min(expected[word], 100 * _UNIT)) / _UNIT).exp()
            if word not in sample.counts:
                absent.append(word)
                k = len(absent)
                if k > mean and (k - mean).exp() * (mean / k) ** k < CHANCE:
                    return Absence(absent[0], expected[absent[0]] // _UNIT, k - 1)
    return None


def _probable_strings(pcfg: PCFG, size: int) -> Counter[Word]:
    """The expected counts of the strings with a probable derivation, in units, rounded down."""
    least = max(_UNIT // 4, size * _UNIT // MOST_TESTED)
    expected: Counter[Word] = Counter()
    pending: list[tuple[int, Word, Form]] = [
        (int(size * _UNIT * weight), (), (symbol,)) for symbol, weight in pcfg.start_weight.items()
    ]
    while pending:
        mass, word, rest = pending.pop()
        if not rest:
            expected[word] += mass
        elif isinstance(rest[0], Terminal):
            pending.append((mass, (*word, rest[0].name), rest[1:]))
        else:
            for rule in pcfg.grammar.rules_of[rest[0]]:
                numerator, denominator = pcfg.weight[rule].as_integer_ratio()
                if (share := mass * numerator // denominator) >= least:
                    pending.append((share, word, rule.rhs + rest[1:]))
    return expected
