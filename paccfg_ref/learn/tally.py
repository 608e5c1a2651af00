"""What the learner keeps of Ĉ_u, the empirical context distribution (Clark 2006, section 2.3).

Ĉ_u(l, r) is count(l u r) / occurrences(u), and the count is one look-up in the sample. So a tally
lists only the heavy contexts: no other can put two distributions far apart.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import TypeAlias

import attrs

from paccfg_ref.grammar.rules import Word

Context: TypeAlias = tuple[Word, Word]


@attrs.frozen
class Tally:
    """How often one substring u is seen, with repeated strings counted each time."""

    strings: int
    """The sample strings that contain u."""
    occurrences: int
    """The occurrences of u, which is the size of the multiset of its contexts."""
    peak: int
    """The count of u's commonest context."""
    heavy: tuple[tuple[int, Word, int], ...] = attrs.field(repr=False)
    """The occurrences in heavy contexts, commonest first: a count, a string and an offset."""

    @property
    def norm(self) -> Fraction:
        """‖Ĉ_u‖."""
        return Fraction(self.peak, self.occurrences)

    def heavy_contexts(
        self, length: int, mass: Fraction = Fraction(0)
    ) -> Iterator[tuple[Context, int]]:
        """The heavy contexts with at least this mass, and their counts, given u's length."""
        least = -(-mass.numerator * self.occurrences // mass.denominator)
        for count, word, offset in self.heavy:
            if count < least:
                return
            yield (word[:offset], word[offset + length :]), count
