"""Counting the frequent substrings of a sample. All the learner's array code is here."""

from bisect import bisect
from fractions import Fraction
from itertools import chain
from math import ceil

import numpy as np
from numpy.typing import NDArray

from paccfg_ref import limits
from paccfg_ref.grammar.rules import Word
from paccfg_ref.learn.tally import Tally
from paccfg_ref.probability.sample import Sample


def count_substrings(
    sample: Sample, least: int, by_strings: bool, heavy_mass: Fraction
) -> dict[Word, Tally]:
    """Tally each substring that is in `least` strings, or else that occurs `least` times.

    A context is heavy if it has at least `heavy_mass` of the occurrences. A frequent substring
    has a frequent prefix, so they are grown one token at a time from their positions.
    """
    words = sorted(sample.counts, key=sample.counts.__getitem__, reverse=True)
    counts = [sample.counts[word] for word in words]
    alphabet = {token: code for code, token in enumerate(set(chain.from_iterable(words)))}
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    limits.SAMPLE_TOKENS.check(total := int(lengths.sum()))
    text = np.fromiter(map(alphabet.__getitem__, chain.from_iterable(words)), np.int32, total)
    ends = np.cumsum(lengths)
    owner = np.repeat(np.arange(len(words), dtype=np.int32), lengths)
    fits = sample.size * int(lengths.max(initial=0)) < 2**63
    weights = np.array(counts, dtype=np.int64 if fits else object)
    rarity = [-count for count in counts]

    tallies: dict[Word, Tally] = {}
    positions, groups = np.arange(total, dtype=np.int32), np.zeros(total, dtype=np.int32)
    length = held = 0
    while len(positions):
        length += 1
        # Group the occurrences by substring. Within a group they stay commonest string first.
        keys = groups.astype(np.int64) * len(alphabet) + text[positions + (length - 1)]
        keys = keys.astype(np.min_scalar_type(keys.max()))  # numpy radix-sorts small integers
        order = np.argsort(keys, kind="stable")
        positions, opens = positions[order], _changes(keys[order])
        del keys, order
        owners, firsts = owner[positions], np.flatnonzero(opens)
        weight = weights[owners]
        occurrences = np.add.reduceat(weight, firsts)
        weight[~(opens | _changes(owners))] = 0
        strings = np.add.reduceat(weight, firsts)
        frequent = (strings if by_strings else occurrences) >= least

        held += length * int(frequent.sum())
        limits.FREQUENT_TOKENS.check(held, "raise m0")
        limits.FREQUENT_LENGTH.check(length if frequent.any() else 0, "raise m0")
        bounds = np.append(firsts, len(positions))
        for group in np.flatnonzero(frequent).tolist():
            first, seen = int(bounds[group]), int(occurrences[group])
            common = bisect(rarity, -ceil(heavy_mass * seen))
            size = int(owners[first : bounds[group + 1]].searchsorted(np.int32(common)))
            rows = owners[first : first + max(size, 1)]
            offsets = positions[first : first + len(rows)] - ends[rows] + lengths[rows]
            found = [
                (counts[row], words[row], offset)
                for row, offset in zip(rows.tolist(), offsets.tolist(), strict=True)
            ]
            peak, word, offset = found[0]
            tally = Tally(int(strings[group]), seen, peak, tuple(found[:size]))
            tallies[word[offset : offset + length]] = tally

        groups = np.repeat(np.cumsum(frequent, dtype=np.int32), np.diff(bounds))
        growing = np.repeat(frequent, np.diff(bounds)) & (positions + length < ends[owners])
        positions, groups = positions[growing], groups[growing]
    return tallies


def _changes(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Where a value differs from the one before it."""
    return np.concatenate(([True], values[1:] != values[:-1]))
