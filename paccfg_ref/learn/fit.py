"""Whether a weighted grammar fits a sample: nothing left out, and nothing probable made up."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from paccfg_ref.grammar.rules import Form, Terminal, Word, shortlex
from paccfg_ref.probability.pcfg import PCFG
from paccfg_ref.probability.sample import Sample
from paccfg_ref.verify.membership import recognizer

SURPRISING = 7
"""A string that is expected this often is absent by chance less than once in a thousand."""
MOST_TESTED = 5_000
_UNIT = 2**20


class Absence(NamedTuple):
    word: Word
    expected: int


def coverage(pcfg: PCFG, sample: Sample) -> Fraction:
    """The share of the sample, repeats included, that the grammar generates."""
    accepts = recognizer(pcfg.grammar)
    return Fraction(sum(n for word, n in sample.counts.items() if accepts(word)), sample.size)


def suspicious_absence(pcfg: PCFG, sample: Sample) -> Absence | None:
    """The most probable string that the sample lacks, if chance cannot explain that.

    Among t probable strings, one that is expected 7 + ln t times is absent by chance less than once
    in a thousand samples. The bit length of t, times 0.7, is at least ln t.
    """
    expected = _probable_strings(pcfg, sample.size)
    absent = sorted((word for word in expected if word not in sample.counts), key=shortlex)
    word = max(absent, key=expected.__getitem__, default=None)
    threshold = (SURPRISING + Fraction(7, 10) * len(expected).bit_length()) * _UNIT
    if word is None or expected[word] < threshold:
        return None
    return Absence(word, expected[word] // _UNIT)


def _probable_strings(pcfg: PCFG, size: int) -> Counter[Word]:
    """The expected counts of the strings with a probable derivation, in units, rounded down."""
    least = max(SURPRISING, size // MOST_TESTED) * _UNIT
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
